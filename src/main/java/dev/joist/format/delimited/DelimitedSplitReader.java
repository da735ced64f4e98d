package dev.joist.format.delimited;

import static java.util.Objects.requireNonNull;

import dev.joist.format.delimited.header.FileLayout;
import dev.joist.format.delimited.header.Header;
import dev.joist.format.delimited.scan.FastPathScanner;
import dev.joist.format.delimited.scan.FooterlessInputStream;
import dev.joist.format.delimited.scan.RecordDefect;
import dev.joist.format.delimited.scan.RecordScanner;
import dev.joist.format.delimited.scan.TextPosition;
import dev.joist.format.delimited.scan.UnreadableTextException;
import dev.joist.job.ExportDialect;
import dev.joist.kernel.row.Fields;
import dev.joist.kernel.row.RowBuffer;
import dev.joist.kernel.row.VerbatimText;
import dev.joist.kernel.type.ColumnType;
import dev.joist.storage.codec.DamagedArchiveException;
import dev.joist.table.BatchReader;
import dev.joist.table.ColumnBatch;
import dev.joist.table.ColumnRequest;
import dev.joist.table.ScanContext;
import dev.joist.table.audit.BadRows;
import dev.joist.table.audit.DataFaultException;
import dev.joist.table.audit.InputStats;
import dev.joist.table.audit.Omission;
import dev.joist.table.audit.RowLocation;
import dev.joist.words.Phrases;
import java.io.IOException;
import java.io.InputStream;
import java.util.Collections;
import java.util.List;
import org.apache.commons.io.function.IOFunction;
import org.jspecify.annotations.Nullable;

/** Reads the records of one split, and decides the fate of each: joined, skipped, blank, or bad. */
final class DelimitedSplitReader implements BatchReader, ColumnBatch.Places {
  /** Short loops get compiled sooner and better. */
  private static final int RECORDS_PER_LOOP = 512;

  /**
   * After fewer rows than this on the fast path, the careful scanner takes twice as many records as
   * before.
   */
  private static final int MIN_FAST_ROWS = 8;

  private final ScanContext context;
  private final InputStats stats;
  private final DelimitedFile file;
  private final String fileName;
  private final FileLayout layout;
  private final RecordRules rules;
  private final InputStream in;
  private final RecordScanner scanner;
  private final Fields fields;

  private final @Nullable RepeatedHeaders repeats;
  private final int width;
  private final SplitBounds bounds;
  private final long end;
  private final @Nullable FastPathRows fastPath;

  private final CarefulRows careful;
  private final ColumnBatch batch;

  private final boolean isExport;
  private int carefulRecords = 1;

  /** A reader that opens the file's text at an offset through a function. */
  DelimitedSplitReader(
      DelimitedFile file,
      IOFunction<Long, InputStream> text,
      SplitBounds whole,
      ColumnRequest request,
      ScanContext context)
      throws IOException {
    this.file = file;
    bounds =
        request.leftUnread().isEmpty() ? whole : new AbridgedBounds(whole, request.leftUnread());
    TextPosition start = bounds.start();
    this.context = context;
    stats = context.stats();
    fileName = file.text().name();
    layout = file.layout();
    rules = file.rules();

    repeats = RepeatedHeaders.of(file, text, start.offset()).orElse(null);
    width = layout.names().size();
    end = bounds.end();

    isExport = layout.dialect().export() != null;
    try {
      in = text.apply(start.offset());
    } catch (DamagedArchiveException damaged) {
      throw fault(damaged);
    }
    scanner =
        new RecordScanner(
            bounds.scanned(in), layout.dialect(), start, context.input(), rules.maxRecordBytes());
    fields = scanner.fields();
    int capacity = FastPathScanner.maxRecords(width);
    int delimiter =
        rules.taken().takes(width) ? scanner.fastPathDelimiter() : VerbatimText.NO_DELIMITER;
    batch =
        new ColumnBatch(
            request,
            fileName,
            Collections.nCopies(width, ColumnType.Simple.TEXT),
            this,
            capacity,
            delimiter);
    careful = new CarefulRows(scanner, request, batch, capacity, stats);
    fastPath =
        delimiter == VerbatimText.NO_DELIMITER
            ? null
            : new FastPathRows(scanner, layout, request, batch);
  }

  @Override
  public boolean read(ColumnBatch.Sink out) throws IOException {
    try {
      long pause = scanner.offset() + RowBuffer.BATCH_BYTES;
      boolean more;
      do {
        boolean expectsLine = repeats != null && repeats.expectsLine();
        int fast = fastPath == null || expectsLine ? 0 : fastPath.read(scanner.indexOf(end), out);
        carefulRecords = fast < MIN_FAST_ROWS ? Math.min(2 * carefulRecords, RECORDS_PER_LOOP) : 1;
        more =
            (fast > 0 && scanner.offset() < end && scanner.refillForLine()) || readCarefully(out);
      } while (more && scanner.offset() < pause);
      if (!more) {
        bounds.finish(scanner.place());
        if (repeats != null && end != DelimitedSplit.END) {
          repeats.checkNextRow(scanner);
        }
      }
      return more;
    } catch (UnreadableTextException unreadable) {
      long line = bounds.fileLine(unreadable.line());
      throw new DataFaultException(context.at(line, unreadable.describe(fileName, line)));
    } catch (DamagedArchiveException damaged) {
      throw fault(damaged);
    }
  }

