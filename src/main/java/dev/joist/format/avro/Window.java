package dev.joist.format.avro;

import dev.joist.table.file.SeekableFile;
import java.io.IOException;
import org.apache.avro.file.SeekableInput;

/** A file as Avro's library sees it: only up to an offset. Whoever opened the file closes it. */
final class Window implements SeekableInput {
  private final SeekableFile file;
  private long position;
  private long end;

  Window(SeekableFile file, long end) {
    this.file = file;
    this.end = end;
  }

  void endAt(long offset) {
    end = offset;
  }

  @Override
  public void seek(long offset) {
    position = offset;
  }

  @Override
  public long tell() {
    return position;
  }

  @Override
  public long length() {
    return end;
  }

  @Override
  public int read(byte[] into, int offset, int length) throws IOException {
    int count = file.range(position, end).read(into, offset, length);
    position += Math.max(0, count);
    return count;
  }

  @Override
  public void close() {}
}
