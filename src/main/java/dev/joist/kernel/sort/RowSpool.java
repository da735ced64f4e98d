package dev.joist.kernel.sort;

import dev.joist.kernel.join.Spill;
import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.Row;
import dev.joist.kernel.row.Slice;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** Collects rows, in memory while they are few and then in a spill. Closing it discards them. */
public final class RowSpool implements Closeable {
  private static final int MAX_SLICE_BYTES = 1 << 20;

  private final long maxBytes;
  private final int sliceBytes;
  private final Supplier<Spill> spills;
  private final List<Slice> slices = new ArrayList<>();
  private Bytes pending = new Bytes();
  private int pendingRows;
  private long heldBytes;
  private @Nullable Spill spill;

  public RowSpool(long maxBytes, Supplier<Spill> spills) {
    this.maxBytes = maxBytes;
    this.spills = spills;
    sliceBytes = (int) Math.min(MAX_SLICE_BYTES, maxBytes / 4);
  }

  /** Returns where the next row goes. Call {@link #endRow} after it. */
  public Bytes bytes() {
    return pending;
  }

  public void endRow() throws IOException {
    pendingRows++;
    if (pending.size() >= sliceBytes) {
      endSlice();
    }
  }

  public void add(Row row) throws IOException {
    row.write(pending);
    endRow();
  }

  private void endSlice() throws IOException {
    if (heldBytes + pending.array().length <= maxBytes) {
      heldBytes += pending.array().length;
      slices.add(new Slice.Held(pending, pendingRows));
      pending = new Bytes();
    } else {
      spill = spill == null ? spills.get() : spill;
      slices.add(spill.write(pending, pendingRows));
      pending.clear();
    }
    pendingRows = 0;
  }

  /** Ends the writing, and returns the rows in their order. Call it once. */
  public List<Slice> finish() throws IOException {
    if (pendingRows > 0) {
      endSlice();
    }
    if (spill != null) {
      spill.finish();
    }
    return slices;
  }

  @Override
  public void close() throws IOException {
    slices.clear();
    IOUtils.close(spill);
    spill = null;
  }
}
