package dev.joist.table.header;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/**
 * The rows of a header, from the top down.
 *
 * @param rows the texts of each row, without spaces around them and without the empty ones at its
 *     end
 */
public record HeaderRows(List<List<String>> rows) implements Serializable {
  /**
   * Returns the name of each column: its texts, with a space between.
   *
   * <p>An empty cell above the last row continues the one to its left, unless a row above it begins
   * a new group in that column. A column with no text of its own has an empty name.
   */
  public List<String> names() {
    if (rows.size() == 1) {
      return rows.get(0);
    }
    int width = rows.stream().mapToInt(List::size).max().orElse(0);
    List<String> names = new ArrayList<>();
    String[] texts = new String[rows.size()];
    Arrays.fill(texts, "");
    for (int column = 0; column < width; column++) {
      boolean isNewGroup = false;
      boolean hasText = false;
      for (int row = 0; row < texts.length; row++) {
        String own = cell(row, column);
        if (!own.isEmpty() || isNewGroup || row == texts.length - 1) {
          isNewGroup |= !own.equals(texts[row]);
          texts[row] = own;
        }
        hasText |= !own.isEmpty();
      }
      names.add(hasText ? String.join(" ", filled(Arrays.asList(texts))) : "");
    }
    return names;
  }

  /** Returns the text at a place, which is empty past the end of its row. */
  public String cell(int row, int column) {
    return column < rows.get(row).size() ? rows.get(row).get(column) : "";
  }

  /** Returns the texts that are not empty, of the row that has most. */
  public List<String> widest() {
    return rows.stream()
        .map(HeaderRows::filled)
        .max(Comparator.comparingInt(List::size))
        .orElse(List.of());
  }

  /** Returns the rows that would show where the header is repeated, since they are not blank. */
  public HeaderRows withoutBlankRows() {
    return new HeaderRows(rows.stream().filter(row -> !row.isEmpty()).toList());
  }

  /** Returns the texts that are not empty. */
  public static List<String> filled(List<String> texts) {
    return texts.stream().filter(text -> !text.isEmpty()).toList();
  }

  /** Removes the empty texts at the end of a row, and returns it. */
  public static List<String> trim(List<String> row) {
    while (!row.isEmpty() && row.get(row.size() - 1).isEmpty()) {
      row.remove(row.size() - 1);
    }
    return row;
  }
}
