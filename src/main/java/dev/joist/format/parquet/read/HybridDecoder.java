package dev.joist.format.parquet.read;

import dev.joist.kernel.row.Swar;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Decodes Parquet's RLE/bit-packing hybrid encoding. */
final class HybridDecoder implements IntDecoder {
  private final ByteBuffer encoded;

  /** The buffer's backing array, which is faster to read, or null if the buffer is off-heap. */
  private final byte @Nullable [] bytes;

  private final int end;
  private final int bits;
  private final long mask;
  private int position;
  private long leftInRun;
  private boolean packed;
  private int repeated;
  private long packedBit;

  /** A decoder of all of a slice, whose array has the slack that {@link Swar} needs. */
  HybridDecoder(ByteBuffer encoded, int bits) throws IOException {
    if (bits < 0 || bits > Integer.SIZE) {
      throw new IOException("A width is impossible");
    }
    this.encoded = encoded;
    bytes = encoded.hasArray() ? encoded.array() : null;
    this.bits = bits;
    position = encoded.hasArray() ? encoded.arrayOffset() : 0;
    end = position + encoded.limit();
    mask = (1L << bits) - 1;
  }

  @Override
  public boolean skipIfAll(int value, int count) {
    boolean all = !packed && repeated == value && leftInRun >= count;
    leftInRun -= all ? count : 0;
    return all;
  }

  @Override
  public void read(int[] into, int count) throws IOException {
    for (int done = 0; done < count; ) {
      if (leftInRun == 0) {
        readRun();
      }
      int to = done + (int) Math.min(count - done, leftInRun);
      leftInRun -= to - done;
      if (packed) {
        unpack(into, done, to);
      } else {
        Arrays.fill(into, done, to, repeated);
      }
      done = to;
    }
  }

  private void unpack(int[] into, int from, int to) throws EOFException {
    long bit = packedBit;
    packedBit += (long) bits * (to - from);
    if (packedBit > (long) Byte.SIZE * end) {
      throw new EOFException();
    }
    for (int i = from; i < to; i++, bit += bits) {
      into[i] = (int) (word((int) (bit >>> 3)) >>> (bit & 7) & mask);
    }
  }

  private long word(int at) {
    return bytes != null ? Swar.word(bytes, at) : wordOutsideHeap(at);
  }

  private long wordOutsideHeap(int at) {
    if (at <= end - Long.BYTES) {
      return Long.reverseBytes(encoded.getLong(at));
    }
    long word = 0;
    for (int last = end - 1; last >= at; last--) {
      word = word << Byte.SIZE | (encoded.get(last) & 0xFF);
    }
    return word;
  }

  private void readRun() throws EOFException {
    long header = 0;
    for (int shift = 0, next = -1; next < 0; shift += 7) {
      if (position >= end || shift > Integer.SIZE) {
        throw new EOFException();
      }
      next = (byte) word(position++);
      header |= (long) (next & 0x7F) << shift;
    }
    packed = (header & 1) != 0;
    leftInRun = (header >>> 1) * (packed ? Byte.SIZE : 1);
    if (packed) {
      packedBit = (long) Byte.SIZE * position;
      // The last group of a page may lack the bytes of its padding.
      position = (int) Math.min(end, position + (header >>> 1) * bits);
    } else {
      repeated = (int) (word(position) & mask);
      position += (bits + 7) / Byte.SIZE;
      if (position > end) {
        throw new EOFException();
      }
    }
  }
}
