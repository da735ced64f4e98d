package dev.joist.format.xlsx;

import dev.joist.words.Phrases;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.Collectors;

/** The hidden rows and columns that are read. Whoever shares the result may not know of them. */
final class HiddenCells {
  private static final int LISTED = 10;

  private final BitSet columns = new BitSet();
  private final List<Integer> firstRows = new ArrayList<>();
  private long rows;

  /** Records whether the current row is hidden, and which columns are. */
  void add(SheetRows sheet) {
    columns.or(sheet.hiddenColumns());
    if (sheet.isHidden() && ++rows <= LISTED) {
      firstRows.add(sheet.row());
    }
  }

  /**
   * Returns the notes on hidden rows and columns, for a table whose first column is {@code first}.
   */
  List<String> notes(Workbook.Sheet sheet, List<String> names, int first) {
    List<String> named =
        columns.stream()
            .filter(column -> column >= first && column < names.size())
            .mapToObj(
                column ->
                    Phrases.quoted(names.get(column)) + " (" + CellAddress.letters(column) + ")")
            .toList();
    List<String> notes = new ArrayList<>();
    if (rows > 0) {
      notes.add(note(sheet, rows, "hidden row", firstRows));
    }
    if (!named.isEmpty()) {
      notes.add(note(sheet, named.size(), "hidden column", named));
    }
    return notes;
  }

  private static String note(Workbook.Sheet sheet, long count, String what, List<?> first) {
    return "%s of sheet %s read: %s%s."
        .formatted(
            Phrases.count(count, what),
            Phrases.quoted(sheet.name()),
            first.stream().limit(LISTED).map(String::valueOf).collect(Collectors.joining(", ")),
            count > LISTED ? " and " + Phrases.number(count - LISTED) + " more" : "");
  }
}
