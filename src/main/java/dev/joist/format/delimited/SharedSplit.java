package dev.joist.format.delimited;

import dev.joist.format.delimited.scan.LineEnds;
import dev.joist.storage.codec.DamagedArchiveException;
import dev.joist.table.BatchReader;
import dev.joist.table.Boundaries;
import dev.joist.table.ColumnBatch;
import dev.joist.table.ColumnRequest;
import dev.joist.table.ScanContext;
import dev.joist.table.SharedText;
import dev.joist.table.SizeEstimate;
import dev.joist.table.Split;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A stretch of a text that is compressed or in another encoding. All the splits of the file unpack
 * it together, once. Its length is only an estimate, so the last splits may be empty.
 */
record SharedSplit(DelimitedFile file, SharedText.Cuts cuts, int number) implements Split {
  /** The last split reads all that the estimate has missed, on one thread. */
  private static final double ROOM_FOR_ERROR = 1.25;

  static List<Split> of(DelimitedFile file, long splitBytes) {
    SizeEstimate size = file.estimate();
    long bytes = size.exact() ? size.dataBytes() : (long) (size.dataBytes() * ROOM_FOR_ERROR);
    SharedText.Cuts cuts =
        new SharedText.Cuts(
            file.layout().data().offset(), splitBytes, Math.toIntExact(bytes / splitBytes + 1));
    return IntStream.range(0, cuts.count())
        .<Split>mapToObj(number -> new SharedSplit(file, cuts, number))
        .toList();
  }

  @Override
  public long dataBytes() {
    return cuts.splitBytes();
  }

  @Override
  public long diskBytes() {
    return file.text().sizeBytes() / cuts.count()
        + (number < file.text().sizeBytes() % cuts.count() ? 1 : 0);
  }

  @Override
  public boolean needsSummary() {
    return true;
  }

  @Override
  public BatchReader open(ColumnRequest request, ScanContext context) throws IOException {
    Boundaries.Guessed guessed = (Boundaries.Guessed) context.boundaries();
    SharedText text =
        guessed
            .texts()
            .of(context, () -> new SharedText(cuts, () -> file.text().open(0, context.progress())));
    long start = number == 0 ? cuts.from(0) : guess(text, number);
    long end = number == cuts.count() - 1 ? DelimitedSplit.END : guess(text, number + 1);
    if (start > end) {
      throw new Boundaries.WrongGuessException();
    }
    if (start == end) {
      text.end(number);
      return BatchReader.EMPTY;
    }
    BatchReader reader =
        new DelimitedSplitReader(
            file,
            text::open,
            new SplitBounds.Guessed(
                file, start, end, guessed.lines(), (from, to) -> countLineEnds(text, from, to)),
            request,
            context);
    return new BatchReader() {
      @Override
      public boolean read(ColumnBatch.Sink out) throws IOException {
        return reader.read(out);
      }

      @Override
      public void close() throws IOException {
        text.end(number);
        reader.close();
      }
    };
  }

  /** Returns where a split's first record probably begins, or the end if it has none. */
  private long guess(SharedText text, int split) throws IOException {
    try {
      long start = file.guessRecord(text::open, cuts.from(split));
      return text.open(start).read() < 0 ? DelimitedSplit.END : start;
    } catch (DamagedArchiveException damaged) {
      // One task then reads the whole file, and names any bad row that comes before the damage.
      throw new Boundaries.WrongGuessException();
    }
  }

  private long countLineEnds(SharedText text, long from, long to) throws IOException {
    try {
      return LineEnds.count(text.open(from), to - from);
    } catch (Boundaries.WrongGuessException endedMeanwhile) {
      return file.countLineEnds(from, to);
    }
  }
}
