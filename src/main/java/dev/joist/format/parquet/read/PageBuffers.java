package dev.joist.format.parquet.read;

import dev.joist.kernel.row.Bytes;
import java.util.ArrayList;
import java.util.List;

/** The buffers of one reader's pages. They live long enough to be costly garbage, so are reused. */
final class PageBuffers {
  private final Bytes compressed = new Bytes();
  private final List<Bytes> pages = new ArrayList<>();
  private int used;

  /** Returns the one that all columns share, for a page until it is unpacked. */
  Bytes compressed() {
    return compressed;
  }

  /** Returns one for a column's own pages. Asked in the same order, it gives the same ones. */
  Bytes next() {
    if (used == pages.size()) {
      pages.add(new Bytes(0));
    }
    return pages.get(used++);
  }

  /** Takes them all back, at the end of a row group. */
  void recycle() {
    used = 0;
  }
}
