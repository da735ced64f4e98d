package dev.joist.format.orc;

import dev.joist.table.file.SeekableFile;
import java.io.IOException;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FSInputStream;
import org.apache.hadoop.fs.FilterFileSystem;
import org.apache.hadoop.fs.Path;

/**
 * Shows ORC's library one open file under any path, since it reads only through a file system of
 * Hadoop's. Given a file's size, it asks for nothing but {@link #open}.
 */
final class OneFileSystem extends FilterFileSystem {
  static final Path PATH = new Path("input");

  private final SeekableFile file;

  OneFileSystem(SeekableFile file) {
    this.file = file;
  }

  @Override
  public FSDataInputStream open(Path path) {
    return new FSDataInputStream(new Cursor());
  }

  private final class Cursor extends FSInputStream {
    private long position;

    @Override
    public void seek(long offset) {
      position = offset;
    }

    @Override
    public long getPos() {
      return position;
    }

    @Override
    public boolean seekToNewSource(long offset) {
      return false;
    }

    @Override
    public int read() throws IOException {
      return file.range(position, ++position).read();
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
      int count = file.range(position, position + length).read(into, offset, length);
      position += Math.max(0, count);
      return count;
    }
  }
}
