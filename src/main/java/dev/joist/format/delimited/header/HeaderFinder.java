package dev.joist.format.delimited.header;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joist.format.delimited.scan.Dialect;
import dev.joist.format.delimited.scan.RecordDefect;
import dev.joist.format.delimited.scan.RecordScanner;
import dev.joist.format.delimited.scan.TextPosition;
import dev.joist.format.delimited.scan.UnreadableTextException;
import dev.joist.job.BadDataException;
import dev.joist.job.Input;
import dev.joist.job.InvalidJobException;
import dev.joist.job.JoistException;
import dev.joist.kernel.key.Spaces;
import dev.joist.kernel.row.Fields;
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
  /**
   * How far to search for a header that is not in the first lines, only so that the error can name
   * its line.
   */
  private static final long FARTHEST_BYTES = 4 << 20;

  private static final int SHOWN_NAME_BYTES = 2 << 10;

  /**
   * The most bytes that one character of a key's name may take in the file, allowing for decomposed
   * accents.
   */
  private static final int BYTES_PER_KEY_CHAR = 12;

  private final FirstRows firstRows;
  private final List<String> keys;

  /**
   * No name longer than this can be a key. Names in rows other than the header are truncated to it,
   * because under a wrong delimiter a whole line is one name, and those could fill a small heap.
   */
  private final int longestKeyBytes;

  private final List<Candidate> nearMisses = new ArrayList<>();
  private @Nullable UnreadableTextException unreadable;
  private @Nullable Candidate misquoted;

  /**
   * A row, split in one dialect, as a header.
   *
   * @param cells its values, with the empty ones at its end
   * @param above the rows between it and the top, less the blank ones
   * @param widestAbove the most values that any of those has, not counting empty ones
   */
  private record Candidate(
      Dialect dialect,
      List<String> names,
      int cells,
      long line,
      TextPosition next,
      int above,
      int widestAbove,
      int blank,
      @Nullable RecordDefect defect) {

    int filled() {
      return (int) names.stream().filter(name -> !name.isEmpty()).count();
    }
  }

  public HeaderFinder(FirstRows firstRows, List<String> keys) {
    this.firstRows = firstRows;
    this.keys = keys;
    longestKeyBytes =
        SHOWN_NAME_BYTES + BYTES_PER_KEY_CHAR * keys.stream().mapToInt(String::length).sum();
  }

  public FileLayout find() throws IOException {
    String given = firstRows.delimiter();
    List<String> delimiters = given == null ? FirstRows.USUAL_DELIMITERS : List.of(given);
    Candidate header = best(delimiters, given == null, FirstRows.LINES);
    if (header == null) {
      throw notFound(delimiters, given == null);
    }
    if (header.defect() != null) {
      throw firstRows.badHeader(header.line(), header.dialect(), header.defect());
    }
    if (header.above() > 0 && header.widestAbove() >= header.filled()) {
      throw needsSkip(header, "a row above it is as wide, so it may be no title");
    }
    if (header.names().size() == 1) {
      refuseTitleNamedLikeKey(header, delimiters);
    }
    return layout(header);
  }

  private FileLayout layout(Candidate header) throws IOException {
    Dialect dialect = header.dialect();
    if (header.next().line() > header.line() + 1) {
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
        header.above(),
        header.blank(),
        new Header(header.names(), longerRows(header, data), isUnderlined, below));
  }

  private void refuseJoinedRows(Candidate header) throws IOException {
    JoinedRows joined = JoinedRows.of(firstRows.input(), header.dialect()).orElse(null);
    if (joined != null) {
      firstRows.visit(
          header.dialect(),
          FirstRows.LINES,
          record -> {
            if (record.line() == header.line()) {
              joined.refuse(record, header.names().size());
            }
            return record.line() < header.line();
          });
    }
  }

  private boolean isUnderlined(Candidate header) throws IOException {
    try (InputStream in = firstRows.openAt(header.next())) {
      RecordScanner below = firstRows.scanner(in, header.dialect(), header.next());
      return below.next() && Dashes.underline(below, header.names());
    } catch (UnreadableTextException reportedWhenRead) {
      return false;
    }
  }

  /** Returns {@link Header#longerRows}. In an ordinary file, the first row settles it. */
  private int longerRows(Candidate header, TextPosition data) throws IOException {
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

  private @Nullable Candidate best(List<String> delimiters, boolean orWhitespace, long lines)
      throws IOException {
    Candidate best = best(delimiters, lines);
    return best == null && orWhitespace ? best(List.of(Input.WHITESPACE), lines) : best;
  }

  /** The earliest row with the keys under any of these delimiters, split in its widest way. */
  private @Nullable Candidate best(List<String> delimiters, long maxLines) throws IOException {
    Candidate best = null;
    for (String delimiter : delimiters) {
      long lines = best == null ? maxLines : best.line() - firstRows.start().line() + 1;
      Candidate found = search(Dialect.of(firstRows.input(), delimiter), lines, 1);
      if (found != null
          && (best == null
              || found.line() < best.line()
              || (found.line() == best.line() && found.names().size() > best.names().size()))) {
        best = found;
      }
    }
    return best;
  }

  private @Nullable Candidate search(Dialect dialect, long lines, int leastWidth)
      throws IOException {
    Search search = new Search(dialect, leastWidth);
    try {
      firstRows.visit(dialect, lines, search);
    } catch (UnreadableTextException problem) {
      // Under a wrong delimiter a quote may seem unclosed, so this counts only if nothing fits.
      unreadable = unreadable == null ? problem : unreadable;
    }
    return search.found;
  }

  private final class Search implements FirstRows.Visitor {
    private final Dialect dialect;
    private final int leastWidth;
    private int above;
    private int widestAbove;
    private int blank;
    private @Nullable Candidate found;

    Search(Dialect dialect, int leastWidth) {
      this.dialect = dialect;
      this.leastWidth = leastWidth;
    }

    @Override
    public boolean visit(RecordScanner record) {
      if (record.line() - firstRows.start().line() >= FirstRows.LINES
          && record.offset() - firstRows.start().offset() > FARTHEST_BYTES) {
        return false;
      }
      if (record.isBlank()) {
        blank++;
        return true;
      }
      RecordScanner split = record;
      Dialect used = dialect;
      RecordScanner spaced = withSpaceAfter(record);
      if (spaced != null) {
        split = spaced;
        used = dialect.withSpaceAfter();
      }
      RecordDefect defect =
          record.defect() == RecordDefect.UNDECODABLE ? RecordDefect.UNDECODABLE : split.defect();
      List<String> shortened = names(split, longestKeyBytes);
      boolean hasKeys = shortened.size() >= leastWidth && missingKeys(shortened).isEmpty();
      Candidate row =
          new Candidate(
              used,
              hasKeys ? names(split, Integer.MAX_VALUE) : shortened,
              split.fields().count(),
              record.line(),
              record.place(),
              above,
              widestAbove,
              blank,
              defect);
      if (hasKeys) {
        // Text after a quote may mean a wrong delimiter, as when "k" "v" is split on commas. Such a
        // row is kept only for the error message.
        if (defect != RecordDefect.TEXT_AFTER_QUOTE) {
          found = row;
          return false;
        }
        misquoted = misquoted == null ? row : misquoted;
      }
      if (above == 0 || row.filled() > widestAbove) {
        nearMisses.add(row);
      }
      above++;
      widestAbove = Math.max(widestAbove, row.filled());
      return true;
    }

    /** The row split again, if it has a space after every delimiter; else null. */
    private @Nullable RecordScanner withSpaceAfter(RecordScanner record) {
      Fields fields = record.fields();
      boolean spaced = record.width() > 1 && !dialect.isWhitespace();
      spaced &= !dialect.delimiter().contains(" ");
      // This is only a quick test. A quoted name may hold a delimiter with no space after it, so
      // the row is split again to decide.
      if (!spaced || fields.isEmpty(1) || fields.bytes()[fields.start(1)] != ' ') {
        return null;
      }
      try {
        RecordScanner again = RecordScanner.ofOne(record.source(), dialect.withSpaceAfter());
        return again.hasSpaceAfterEveryDelimiter() ? again : null;
      } catch (IOException unclosed) {
        return null;
      }
    }
  }

  /** Returns a record's values as names, each cut to a length. */
  static List<String> names(RecordScanner record, int maxBytes) {
    Fields fields = record.fields();
    List<String> names = new ArrayList<>();
    for (int column = 0; column < fields.count(); column++) {
      int from = Spaces.skip(fields.bytes(), fields.start(column), fields.end(column));
      int length = Spaces.skipBack(fields.bytes(), from, fields.end(column)) - from;
      names.add(new String(fields.bytes(), from, Math.min(length, maxBytes), UTF_8));
    }
    while (!names.isEmpty() && names.get(names.size() - 1).isEmpty()) {
      names.remove(names.size() - 1);
    }
    return names;
  }

  private List<String> missingKeys(List<String> names) {
    return keys.stream().filter(key -> ColumnNames.candidates(names, key).isEmpty()).toList();
  }

  /**
   * Refuses a header of one column if a wider row has the keys too. The first may be a title, such
   * as "Customer" above a table with that key.
   */
  private void refuseTitleNamedLikeKey(Candidate header, List<String> delimiters)
      throws IOException {
    for (String delimiter : delimiters) {
      Candidate wider = search(Dialect.of(firstRows.input(), delimiter), FirstRows.LINES, 2);
      if (wider != null) {
        throw needsSkip(wider, "line " + header.line() + " could be a header of one column");
      }
    }
  }

  private InvalidJobException needsSkip(Candidate header, String doubt) {
    return new InvalidJobException(
        String.format(
            Locale.ROOT,
            "%s has the key columns on line %d, but %s. If that line is the header, use %s.",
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
          misquoted.line(), misquoted.dialect(), RecordDefect.TEXT_AFTER_QUOTE);
    }
    Candidate likeliest =
        nearMisses.stream()
            .filter(row -> !row.dialect().isWhitespace() || row.above() == 0)
            .max(
                Comparator.comparing(
                        (Candidate row) -> row.defect() != RecordDefect.TEXT_AFTER_QUOTE)
                    .thenComparing(row -> row.filled() > 1 && !row.dialect().isWhitespace())
                    .thenComparing(row -> -missingKeys(row.names()).size())
                    .thenComparingInt(Candidate::filled))
            .orElse(null);
    if (unreadable != null && (likeliest == null || likeliest.filled() == 1)) {
      return new BadDataException(unreadable.describe(firstRows.name()));
    }
    if (likeliest == null) {
      return new BadDataException(
          firstRows.name()
              + " has only blank rows in its first "
              + FirstRows.LINES
              + " lines. Use --skip N if the header comes later.");
    }
    if (likeliest.defect() == RecordDefect.UNDECODABLE) {
      return firstRows.badHeader(likeliest.line(), likeliest.dialect(), RecordDefect.UNDECODABLE);
    }
    String key = missingKeys(likeliest.names()).get(0);
    String unknown = ColumnNames.unknown(likeliest.names(), key, firstRows.name());
    Candidate later = best(delimiters, orWhitespace, Long.MAX_VALUE);
    return new InvalidJobException(unknown + " " + hint(likeliest, key, later));
  }

  private String hint(Candidate likeliest, String key, @Nullable Candidate later) {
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
    if (likeliest.filled() == 1) {
      return "If its values are separated in another way, use --delimiter.";
    }
    String nearest = Phrases.nearest(key, likeliest.names());
    return nearest != null && nearest.matches("(?s).*[,=].*")
        ? "A name with , or = needs --left-on and --right-on."
        : "If it has no header, use --no-header or --columns (with left- or right- for one input).";
  }
}
