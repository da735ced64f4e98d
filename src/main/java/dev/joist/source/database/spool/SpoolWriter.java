package dev.joist.source.database.spool;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.type.ColumnType;
import dev.joist.storage.Location;
import dev.joist.storage.blob.BlobFile;
import dev.joist.storage.blob.Frames;
import dev.joist.storage.codec.Codec;
import java.io.Closeable;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Writes rows to one scratch file, a value at a time. For one thread.
 *
 * <p>A value is its length and its bytes. A null marker in place of the length is followed by
 * {@link #NULL}, or by {@link #MISFIT} and a value that is text.
 */
public final class SpoolWriter implements Closeable {
  static final int NULL = 0;

  /** Marks a value that its column's type does not hold, such as a decimal's NaN or a zero date. */
  static final int MISFIT = 1;

  private static final int FRAME_BYTES = 128 << 10;

  private final List<DatabaseColumn> columns;
  private final ValueParser[] parsers;
  private final Map<Integer, String> misfits = new HashMap<>();
  private final BlobFile file;
  private final List<Spool.Block> blocks = new ArrayList<>();
  private final Bytes frame = new Bytes();
  private int rows;
  private long textBytes;

  public SpoolWriter(Location folder, List<DatabaseColumn> columns) {
    this.columns = columns;
    parsers =
        columns.stream()
            .map(column -> ValueParser.of(column.type(), column.padded()))
            .toArray(ValueParser[]::new);
    file = new BlobFile(folder, Codec.NONE);
  }

  public void addNull() {
    frame.addNull();
    frame.add(NULL);
  }

  /** Adds a value by its text, in an array that has the slack of a {@link Bytes}. */
  public void addText(int column, byte[] bytes, int from, int to) {
    textBytes += to - from;
    int start = frame.openLength();
    if (parsers[column].parse(bytes, from, to, frame)) {
      frame.closeLength(start);
      return;
    }
    frame.truncate(start);
    frame.addNull();
    frame.add(MISFIT);
    frame.addWithLength(bytes, from, to);
    misfits.computeIfAbsent(column, first -> new String(bytes, from, to - from, UTF_8));
  }

  /** Adds a value that is in the bytes of its type already. */
  public void addBytes(byte[] bytes, int length) {
    textBytes += length;
    frame.addWithLength(bytes, 0, length);
  }

  public void endRow() throws IOException {
    rows++;
    textBytes += parsers.length;
    if (frame.size() >= FRAME_BYTES) {
      flush();
    }
  }

  private void flush() throws IOException {
    // A driver that waits on its socket does not notice an interrupt.
    if (Thread.currentThread().isInterrupted()) {
      throw new InterruptedIOException();
    }
    long start = file.lengthBytes();
    file.write(Frames.header(frame.size(), rows), 0, Frames.HEADER_BYTES);
    file.write(frame.array(), 0, frame.size());
    blocks.add(new Spool.Block(file.since(start), rows, textBytes));
    frame.clear();
    rows = 0;
    textBytes = 0;
  }

  /** Ends the file, which can then be read. */
  public Spool finish() throws IOException {
    if (rows > 0) {
      flush();
    }
    file.close();
    List<SpooledColumn> spooled = new ArrayList<>();
    for (int place = 0; place < parsers.length; place++) {
      ColumnType held = parsers[place].found(columns.get(place).type());
      String misfit = misfits.get(place);
      spooled.add(new SpooledColumn(held, misfit == null ? held : ColumnType.Simple.TEXT, misfit));
    }
    return new Spool(List.copyOf(spooled), List.copyOf(blocks));
  }

  @Override
  public void close() throws IOException {
    file.close();
  }
}
