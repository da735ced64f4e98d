package dev.joist.format.xlsx;

import dev.joist.kernel.key.Spaces;
import java.io.Serializable;
import java.util.Collections;
import java.util.List;

/**
 * Recognizes a header among the rows below it, as where sheets were pasted under each other.
 *
 * @param names those of the header, from column A on
 * @param sorted those that are not empty, in the order of the alphabet
 */
record HeaderRepeats(List<String> names, List<String> sorted) implements Serializable {
  static final HeaderRepeats NONE = of(List.of());

  static HeaderRepeats of(List<String> names) {
    return new HeaderRepeats(
        List.copyOf(names), names.stream().filter(name -> !name.isEmpty()).sorted().toList());
  }

  /** Returns whether a row has the names in their places. */
  boolean isRepeat(SheetRows rows) {
    return hasNames(rows) && SheetHeader.names(rows).equals(names);
  }

  /**
   * Returns whether a row holds exactly the header's names, in any order. A header of one name
   * never matches, since a value may equal that name.
   */
  boolean hasNames(SheetRows rows) {
    if (sorted.size() < 2 || rows.cells().size() < sorted.size()) {
      return false;
    }
    for (SheetCell cell : rows.cells().values()) {
      String text = Spaces.strip(cell.text());
      if (!text.isEmpty() && Collections.binarySearch(sorted, text) < 0) {
        return false;
      }
    }
    return of(SheetHeader.names(rows)).sorted.equals(sorted);
  }
}
