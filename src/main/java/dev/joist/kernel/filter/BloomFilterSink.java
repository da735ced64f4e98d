package dev.joist.kernel.filter;

import dev.joist.kernel.key.RowLayout;
import dev.joist.kernel.row.RowBatch;
import java.io.IOException;

/**
 * Filters the rows of one side into those that may match and those that cannot. While at least half
 * pass, filtering is not worth its cost, so all rows are passed on. Samples are still tested,
 * because the share can change further into a file.
 */
public final class BloomFilterSink implements RowBatch.Sink {
  private static final int SAMPLE_ROWS = 4 * RowBatch.MAX_ROWS;
  private static final int ROWS_BETWEEN_SAMPLES = 64 * SAMPLE_ROWS;

  private final BloomFilter otherSide;
  private final boolean matchMissing;
  private final RowBatch.Sink mayMatch;
  private final RowBatch.Sink unmatched;
  private final RowBatch part;
  private boolean filtering;
  private int rowsUntilSample;
  private int sampled;
  private int admittedOfSample;

  public BloomFilterSink(
      RowLayout layout, BloomFilter otherSide, RowBatch.Sink mayMatch, RowBatch.Sink unmatched) {
    this.otherSide = otherSide;
    this.mayMatch = mayMatch;
    this.unmatched = unmatched;
    matchMissing = layout.key().matchMissing();
    part = layout.newBatch();
  }

  @Override
  public void accept(RowBatch rows) throws IOException {
    if (rowsUntilSample > 0) {
      rowsUntilSample -= rows.count();
      mayMatch.accept(rows);
      return;
    }
    long admitted = otherSide.admitted(rows) & rows.matchable(matchMissing);
    if (filtering) {
      part.select(rows, admitted);
      mayMatch.accept(part);
      part.select(rows, rows.all() & ~admitted);
      unmatched.accept(part);
    } else {
      mayMatch.accept(rows);
    }
    sampled += rows.count();
    admittedOfSample += Long.bitCount(admitted);
    if (sampled >= (filtering ? ROWS_BETWEEN_SAMPLES : SAMPLE_ROWS)) {
      filtering = admittedOfSample < sampled / 2;
      rowsUntilSample = filtering ? 0 : ROWS_BETWEEN_SAMPLES;
      sampled = 0;
      admittedOfSample = 0;
    }
  }
}