  private DataFaultException fault(DamagedArchiveException damaged) {
    return new DataFaultException(context.at(Long.MAX_VALUE, damaged.describe(fileName)));
  }

  /** Returns false at the end of the split. */
  private boolean readCarefully(ColumnBatch.Sink out) throws IOException {
    boolean more;
    try {
      more = readRecords(out);
    } catch (DataFaultException | UnreadableTextException | DamagedArchiveException fault) {
      // A row that is still gathered may be bad too, and is to be named first.
      careful.flush(out);
      throw fault;
    }
    careful.flush(out);
    return more;
  }

  private boolean readRecords(ColumnBatch.Sink out) throws IOException {
    long pause = scanner.offset() + RowBuffer.BATCH_BYTES;
    for (int i = 0; i < carefulRecords && scanner.offset() < pause; i++) {
      if (scanner.offset() >= end) {
        return false;
      }
      if (!scanner.next()) {
        scanner.footer().ifPresent(this::countFooter);
        return false;
      }
      if (rules.joinedRows() != null) {
        rules.joinedRows().refuse(scanner, width);
      }
      Omission ofHeader = repeats == null ? null : repeats.whyOmitted(scanner);
      if (ofHeader != null) {
        omit(ofHeader);
      } else if (scanner.isComment()) {
        omit(Omission.COMMENT);
      } else if (isExport && isEndMark()) {
        omit(Omission.END_MARK);
      } else if (scanner.isBlank() && !(width == 1 && (isExport || scanner.isQuotedEmpty()))) {
        stats.countBlank();
      } else if ((fields.count() == width && scanner.defect() == null && rules.taken().takes(width))
          || admitOddRow(out)) {
        careful.add(out);
      }
    }
    return true;
  }

  private boolean isEndMark() {
    return layout.dialect().export() == ExportDialect.POSTGRES
        && fields.count() == 1
        && scanner.source().equals("\\.");
  }

  private void omit(Omission why) {
    stats.countOmitted(why, 1, () -> Omission.quote(location(), scanner.source()));
  }

  /** A later split may begin inside the footer, and then sees too few of its lines. */
  private void countFooter(FooterlessInputStream footer) {
    if (footer.isWhole() || bounds.start().offset() == layout.data().offset()) {
      List<String> lines = footer.held();
      stats.countOmitted(
          Omission.FOOTER, footer.linesHeld(), () -> Omission.quote(location(), lines.get(0)));
      lines.subList(footer.linesHeld(), lines.size()).forEach(blank -> stats.countBlank());
    }
  }

  /** Returns whether the row can be joined after all, and deals with it if not. */
  private boolean admitOddRow(ColumnBatch.Sink out) throws IOException {
    if (rules.admits(scanner, width)) {
      int origin = layout.dialect().export() == ExportDialect.HIVE ? Fields.NULL : context.input();
      while (fields.count() < width) {
        fields.add(0, 0, origin, false);
      }
      return true;
    }
    int count = fields.count();
    if (rules.leavesElsewhere(count)) {
      return false;
    }
    // Bad rows are named in the order of their lines, and one that is still gathered may be bad
    // too.
    careful.flush(out);
    RecordDefect defect = scanner.defect();
    if (defect != null) {
      reject(defect.reason());
    } else if (!rules.taken().takes(count)) {
      reject(Phrases.count(count, "field") + ", which no --field-count takes");
    } else {
      rejectWrongWidth(count);
    }
    return false;
  }

  private void rejectWrongWidth(int count) throws IOException {
    Header header = layout.header();
    String expected = header == null ? ", but the input has " : ", but the header has ";
    String reason = Phrases.count(count, "field") + expected + width;
    // Setting such rows aside would join the others, which end in an empty value, a column off.
    if (header != null
        && count == width + 1
        && header.longerRows() > (context.badRows().setsAside() ? 1 : 0)) {
      String advice =
          ", so it seems one name short. If the first column is the unnamed one, as R writes it,"
              + " and every file of the input begins like this one, use "
              + header.optionsForUnnamedFirstColumn(rules.input(), layout.dialect(), layout.data());
      throw new DataFaultException(location().followedBy(": " + reason + advice));
    }
    reject(reason);
  }

  private void reject(String reason) throws IOException {
    RowLocation place = location();
    String wayOut =
        context.badRows().showsWayOut() ? BadRowAdvice.of(file, scanner, place.line()) : "";
    context.badRows().reject(new BadRows.BadRow(place, fileName, reason, wayOut, scanner::source));
  }

  @Override
  public RowLocation of(int row) {
    return location(places().line(row));
  }

  @Override
  public long line(int row) {
    return bounds.fileLine(places().line(row));
  }

  @Override
  public boolean haveOwnLines() {
    return true;
  }

  @Override
  public boolean areOnLinesInTurn() {
    return batch.text() != null && !bounds.hasGaps();
  }

  @Override
  public String source(int row) {
    return places().source(row);
  }

  private ScannedRows places() {
    return batch.text() == null ? careful : requireNonNull(fastPath);
  }

  private RowLocation location() {
    return location(scanner.line());
  }

  private RowLocation location(long scannerLine) {
    long line = bounds.fileLine(scannerLine);
    return context.at(line, fileName + ", line " + line);
  }

  @Override
  public void close() throws IOException {
    in.close();
  }
}
