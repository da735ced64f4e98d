package dev.joist.format.xlsx;

import dev.joist.kernel.key.Spaces;
import dev.joist.table.header.HeaderRows;
import dev.joist.table.header.HeaderSequence;
import java.io.Serializable;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Recognizes a header among the rows below it, as where sheets were pasted under each other.
 *
 * @param header its rows, from column A on
 * @param sorted the texts of its widest row, in the order of the alphabet
 * @param texts those of all its rows
 */
record HeaderRepeats(HeaderRows header, List<String> sorted, Set<String> texts)
    implements Serializable {
  static final HeaderRepeats NONE =
      new HeaderRepeats(new HeaderRows(List.of()), List.of(), Set.of());

  /** A header of one name is never recognized, since a value may equal that name. */
  static HeaderRepeats of(SheetHeader found) {
    HeaderRows header = found.stored();
    return HeaderRows.filled(found.names()).size() < 2
        ? NONE
        : new HeaderRepeats(
            header,
            sorted(header.widest()),
            header.rows().stream().flatMap(List::stream).collect(Collectors.toUnmodifiableSet()));
  }

  int height() {
    return header.rows().size();
  }

  /**
   * Returns the rows of the header that the current row repeats, as a mask for a {@link
   * HeaderSequence}.
   */
  int rowsEqualTo(SheetRows rows) {
    if (!hasOnlyItsTexts(rows)) {
      return 0;
    }
    List<String> values = SheetHeader.names(rows);
    int equal = 0;
    for (int row = 0; row < height(); row++) {
      equal |= repeats(row, values) ? 1 << row : 0;
    }
    return equal;
  }

  private boolean repeats(int row, List<String> values) {
    for (int column = 0;
        column < Math.max(values.size(), header.rows().get(row).size());
        column++) {
      String value = column < values.size() ? values.get(column) : "";
      if (!value.equals(header.cell(row, column)) && !value.equals(mergedValue(row, column))) {
        return false;
      }
    }
    return true;
  }

  /** Returns what a cell of the header is read as, if it is merged with those above it. */
  private String mergedValue(int row, int column) {
    String own = header.cell(row, column);
    return own.isEmpty() && row > 0 ? mergedValue(row - 1, column) : own;
  }

  /** Returns whether a row holds exactly the texts of the header's widest row, in any order. */
  boolean hasNames(SheetRows rows) {
    return hasOnlyItsTexts(rows)
        && sorted(HeaderRows.filled(SheetHeader.names(rows))).equals(sorted);
  }

  private boolean hasOnlyItsTexts(SheetRows rows) {
    boolean hasText = false;
    for (SheetCell cell : rows.cells().values()) {
      String text = Spaces.strip(cell.text());
      if (!text.isEmpty() && !texts.contains(text)) {
        return false;
      }
      hasText |= !text.isEmpty();
    }
    return hasText;
  }

  private static List<String> sorted(List<String> texts) {
    return texts.stream().sorted().toList();
  }
}
