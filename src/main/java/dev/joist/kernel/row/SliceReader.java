package dev.joist.kernel.row;

import java.io.IOException;
import java.util.Iterator;
import java.util.List;

/** Moves a cursor over the rows of some slices, holding one slice at a time. */
public final class SliceReader {
  private final Iterator<Slice> slices;
  private final Row row;
  private final Bytes buffer = new Bytes();
  private int at;

  public SliceReader(List<Slice> slices, Row row) {
    this.slices = slices.iterator();
    this.row = row;
  }

  /** Returns false at the end. */
  public boolean next() throws IOException {
    while (at == buffer.size()) {
      if (!slices.hasNext()) {
        return false;
      }
      buffer.clear();
      slices.next().appendTo(buffer);
      at = 0;
    }
    at = row.read(buffer.array(), at);
    return true;
  }

  public Row row() {
    return row;
  }
}
