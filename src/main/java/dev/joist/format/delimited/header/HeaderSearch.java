package dev.joist.format.delimited.header;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joist.format.delimited.scan.Dialect;
import dev.joist.format.delimited.scan.RecordDefect;
import dev.joist.format.delimited.scan.RecordScanner;
import dev.joist.kernel.key.Spaces;
import dev.joist.kernel.row.Fields;
import dev.joist.table.header.HeaderRows;
import dev.joist.table.header.HeaderWindow;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Looks for the first rows that hold the key columns, in one dialect. */
final class HeaderSearch implements FirstRows.Visitor {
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
  private final Dialect dialect;
  private final int leastWidth;
  private final int height;

  /**
   * No name longer than this can be a key. Names in rows that cannot be part of the header are
   * truncated to it, because under a wrong delimiter a whole line is one name, and those could fill
   * a small heap.
   */
  private final int longestKeyBytes;

  private final HeaderWindow<HeaderCandidate.Row> window;
  private final List<HeaderCandidate> nearMisses = new ArrayList<>();
  private int widestMiss = -1;
  private int rowsAfterFound;
  private @Nullable HeaderCandidate found;

  private @Nullable HeaderCandidate misquoted;

  HeaderSearch(FirstRows firstRows, List<String> keys, Dialect dialect, int leastWidth) {
    this.firstRows = firstRows;
    this.keys = keys;
    this.dialect = dialect;
    this.leastWidth = leastWidth;
    height = firstRows.input().headerRows();
    window = new HeaderWindow<>(height);
    longestKeyBytes =
        SHOWN_NAME_BYTES + BYTES_PER_KEY_CHAR * keys.stream().mapToInt(String::length).sum();
  }

  @Override
  public boolean visit(RecordScanner record) {
    if (record.line() - firstRows.start().line() >= FirstRows.LINES
        && record.offset() - firstRows.start().offset() > FARTHEST_BYTES) {
      return false;
    }
    // A row of empty cells can be one of a header's. An empty line is only spacing.
    if (record.isBlank() && record.fields().count() == 1) {
      window.countBlank();
      return true;
    }
    rowsAfterFound += found == null ? 0 : 1;
    add(record).ifPresent(rows -> judge(new HeaderCandidate(rows, null)));
    return found == null || rowsAfterFound < height - 1;
  }

  private Optional<HeaderWindow.Candidate<HeaderCandidate.Row>> add(RecordScanner record) {
    RecordScanner spaced = withSpaceAfter(record);
    RecordScanner split = spaced == null ? record : spaced;
    List<String> texts = record.isBlank() ? List.of() : names(split, longestKeyBytes);
    if (!record.isBlank() && (height > 1 || hasKeys(texts))) {
      texts = names(split, Integer.MAX_VALUE);
    }
    return window.add(
        texts,
        new HeaderCandidate.Row(
            spaced == null ? dialect : dialect.withSpaceAfter(),
            split.fields().count(),
            texts.size(),
            record.line(),
            record.place(),
            record.defect() == RecordDefect.UNDECODABLE
                ? RecordDefect.UNDECODABLE
                : split.defect()));
  }

  private boolean hasKeys(List<String> names) {
    return names.size() >= leastWidth && HeaderCandidate.missing(keys, names).isEmpty();
  }

  private void judge(HeaderCandidate rows) {
    boolean hasKeys = hasKeys(rows.names());
    // Text after a quote may mean a wrong delimiter, as when "k" "v" is split on commas. Such a
    // row is kept only for the error message.
    boolean fits = hasKeys && rows.defect() != RecordDefect.TEXT_AFTER_QUOTE;
    if (found != null) {
      if (fits && found.rival() == null && !rows.window().isUnderWideRow()) {
        found = new HeaderCandidate(found.window(), rows);
      }
    } else if (fits) {
      found = rows;
    } else {
      misquoted = misquoted == null && hasKeys ? rows : misquoted;
      if (rows.filled() > widestMiss) {
        widestMiss = rows.filled();
        nearMisses.add(rows);
      }
    }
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

  /** Returns a record's values as names, each cut to a length. */
  static List<String> names(RecordScanner record, int maxBytes) {
    Fields fields = record.fields();
    List<String> names = new ArrayList<>();
    for (int column = 0; column < fields.count(); column++) {
      int from = Spaces.skip(fields.bytes(), fields.start(column), fields.end(column));
      int length = Spaces.skipBack(fields.bytes(), from, fields.end(column)) - from;
      names.add(new String(fields.bytes(), from, Math.min(length, maxBytes), UTF_8));
    }
    return HeaderRows.trim(names);
  }

  @Nullable HeaderCandidate found() {
    return found;
  }

  /** Returns the first rows that hold the keys, but have text after a quote. */
  @Nullable HeaderCandidate misquoted() {
    return misquoted;
  }

  /** Returns the rows that were wider than all before them, but are not the header. */
  List<HeaderCandidate> nearMisses() {
    return nearMisses;
  }

  /** Returns whether it saw rows, but too few for a header. */
  boolean ranOutOfRows() {
    return found == null && nearMisses.isEmpty() && !window.isUnused();
  }
}
