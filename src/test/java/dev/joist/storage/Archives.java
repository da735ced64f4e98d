package dev.joist.storage;

import com.github.luben.zstd.ZstdInputStream;
import com.github.luben.zstd.ZstdOutputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorOutputStream;

/** Packs and unpacks as the usual tools do, without the code under test. */
public final class Archives {
  private Archives() {}

  public static byte[] pack(Packing packing, byte[] content) throws IOException {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (OutputStream out =
        switch (packing) {
          case NONE -> packed;
          case GZIP -> new GZIPOutputStream(packed);
          case BZIP2 -> new BZip2CompressorOutputStream(packed, 1);
          case ZSTD -> new ZstdOutputStream(packed).setChecksum(true);
        }) {
      out.write(content);
    }
    return packed.toByteArray();
  }

  public static byte[] unpack(Packing packing, byte[] archive) throws IOException {
    InputStream packed = new ByteArrayInputStream(archive);
    try (InputStream in =
        switch (packing) {
          case NONE -> packed;
          case GZIP -> new GZIPInputStream(packed);
          case BZIP2 -> new BZip2CompressorInputStream(packed, true);
          case ZSTD -> new ZstdInputStream(packed);
        }) {
      return in.readAllBytes();
    }
  }
}
