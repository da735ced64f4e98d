package dev.joist.format.delimited.header;

import dev.joist.format.delimited.scan.Dialect;
import dev.joist.format.delimited.scan.RecordScanner;
import dev.joist.format.delimited.scan.TooManyColumnsException;
import dev.joist.format.delimited.scan.UnreadableTextException;
import dev.joist.job.ExportDialect;
import dev.joist.job.Input;
import dev.joist.job.InvalidJobException;
import dev.joist.words.Phrases;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Finds the delimiter and the width of a file that has no header, and refuses to guess. */
public final class DelimiterFinder {
  private static final int ROWS = 100;

  private final FirstRows firstRows;
  private final Input input;
  private final List<String> keys;

  /**
   * Set if a delimiter split a row into too many columns. It shows that the delimiter occurs,
   * although its trial has no rows.
   */
  private @Nullable UnreadableTextException tooWide;

  /**
   * How one delimiter splits the first rows.
   *
   * @param width the values of the first row that the input takes, or 0 if there is none
   * @param occurs whether it splits any row
   * @param even whether all those rows have that width, as far as the input's options need
   */
  private record Trial(Dialect dialect, int width, boolean occurs, boolean even) {
    boolean fits() {
      return occurs && even;
    }
  }

  public DelimiterFinder(FirstRows firstRows, List<String> keys) {
    this.firstRows = firstRows;
    this.input = firstRows.input();
    this.keys = keys;
  }

  /**
   * The shape of the file.
   *
   * @param known the layout of an earlier file of this input, if any, whose delimiter and width
   *     then apply
   */
  public FileLayout find(@Nullable FileLayout known) throws IOException {
    String given =
        known == null || input.delimiter() != null
            ? firstRows.delimiter()
            : known.dialect().delimiter();
    Trial split = given == null ? choose() : split(given, 1);
    List<String> names = known == null ? input.columns() : known.names();
    if (names.isEmpty()) {
      names = IntStream.rangeClosed(1, split.width()).mapToObj(Integer::toString).toList();
    }
    if (input.dialect() == ExportDialect.HIVE && names.size() > 1 && !input.pad()) {
      refuseOtherDelimiter(split.dialect().delimiter(), names.size());
    }
    return new FileLayout(split.dialect(), names, firstRows.start(), 0, 0, null);
  }

  /**
   * Refuses a Hive file that another delimiter splits into the expected width. Hive's short rows
   * are padded with nulls, which would otherwise hide a wrong delimiter.
   */
  private void refuseOtherDelimiter(String given, int width) throws IOException {
    if (split(given, ROWS).occurs()) {
      return;
    }
    for (String delimiter : FirstRows.USUAL_DELIMITERS) {
      Trial other = split(delimiter, ROWS);
      if (other.occurs() && other.width() == width) {
        throw new InvalidJobException(
            "%s has no %s in its first rows, but %s splits them into %s. If that is its delimiter, say so with --delimiter. If they hold only the first column, use --pad."
                .formatted(
                    firstRows.name(),
                    Phrases.quoted(given),
                    Phrases.quoted(delimiter),
                    Phrases.count(width, "value")));
      }
    }
  }

  private Trial choose() throws IOException {
    List<Trial> occurring = new ArrayList<>();
    for (String delimiter : FirstRows.USUAL_DELIMITERS) {
      Trial split = split(delimiter, ROWS);
      if (split.occurs()) {
        occurring.add(split);
      }
    }
    List<Trial> fitting = occurring.stream().filter(Trial::fits).toList();
    Trial hive = split("\1", ROWS);
    if (hive.fits() || (hive.occurs() && fitting.isEmpty())) {
      throw doubt("byte 1 splits its rows");
    }
    if (fitting.size() == 1) {
      return fitting.get(0);
    }
    if (fitting.size() > 1) {
      throw doubt(named(fitting, " and ") + " each split its rows evenly");
    }
    if (!occurring.isEmpty()) {
      throw doubt("its rows split unevenly on " + named(occurring, " and on "));
    }
    if (tooWide != null) {
      throw tooWide;
    }
    Trial spaces = split(Input.WHITESPACE, ROWS);
    boolean unnamed = input.columns().isEmpty();
    if (unnamed ? keys.stream().anyMatch(key -> !key.equals("1")) : input.columns().size() > 1) {
      return spaces;
    }
    if (unnamed && spaces.fits()) {
      throw doubt("it could be one column, or " + spaces.width() + " with spaces between them");
    }
    return split(",", 1);
  }

  private Trial split(String delimiter, int rows) throws IOException {
    Widths widths = new Widths(rows);
    Dialect dialect = Dialect.of(input, delimiter);
    try {
      firstRows.visit(dialect, Long.MAX_VALUE, widths);
    } catch (UnreadableTextException problem) {
      // If even the first row is unreadable, nothing can be planned. An error in a later row is
      // left for the reader to report.
      if (widths.first == 0 && rows == 1) {
        throw problem;
      }
      tooWide = problem instanceof TooManyColumnsException ? problem : tooWide;
    }
    int width = widths.seen == 0 && widths.hasQuotedEmpty ? 1 : widths.first;
    return new Trial(dialect, width, widths.occurs, widths.even);
  }

  private final class Widths implements FirstRows.Visitor {
    private final int rows;
    private int seen;
    private int first;
    private boolean occurs;
    private boolean hasQuotedEmpty;
    private boolean even = true;

    Widths(int rows) {
      this.rows = rows;
    }

    @Override
    public boolean visit(RecordScanner record) {
      if (record.isBlank()) {
        hasQuotedEmpty |= record.isQuotedEmpty();
        return true;
      }
      int count = record.fields().count();
      occurs |= count > 1;
      if (count >= input.minFields() && count <= input.maxFields()) {
        first = first == 0 ? count : first;
        int expected = Math.max(first, input.pad() ? input.columns().size() : 0);
        even &= record.width() <= expected && (count >= expected || input.pad());
        even &= count > 1 || input.pad();
      }
      // Without column names, the width comes from the first accepted row, which may be far down in
      // a file that mixes kinds of row.
      return ++seen < rows || (first == 0 && input.columns().isEmpty() && (occurs || rows == 1));
    }
  }

  private static String named(List<Trial> splits, String between) {
    return splits.stream()
        .map(split -> Phrases.quoted(split.dialect().delimiter()))
        .collect(Collectors.joining(between));
  }

  private InvalidJobException doubt(String why) {
    return new InvalidJobException(
        firstRows.name()
            + " has no header to show its delimiter, and "
            + why
            + ". Say which it is with --delimiter (--left-delimiter or --right-delimiter for one"
            + " input).");
  }
}
