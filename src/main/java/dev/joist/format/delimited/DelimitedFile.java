package dev.joist.format.delimited;

import dev.joist.format.delimited.header.FileLayout;
import dev.joist.format.delimited.scan.BoundaryGuess;
import dev.joist.format.delimited.scan.LineEnds;
import dev.joist.format.delimited.scan.RecordScanner;
import dev.joist.format.delimited.scan.UnreadableTextException;
import dev.joist.job.Output;
import dev.joist.kernel.row.Fields;
import dev.joist.kernel.row.ReversibleCellEncoder;
import dev.joist.storage.codec.DamagedArchiveException;
import dev.joist.table.Boundaries;
import dev.joist.table.SizeEstimate;
import dev.joist.table.Split;
import dev.joist.table.TableFile;
import dev.joist.table.TableSchema;
import dev.joist.table.audit.Omission;
import dev.joist.table.file.TextFile;
import dev.joist.words.Phrases;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.apache.commons.io.function.IOFunction;

/**
 * How one input reads one file that has rows or a header.
 *
 * @param text the file
 * @param layout its dialect, its columns, and where its first row begins
 * @param rules which records the input takes
 * @param estimate its size
 * @param omitted what options leave out above its first row
 */
record DelimitedFile(
    TextFile text,
    FileLayout layout,
    RecordRules rules,
    SizeEstimate estimate,
    List<Omission.Lines> omitted)
    implements TableFile, Serializable {
  private static final int SAMPLE_BYTES = 32 << 10;

  @Override
  public TableSchema schema() {
    return new TableSchema(layout.names(), layout.header() != null);
  }

  @Override
  public double shareOf(List<Integer> columns) throws IOException {
    long all = 1;
    long kept = 1;
    try (InputStream in = text.open(layout.data().offset(), read -> {})) {
      RecordScanner scanner =
          new RecordScanner(in, layout.dialect().withoutFooter(), layout.data(), 0, SAMPLE_BYTES);
      Fields fields = scanner.fields();
      while (scanner.offset() - layout.data().offset() < SAMPLE_BYTES && scanner.next()) {
        for (int column = 0; column < fields.count(); column++) {
          int bytes = fields.end(column) - fields.start(column) + 1;
          all += bytes;
          kept += Collections.binarySearch(columns, column) >= 0 ? bytes : 0;
        }
      }
    } catch (UnreadableTextException | DamagedArchiveException reportedWhenRead) {
      return 1;
    }
    return (double) kept / all;
  }

  @Override
  public Optional<String> dialect() {
    String delimiter = layout.dialect().delimiter();
    return Optional.of(
        delimiter.equals(",")
            ? "CSV"
            : "text with " + Phrases.quoted(delimiter) + " between values");
  }

  @Override
  public long blankRows() {
    return layout.blank();
  }

  @Override
  public long titleRows() {
    return layout.titles();
  }

  @Override
  public Optional<ReversibleCellEncoder> verbatimEncoder() {
    String delimiter = layout.dialect().delimiter();
    return layout.dialect().export() == null && List.of(",", ";", "\t", "|").contains(delimiter)
        ? Optional.of(new DelimitedCellEncoder(delimiter, Output.to("-"), 2))
        : Optional.empty();
  }

  @Override
  public List<Split> splits(long targetBytes) {
    List<Split> splits = new ArrayList<>();
    long from = layout.data().offset();
    boolean splittable = text.isPlain() && layout.dialect().isSplittable();
    for (; splittable && estimate.dataBytes() - from > targetBytes; from += targetBytes) {
      splits.add(new DelimitedSplit(this, from, from + targetBytes));
    }
    splits.add(new DelimitedSplit(this, from, DelimitedSplit.END));
    return splits;
  }

  /** Returns where a record probably begins, at an offset of its text or soon after. */
  long guessRecord(IOFunction<Long, InputStream> opener, long offset) throws IOException {
    try (InputStream in = opener.apply(offset - 1)) {
      return offset
          - 1
          + new BoundaryGuess(layout.dialect(), layout.names().size())
              .distance(in, rules.maxRecordBytes())
              .orElseThrow(Boundaries.WrongGuessException::new);
    }
  }

  long countLineEnds(long from, long to) throws IOException {
    try (InputStream in = text.open(from, read -> {})) {
      return LineEnds.count(in, to - from);
    }
  }
}
