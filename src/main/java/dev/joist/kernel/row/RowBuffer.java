package dev.joist.kernel.row;

import java.io.IOException;

/** Gathers whole rows, and passes them on in batches that fit the processor's cache. */
public final class RowBuffer {
  public static final int BATCH_BYTES = 128 << 10;

  private final Bytes bytes = new Bytes();
  private final Bytes.Sink sink;
  private final int batchBytes;

  public RowBuffer(Bytes.Sink sink) {
    this(sink, BATCH_BYTES);
  }

  private RowBuffer(Bytes.Sink sink, int batchBytes) {
    this.sink = sink;
    this.batchBytes = batchBytes;
  }

  /** Returns a buffer that passes on each row by itself. */
  public static RowBuffer rowByRow(Bytes.Sink sink) {
    return new RowBuffer(sink, 0);
  }

  /** Where the next row goes. Call {@link #endRow} after it. */
  public Bytes bytes() {
    return bytes;
  }

  public void endRow() throws IOException {
    if (bytes.size() >= batchBytes) {
      flush();
    }
  }

  public void flush() throws IOException {
    if (bytes.size() > 0) {
      sink.accept(bytes);
      bytes.clear();
    }
  }
}
