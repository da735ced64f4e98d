package dev.joist.kernel.stats;

import dev.joist.kernel.key.KeyEncoder;
import dev.joist.kernel.key.KeyLabels;
import dev.joist.kernel.row.Row;
import dev.joist.kernel.row.Span;
import dev.joist.report.KeySpread;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;

/** How the keys of one side are spread. Each key must be counted once, with all its rows. */
public final class KeyStats implements Serializable {
  private static final long serialVersionUID = 1L;
  private static final int TOP = 10;

  private final ArrayList<Frequent> top = new ArrayList<>();
  private final ArrayList<DateSpellings> dates = new ArrayList<>();
  private long distinct;
  private long duplicate;

  @SuppressWarnings("ArrayRecordComponent")
  private record Frequent(byte[] label, long rows) implements Serializable {}

  public void count(Row firstRow, long rows) {
    distinct++;
    if (rows > 1) {
      duplicate++;
    }
    long label = firstRow.labelSpan();
    offer(firstRow.bytes(), Span.start(label), Span.end(label), rows);
    countDates(firstRow.bytes(), Span.start(label), Span.end(label));
  }

  private void countDates(byte[] bytes, int from, int to) {
    for (int part = 0, start = from, at = from; at <= to; at++) {
      if (at == to || bytes[at] == KeyEncoder.BETWEEN_PARTS) {
        dates(part++).count(bytes, start, at);
        start = at + 1;
      }
    }
  }

  /** Returns how the dates in one column of the key are spelled. */
  public DateSpellings dates(int part) {
    while (dates.size() <= part) {
      dates.add(new DateSpellings());
    }
    return dates.get(part);
  }

  private void offer(byte[] bytes, int from, int to, long rows) {
    int place = top.size();
    while (place > 0 && outranks(bytes, from, to, rows, top.get(place - 1))) {
      place--;
    }
    if (place < TOP) {
      top.add(place, new Frequent(Arrays.copyOfRange(bytes, from, to), rows));
      if (top.size() > TOP) {
        top.remove(TOP);
      }
    }
  }

  private static boolean outranks(byte[] bytes, int from, int to, long rows, Frequent held) {
    return rows != held.rows()
        ? rows > held.rows()
        : Arrays.compareUnsigned(bytes, from, to, held.label(), 0, held.label().length) < 0;
  }

  void add(KeyStats other) {
    distinct += other.distinct;
    duplicate += other.duplicate;
    for (int part = 0; part < other.dates.size(); part++) {
      dates(part).add(other.dates.get(part));
    }
    other.top.forEach(key -> offer(key.label(), 0, key.label().length, key.rows()));
  }

  public KeySpread report() {
    return new KeySpread(
        distinct,
        duplicate,
        top.stream()
            .map(key -> new KeySpread.Frequency(KeyLabels.key(key.label()), key.rows()))
            .toList());
  }
}
