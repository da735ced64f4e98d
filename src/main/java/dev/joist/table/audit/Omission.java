package dev.joist.table.audit;

import dev.joist.words.Phrases;
import java.io.Serializable;

/** Why lines that were read did not become rows, although they were neither blank nor bad. */
public enum Omission {
  SKIP("--skip left out %s", "line"),
  AFTER_HEADER("--skip-after-header left out %s", "line"),
  DASHES("%s of dashes under the header skipped", "line"),
  REPEATED_HEADER("%s skipped", "repeated header"),
  COMMENT("--comment left out %s", "line"),
  FOOTER("--skip-footer left out %s", "line"),
  END_MARK("--dialect left out %s", "line"),
  OUTSIDE_TABLE("%s outside the declared table skipped", "cell"),
  TOTALS_ROW("%s of the declared table skipped", "totals row"),
  OUTSIDE_RANGE("--range left out %s", "cell"),
  WHERE("--where left out %s", "row"),
  FILTER("the filter left out %s", "row");

  private final String sentence;
  private final String unit;

  Omission(String sentence, String unit) {
    this.sentence = sentence;
    this.unit = unit;
  }

  /**
   * Lines that planning passed over.
   *
   * @param line that of the first
   * @param text the first as it stands in the file
   */
  public record Lines(Omission why, long count, long line, String text) implements Serializable {}

  /** Returns a place, followed by its line in quotes. */
  public static RowLocation quote(RowLocation place, String line) {
    return place.followedBy(": " + Phrases.quoted(line));
  }

  String describe(long count, RowLocation first) {
    return sentence.formatted(Phrases.count(count, unit))
        + (count == 1 ? ", at " : ", the first at ")
        + first.text()
        + ".";
  }
}
