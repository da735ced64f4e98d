package dev.joist.format.delimited.header;

import dev.joist.format.delimited.scan.Dialect;
import dev.joist.format.delimited.scan.RecordScanner;
import dev.joist.format.delimited.scan.UnreadableTextException;
import dev.joist.job.Input;
import dev.joist.job.InvalidJobException;
import dev.joist.table.ColumnNames;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/**
 * Refuses a header that starts with {@code #} if a line under it also has the key columns. The
 * first line may then be a comment that lists the columns, in any order.
 */
public final class CommentOrHeader {
  private static final String SIGN = "#";

  private final FirstRows firstRows;
  private final List<String> keys;

  private record Line(long number, String text) {}

  public CommentOrHeader(FirstRows firstRows, List<String> keys) {
    this.firstRows = firstRows;
    this.keys = keys;
  }

  /** Checks the header that was found, if there is one. */
  public void refuseDoubt(FileLayout layout) throws IOException {
    Input input = firstRows.input();
    boolean isSettled = input.isSkipGiven() && layout.titles() == 0;
    // With no keys to go by, every row would pass for a header.
    if (layout.header() == null
        || isSettled
        || keys.isEmpty()
        || !layout.names().get(0).startsWith(SIGN)) {
      return;
    }
    List<Line> lines = fromHeader(layout);
    for (Line line : lines.stream().skip(1).toList()) {
      if (couldBeAnotherHeader(line.text(), layout)) {
        throw doubt(lines.get(0), line);
      }
    }
  }

  /**
   * Returns the header and the rows under it, up to the first that does not start with the sign.
   */
  private List<Line> fromHeader(FileLayout layout) throws IOException {
    List<Line> lines = new ArrayList<>();
    try {
      firstRows.visit(
          layout.dialect(),
          2L * FirstRows.LINES,
          record -> {
            if (record.isBlank()) {
              return true;
            }
            lines.add(new Line(record.line(), record.source()));
            return lines.size() <= layout.titles() || record.source().startsWith(SIGN);
          });
    } catch (UnreadableTextException reportedWhenRead) {
      // The lines read so far are enough. The reader reports the error later.
    }
    return lines.stream().skip(layout.titles()).toList();
  }

  private boolean couldBeAnotherHeader(String line, FileLayout layout) throws IOException {
    Set<Dialect> dialects = new LinkedHashSet<>(List.of(layout.dialect()));
    if (firstRows.input().delimiter() == null) {
      FirstRows.USUAL_DELIMITERS.forEach(each -> dialects.add(Dialect.of(firstRows.input(), each)));
    }
    for (Dialect dialect : dialects) {
      try {
        List<String> names =
            HeaderSearch.names(RecordScanner.ofOne(line, dialect), Integer.MAX_VALUE);
        if (!names.equals(layout.names())
            && keys.stream().noneMatch(key -> ColumnNames.candidates(names, key).isEmpty())) {
          return true;
        }
      } catch (UnreadableTextException wrongDelimiter) {
        // Another delimiter may still fit.
      }
    }
    return false;
  }

  private InvalidJobException doubt(Line first, Line second) {
    String input = firstRows.input().name();
    boolean commentsSettleIt =
        !second.text().startsWith(SIGN) && firstRows.input().comment() == null;
    return new InvalidJobException(
        String.format(
            Locale.ROOT,
            "%s has the key columns on line %d, which starts with #, and on line %d. If the first"
                + " is a comment, use %s. If it is the header, use %s.",
            firstRows.name(),
            first.number(),
            second.number(),
            commentsSettleIt
                ? new PastableOptions(input).with("comment", SIGN).orForBoth()
                : firstRows.skipTo(second.number()),
            firstRows.skipTo(first.number())));
  }
}
