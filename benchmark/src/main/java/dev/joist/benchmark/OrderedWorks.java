package dev.joist.benchmark;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.SplittableRandom;

/**
 * The data and the conditions of the joins on order. No input is sorted, and no right values tie.
 */
final class OrderedWorks implements Scenario {
  private static final int KEYS = 5_000;
  private static final long START = Instant.parse("2020-01-01T00:00:00Z").getEpochSecond();
  private static final long SECONDS = 160_000_000;
  private static final long ADDRESSES = 1L << 32;

  /** A prime, so that its multiples visit each row once, in no order. */
  private static final long SCATTER = 2_654_435_761L;

  @Override
  public void generate(Dataset data) throws IOException, InterruptedException {
    DataFiles.make(data.left(), file -> write(data, true, file));
    DataFiles.make(data.right(), file -> write(data, false, file));
  }

  @Override
  public List<String> arguments(Dataset data) {
    return Commands.words("join", data.files(), options(data.work()));
  }

  private static List<String> options(Work work) {
    return work == Work.RANGE
        ? List.of("--between", "ip=first..last")
        : work == Work.AS_OF
            ? List.of("--on", "item", "--as-of", "ts>=since")
            : List.of("--as-of", "ts>=since");
  }

  /** DuckDB is told the times' type, and works addresses out as numbers. */
  @Override
  public String query(Dataset data) {
    String left = FileFormat.CSV.read(data.left());
    String right = FileFormat.CSV.read(data.right());
    if (data.work() == Work.RANGE) {
      return "SELECT event, ip, first, last, owner FROM (SELECT *, %s AS n FROM %s) LEFT JOIN (SELECT *, %s AS lo, %s AS hi FROM %s) ON n BETWEEN lo AND hi"
          .formatted(number("ip"), left, number("first"), number("last"), right);
    }
    return "SELECT l.*, since, price FROM %s l ASOF LEFT JOIN %s r ON %s ts::TIMESTAMP >= since::TIMESTAMP"
        .formatted(left, right, data.work() == Work.AS_OF ? "l.item = r.item AND" : "");
  }

  private static String number(String address) {
    return "(split_part(%1$s, '.', 1)::UINTEGER * 16777216 + split_part(%1$s, '.', 2)::UINTEGER * 65536 + split_part(%1$s, '.', 3)::UINTEGER * 256 + split_part(%1$s, '.', 4)::UINTEGER)"
        .formatted(address);
  }

  private static void write(Dataset data, boolean left, Path file) throws IOException {
    Work work = data.work();
    double scale = data.scale().doubleValue();
    int rows = left ? work.leftRows(scale) : work.rightRows(scale);
    SplittableRandom random = new SplittableRandom(left ? 1 : 2);
    String item = work == Work.AS_OF ? "item," : "";
    try (RowWriter out = new RowWriter(file)) {
      out.field(
              work == Work.RANGE
                  ? (left ? "event,ip" : "first,last,owner")
                  : left ? "event," + item + "ts" : item + "since,price")
          .endRow();
      for (long row = 0; row < rows; row++) {
        if (left) {
          out.field(row);
        }
        if (work == Work.AS_OF) {
          out.field("SKU-" + random.nextInt(KEYS));
        }
        writeValues(work, left, row * SCATTER % rows, rows, random, out);
        out.endRow();
      }
    }
  }

  /** Each right row has a stretch of its own. A range fills nine tenths of that. */
  private static void writeValues(
      Work work, boolean left, long place, int rows, SplittableRandom random, RowWriter out) {
    if (left) {
      out.field(
          work == Work.RANGE
              ? address(random.nextLong(ADDRESSES))
              : time(random.nextLong(SECONDS)));
    } else if (work == Work.RANGE) {
      long width = ADDRESSES / rows;
      out.field(address(place * width))
          .field(address(place * width + width * 9 / 10))
          .field("AS" + random.nextInt(100_000));
    } else {
      out.field(time(place * (SECONDS / rows) + random.nextLong(SECONDS / rows)))
          .money(random.nextInt(10_000));
    }
  }

  private static String time(long seconds) {
    return Instant.ofEpochSecond(START + seconds).toString().replace("Z", "");
  }

  private static String address(long number) {
    return (number >> 24)
        + "."
        + (number >> 16 & 0xFF)
        + "."
        + (number >> 8 & 0xFF)
        + "."
        + (number & 0xFF);
  }
}
