package dev.joist.format.delimited.header;

import dev.joist.format.delimited.scan.Dialect;
import dev.joist.format.delimited.scan.RecordDefect;
import dev.joist.format.delimited.scan.RecordScanner;
import dev.joist.format.delimited.scan.TextPosition;
import dev.joist.format.delimited.scan.UnreadableTextException;
import dev.joist.job.BadDataException;
import dev.joist.job.Input;
import dev.joist.job.InvalidJobException;
import dev.joist.job.JoistException;
import dev.joist.table.ColumnNames;
import dev.joist.words.Phrases;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Finds a file's header, and with it the delimiter: the first row that holds the key columns. */
public final class HeaderFinder {

  private final FirstRows firstRows;
  private final List<String> keys;

  private final List<HeaderCandidate> nearMisses = new ArrayList<>();
  private @Nullable UnreadableTextException unreadable;
  private @Nullable HeaderCandidate misquoted;
  private boolean ranOutOfRows;

  public HeaderFinder(FirstRows firstRows, List<String> keys) {
    this.firstRows = firstRows;
    this.keys = keys;
  }

  public FileLayout find() throws IOException {
    String given = firstRows.delimiter();
    List<String> delimiters = given == null ? FirstRows.USUAL_DELIMITERS : List.of(given);
    HeaderCandidate header = best(delimiters, given == null, FirstRows.LINES);
    if (header == null) {
      throw notFound(delimiters, given == null);
    }
    if (header.defect() != null) {
      throw firstRows.badHeader(header.lineOfDefect(), header.dialect(), header.defect());
    }
    if (header.window().isUnderWideRow()) {
      throw needsSkip(header, "a row above it is as wide, so it may be no title");
    }
    if (header.names().size() == 1) {
      refuseTitleNamedLikeKey(header, delimiters);
    }
    refuseRival(header);
    if (header.dialect().isWhitespace() && !header.isEven()) {
      throw new InvalidJobException(
          "%s, line %s: the rows of the header differ in length, and whitespace does not show which cells are empty. --skip the header and give --columns (with left- or right- for one input)."
              .formatted(firstRows.name(), header.line()));
    }
    return layout(header);
  }

  /**
   * Refuses a header of several rows whose first could as well be a title, unless the user has said
   * where it begins.
   */
  private void refuseRival(HeaderCandidate header) {
    HeaderCandidate rival = header.rival();
    boolean isSettled = firstRows.input().isSkipGiven() && header.titles() == 0;
    // With no keys to go by, any rows would pass for a header.
    if (rival != null && !isSettled && !keys.isEmpty()) {
      throw new InvalidJobException(
          "%s has the key columns whether its header begins on line %s or on line %s. For the first, use %s. For the second, use %s."
              .formatted(
                  firstRows.name(),
                  header.line(),
                  rival.line(),
                  firstRows.skipTo(header.line()),
                  firstRows.skipTo(rival.line())));
    }
  }

  private FileLayout layout(HeaderCandidate header) throws IOException {
    Dialect dialect = header.dialect();
    if (header.next().line() > header.line() + firstRows.input().headerRows()) {
      refuseJoinedRows(header);
    }
    int skipped = firstRows.input().skipAfterHeader();
    boolean isUnderlined = skipped == 0 && dialect.export() == null && isUnderlined(header);
    TextPosition data = firstRows.after(header.next(), isUnderlined ? 1 : skipped, dialect);
    List<String> below = firstRows.lines(header.next().line(), Math.min(skipped, FirstRows.LINES));
    return new FileLayout(
        dialect,
        header.names(),
        data,
        header.titles(),
        header.window().blank(),
        new Header(
            header.names(),
            header.window().rows().withoutBlankRows(),
            longerRows(header, data),
            isUnderlined,
            below));
  }

  private void refuseJoinedRows(HeaderCandidate header) throws IOException {
    JoinedRows joined = JoinedRows.of(firstRows.input(), header.dialect()).orElse(null);
    if (joined != null) {
      firstRows.visit(
          header.dialect(),
          FirstRows.LINES,
          record -> {
            if (record.line() >= header.line()) {
              joined.refuse(record, header.names().size());
            }
            return record.line() < header.lastLine();
          });
    }
  }

  private boolean isUnderlined(HeaderCandidate header) throws IOException {
    try (InputStream in = firstRows.openAt(header.next())) {
      RecordScanner below = firstRows.scanner(in, header.dialect(), header.next());
      return below.next() && Dashes.underline(below, header.names());
    } catch (UnreadableTextException reportedWhenRead) {
      return false;
    }
  }

  /** Returns {@link Header#longerRows}. In an ordinary file, the first row settles it. */
  private int longerRows(HeaderCandidate header, TextPosition data) throws IOException {
    Input input = firstRows.input();
    List<Integer> counts = new ArrayList<>();
    int width = header.names().size();
    try {
      firstRows.visit(
          header.dialect(),
          header.next().line() - firstRows.start().line() + FirstRows.LINES,
          record -> {
            int count = record.fields().count();
            boolean taken = count >= input.minFields() && count <= input.maxFields();
            if (record.line() < data.line() || record.isBlank() || !taken) {
              return true;
            }
            counts.add(count);
            return count != header.cells();
          });
    } catch (UnreadableTextException reportedWhenRead) {
      // The rows read so far are enough. The reader reports the error later.
    }
    int longer = Collections.frequency(counts, width + 1);
    return counts.contains(header.cells()) || 2 * longer <= counts.size() ? 0 : longer;
  }

