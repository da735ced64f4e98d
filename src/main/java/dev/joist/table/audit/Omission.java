package dev.joist.table.audit;

import dev.joist.words.Phrases;
import java.io.Serializable;

/** Why lines that were read did not become rows, although they were neither blank nor bad. */
public enum Omission {
  SKIP("--skip"),
  AFTER_HEADER("--skip-after-header"),
  COMMENT("--comment"),
  FOOTER("--skip-footer"),
  END_MARK("--dialect"),
  WHERE("--where");

  private final String option;

  Omission(String option) {
    this.option = option;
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
    return option
        + " left out "
        + Phrases.count(count, this == WHERE ? "row" : "line")
        + (count == 1 ? ", at " : ", the first at ")
        + first.text()
        + ".";
  }
}
