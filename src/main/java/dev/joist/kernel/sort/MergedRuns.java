package dev.joist.kernel.sort;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.List;
import java.util.PriorityQueue;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The entries of sorted runs, in order. Equal ones come in the order of their runs. */
public final class MergedRuns<C extends Cursor<C>> {
  private final PriorityQueue<Source<C>> others = new PriorityQueue<>(this::compare);
  private @Nullable Source<C> current;

  private record Source<C extends Cursor<C>>(int number, Run.Reader<C> reader) {}

  MergedRuns(List<Run> runs, Supplier<C> cursors) throws IOException {
    for (int number = 0; number < runs.size(); number++) {
      Run.Reader<C> reader = runs.get(number).read(cursors.get());
      if (reader.next()) {
        others.add(new Source<>(number, reader));
      }
    }
    current = others.poll();
  }

  private int compare(Source<C> one, Source<C> other) {
    int order = one.reader().entry.compareEntries(other.reader().entry);
    return order != 0 ? order : Integer.compare(one.number(), other.number());
  }

  /** Returns the next entry, which is valid until {@link #advance}, or null at the end. */
  public @Nullable C peek() {
    return current == null ? null : current.reader().entry;
  }

  public void advance() throws IOException {
    Source<C> source = requireNonNull(current);
    if (!source.reader().next()) {
      current = others.poll();
    } else if (!others.isEmpty() && compare(others.element(), source) < 0) {
      current = others.remove();
      others.add(source);
    }
  }
}
