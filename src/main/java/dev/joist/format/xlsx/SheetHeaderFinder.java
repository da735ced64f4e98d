package dev.joist.format.xlsx;

import dev.joist.job.BadDataException;
import dev.joist.job.Input;
import dev.joist.job.InvalidJobException;
import dev.joist.job.JoistException;
import dev.joist.table.ColumnNames;
import dev.joist.table.ReadOptions;
import dev.joist.table.header.HeaderRows;
import dev.joist.table.header.HeaderWindow;
import dev.joist.table.header.HeaderWindow.Candidate;
import dev.joist.words.Phrases;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Finds the header of a sheet. As in delimited text, it is the first rows that hold the key
 * columns.
 */
final class SheetHeaderFinder {
  private static final int ROWS = 100;
  private static final String FOR_ONE = " (with left- or right- for one input).";

  private final Workbook book;
  private final SheetView view;
  private final SheetArea area;
  private final String sheet;
  private final ReadOptions options;
  private final Input input;
  private final long skip;
  private final HeaderWindow<Row> window;
  private List<String> widest = List.of();
  private @Nullable Candidate<Row> found;

  /** A row's number, its cells as they are stored, and whether one is a formula with no value. */
  private record Row(int number, List<String> stored, boolean isUncalculated) {}

  SheetHeaderFinder(Workbook book, SheetView view, String file, ReadOptions options) {
    this.book = book;
    this.view = view;
    this.options = options;
    area = view.area();
    sheet = view.sheet().describe(file) + area.describe();
    input = options.input();
    skip = SheetHeader.rowsAbove(area, input);
    window = new HeaderWindow<>(input.headerRows());
  }

  /** Returns nothing if the area has no value below the skipped rows. */
  Optional<SheetHeader> find() throws IOException {
    int height = input.headerRows();
    CoveredCells covered =
        height == 1
            ? CoveredCells.NONE
            : CoveredCells.between(skip + 1, skip + ROWS + 2L * height, book, view.sheet());
    try (SheetRows rows = view.open(book)) {
      int previous = 0;
      while (!isSettled(previous) && rows.next() && rows.row() <= area.cells().last().row()) {
        // A sheet need not store a blank row, which still is one of a header's.
        for (int row = previous + 1;
            row < rows.row() && window.isPartFilled() && !isSettled(row - 1);
            row++) {
          add(List.of(), new Row(row, List.of(), false));
        }
        if (rows.row() > skip
            && !SheetOmissions.isComment(rows, input.comment())
            && !isSettled(rows.row() - 1)) {
          List<String> stored = SheetHeader.names(rows);
          add(
              covered.shown(rows.row(), stored),
              new Row(rows.row(), stored, rows.cells().containsValue(SheetCell.UNCALCULATED)));
        }
        previous = rows.row();
      }
    }
    if (found == null && !window.isUnused()) {
      throw notFound();
    }
    return Optional.ofNullable(found).map(SheetHeaderFinder::header);
  }

  /** Returns whether no row after this one can put the header that was found in doubt. */
  private boolean isSettled(int row) {
    return found != null
        && row
            >= (found.filled() > 1 ? found.last().number() + input.headerRows() - 1 : skip + ROWS);
  }

  private void add(List<String> texts, Row row) {
    Candidate<Row> rows = window.add(texts, row).orElse(null);
    if (rows == null) {
      return;
    }
    if (SheetHeader.missingKey(rows.names(), options).isPresent()) {
      widest = rows.filled() > HeaderRows.filled(widest).size() ? rows.names() : widest;
    } else if (found == null) {
      check(rows);
      found = rows;
    } else if (found.filled() > 1) {
      refuseRival(found, rows);
    } else if (rows.filled() > 1) {
      throw needsSkip(rows, "row " + found.first().number() + " could be a header of one column");
    }
  }

  private void check(Candidate<Row> header) {
    if (header.first().number() - skip > ROWS) {
      throw needsSkip(header, "that is too far down to be found");
    }
    if (header.isUnderWideRow()) {
      throw needsSkip(header, "a row above it is as wide, so it may be no title");
    }
    for (Row row : header.places()) {
      if (row.isUncalculated()) {
        throw new BadDataException(
            sheet
                + ", row "
                + row.number()
                + ": a name in the header is a formula with no stored value. Open the workbook in a spreadsheet, and save it.");
      }
    }
  }

  /**
   * Refuses a header of several rows whose first could as well be a title, unless the user has said
   * where it begins.
   */
  private void refuseRival(Candidate<Row> header, Candidate<Row> rival) {
    boolean isStated = (input.isSkipGiven() || input.range() != null) && header.titles() == 0;
    // With no keys to go by, any rows would pass for a header.
    if (!isStated && !rival.isUnderWideRow() && !options.keys().isEmpty()) {
      throw new InvalidJobException(
          "%s has the key columns whether its header begins in row %s or in row %s. For the first, use --skip %s. For the second, use --skip %s"
                  .formatted(
                      sheet,
                      header.first().number(),
                      rival.first().number(),
                      skipTo(header),
                      skipTo(rival))
              + FOR_ONE);
    }
  }

  private static SheetHeader header(Candidate<Row> rows) {
    return new SheetHeader(
        rows.names(),
        new HeaderRows(rows.places().stream().map(Row::stored).toList()).withoutBlankRows(),
        rows.first().number(),
        rows.last().number(),
        rows.titles(),
        rows.blank());
  }

  private JoistException notFound() {
    if (widest.isEmpty()) {
      return new BadDataException(
          "%s ends before its header of %s does. Check --header-rows."
              .formatted(sheet, Phrases.count(input.headerRows(), "row")));
    }
    String unknown =
        ColumnNames.unknown(
            widest.subList(area.cells().first().column(), widest.size()),
            SheetHeader.missingKey(widest, options).orElseThrow(),
            sheet);
    if (input.headerRows() > 1) {
      return new InvalidJobException(
          unknown
              + " With --header-rows, a name is the texts of all those rows, with a space between.");
    }
    return new InvalidJobException(
        unknown
            + (area instanceof SheetArea.Table
                ? " To read other cells, use --range"
                : " If it has no header, use --no-header or --columns")
            + FOR_ONE);
  }

  private InvalidJobException needsSkip(Candidate<Row> header, String doubt) {
    String message =
        input.headerRows() == 1
            ? "%s has the key columns in row %s, but %s. If that row is the header, use --skip %s"
            : "%s has the key columns from row %s on, but %s. If the header begins higher, raise --header-rows. If it begins there, use --skip %s";
    return new InvalidJobException(
        message.formatted(sheet, header.first().number(), doubt, skipTo(header)) + FOR_ONE);
  }

  private int skipTo(Candidate<Row> header) {
    return header.first().number() - 1 - area.uncountedRows();
  }
}
