package dev.joist.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.function.ObjIntConsumer;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.orc.CompressionKind;
import org.apache.orc.OrcConf;
import org.apache.orc.OrcFile;
import org.apache.orc.TypeDescription;
import org.apache.orc.Writer;
import org.apache.orc.impl.PhysicalFsWriter;
import org.apache.orc.impl.writer.WriterEncryptionVariant;
import org.apache.orc.storage.ql.exec.vector.BytesColumnVector;
import org.apache.orc.storage.ql.exec.vector.ColumnVector;
import org.apache.orc.storage.ql.exec.vector.LongColumnVector;
import org.apache.orc.storage.ql.exec.vector.VectorizedRowBatch;

/** Writes ORC files with ORC's library. */
public final class OrcFiles {
  private static final int ROWS_PER_STRIPE = 3;

  private OrcFiles() {}

  static OrcFile.WriterOptions options(String schema) {
    Configuration settings = new Configuration(false);
    OrcConf.STRIPE_ROW_COUNT.setLong(settings, ROWS_PER_STRIPE);
    return OrcFile.writerOptions(settings)
        .setSchema(TypeDescription.fromString(schema))
        .compress(CompressionKind.NONE)
        .bufferSize(1 << 10);
  }

  /** Returns a file of the columns k and v, with keys from 1, and three rows in each stripe. */
  public static byte[] numbered(int rows, CompressionKind codec) throws IOException {
    return write(
        options("struct<k:bigint,v:string>").compress(codec),
        rows,
        (columns, k) -> {
          ((LongColumnVector) columns[0]).vector[0] = k;
          ((BytesColumnVector) columns[1]).setVal(0, ("v" + k).getBytes(UTF_8));
        });
  }

  /** Fills the first place of each column once for every row, given the row's number from 1. */
  static byte[] write(OrcFile.WriterOptions options, int rows, ObjIntConsumer<ColumnVector[]> fill)
      throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    options.physicalWriter(
        new PhysicalFsWriter(
            new FSDataOutputStream(bytes, null), options, new WriterEncryptionVariant[0]));
    try (Writer writer =
        OrcFile.createWriter(new Path("memory"), options.fileSystem(new RawLocalFileSystem()))) {
      VectorizedRowBatch batch = options.getSchema().createRowBatch(4);
      for (int row = 1; row <= rows; row++) {
        batch.reset();
        fill.accept(batch.cols, row);
        batch.size = 1;
        writer.addRowBatch(batch);
      }
    }
    return bytes.toByteArray();
  }
}
