package dev.joist.runner;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;

/** The serialized state of an object, from which any thread can make a copy. */
final class Snapshot<T extends Serializable> {
  private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
  private final List<Object> shared = new ArrayList<>();

  /**
   * Replaces a {@link Shareable} in the serialized bytes. It is not a record, because deserializing
   * the first record in a JVM is slow.
   */
  private static final class Reference implements Serializable {
    private static final long serialVersionUID = 1L;

    private final int index;

    Reference(int index) {
      this.index = index;
    }
  }

  Snapshot(T original) throws IOException {
    try (ObjectOutputStream out =
        new ObjectOutputStream(bytes) {
          {
            enableReplaceObject(true);
          }

          @Override
          protected Object replaceObject(Object part) {
            if (!(part instanceof Shareable)) {
              return part;
            }
            shared.add(part);
            return new Reference(shared.size() - 1);
          }
        }) {
      out.writeObject(original);
    }
  }

  @SuppressWarnings("unchecked") // It is a copy of the original.
  T copy() throws IOException, ClassNotFoundException {
    try (ObjectInputStream in =
        new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())) {
          {
            enableResolveObject(true);
          }

          @Override
          protected Object resolveObject(Object part) {
            return part instanceof Reference reference ? shared.get(reference.index) : part;
          }
        }) {
      return (T) in.readObject();
    }
  }
}
