package dev.joist.format.delimited;

import dev.joist.format.delimited.header.FileLayout;
import dev.joist.format.delimited.scan.BoundaryScan;
import dev.joist.format.delimited.scan.TextPosition;
import dev.joist.table.BatchReader;
import dev.joist.table.Boundaries;
import dev.joist.table.ColumnRequest;
import dev.joist.table.ScanContext;
import dev.joist.table.Split;
import dev.joist.table.SplitSummary;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * A stretch of a file's text. It has the records that begin in it, wherever they end.
 *
 * @param file the file
 * @param from the offset of the first byte
 * @param to the offset after the last, or {@link #END}
 */
record DelimitedSplit(DelimitedFile file, long from, long to) implements Split {
  static final long END = Long.MAX_VALUE;

  private boolean isFirst() {
    return from == file.layout().data().offset();
  }

  @Override
  public long dataBytes() {
    return Math.max(0, Math.min(to, file.estimate().dataBytes()) - from);
  }

  @Override
  public long diskBytes() {
    return file.text().isPlain() ? dataBytes() : file.text().sizeBytes();
  }

  @Override
  public boolean needsSummary() {
    return to != END;
  }

  @Override
  public SplitSummary summarize(LongConsumer progress) throws IOException {
    try (InputStream in = file.text().open(isFirst() ? from : from - 1, progress)) {
      int previous = isFirst() ? '\n' : in.read();
      return new BoundaryScan(file.layout().dialect()).summarize(in, previous, to - from);
    }
  }

  @Override
  public BatchReader open(ColumnRequest request, ScanContext context) throws IOException {
    if (context.boundaries() instanceof Boundaries.Guessed guessed && (!isFirst() || to != END)) {
      long start = isFirst() ? from : guess(from);
      long end = to == END ? END : guess(to);
      if (start > end) {
        throw new Boundaries.WrongGuessException();
      }
      return start == end
          ? BatchReader.EMPTY
          : reader(
              new SplitBounds.Guessed(file, start, end, guessed.lines(), file::countLineEnds),
              request,
              context);
    }
    TextPosition start =
        context.boundaries() instanceof Boundaries.Surveyed surveyed && !isFirst()
            ? firstRecord(surveyed.earlierSplits())
            : file.layout().data();
    return start == null
        ? BatchReader.EMPTY
        : reader(new SplitBounds.Exact(start, to), request, context);
  }

  private long guess(long offset) throws IOException {
    return file.guessRecord(at -> file.text().open(at, read -> {}), offset);
  }

  private BatchReader reader(SplitBounds bounds, ColumnRequest request, ScanContext context)
      throws IOException {
    return new DelimitedSplitReader(
        file, at -> file.text().openToScan(at, context.progress()), bounds, request, context);
  }

  @Override
  public List<Split> sharedAmong(long targetBytes) {
    return !file.text().isPlain()
            && file.layout().dialect().isSplittable()
            && dataBytes() > 2 * targetBytes
        ? SharedSplit.of(file, targetBytes)
        : List.of(this);
  }

  /** Returns where the first record begins, or null if none begins in this split. */
  private @Nullable TextPosition firstRecord(List<SplitSummary> earlier) throws IOException {
    FileLayout layout = file.layout();

    BoundaryScan.Summary before =
        earlier.stream()
            .map(BoundaryScan.Summary.class::cast)
            .reduce(BoundaryScan.Summary.EMPTY, BoundaryScan.Summary::then);
    try (InputStream in = new BufferedInputStream(file.text().open(from - 1, read -> {}))) {
      // A record that goes on past the limit and a CRLF ends the run, in the split where it began.
      long length = Math.min(dataBytes(), file.rules().maxRecordBytes() + 2L);
      return new BoundaryScan(layout.dialect())
          .firstRecord(in, layout.data(), before, from, from + length);
    }
  }
}
