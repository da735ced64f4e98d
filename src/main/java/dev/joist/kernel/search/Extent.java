package dev.joist.kernel.search;

import dev.joist.kernel.compare.SortValue;
import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.Span;

/** The least and the greatest compared value of some rows. */
public final class Extent {
  private final Bytes leastBytes = new Bytes();
  private final Bytes greatestBytes = new Bytes();
  private final SortValue least = new SortValue();
  private final SortValue greatest = new SortValue();
  private final SortValue next = new SortValue();

  /** Makes it hold the value in a {@link Span}. */
  void include(byte[] bytes, long value) {
    next.read(bytes, value);
    if (leastBytes.size() == 0 || next.compare(least) < 0) {
      copy(bytes, value, leastBytes, least);
    }
    if (greatestBytes.size() == 0 || next.compare(greatest) > 0) {
      copy(bytes, value, greatestBytes, greatest);
    }
  }

  private static void copy(byte[] bytes, long value, Bytes buffer, SortValue cursor) {
    buffer.clear();
    buffer.add(bytes, Span.start(value), Span.end(value));
    cursor.read(buffer.array(), Span.of(0, buffer.size()));
  }

  SortValue least() {
    return least;
  }

  SortValue greatest() {
    return greatest;
  }

  boolean overlaps(Extent other) {
    return least.compare(other.greatest) <= 0 && other.least.compare(greatest) <= 0;
  }
}
