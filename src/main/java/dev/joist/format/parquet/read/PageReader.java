package dev.joist.format.parquet.read;

import dev.joist.format.parquet.schema.Node;
import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.Swar;
import dev.joist.table.file.MalformedFileException;
import dev.joist.table.file.SeekableFile;
import dev.joist.words.Phrases;
import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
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

/** Fetches, checks and unpacks the pages of one chunk in turn, into one buffer. */
final class PageReader {
  private static final int MAX_PAGE_BYTES = 1 << 30;

  /** For the headers. A page's own bytes are read past it. */
  private static final int BUFFER_BYTES = 2 << 10;

  private final Node.Leaf leaf;
  private final Chunk chunk;
  private final long availableBytes;
  private final InputStream in;
  private final Bytes compressed;
  private final Bytes page;
  private @Nullable PageDictionary dictionary;

  /** Where in the page its next part begins. */
  private int position;

  /**
   * A reader that has read nothing yet.
   *
   * @param compressed holds a page until it is unpacked, so all columns can share it
   */
  PageReader(Node.Leaf leaf, Chunk chunk, SeekableFile file, Bytes compressed, Bytes page) {
    this.leaf = leaf;
    this.chunk = chunk;
    this.compressed = compressed;
    this.page = page;
    // Not the chunk's own size, which old writers gave without the dictionary's header.
    availableBytes = file.size() - chunk.start();
    in = new BufferedInputStream(file.range(chunk.start(), file.size()), BUFFER_BYTES);
  }

  /** Returns the next page of data, which ends the use of the one before. */
  DataPage next() throws IOException {
    while (true) {
      PageHeader header = Util.readPageHeader(in);
      fetch(header);
      position = 0;
      switch (header.getType()) {
        case DATA_PAGE -> {
          unpack(header, 0, true);
          return version1(header.getData_page_header());
        }
        case DATA_PAGE_V2 -> {
          DataPageHeaderV2 data = header.getData_page_header_v2();
          unpack(
              header,
              Math.addExact(
                  data.getRepetition_levels_byte_length(), data.getDefinition_levels_byte_length()),
              !data.isSetIs_compressed() || data.isIs_compressed());
          return version2(data);
        }
        case DICTIONARY_PAGE -> {
          unpack(header, 0, true);
          dictionary =
              new PageDictionary(leaf, page, header.getDictionary_page_header().getNum_values());
        }
        case INDEX_PAGE -> {}
      }
    }
  }

  private void fetch(PageHeader header) throws IOException {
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
    compressed.clear();
    compressed.extend(length);
    IOUtils.readFully(in, compressed.array(), 0, length);
    if (header.isSetCrc()) {
      CRC32 checksum = new CRC32();
      checksum.update(compressed.array(), 0, length);
      if ((int) checksum.getValue() != header.getCrc()) {
        throw new IOException("A page's checksum is wrong");
      }
    }
  }

  private void unpack(PageHeader header, int levelBytes, boolean isCompressed) throws IOException {
    page.clear();
    if (levelBytes < 0
        || levelBytes > Math.min(compressed.size(), header.getUncompressed_page_size())) {
      throw new EOFException();
    }
    page.add(compressed.array(), 0, levelBytes);
    PageCodecs.unpack(
        isCompressed ? chunk.codec() : CompressionCodec.UNCOMPRESSED,
        compressed,
        levelBytes,
        page,
        header.getUncompressed_page_size() - levelBytes);
  }

  private DataPage version1(DataPageHeader header) throws IOException {
    int entries = header.getNum_values();
    IntDecoder repetitions = levels(true, header.getRepetition_level_encoding(), entries);
    IntDecoder definitions = levels(false, header.getDefinition_level_encoding(), entries);
    return new DataPage(entries, repetitions, definitions, values(header.getEncoding(), entries));
  }

  private IntDecoder levels(boolean ofRepetition, Encoding encoding, int entries)
      throws IOException {
    int highest = ofRepetition ? leaf.repetition() : leaf.definition();
    if (highest == 0) {
      return IntDecoder.ZEROS;
    }
    if (encoding == Encoding.RLE) {
      return hybridLevels(highest, Swar.getInt(page.array(), take(Integer.BYTES)));
    }
    int length = Math.toIntExact(((long) entries * bits(highest) + 7) / Byte.SIZE);
    return LibraryDecoder.levels(
        leaf, ofRepetition, entries, ByteBuffer.wrap(page.array(), take(length), length));
  }

  private DataPage version2(DataPageHeaderV2 header) throws IOException {
    IntDecoder repetitions =
        hybridLevels(leaf.repetition(), header.getRepetition_levels_byte_length());
    IntDecoder definitions =
        hybridLevels(leaf.definition(), header.getDefinition_levels_byte_length());
    return new DataPage(
        header.getNum_values(),
        repetitions,
        definitions,
        values(header.getEncoding(), header.getNum_values()));
  }

  private IntDecoder hybridLevels(int highest, int length) throws IOException {
    int from = take(length);
    return highest == 0
        ? IntDecoder.ZEROS
        : new HybridDecoder(page.array(), from, position, bits(highest));
  }

  private static int bits(int highest) {
    return Integer.SIZE - Integer.numberOfLeadingZeros(highest);
  }

  /** Passes so many bytes of the page, and returns where they begin. */
  private int take(int length) throws EOFException {
    if (length < 0 || length > page.size() - position) {
      throw new EOFException();
    }
    position += length;
    return position - length;
  }

  private ValueDecoder values(Encoding encoding, int entries) throws IOException {
    if (encoding == Encoding.PLAIN_DICTIONARY || encoding == Encoding.RLE_DICTIONARY) {
      int bits = position < page.size() ? page.array()[take(1)] : 0;
      // A page of nulls may be of this encoding in a chunk that has no dictionary.
      return (dictionary == null ? new PageDictionary(leaf, new Bytes(), 0) : dictionary)
          .decoder(new HybridDecoder(page.array(), position, page.size(), bits));
    }
    return encoding == Encoding.PLAIN && leaf.physical() != Type.BOOLEAN
        ? new PlainDecoder(leaf, page.array(), position, page.size())
        : new LibraryDecoder(
            leaf,
            encoding,
            entries,
            ByteBuffer.wrap(page.array(), position, page.size() - position));
  }
}
