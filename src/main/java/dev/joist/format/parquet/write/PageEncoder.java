package dev.joist.format.parquet.write;

import dev.joist.kernel.row.Bytes;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.zip.CRC32;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DictionaryPageHeader;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.Util;
import org.xerial.snappy.Snappy;

/** Compresses one page after another, and gives each its header and checksum. */
final class PageEncoder {
  /** Snappy, because every reader supports it and it takes little time. */
  static final CompressionCodec CODEC = CompressionCodec.SNAPPY;

  private final Bytes body = new Bytes();
  private final Bytes compressed = new Bytes();

  /** Returns the buffer for the next page's content. */
  Bytes begin() {
    body.clear();
    return body;
  }

  /** Adds the page to a buffer, and returns the bytes that it would take uncompressed. */
  int addDataPage(int entries, Encoding encoding, Bytes out) throws IOException {
    return add(
        new PageHeader(PageType.DATA_PAGE, 0, 0)
            .setData_page_header(new DataPageHeader(entries, encoding, Encoding.RLE, Encoding.RLE)),
        out);
  }

  int addDictionaryPage(int values, Bytes out) throws IOException {
    return add(
        new PageHeader(PageType.DICTIONARY_PAGE, 0, 0)
            .setDictionary_page_header(new DictionaryPageHeader(values, Encoding.PLAIN)),
        out);
  }

  private int add(PageHeader header, Bytes out) throws IOException {
    compressed.reserve(Snappy.maxCompressedLength(body.size()));
    int length = Snappy.compress(body.array(), 0, body.size(), compressed.array(), 0);
    CRC32 checksum = new CRC32();
    checksum.update(compressed.array(), 0, length);
    ByteArrayOutputStream encoded = new ByteArrayOutputStream();
    Util.writePageHeader(
        header
            .setUncompressed_page_size(body.size())
            .setCompressed_page_size(length)
            .setCrc((int) checksum.getValue()),
        encoded);
    out.add(encoded.toByteArray());
    out.add(compressed.array(), 0, length);
    return encoded.size() + body.size();
  }
}