  private @Nullable HeaderCandidate best(List<String> delimiters, boolean orWhitespace, long lines)
      throws IOException {
    HeaderCandidate best = best(delimiters, lines);
    return best == null && orWhitespace ? best(List.of(Input.WHITESPACE), lines) : best;
  }

  /** The earliest row with the keys under any of these delimiters, split in its widest way. */
  private @Nullable HeaderCandidate best(List<String> delimiters, long maxLines)
      throws IOException {
    HeaderCandidate best = null;
    for (String delimiter : delimiters) {
      long lines = best == null ? maxLines : best.lastLine() - firstRows.start().line() + 1;
      HeaderCandidate found = search(Dialect.of(firstRows.input(), delimiter), lines, 1);
      if (found != null
          && (best == null
              || found.line() < best.line()
              || (found.line() == best.line() && found.names().size() > best.names().size()))) {
        best = found;
      }
    }
    return best;
  }

  private @Nullable HeaderCandidate search(Dialect dialect, long lines, int leastWidth)
      throws IOException {
    HeaderSearch search = new HeaderSearch(firstRows, keys, dialect, leastWidth);
    try {
      firstRows.visit(dialect, lines, search);
    } catch (UnreadableTextException problem) {
      // Under a wrong delimiter a quote may seem unclosed, so this counts only if nothing fits.
      unreadable = unreadable == null ? problem : unreadable;
    }
    nearMisses.addAll(search.nearMisses());
    misquoted = misquoted == null ? search.misquoted() : misquoted;
    ranOutOfRows |= search.ranOutOfRows();
    return search.found();
  }

  /**
   * Refuses a header of one column if a wider row has the keys too. The first may be a title, such
   * as "Customer" above a table with that key.
   */
  private void refuseTitleNamedLikeKey(HeaderCandidate header, List<String> delimiters)
      throws IOException {
    for (String delimiter : delimiters) {
      HeaderCandidate wider = search(Dialect.of(firstRows.input(), delimiter), FirstRows.LINES, 2);
      if (wider != null) {
        throw needsSkip(wider, "line " + header.line() + " could be a header of one column");
      }
    }
  }

  private InvalidJobException needsSkip(HeaderCandidate header, String doubt) {
    return new InvalidJobException(
        String.format(
            Locale.ROOT,
            firstRows.input().headerRows() == 1
                ? "%s has the key columns on line %d, but %s. If that line is the header, use %s."
                : "%s has the key columns from line %d on, but %s. If the header begins there, use %s. If it begins higher, raise --header-rows.",
            firstRows.name(),
            header.line(),
            doubt,
            firstRows.skipTo(header.line())));
  }

  /**
   * Returns the error for a header that was not found. It describes the row that looks most like a
   * header: preferably one that a usual delimiter splits, then the one with the most keys, then the
   * widest.
   */
  private JoistException notFound(List<String> delimiters, boolean orWhitespace)
      throws IOException {
    if (misquoted != null) {
      return firstRows.badHeader(
          misquoted.lineOfDefect(), misquoted.dialect(), RecordDefect.TEXT_AFTER_QUOTE);
    }
    HeaderCandidate likeliest =
        nearMisses.stream()
            .filter(row -> !row.dialect().isWhitespace() || row.titles() == 0)
            .max(
                Comparator.comparing(
                        (HeaderCandidate row) -> row.defect() != RecordDefect.TEXT_AFTER_QUOTE)
                    .thenComparing(row -> row.filled() > 1 && !row.dialect().isWhitespace())
                    .thenComparing(row -> -row.missing(keys).size())
                    .thenComparingInt(HeaderCandidate::filled))
            .orElse(null);
    if (unreadable != null && (likeliest == null || likeliest.filled() == 1)) {
      return new BadDataException(unreadable.describe(firstRows.name()));
    }
    if (likeliest == null && ranOutOfRows) {
      return new BadDataException(
          "%s ends before its header of %s does. Check --header-rows."
              .formatted(firstRows.name(), Phrases.count(firstRows.input().headerRows(), "row")));
    }
    if (likeliest == null) {
      return new BadDataException(
          firstRows.name()
              + " has only blank rows in its first "
              + FirstRows.LINES
              + " lines. Use --skip N if the header comes later.");
    }
    if (likeliest.defect() == RecordDefect.UNDECODABLE) {
      return firstRows.badHeader(
          likeliest.lineOfDefect(), likeliest.dialect(), RecordDefect.UNDECODABLE);
    }
    String key = likeliest.missing(keys).get(0);
    String unknown = ColumnNames.unknown(likeliest.names(), key, firstRows.name());
    HeaderCandidate later = best(delimiters, orWhitespace, Long.MAX_VALUE);
    return new InvalidJobException(unknown + " " + hint(likeliest, key, later));
  }

  private String hint(HeaderCandidate likeliest, String key, @Nullable HeaderCandidate later) {
    if (later != null) {
      return "The key columns are on line "
          + later.line()
          + ": if that is the header, use "
          + firstRows.skipTo(later.line())
          + ".";
    }
    if (likeliest.names().get(0).matches("(?s)\\[?\\s*\\{.*|\\[")) {
      return "If it is JSON, use --format jsonl (with left- or right- for one input).";
    }
    if (likeliest.filled() > 1 && firstRows.input().headerRows() > 1) {
      return "With --header-rows, a name is the texts of all those rows, with a space between.";
    }
    if (likeliest.filled() == 1) {
      return "If its values are separated in another way, use --delimiter.";
    }
    String nearest = Phrases.nearest(key, likeliest.names());
    return nearest != null && nearest.matches("(?s).*[,=].*")
        ? "A name with , or = needs --left-on and --right-on."
        : "If it has no header, use --no-header or --columns (with left- or right- for one input).";
  }
}
