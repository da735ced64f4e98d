package dev.joist.format.parquet.read;

import com.github.luben.zstd.Zstd;
import dev.joist.storage.codec.HadoopBlockInputStream;
import io.airlift.compress.Decompressor;
import io.airlift.compress.lz4.Lz4Decompressor;
import io.airlift.compress.lzo.LzoDecompressor;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.util.zip.GZIPInputStream;
import org.apache.commons.io.IOUtils;
import org.apache.parquet.bytes.ByteBufferInputStream;
import org.apache.parquet.format.CompressionCodec;
import org.brotli.dec.BrotliInputStream;
import org.xerial.snappy.Snappy;

/** Unpacks a page in any of Parquet's codecs. */
final class PageCodecs {
  private PageCodecs() {}

  /**
   * Fills a buffer, exactly, with the content of another. Both are fresh slices, and both are in
   * the heap or neither is.
   */
  static void unpack(CompressionCodec codec, ByteBuffer in, ByteBuffer out) throws IOException {
    int length = out.remaining();
    if (length == 0) {
      return;
    }
    InputStream stream = ByteBufferInputStream.wrap(in.slice());
    long unpacked =
        switch (codec) {
          case UNCOMPRESSED -> in.remaining() == length ? out.put(in).position() : -1;
          case SNAPPY -> snappy(in, out);
          case ZSTD ->
              in.isDirect()
                  ? Zstd.decompress(out, in)
                  : Zstd.decompressByteArray(
                      out.array(),
                      out.arrayOffset(),
                      length,
                      in.array(),
                      in.arrayOffset(),
                      in.limit());
          case GZIP -> readAll(new GZIPInputStream(stream, 16 << 10), out);
          case BROTLI -> readAll(new BrotliInputStream(stream), out);
          case LZ4_RAW -> block(new Lz4Decompressor(), in, out);
          case LZ4, LZO -> {
            // Hadoop's writers frame their blocks. Other writers use the same codec name for a bare
            // block.
            Decompressor blocks =
                codec == CompressionCodec.LZ4 ? new Lz4Decompressor() : new LzoDecompressor();
            try {
              yield readAll(new HadoopBlockInputStream(stream, blocks), out);
            } catch (IOException | RuntimeException notFramed) {
              yield block(blocks, in, out.rewind());
            }
          }
        };
    if (unpacked != length) {
      throw new EOFException();
    }
  }

  /**
   * Checks the declared length first, because Snappy's native code would write past the end of the
   * buffer.
   */
  private static int snappy(ByteBuffer in, ByteBuffer out) throws IOException {
    if (in.isDirect()) {
      return Snappy.uncompressedLength(in) == out.limit() ? Snappy.uncompress(in, out) : -1;
    }
    return Snappy.uncompressedLength(in.array(), in.arrayOffset(), in.limit()) == out.limit()
        ? Snappy.uncompress(
            in.array(), in.arrayOffset(), in.limit(), out.array(), out.arrayOffset())
        : -1;
  }

  private static int block(Decompressor decompressor, ByteBuffer in, ByteBuffer out) {
    decompressor.decompress(in, out);
    return out.position();
  }

  private static int readAll(InputStream content, ByteBuffer out) throws IOException {
    try (content) {
      int count =
          out.isDirect()
              ? IOUtils.read(Channels.newChannel(content), out)
              : content.readNBytes(out.array(), out.arrayOffset(), out.limit());
      return count + (content.read() < 0 ? 0 : 1);
    }
  }
}
