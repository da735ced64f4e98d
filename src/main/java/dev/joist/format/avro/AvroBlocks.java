package dev.joist.format.avro;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static org.apache.avro.file.DataFileConstants.SYNC_SIZE;

import dev.joist.storage.Location;
import dev.joist.table.file.MalformedFileException;
import dev.joist.table.file.SeekableFile;
import dev.joist.words.Phrases;
import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Set;
import org.apache.avro.Schema;
import org.apache.avro.SystemLimitException;
import org.apache.avro.file.DataFileConstants;
import org.apache.avro.file.DataFileReader;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.DecoderFactory;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.BoundedInputStream;

/**
 * An open Avro file: a header, and blocks of rows. Each of them ends with the file's sync marker.
 *
 * <p>The library takes a block that is cut off, or that has no rows, for the end of the file. It
 * also allocates whatever size it reads. So each block is found and checked here, and the library
 * is then shown that block alone.
 */
final class AvroBlocks implements Closeable {
  static final String HEADER = "its Avro header";

  private static final int MAX_HEADER_BYTES = 64 << 20;

  /** A block begins with its rows and its size, each in at most ten bytes. */
  private static final int MAX_PREFIX_BYTES = 20;

  private static final int SEARCH_BYTES = 16 << 10;
  private static final Set<String> CODECS =
      Set.of("null", "deflate", "snappy", "bzip2", "xz", "zstandard");

  private final SeekableFile file;
  private final Window window;
  private final byte[] sync;
  private final long first;
  private final DataFileReader<Object> library;

  /** A block, from its first byte to the end of its marker. */
  record Block(long start, long end, long rows) {}

  private AvroBlocks(SeekableFile file) throws IOException {
    this.file = file;
    BoundedInputStream header =
        BoundedInputStream.builder()
            .setInputStream(new BufferedInputStream(file.range(0, MAX_HEADER_BYTES)))
            .get();
    BinaryDecoder in = DecoderFactory.get().directBinaryDecoder(header, null);
    in.skipFixed(DataFileConstants.MAGIC.length);
    for (long left = in.readMapStart(); left > 0; left = left == 1 ? in.mapNext() : left - 1) {
      if (readText(in, header).equals(DataFileConstants.CODEC)) {
        checkCodec(readText(in, header));
      } else {
        in.skipBytes();
      }
    }
    sync = IOUtils.readFully(header, SYNC_SIZE);
    first = header.getCount();
    window = new Window(file, first);
    library = new DataFileReader<>(window, new GenericDatumReader<>());
  }

  static AvroBlocks open(Location location, long sizeBytes) throws IOException {
    SeekableFile file = new SeekableFile(location, sizeBytes);
    try {
      return MalformedFileException.decoding(HEADER, () -> new AvroBlocks(file));
    } catch (IOException | LinkageError failure) {
      IOUtils.closeQuietly(file);
      throw failure;
    }
  }

  /** Allocates only as much as the header really has, whatever length it claims. */
  private static String readText(BinaryDecoder in, InputStream header) throws IOException {
    int length = in.readInt();
    byte[] text = header.readNBytes(length);
    if (text.length < length) {
      throw new EOFException();
    }
    return new String(text, UTF_8);
  }

  private static void checkCodec(String codec) throws MalformedFileException {
    if (!CODECS.contains(codec)) {
      throw new MalformedFileException(
          "its codec %s is none of Avro's own. Write it again with another."
              .formatted(Phrases.quoted(codec)));
    }
  }

  Schema schema() {
    return library.getSchema();
  }

  /** Returns an entry of the header, or empty text. */
  String metadata(String key) {
    return requireNonNullElse(library.getMetaString(key), "");
  }

  boolean hasMetadata(String key) {
    return library.getMeta(key) != null;
  }

  /** Returns where the first block begins. */
  long first() {
    return first;
  }

  /** Returns the first offset from {@code from} on that follows a marker, or else {@code limit}. */
  long nextStart(long from, long limit) throws IOException {
    String marker = new String(sync, ISO_8859_1);
    for (long at = from - SYNC_SIZE; at + SYNC_SIZE < limit; at += SEARCH_BYTES) {
      byte[] bytes = file.range(at, Math.min(limit, at + SEARCH_BYTES + SYNC_SIZE)).readAllBytes();
      int found = new String(bytes, ISO_8859_1).indexOf(marker);
      if (found >= 0) {
        return at + found + SYNC_SIZE;
      }
    }
    return limit;
  }

  boolean followsMarker(long offset) throws IOException {
    return Arrays.equals(sync, file.range(offset - SYNC_SIZE, offset).readNBytes(SYNC_SIZE));
  }

  /** Returns the block that begins at an offset, which must end with a marker by {@code limit}. */
  Block at(long start, long limit) throws IOException {
    byte[] prefix = file.range(start, limit).readNBytes(MAX_PREFIX_BYTES);
    BinaryDecoder in = DecoderFactory.get().binaryDecoder(prefix, null);
    long rows = in.readLong();
    long size = in.readLong();
    long end = start + prefix.length - in.inputStream().available() + size + SYNC_SIZE;
    if (rows != (int) rows
        || size != (int) size
        || rows < 0
        || size < 0
        || end > limit
        || !followsMarker(end)) {
      throw new IOException("A block does not end at the next marker");
    }
    return new Block(start, end, rows);
  }

  /** Returns the rows of the blocks between two starts of blocks, without unpacking them. */
  long countRows(long from, long to) throws IOException {
    long rows = 0;
    for (long next = from; next < to; ) {
      long start = next;
      Block block = MalformedFileException.decoding("the " + describe(start), () -> at(start, to));
      rows += block.rows();
      next = block.end();
    }
    return rows;
  }

  static String describe(long start) {
    return "block at byte " + start;
  }

  /** Returns the bytes of a block's rows, which are valid until the next call. */
  ByteBuffer unpack(Block block) throws IOException {
    window.endAt(block.end());
    library.seek(block.start());
    try {

      return library.hasNext() ? library.nextBlock() : confirmEmpty(block);
    } catch (SystemLimitException tooLarge) {
      throw new MalformedFileException(
          "a block unpacks to more than the limit of %s. Write the file again with smaller blocks."
              .formatted(Phrases.size(SystemLimitException.MAX_DECOMPRESS_LENGTH)));
    }
  }

  /** Asking the library for the next rows makes it check that a block with no rows has no bytes. */
  private ByteBuffer confirmEmpty(Block block) throws IOException {
    if (block.rows() > 0 || library.hasNext()) {
      throw new IOException("A block is not as it was listed");
    }
    return ByteBuffer.allocate(0);
  }

  @Override
  public void close() throws IOException {
    file.close();
  }
}
