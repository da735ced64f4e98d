package dev.joist.format.xlsx;

import dev.joist.job.Input;
import dev.joist.table.audit.Omission;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a sheet that are left out.
 *
 * @param area the cells that are read
 * @param skipped the last row that {@code --skip} leaves out
 * @param header the header's last row, or the last that is skipped
 * @param afterHeader the last row that {@code --skip-after-header} leaves out
 * @param footer the first row that {@code --skip-footer} leaves out
 * @param repeats the rows that repeat the header
 * @param comment what the first value of a comment starts with
 */
record SheetOmissions(
    SheetArea area,
    long skipped,
    int header,
    long afterHeader,
    int footer,
    HeaderRepeats repeats,
    @Nullable String comment)
    implements Serializable {
  /** Returns an input's omissions, without the footer, which {@link #withFooter} finds. */
  static SheetOmissions of(Input input, SheetArea area, SheetHeader found) {
    int header = found.row();
    return new SheetOmissions(
        area,
        (long) area.uncountedRows() + input.skip(),
        header,
        (long) header + (input.header() ? input.skipAfterHeader() : 0),
        Integer.MAX_VALUE,
        input.header() ? HeaderRepeats.of(found) : HeaderRepeats.NONE,
        input.comment());
  }

  /**
   * Reads the sheet, and returns a copy whose footer is the last {@code lines} rows that are not
   * blank.
   */
  SheetOmissions withFooter(SheetRows rows, int lines) throws IOException {
    Deque<Integer> last = new ArrayDeque<>();
    while (rows.next()) {
      if (area.counts(rows) && rows.row() > afterHeader) {
        last.add(rows.row());
      }
      if (last.size() > lines) {
        last.remove();
      }
    }
    return new SheetOmissions(
        area,
        skipped,
        header,
        afterHeader,
        last.isEmpty() ? footer : last.element(),
        repeats,
        comment);
  }

  /** Returns why the current row is left out, or null if it is not. */
  @Nullable Omission why(SheetRows rows) {
    int row = rows.row();
    if (row > area.uncountedRows() && row <= skipped) {
      return Omission.SKIP;
    }
    if (row > header && row <= afterHeader) {
      return Omission.AFTER_HEADER;
    }
    if (!area.counts(rows)) {
      return null;
    }
    if (row >= footer) {
      return Omission.FOOTER;
    }
    if (area.isTotals(row)) {
      return Omission.TOTALS_ROW;
    }
    if (row > header && repeats.rowsEqualTo(rows) != 0) {
      return Omission.REPEATED_HEADER;
    }
    return isComment(rows, comment) ? Omission.COMMENT : null;
  }

  static boolean isComment(SheetRows rows, @Nullable String comment) {
    return comment != null
        && rows.width() > 0
        && rows.cells().firstEntry().getValue().text().startsWith(comment);
  }
}
