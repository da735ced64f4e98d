package dev.joist.format.parquet.read;

import dev.joist.format.parquet.schema.Node;
import dev.joist.kernel.row.Bytes;
import dev.joist.table.file.MalformedFileException;
import dev.joist.table.file.SeekableFile;
import dev.joist.words.Phrases;
import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.Channels;
import java.util.zip.CRC32;
import org.apache.commons.io.IOUtils;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.Type;
import org.apache.parquet.format.Util;
import org.jspecify.annotations.Nullable;

/** Fetches, checks and unpacks the pages of one chunk in turn. */
final class PageReader {
  private static final int MAX_PAGE_BYTES = 1 << 30;

  private final Node.Leaf leaf;
  private final Chunk chunk;
  private final long availableBytes;
  private final InputStream in;
  private final PageMemory memory;
  private final Bytes inHeap;
  private int claimedBytes;
  private ByteBuffer outsideHeap = ByteBuffer.allocate(0);

  /**
   * The current page, in {@link #inHeap} or {@link #outsideHeap}. Its position is at the next
   * section to decode.
   */
  private ByteBuffer page = outsideHeap;

  private @Nullable ChunkDictionary dictionary;

  /**
   * A reader that has read nothing yet.
   *
   * @param bufferBytes the size of the buffer for page headers; large page bodies bypass it
   */
  PageReader(Node.Leaf leaf, Chunk chunk, SeekableFile file, PageMemory memory, int bufferBytes) {
    this.leaf = leaf;
    this.chunk = chunk;
    this.memory = memory;
    inHeap = memory.heapBuffer();
    // The limit is the end of the file, because old writers left the dictionary's header out of the
    // chunk's size.
    availableBytes = file.size() - chunk.start();
    in = new BufferedInputStream(file.range(chunk.start(), file.size()), bufferBytes);
  }

  /** Returns the next data page. The previous page is no longer valid afterwards. */
  DataPage next() throws IOException {
    while (true) {
      PageHeader header = Util.readPageHeader(in);
      checkSizes(header);
      switch (header.getType()) {
        case DATA_PAGE -> {
          page = roomFor(header);
          unpack(header, 0, true, page);
          return version1(header.getData_page_header());
        }
        case DATA_PAGE_V2 -> {
          DataPageHeaderV2 data = header.getData_page_header_v2();
          page = roomFor(header);
          unpack(
              header,
              Math.addExact(
                  data.getRepetition_levels_byte_length(), data.getDefinition_levels_byte_length()),
              !data.isSetIs_compressed() || data.isIs_compressed(),
              page);
          return version2(data);
        }
        case DICTIONARY_PAGE -> dictionary = readDictionary(header);
        case INDEX_PAGE -> IOUtils.skipFully(in, header.getCompressed_page_size());
      }
    }
  }

  private ByteBuffer roomFor(PageHeader header) {
    int size = header.getUncompressed_page_size();
    if (memory.claim(Math.max(0, size - claimedBytes), header.getCompressed_page_size())) {
      claimedBytes = Math.max(claimedBytes, size);
      inHeap.clear();
      inHeap.extend(size);
      return ByteBuffer.wrap(inHeap.array(), 0, size).order(ByteOrder.LITTLE_ENDIAN);
    }
    outsideHeap = memory.reuse(outsideHeap, size);
    return outsideHeap.slice(0, size).order(ByteOrder.LITTLE_ENDIAN);
  }

  private ChunkDictionary readDictionary(PageHeader header) throws IOException {
    int size = header.getUncompressed_page_size();
    int count = header.getDictionary_page_header().getNum_values();
    if (!memory.claim(size + (long) Long.BYTES * count, header.getCompressed_page_size())) {
      ByteBuffer values = memory.outsideHeap(size);
      unpack(header, 0, true, values);
      return new MappedDictionary(leaf, values, count, memory);
    }
    // The extra bytes let a short value be copied as a block of fixed size.
    Bytes values = new Bytes(size + Bytes.SHORT_COPY_BYTES);
    values.extend(size);
    unpack(header, 0, true, ByteBuffer.wrap(values.array(), 0, size));
    return new PageDictionary(leaf, values, count);
  }

  private void checkSizes(PageHeader header) throws IOException {
    int length = header.getCompressed_page_size();
    int unpacked = header.getUncompressed_page_size();
    if (length < 0
        || length > availableBytes
        || unpacked < 0
        || unpacked > Math.max(chunk.unpackedBytes(), ColumnReader.MAX_BATCH_BYTES)) {
      throw new EOFException();
    }
    if (Math.max(length, unpacked) > MAX_PAGE_BYTES) {
      throw new MalformedFileException(
          "a page unpacks to more than the limit of "
              + Phrases.size(MAX_PAGE_BYTES)
              + ". Write the file with smaller pages.");
    }
  }

