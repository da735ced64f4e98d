package dev.joist.format.avro;

import dev.joist.kernel.value.Conversion;
import dev.joist.kernel.value.HybridCalendar;

/**
 * The calendar of a file's dates and instants. Avro's is that of ISO 8601, but Spark and Hive may
 * say in the header that they used the {@link HybridCalendar}.
 *
 * @param zone the time zone of the writer
 */
record WriterCalendar(boolean hybrid, String zone) {
  private static final int MAX_HYBRID_DIGITS = 6;

  static WriterCalendar of(AvroBlocks file) {
    String zone = file.metadata("org.apache.spark.timeZone");
    return new WriterCalendar(
        file.metadata("org.apache.spark.version").matches("[12]\\..*")
            || file.hasMetadata("org.apache.spark.legacyDateTime")
            || file.metadata("writer.proleptic").equals("false"),
        zone.isEmpty() ? "UTC" : zone);
  }

  Conversion ofDates() {
    return hybrid ? HybridCalendar.ofDates() : Conversion.NONE;
  }

  Conversion ofInstants(int digits) {
    return hybrid && digits <= MAX_HYBRID_DIGITS
        ? HybridCalendar.ofInstants(digits, zone)
        : Conversion.NONE;
  }
}
