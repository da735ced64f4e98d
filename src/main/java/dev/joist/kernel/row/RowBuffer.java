package dev.joist.kernel.row;

import java.io.IOException;

/** Gathers whole rows, and passes them on in batches that fit the processor's cache. */
public final class RowBuffer implements RowTarget {
  public static final int BATCH_BYTES = 128 << 10;

  private final Bytes bytes = new Bytes();
  private final Bytes.Sink sink;

  public RowBuffer(Bytes.Sink sink) {
    this.sink = sink;
  }

  /** Where the next row goes. Call {@link #endRow} after it. */
  public Bytes bytes() {
    return bytes;
  }

  public void endRow() throws IOException {
    if (bytes.size() >= BATCH_BYTES) {
      flush();
    }
  }

  @Override
  public void write(RowTemplate template, Row left, Row right, Owner owner, Row own)
      throws IOException {
    template.write(left, right, bytes);
    endRow();
  }

  @Override
  public void write(RowTemplate template, RowBatch left, RowBatch right, long rows, Owner owner)
      throws IOException {
    template.write(left, right, rows, this);
  }

  @Override
  public void flush() throws IOException {
    if (bytes.size() > 0) {
      sink.accept(bytes);
      bytes.clear();
    }
  }
}