  private ByteBuffer fetch(PageHeader header, boolean intoHeap) throws IOException {
    int length = header.getCompressed_page_size();
    ByteBuffer stored = memory.roomForStored(length, intoHeap);
    if (intoHeap) {
      IOUtils.readFully(in, stored.array(), stored.arrayOffset(), length);
    } else {
      IOUtils.readFully(Channels.newChannel(in), stored.slice());
    }
    if (header.isSetCrc()) {
      CRC32 checksum = new CRC32();
      checksum.update(stored.slice());
      if ((int) checksum.getValue() != header.getCrc()) {
        throw new IOException("A page's checksum is wrong");
      }
    }
    return stored;
  }

  /** Fills a buffer with the page, whose first bytes may be levels that are not compressed. */
  private void unpack(PageHeader header, int levelBytes, boolean isCompressed, ByteBuffer into)
      throws IOException {
    ByteBuffer stored = fetch(header, !into.isDirect());
    if (levelBytes < 0 || levelBytes > Math.min(stored.limit(), into.limit())) {
      throw new EOFException();
    }
    into.put(0, stored, 0, levelBytes);
    PageCodecs.unpack(
        isCompressed ? chunk.codec() : CompressionCodec.UNCOMPRESSED,
        stored.slice(levelBytes, stored.limit() - levelBytes),
        into.slice(levelBytes, into.limit() - levelBytes));
  }

  private DataPage version1(DataPageHeader header) throws IOException {
    int entries = header.getNum_values();
    IntDecoder repetitions = levels(true, header.getRepetition_level_encoding(), entries);
    IntDecoder definitions = levels(false, header.getDefinition_level_encoding(), entries);
    return withValues(entries, repetitions, definitions, header.getEncoding());
  }

  private IntDecoder levels(boolean ofRepetition, Encoding encoding, int entries)
      throws IOException {
    int highest = ofRepetition ? leaf.repetition() : leaf.definition();
    if (highest == 0) {
      return IntDecoder.ZEROS;
    }
    if (encoding == Encoding.RLE) {
      return hybridLevels(highest, take(Integer.BYTES).order(ByteOrder.LITTLE_ENDIAN).getInt());
    }
    int length = Math.toIntExact(((long) entries * bits(highest) + 7) / Byte.SIZE);
    return LibraryDecoder.levels(leaf, ofRepetition, entries, take(length));
  }

  private DataPage version2(DataPageHeaderV2 header) throws IOException {
    IntDecoder repetitions =
        hybridLevels(leaf.repetition(), header.getRepetition_levels_byte_length());
    IntDecoder definitions =
        hybridLevels(leaf.definition(), header.getDefinition_levels_byte_length());
    return withValues(header.getNum_values(), repetitions, definitions, header.getEncoding());
  }

  private IntDecoder hybridLevels(int highest, int length) throws IOException {
    ByteBuffer levels = take(length);
    return highest == 0 ? IntDecoder.ZEROS : new HybridDecoder(levels, bits(highest));
  }

  private static int bits(int highest) {
    return Integer.SIZE - Integer.numberOfLeadingZeros(highest);
  }

  /** Returns the next {@code length} bytes of the page, and moves past them. */
  private ByteBuffer take(int length) throws EOFException {
    if (length < 0 || length > page.remaining()) {
      throw new EOFException();
    }
    page.position(page.position() + length);
    return page.slice(page.position() - length, length);
  }

  /** Completes a data page with a decoder for its remaining bytes, which are its values. */
  private DataPage withValues(
      int entries, IntDecoder repetitions, IntDecoder definitions, Encoding encoding)
      throws IOException {
    int valueBytes = page.remaining() / Math.max(1, entries);
    ValueDecoder values;
    if (encoding == Encoding.PLAIN_DICTIONARY || encoding == Encoding.RLE_DICTIONARY) {
      int bits = page.hasRemaining() ? page.get() : 0;
      // A page of nulls may be of this encoding in a chunk that has no dictionary.
      ChunkDictionary known =
          dictionary == null ? new PageDictionary(leaf, new Bytes(), 0) : dictionary;
      valueBytes = known.longestValueBytes();
      values = known.decoder(new HybridDecoder(page.slice(), bits));
    } else if (encoding == Encoding.PLAIN && leaf.physical() != Type.BOOLEAN && page.hasArray()) {
      values = new PlainDecoder(leaf, inHeap.array(), page.position(), page.limit());
    } else {
      values = new LibraryDecoder(leaf, encoding, entries, page.slice());
    }
    return new DataPage(entries, Math.max(1, valueBytes), repetitions, definitions, values);
  }
}
