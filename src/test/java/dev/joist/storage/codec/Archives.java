package dev.joist.storage.codec;

import com.github.luben.zstd.ZstdInputStream;
import com.github.luben.zstd.ZstdOutputStream;
import io.airlift.compress.lz4.Lz4HadoopStreams;
import io.airlift.compress.snappy.SnappyHadoopStreams;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorOutputStream;
import org.apache.commons.compress.compressors.lz4.FramedLZ4CompressorOutputStream;
import org.apache.commons.compress.compressors.xz.XZCompressorInputStream;
import org.apache.commons.compress.compressors.xz.XZCompressorOutputStream;

/** Packs and unpacks as the usual tools do, without the code under test. */
public final class Archives {
  private Archives() {}

  public static byte[] compress(Codec codec, byte[] content) throws IOException {
    ByteArrayOutputStream compressed = new ByteArrayOutputStream();
    try (OutputStream out =
        switch (codec) {
          case XZ -> new XZCompressorOutputStream(compressed, 1);
          case FRAMED_LZ4 -> new FramedLZ4CompressorOutputStream(compressed);
          case DEFLATE -> new DeflaterOutputStream(compressed);
          case SNAPPY -> new SnappyHadoopStreams().createOutputStream(compressed);
          case LZ4 -> new Lz4HadoopStreams().createOutputStream(compressed);
          case NONE -> compressed;
          case GZIP -> new GZIPOutputStream(compressed);
          case BZIP2 -> new BZip2CompressorOutputStream(compressed, 1);
          case ZSTD -> new ZstdOutputStream(compressed).setChecksum(true);
        }) {
      out.write(content);
    }
    return compressed.toByteArray();
  }

  public static byte[] decompress(Codec codec, byte[] archive) throws IOException {
    InputStream compressed = new ByteArrayInputStream(archive);
    try (InputStream in =
        switch (codec) {
          case NONE -> compressed;
          case GZIP -> new GZIPInputStream(compressed);
          case BZIP2 -> new BZip2CompressorInputStream(compressed, true);
          case ZSTD -> new ZstdInputStream(compressed);
          case XZ -> new XZCompressorInputStream(compressed, true);
          default -> throw new IllegalArgumentException(codec + " is never written");
        }) {
      return in.readAllBytes();
    }
  }
}
