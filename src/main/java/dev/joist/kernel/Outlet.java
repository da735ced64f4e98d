package dev.joist.kernel;

import java.io.IOException;

/** Gathers whole rows, and passes them on in batches that fit the processor's cache. */
public final class Outlet {
  private static final int BATCH = 128 << 10;

  private final Bytes buffer = new Bytes();
  private final Bytes.Sink sink;

  public Outlet(Bytes.Sink sink) {
    this.sink = sink;
  }

  /** Where the next row goes. Call {@link #endRow} after it. */
  public Bytes buffer() {
    return buffer;
  }

  public void endRow() throws IOException {
    if (buffer.size() >= BATCH) {
      flush();
    }
  }

  public void flush() throws IOException {
    if (buffer.size() > 0) {
      sink.accept(buffer);
      buffer.clear();
    }
  }
}
