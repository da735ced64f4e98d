package dev.joist.kernel.fingerprint;

import dev.joist.kernel.row.LineRange;
import dev.joist.kernel.row.RowBatch;
import dev.joist.kernel.row.VerbatimText;
import java.util.ArrayList;
import java.util.List;

/**
 * Where the recorded rows of one split of text lie, so that its second reading can leave out the
 * equal ones. Filled by one thread, and then read by one.
 */
final class RecordedLines {
  /** What a row takes here, with its share of a batch's own fields. */
  static final int BYTES_PER_ROW = 7;

  private final List<Batch> batches = new ArrayList<>();

  /**
   * Consecutive lines.
   *
   * @param recorded the rows that are in the table
   * @param doubts each row's {@link FingerprintTable#doubtOf}
   */
  @SuppressWarnings("ArrayRecordComponent") // Never changed, and never compared.
  private record Batch(long offset, long line, long recorded, char[] lengths, int[] doubts) {}

  void add(RowBatch rows, VerbatimText text) {
    char[] lengths = new char[rows.count()];
    int[] doubts = new int[lengths.length];
    long start = text.offset(0);
    for (int row = 0; row < lengths.length; row++) {
      long end = text.offset(row + 1);
      if (end - start > Character.MAX_VALUE) {
        return;
      }
      lengths[row] = (char) (end - start);
      doubts[row] = FingerprintTable.doubtOf(rows.hash(row));
      start = end;
    }
    batches.add(
        new Batch(text.offset(0), text.firstLine(), rows.matchable(false), lengths, doubts));
  }

  /** Returns the rows that are surely equal, and have a line that is known here on either side. */
  List<LineRange> equalRows(FingerprintTable table) {
    List<LineRange> ranges = new ArrayList<>();
    for (int i = 0; i < batches.size(); i++) {
      Batch batch = batches.get(i);
      long equal = batch.recorded() & table.beyondDoubt(batch.doubts());
      equal &= follows(i) ? -1L : ~1L;
      equal &= follows(i + 1) ? -1L : ~(1L << (batch.lengths().length - 1));
      addRanges(batch, equal, ranges);
    }
    return ranges;
  }

  /** Returns whether a batch begins on the line after the one before it. */
  private boolean follows(int batch) {
    return batch > 0
        && batch < batches.size()
        && batches.get(batch).line()
            == batches.get(batch - 1).line() + batches.get(batch - 1).lengths().length;
  }

  private static void addRanges(Batch batch, long rows, List<LineRange> ranges) {
    long offset = batch.offset();
    int row = 0;
    for (long rest = rows; rest != 0; rest &= rest + Long.lowestOneBit(rest)) {
      int from = Long.numberOfTrailingZeros(rest);
      int to = from + Long.numberOfTrailingZeros(~(rest >>> from));
      offset += bytes(batch, row, from);
      long bytes = bytes(batch, from, to);
      append(new LineRange(offset, bytes, batch.line() + from, to - from), ranges);
      offset += bytes;
      row = to;
    }
  }

  private static int bytes(Batch batch, int from, int to) {
    int sum = 0;
    for (int row = from; row < to; row++) {
      sum += batch.lengths()[row];
    }
    return sum;
  }

  private static void append(LineRange next, List<LineRange> ranges) {
    LineRange last = ranges.isEmpty() ? null : ranges.get(ranges.size() - 1);
    if (last != null && last.line() + last.rows() == next.line()) {
      ranges.set(
          ranges.size() - 1,
          new LineRange(
              last.offset(), last.bytes() + next.bytes(), last.line(), last.rows() + next.rows()));
    } else {
      ranges.add(next);
    }
  }
}
