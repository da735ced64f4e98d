package dev.joist.format.delimited.header;

import static java.util.Objects.requireNonNullElse;

import dev.joist.format.delimited.scan.Dialect;
import dev.joist.job.Input;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Suggests the option that would make an unreadable line readable. */
public final class Hints {
  private static final Pattern NULL_OR_ESCAPED_BREAK =
      Pattern.compile("(^|\t)\\\\N(\t|$)|\\\\\t|\t.*\\\\$");

  private Hints() {}

  static Optional<String> of(String line, Input input) {
    return of(line, input.name(), Dialect.of(input, requireNonNullElse(input.delimiter(), ",")));
  }

  /**
   * Returns a suggestion if the line shows a feature that the dialect lacks, such as comments or
   * backslash escapes.
   */
  public static Optional<String> of(String line, String input, Dialect dialect) {
    if (dialect.comment().isEmpty() && line.startsWith("#")) {
      return Optional.of(
          "If lines that start with # are comments, use "
              + new PastableOptions(input).with("comment", "#")
              + ".");
    }
    if (dialect.export() == null
        && line.indexOf(1) >= 0
        && !DelimiterSpelling.decode(dialect.delimiter()).contains("\1")) {
      return Optional.of(
          "It holds byte 1: if Hive wrote it, use "
              + new PastableOptions(input).with("dialect", "hive")
              + ".");
    }
    return dialect.export() == null
            && NULL_OR_ESCAPED_BREAK
                .matcher(line.substring(0, Math.min(line.length(), 2_000)))
                .find()
        ? Optional.of(
            "It has backslash escapes: if a database wrote it, use "
                + new PastableOptions(input).with("dialect", "mysql")
                + " or postgres.")
        : Optional.empty();
  }

  /** Returns the sentence for a header that has fewer names than the rows under it have values. */
  public static String ofNarrowHeader(String input, FileLayout layout) {
    return "The first rows are all wider than the header. Check --delimiter, or skip the header and"
        + " name every column with "
        + new PastableOptions(input)
            .with("skip", Long.toString(layout.data().line() - 1))
            .with("columns", List.of("NAME", "NAME"))
        + ".";
  }

  /** Returns the sentence for bad lines that end a file. */
  public static String ofFooter(String input, int lines) {
    return "If "
        + (lines == 1 ? "this last line is" : "the last " + lines + " lines are")
        + " a footer, use "
        + new PastableOptions(input).with("skip-footer", Integer.toString(lines))
        + ".";
  }
}
