package dev.joist.benchmark.peer;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;

/** A left join in Spark SQL, on every core of this machine. */
public final class SparkSqlJoin {
  private static final long BROADCAST_BYTES = 100 << 20;
  private static final long PARTITION_BYTES = 32 << 20;

  private SparkSqlJoin() {}

  /** Takes {@code LEFT RIGHT KEY OUT SCRATCH}. */
  public static void main(String[] args) throws IOException {
    Request request = Request.parse(args);
    long rightBytes = Files.size(request.right());
    long partitions =
        Math.max(
            Runtime.getRuntime().availableProcessors(),
            (Files.size(request.left()) + rightBytes) / PARTITION_BYTES);
    try (SparkSession spark =
        SparkSession.builder()
            .master("local[*]")
            .config("spark.ui.enabled", false)
            .config("spark.driver.host", "127.0.0.1")
            .config("spark.driver.bindAddress", "127.0.0.1")
            .config("spark.log.level", "WARN")
            .config("spark.local.dir", request.scratch().toString())
            .config("spark.sql.warehouse.dir", request.scratch().resolve("warehouse").toString())
            .config("spark.sql.shuffle.partitions", partitions)
            // Spares it the checksum files, which no other tool writes.
            .config("spark.hadoop.fs.file.impl", RawLocalFileSystem.class.getName())
            .getOrCreate()) {
      // Either hint avoids the default, which sorts both sides.
      String strategy = rightBytes <= BROADCAST_BYTES ? "broadcast" : "shuffle_hash";
      read(spark, request.left())
          .join(read(spark, request.right()).hint(strategy), request.key(), "left")
          .select(request.outputColumns().stream().map(Column::new).toArray(Column[]::new))
          .write()
          .option("escape", "\"")
          .option("ignoreLeadingWhiteSpace", false)
          .option("ignoreTrailingWhiteSpace", false)
          .csv(request.parts().toString());
    }
    request.gatherParts();
  }

  /** Reads every column as text. Given a schema, Spark makes no pass to infer one. */
  private static Dataset<Row> read(SparkSession spark, Path file) throws IOException {
    StructType schema = new StructType();
    for (String column : Request.columns(file)) {
      schema = schema.add(column, DataTypes.StringType);
    }
    return spark
        .read()
        .schema(schema)
        .option("header", true)
        .option("escape", "\"")
        .csv(file.toString());
  }
}
