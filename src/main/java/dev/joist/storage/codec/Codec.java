package dev.joist.storage.codec;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.github.luben.zstd.Zstd;
import com.github.luben.zstd.ZstdIOException;
import com.github.luben.zstd.ZstdInputStream;
import com.github.luben.zstd.ZstdOutputStream;
import dev.joist.job.RunFailedException;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.channels.WritableByteChannel;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.beam.sdk.io.Compression;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;
import org.apache.commons.io.input.ProxyInputStream;
import org.apache.commons.io.input.TaggedInputStream;

/** How a file is compressed. Separately compressed members can be concatenated into one file. */
public enum Codec {
  NONE("", ""),
  GZIP(".gz", "\\x1F\\x8B"),
  BZIP2(".bz2", "BZh[1-9](1AY&SY|\\x17rE8P\\x90)"),
  ZSTD(".zst", "\\x28\\xB5\\x2F\\xFD|[\\x50-\\x5F]\\x2A\\x4D\\x18"),
  XZ(".xz", "\\xFD7zXZ\\x00"),
  FRAMED_LZ4(".lz4", "\\x04\\x22\\x4D\\x18"),
  // These have no signature, so Hadoop too goes by the name.
  DEFLATE(".deflate", ""),
  SNAPPY(".snappy", ""),
  LZ4(".lz4", "");

  private static final int BUFFER_BYTES = 64 << 10;

  /**
   * The largest zstd window, that of {@code zstd --long=31}. A window is native memory, which is
   * touched only as content fills it.
   */
  private static final int MAX_WINDOW_LOG = 31;

  private final String suffix;
  private final String signature;

  Codec(String suffix, String signature) {
    this.suffix = suffix;
    this.signature = signature;
  }

  /** The codec that an output's name asks for, of those that are written. */
  public static Codec ofName(String name) {
    return ofName(name, List.of(GZIP, BZIP2, ZSTD, XZ));
  }

  private static Codec ofName(String name, List<Codec> codecs) {
    String lower = name.toLowerCase(Locale.ROOT);
    return codecs.stream()
        .filter(codec -> codec != NONE && lower.endsWith(codec.suffix))
        .findFirst()
        .orElse(NONE);
  }

  /** An input's name without the ending of any codec. */
  public static String stripAny(String name) {
    return ofName(name, List.of(values())).strip(name);
  }

  /** The codec that a file's first bytes show, or else its name. */
  public static Codec ofContent(byte[] head, String name) throws DamagedArchiveException {
    String start = new String(head, 0, Math.min(head.length, 16), ISO_8859_1);
    for (Codec codec : List.of(GZIP, BZIP2, ZSTD, XZ, FRAMED_LZ4)) {
      Matcher matcher = Pattern.compile(codec.signature).matcher(start);
      if (matcher.lookingAt()) {
        return codec;
      }
      if (matcher.hitEnd() && ofName(name) == codec) {
        throw new DamagedArchiveException(codec, null);
      }
    }
    // Snappy has other containers besides Hadoop's. They count as uncompressed here, so that they
    // are later refused by their signatures.
    return head.length == 0 || start.startsWith("SNAPPY", 1) || start.startsWith("sNaPpY", 4)
        ? NONE
        : ofName(name, List.of(DEFLATE, SNAPPY, LZ4));
  }

  /** A name without the ending of this codec. */
  public String strip(String name) {
    return name.substring(0, name.length() - suffix.length());
  }

  public WritableByteChannel compress(WritableByteChannel compressed) throws IOException {
    return switch (this) {
      case NONE -> compressed;
      case GZIP -> Compression.GZIP.writeCompressed(compressed);
      case BZIP2 -> Compression.BZIP2.writeCompressed(compressed);
      // Beam writes zstd with no checksum, so a changed byte would decompress to a wrong value.
      case ZSTD ->
          Channels.newChannel(
              new ZstdOutputStream(Channels.newOutputStream(compressed)).setChecksum(true));
      case XZ -> Channels.newChannel(RareCodecs.writeXz(Channels.newOutputStream(compressed)));
      case FRAMED_LZ4, DEFLATE, SNAPPY, LZ4 ->
          throw new IllegalStateException(this + " is only read");
    };
  }

  /**
   * Returns the decompressed content. A failure of the underlying stream is passed on unchanged,
   * and a failure of the decoder becomes a {@link DamagedArchiveException}.
   */
  public InputStream decompress(InputStream compressed) throws IOException {
    if (this == NONE) {
      return compressed;
    }
    TaggedInputStream source = new TaggedInputStream(compressed);
    try {
      return new ProxyInputStream(decode(new BufferedInputStream(source, BUFFER_BYTES))) {
        @Override
        public int read(byte[] into, int offset, int length) throws IOException {
          try {
            return super.read(into, offset, length);
          } catch (RunFailedException noRoom) {
            throw noRoom;
          } catch (RuntimeException garbage) {
            throw new DamagedArchiveException(Codec.this, garbage);
          }
        }

        @Override
        protected void handleIOException(IOException failure) throws IOException {
          source.throwIfCauseOf(failure);
          if (failure instanceof ZstdIOException zstd
              && zstd.getErrorCode() == Zstd.errMemoryAllocation()) {
            throw new IOException(
                "too little memory outside the heap for a zstd window of up to 2 GiB", failure);
          }
          throw new DamagedArchiveException(Codec.this, failure);
        }
      };
    } catch (IOException | RuntimeException failure) {
      source.close();
      source.throwIfCauseOf(failure);
      throw new DamagedArchiveException(this, failure);
    }
  }

  private InputStream decode(BufferedInputStream compressed) throws IOException {
    return switch (this) {
      case NONE -> compressed;
      case GZIP -> new MemberInputStream(compressed, GzipCompressorInputStream::new);
      case BZIP2 -> new MemberInputStream(compressed, BZip2CompressorInputStream::new);
      case ZSTD -> new ZstdInputStream(compressed).setLongMax(MAX_WINDOW_LOG);
      case XZ -> RareCodecs.readXz(compressed);
      case FRAMED_LZ4 -> new MemberInputStream(compressed, RareCodecs::readLz4Frame);
      case DEFLATE -> new MemberInputStream(compressed, RareCodecs::readZlibMember);
      case SNAPPY -> RareCodecs.readHadoopSnappy(compressed);
      case LZ4 -> RareCodecs.readHadoopLz4(compressed);
    };
  }
}
