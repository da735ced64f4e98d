package dev.joist.format.parquet.read;

import com.github.luben.zstd.Zstd;
import dev.joist.kernel.row.Bytes;
import dev.joist.storage.codec.HadoopBlockInputStream;
import io.airlift.compress.Decompressor;
import io.airlift.compress.lz4.Lz4Decompressor;
import io.airlift.compress.lzo.LzoDecompressor;
import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.zip.GZIPInputStream;
import org.apache.parquet.format.CompressionCodec;
import org.brotli.dec.BrotliInputStream;
import org.xerial.snappy.Snappy;

/** Unpacks a page in any of Parquet's codecs. */
final class PageCodecs {
  private PageCodecs() {}

  /** Adds the content of the end of one buffer to another. It must have just this length. */
  static void unpack(CompressionCodec codec, Bytes compressed, int from, Bytes page, int length)
      throws IOException {
    if (length == 0) {
      return;
    }
    byte[] in = compressed.array();
    int size = compressed.size() - from;
    // Snappy's native code writes as much as its data says, whatever the array holds.
    if (codec == CompressionCodec.SNAPPY && Snappy.uncompressedLength(in, from, size) != length) {
      throw new EOFException();
    }
    int at = page.extend(length);
    byte[] out = page.array();
    InputStream stream = new ByteArrayInputStream(in, from, size);
    long unpacked =
        switch (codec) {
          case UNCOMPRESSED -> readAll(stream, out, at, length);
          case SNAPPY -> Snappy.uncompress(in, from, size, out, at);
          case ZSTD -> Zstd.decompressByteArray(out, at, length, in, from, size);
          case GZIP -> readAll(new GZIPInputStream(stream, 16 << 10), out, at, length);
          case BROTLI -> readAll(new BrotliInputStream(stream), out, at, length);
          case LZ4_RAW -> new Lz4Decompressor().decompress(in, from, size, out, at, length);
          case LZ4, LZO -> {
            // Hadoop's writers frame their blocks, and others left them bare under the same name.
            Decompressor blocks =
                codec == CompressionCodec.LZ4 ? new Lz4Decompressor() : new LzoDecompressor();
            try {
              yield readAll(new HadoopBlockInputStream(stream, blocks), out, at, length);
            } catch (IOException | RuntimeException notFramed) {
              yield blocks.decompress(in, from, size, out, at, length);
            }
          }
        };
    if (unpacked != length) {
      throw new EOFException();
    }
  }

  private static int readAll(InputStream content, byte[] into, int at, int length)
      throws IOException {
    try (content) {
      return content.readNBytes(into, at, length) + (content.read() < 0 ? 0 : 1);
    }
  }
}
