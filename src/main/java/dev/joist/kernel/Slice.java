package dev.joist.kernel;

import java.io.IOException;
import java.util.List;

/** Packed rows that are somewhere else until they are needed. */
public interface Slice {
  /** What a row costs in a hash table, beyond its own bytes. */
  int BYTES_PER_ROW = 28;

  int bytes();

  int rows();

  void appendTo(Bytes out) throws IOException;

  /** The memory that a hash table of these rows takes. */
  default long weight() {
    return bytes() + (long) BYTES_PER_ROW * rows();
  }

  /** Reads slices one at a time into a buffer. */
  static void forEach(List<Slice> slices, Bytes buffer, Bytes.Sink sink) throws IOException {
    for (Slice slice : slices) {
      buffer.clear();
      slice.appendTo(buffer);
      sink.accept(buffer);
    }
  }
}
