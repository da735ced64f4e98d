package dev.joist.format.parquet.read;

import dev.joist.format.parquet.schema.Footer;
import dev.joist.format.parquet.schema.Node;
import dev.joist.table.file.MalformedFileException;
import java.io.IOException;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.Statistics;
import org.apache.parquet.format.Type;

/**
 * One leaf column of one row group.
 *
 * @param start the offset of its first page
 * @param entries its values and nulls
 * @param codec how its pages are compressed
 * @param unpackedBytes the bytes of all its pages, uncompressed
 * @param diskBytes their bytes in the file
 * @param physical how its values are stored
 * @param variableBytes an estimate of its values' bytes, if each has a length of its own
 */
record Chunk(
    long start,
    long entries,
    CompressionCodec codec,
    long unpackedBytes,
    long diskBytes,
    Type physical,
    long variableBytes) {
  /** The assumed length of a variable-length value, if the chunk's statistics give no hint. */
  private static final int USUAL_TEXT_BYTES = 16;

  static Chunk of(ColumnChunk chunk) throws IOException {
    if (chunk.isSetCrypto_metadata()) {
      throw new MalformedFileException(
          "it has encrypted columns, which Joist cannot read. Decrypt it first.");
    }
    if (chunk.isSetFile_path() && !chunk.getFile_path().isEmpty()) {
      throw new MalformedFileException(
          "it only lists the row groups of other files. Give those files, or their folder.");
    }
    ColumnMetaData column = chunk.getMeta_data();
    // Some writers give a dictionary's offset as 0 where there is none.
    long dictionary = column.getDictionary_page_offset();
    long start =
        dictionary > 0 && dictionary < column.getData_page_offset()
            ? dictionary
            : column.getData_page_offset();
    if (column.getNum_values() < 0
        || column.getTotal_uncompressed_size() < 0
        || column.getTotal_compressed_size() < 0) {
      throw MalformedFileException.damaged(Footer.PART);
    }
    return new Chunk(
        start,
        column.getNum_values(),
        column.getCodec(),
        column.getTotal_uncompressed_size(),
        column.getTotal_compressed_size(),
        column.getType(),
        column.getType() == Type.BYTE_ARRAY ? variableBytes(column) : 0);
  }

  /** Returns an estimate of what its values take once they are decoded. */
  double valueBytes(Node.Leaf leaf) {
    return (leaf.width() + 1.0) * entries + variableBytes;
  }

  /**
   * Estimates the decoded bytes of a chunk's variable-length values. Dictionary encoding hides
   * their lengths, so without size statistics the lengths of the minimum and maximum serve as a
   * hint.
   */
  private static long variableBytes(ColumnMetaData chunk) {
    if (chunk.isSetSize_statistics()
        && chunk.getSize_statistics().getUnencoded_byte_array_data_bytes() > 0) {
      return chunk.getSize_statistics().getUnencoded_byte_array_data_bytes();
    }
    Statistics bounds = chunk.getStatistics();
    double usual =
        bounds != null && bounds.isSetMin_value() && bounds.isSetMax_value()
            ? (bounds.getMin_value().length + bounds.getMax_value().length) / 2.0
            : USUAL_TEXT_BYTES;
    return Math.max(chunk.getTotal_uncompressed_size(), (long) (usual * chunk.getNum_values()));
  }
}
