package dev.joist.format.parquet.schema;

import static java.util.Objects.requireNonNullElse;

import dev.joist.kernel.type.ColumnType;
import dev.joist.kernel.type.ColumnType.Simple;
import dev.joist.kernel.type.ColumnType.Timestamp;
import dev.joist.kernel.value.Conversion;
import dev.joist.kernel.value.HybridCalendar;
import dev.joist.kernel.value.Times;
import java.io.Serializable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.KeyValue;
import org.apache.parquet.format.Type;

/**
 * What a file's writer meant by its dates and times, which Spark and Hive say only in the footer's
 * key-value metadata.
 *
 * @param int96 the type of its INT96 columns
 * @param hybridDates whether its dates are those of the {@link HybridCalendar}
 * @param hybridInstants the same, for instants of 64 bits
 * @param hybridInt96 the same, for INT96
 * @param zone the time zone of its writer
 */
public record TimeConventions(
    ColumnType int96, boolean hybridDates, boolean hybridInstants, boolean hybridInt96, String zone)
    implements Serializable {
  /** The conventions of the Parquet specification, which Joist follows when it writes. */
  public static final TimeConventions STANDARD =
      new TimeConventions(Simple.INT96, false, false, false, "UTC");

  private static final String SPARK_VERSION = "org.apache.spark.version";

  /** The first version of Spark that writes all times in the standard calendar. */
  private static final String STANDARD_SINCE = "3.1.0";

  /**
   * Returns metadata that declares the proleptic Gregorian calendar. Without it, Spark 3 refuses a
   * date before 1582 or a timestamp before 1900. Spark infers the calendar from the writer's Spark
   * version, so that key is used.
   */
  static List<KeyValue> standardCalendar() {
    return List.of(new KeyValue(SPARK_VERSION).setValue(STANDARD_SINCE));
  }

  public static TimeConventions of(FileMetaData file) {
    String writer = requireNonNullElse(file.getCreated_by(), "");
    if (!file.isSetKey_value_metadata() || writer.startsWith(Footer.WRITER)) {
      return STANDARD;
    }
    Map<String, String> keys = new HashMap<>();
    for (KeyValue pair : file.getKey_value_metadata()) {
      keys.put(pair.getKey(), requireNonNullElse(pair.getValue(), ""));
    }
    // Most releases of Spark 2 wrote their schema, but no version.
    boolean hasSparkSchema =
        keys.containsKey("org.apache.spark.sql.parquet.row.metadata")
            && writer.startsWith("parquet-mr");
    String version = keys.getOrDefault(SPARK_VERSION, hasSparkSchema ? "2" : "");
    if (version.isEmpty()) {
      boolean oldHive = "false".equals(keys.get("writer.date.proleptic"));
      return new TimeConventions(Simple.INT96, oldHive, false, false, "UTC");
    }
    // Spark too compares the versions as text.
    boolean hybrid =
        version.compareTo("3.0.0") < 0 || keys.containsKey("org.apache.spark.legacyDateTime");
    return new TimeConventions(
        new Timestamp(6, true),
        hybrid,
        hybrid,
        version.compareTo(STANDARD_SINCE) < 0 || keys.containsKey("org.apache.spark.legacyINT96"),
        keys.getOrDefault("org.apache.spark.timeZone", "UTC"));
  }

  /** Returns the conversion of a column's stored values into those of its type. */
  public Conversion conversion(Node.Leaf leaf) {
    if (leaf.type() == Simple.DATE && hybridDates) {
      return HybridCalendar.ofDates();
    }
    if (!(leaf.type() instanceof Timestamp time) || !time.instant()) {
      return Conversion.NONE;
    }
    boolean isInt96 = leaf.physical() == Type.INT96;
    Conversion ticks = isInt96 ? Times.int96ToMicros() : Conversion.NONE;
    return (isInt96 ? hybridInt96 : hybridInstants && time.digits() <= 6)
        ? ticks.andThen(HybridCalendar.ofInstants(time.digits(), zone))
        : ticks;
  }
}
