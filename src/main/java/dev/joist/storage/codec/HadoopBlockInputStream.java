package dev.joist.storage.codec;

import io.airlift.compress.Decompressor;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;

/**
 * Decompresses Hadoop's Snappy, LZ4 and LZO streams. A block is its uncompressed length, followed
 * by chunks that each begin with their compressed length. Hadoop's own reader treats a truncated
 * block as the end of the stream.
 */
public final class HadoopBlockInputStream extends BlockInputStream {
  /** Hadoop's own chunks have 256 KiB, unless it is told otherwise. */
  private static final int MAX_CHUNK_BYTES = 64 << 20;

  private static final int MAX_GROWTH = 256;

  private final InputStream source;
  private final Decompressor decompressor;
  private byte[] chunk = new byte[0];
  private int position;
  private int limit;
  private int leftInBlock;

  public HadoopBlockInputStream(InputStream source, Decompressor decompressor) {
    this.source = source;
    this.decompressor = decompressor;
  }

  @Override
  public int read(byte[] into, int offset, int length) throws IOException {
    while (position == limit) {
      if (leftInBlock > 0) {
        readChunk();
      } else {
        byte[] header = source.readNBytes(Integer.BYTES);
        if (header.length == 0) {
          return -1;
        }
        leftInBlock = length(header, Integer.MAX_VALUE);
      }
    }
    int count = Math.min(length, limit - position);
    System.arraycopy(chunk, position, into, offset, count);
    position += count;
    return count;
  }

  private void readChunk() throws IOException {
    int length = length(source.readNBytes(Integer.BYTES), MAX_CHUNK_BYTES);
    byte[] compressed = source.readNBytes(length);
    if (length == 0 || compressed.length < length) {
      throw new EOFException();
    }
    int room = (int) Math.min(Math.min(leftInBlock, MAX_CHUNK_BYTES), (long) MAX_GROWTH * length);
    chunk = chunk.length < room ? new byte[room] : chunk;
    position = 0;
    limit = decompressor.decompress(compressed, 0, length, chunk, 0, room);
    if (limit <= 0) {
      throw new IOException("A chunk holds nothing");
    }
    leftInBlock -= limit;
  }

  private static int length(byte[] header, int max) throws IOException {
    int length = header.length < Integer.BYTES ? -1 : ByteBuffer.wrap(header).getInt();
    if (length < 0 || length > max) {
      throw new IOException("A length is cut off or impossible");
    }
    return length;
  }

  @Override
  public void close() throws IOException {
    source.close();
  }
}
