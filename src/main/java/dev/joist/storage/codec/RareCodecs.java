package dev.joist.storage.codec;

import io.airlift.compress.lz4.Lz4Decompressor;
import io.airlift.compress.snappy.SnappyDecompressor;
import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.zip.InflaterInputStream;
import org.apache.commons.compress.compressors.lz4.FramedLZ4CompressorInputStream;
import org.apache.commons.io.input.ProxyInputStream;
import org.jspecify.annotations.Nullable;
import org.tukaani.xz.LZMA2Options;
import org.tukaani.xz.MemoryLimitException;
import org.tukaani.xz.XZOutputStream;

/**
 * The streams of rarely used codecs. They are kept out of {@link Codec}, so that other runs do not
 * load their classes.
 */
final class RareCodecs {
  /** Each task's encoder takes 17 MiB at this level, and 94 MiB at the usual one. */
  private static final int XZ_LEVEL = 2;

  private RareCodecs() {}

  static InputStream readXz(BufferedInputStream compressed) throws IOException {
    return new SmallHeapXz(compressed, Runtime.getRuntime().maxMemory());
  }

  static boolean isOverXzLimit(@Nullable Throwable failure) {
    return failure instanceof MemoryLimitException;
  }

  static OutputStream writeXz(OutputStream compressed) throws IOException {
    return new XZOutputStream(compressed, new LZMA2Options(XZ_LEVEL));
  }

  static InputStream readHadoopSnappy(InputStream compressed) {
    return new HadoopBlockInputStream(compressed, new SnappyDecompressor());
  }

  static InputStream readHadoopLz4(InputStream compressed) {
    return new HadoopBlockInputStream(compressed, new Lz4Decompressor());
  }

  /**
   * Reads one frame. Left to itself, the library takes a frame that is cut off for an empty one.
   */
  static InputStream readLz4Frame(InputStream compressed) throws IOException {
    return new FramedLZ4CompressorInputStream(
        new ProxyInputStream(compressed) {
          @Override
          protected void afterRead(int count) throws EOFException {
            if (count < 0) {
              throw new EOFException();
            }
          }
        });
  }

  /** Reads one zlib member, and leaves its source just past it. */
  static InputStream readZlibMember(InputStream compressed) {
    return new InflaterInputStream(compressed) {
      @Override
      protected void fill() throws IOException {
        in.mark(buf.length);
        super.fill();
      }

      @Override
      public int read(byte[] into, int offset, int length) throws IOException {
        int count = super.read(into, offset, length);
        if (count < 0) {
          if (!inf.finished()) {
            throw new IOException("The member needs a dictionary");
          }
          in.reset();
          in.skipNBytes(len - inf.getRemaining());
        }
        return count;
      }
    };
  }
}
