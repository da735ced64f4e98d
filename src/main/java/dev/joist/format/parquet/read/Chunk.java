package dev.joist.format.parquet.read;

import dev.joist.table.file.MalformedFileException;
import java.io.IOException;
import java.io.Serializable;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;

/**
 * One leaf column of one row group.
 *
 * @param start the offset of its first page
 * @param entries its values and nulls
 * @param codec how its pages are compressed
 * @param unpackedBytes the bytes of all its pages, uncompressed
 * @param diskBytes their bytes in the file
 */
record Chunk(long start, long entries, CompressionCodec codec, long unpackedBytes, long diskBytes)
    implements Serializable {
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
      throw new IOException("A size is negative");
    }
    return new Chunk(
        start,
        column.getNum_values(),
        column.getCodec(),
        column.getTotal_uncompressed_size(),
        column.getTotal_compressed_size());
  }
}
