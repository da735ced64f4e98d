package dev.joist.format.delimited.header;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.joist.format.delimited.scan.Dialect;
import dev.joist.format.delimited.scan.FooterlessInputStream;
import dev.joist.format.delimited.scan.RecordDefect;
import dev.joist.format.delimited.scan.RecordScanner;
import dev.joist.format.delimited.scan.TextPosition;
import dev.joist.format.delimited.scan.UnreadableTextException;
import dev.joist.job.BadDataException;
import dev.joist.job.ExportDialect;
import dev.joist.job.Input;
import dev.joist.kernel.row.Fields;
import dev.joist.table.audit.Omission;
import dev.joist.table.file.TextFile;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** The first rows of a file, which can be split in one dialect after another. */
public final class FirstRows {
  /** The delimiters that are found unaided, in the order that settles a tie. */
  static final List<String> USUAL_DELIMITERS = List.of(",", "\t", ";", "|");

  static final int LINES = 100;
  private static final int HINT_BYTES = 2 << 10;
  private static final int MAX_KEPT_BYTES = 1 << 20;

  private final TextFile file;
  private final Opener opener;
  private final Input input;
  private final int maxRecordBytes;
  private TextPosition start = TextPosition.START;
  private long blankLines;

  /** Opens the file's text, as UTF-8, at its start. */
  public interface Opener {
    InputStream open() throws IOException;
  }

  /** Looks at the record that a scanner is on, and returns whether to go on to the next. */
  interface Visitor {
    boolean visit(RecordScanner record) throws IOException;
  }

  public FirstRows(TextFile file, Opener opener, Input input, int maxRecordBytes) {
    this.file = file;
    this.opener = opener;
    this.input = input;
    this.maxRecordBytes = maxRecordBytes;
  }

  String name() {
    return file.name();
  }

  Input input() {
    return input;
  }

  /** The place after the skipped lines, once any rows have been visited. */
  TextPosition start() {
    return start;
  }

  /**
   * Visits the rows that begin in the first lines after the skipped ones. Comments do not count.
   */
  void visit(Dialect dialect, long lines, Visitor visitor) throws IOException {
    try (InputStream in = opener.open()) {
      RecordScanner scanner = new RecordScanner(in, dialect, TextPosition.START, 0, maxRecordBytes);
      scanner.skipLines(input.skip());
      start = scanner.place();
      long comments = 0;
      while (scanner.place().line() - start.line() - comments < lines
          && scanner.next()
          && (scanner.isComment() || visitor.visit(scanner))) {
        comments += scanner.isComment() ? 1 : 0;
      }
    }
  }

  /**
   * Returns the delimiter that the user gave, or null. An escape such as {@code \x01} is taken
   * literally, unless more of the first lines contain the character that it denotes.
   */
  @Nullable String delimiter() throws IOException {
    String given = input.delimiter();
    if (given == null) {
      return null;
    }
    String decoded = DelimiterSpelling.decode(given);
    int quote = Dialect.of(input, given).quote();
    boolean possible =
        decoded.chars().noneMatch(unit -> unit == '\n' || unit == '\r' || unit == quote);
    return possible && !decoded.equals(given) && linesWith(decoded) > linesWith(given)
        ? decoded
        : given;
  }

  private int linesWith(String delimiter) throws IOException {
    int[] lines = {0};
    try {
      visit(
          new Dialect(delimiter, false, Dialect.NONE, Dialect.NONE),
          LINES,
          line -> {
            lines[0] += line.fields().count() > 1 ? 1 : 0;
            return true;
          });
    } catch (UnreadableTextException reportedWhenRead) {
      // The lines read so far are enough. The reader reports the error later.
    }
    return lines[0];
  }

  /** Whether the file has nothing but blank rows, after the skipped ones. */
  public boolean isEmpty() throws IOException {
    boolean[] empty = {true};
    try {
      visit(
          Dialect.of(input, requireNonNullElse(delimiter(), Input.WHITESPACE)),
          Long.MAX_VALUE,
          record -> {
            empty[0] = record.isBlank() || (input.delimiter() == null && isEmptyCells(record));
            empty[0] &= input.header() || input.columns().size() > 1 || !record.isQuotedEmpty();
            blankLines += empty[0] ? 1 : 0;
            return empty[0];
          });
    } catch (UnreadableTextException notBlank) {
      return false;
    }
    return empty[0];
  }

  private static boolean isEmptyCells(RecordScanner record) {
    Fields fields = record.fields();
    byte[] bytes = fields.bytes();
    byte first = bytes[fields.start(0)];
    return fields.count() == 1
        && fields.isBare(0)
        && USUAL_DELIMITERS.contains(Character.toString(first & 0xFF))
        && IntStream.range(fields.start(0), fields.end(0)).allMatch(at -> bytes[at] == first);
  }

  /**
   * Returns a layout with the row end that the first rows show. MySQL does not escape a CR, so one
   * before an LF belongs to the last value, unless every row has one.
   */
  public FileLayout withRowEnd(FileLayout layout) throws IOException {
    boolean[] bare = {false};
    if (layout.dialect().export() == ExportDialect.MYSQL) {
      try {
        visit(
            layout.dialect(),
            LINES,
            record -> {
              bare[0] = !record.isBlank() && record.endsInBareLineFeed();
              return !bare[0];
            });
      } catch (UnreadableTextException reportedWhenRead) {
        // The rows read so far are enough. The reader reports the error later.
      }
    }
    return bare[0] ? layout.withDialect(layout.dialect().withRowEnd(Dialect.RowEnd.LF)) : layout;
  }

  InputStream openAt(TextPosition place) throws IOException {
    InputStream in = opener.open();
    try {
      IOUtils.skipFully(in, place.offset());
      return in;
    } catch (IOException failure) {
      IOUtils.closeQuietly(in);
      throw failure;
    }
  }

  RecordScanner scanner(InputStream in, Dialect dialect, TextPosition place) {
    return new RecordScanner(in, dialect, place, 0, maxRecordBytes);
  }

  /** Returns the place that is so many lines after another. */
  TextPosition after(TextPosition place, int lines, Dialect dialect) throws IOException {
    if (lines == 0) {
      return place;
    }
    try (InputStream in = openAt(place)) {
      RecordScanner scanner = scanner(in, dialect, place);
      scanner.skipLines(lines);
      return scanner.place();
    }
  }

  /** Returns some lines as they stand in the file. They end early at one that is very long. */
  List<String> lines(long first, int count) throws IOException {
    List<String> lines = new ArrayList<>();
    if (count > 0) {
      try (InputStream in = opener.open()) {
        Dialect unquoted = new Dialect(",", false, Dialect.NONE, Dialect.NONE);
        RecordScanner scanner = scanner(in, unquoted, TextPosition.START);
        scanner.skipLines(first - 1);
        long end = scanner.offset() + MAX_KEPT_BYTES;
        while (lines.size() < count && scanner.next() && scanner.offset() < end) {
          lines.add(scanner.source());
        }
      } catch (UnreadableTextException tooLong) {
        // The lines before it are still of use.
      }
    }
    return lines;
  }

  /**
   * Returns the lines that are left out above a file's first row. If the layout is null, the file
   * has no rows, and all of it is examined.
   */
  public List<Omission.Lines> omitted(@Nullable FileLayout layout) throws IOException {
    Header header = layout == null ? null : layout.header();
    boolean isUnderlined = header != null && header.isUnderlined();
    if (!isUnderlined
        && input.skip() + input.skipAfterHeader() + input.skipFooter() == 0
        && input.comment() == null) {
      return List.of();
    }
    List<Omission.Lines> omitted = new ArrayList<>();
    try (InputStream in = opener.open()) {
      RecordScanner scanner =
          new RecordScanner(
              in,
              layout == null
                  ? Dialect.of(input, requireNonNullElse(delimiter(), Input.WHITESPACE))
                  : layout.dialect(),
              TextPosition.START,
              0,
              maxRecordBytes);
      add(omitted, Omission.SKIP, scanner.skipLines(input.skip()), 1);
      long comments = 0;
      long firstComment = 0;
      for (int rowsAbove =
              layout == null
                  ? Integer.MAX_VALUE
                  : layout.header() == null
                      ? 0
                      : layout.titles() + layout.blank() + input.headerRows();
          rowsAbove > 0 && scanner.next(); ) {
        firstComment = comments == 0 ? scanner.line() : firstComment;
        comments += scanner.isComment() ? 1 : 0;
        rowsAbove -= scanner.isComment() ? 0 : 1;
      }
      add(omitted, Omission.COMMENT, comments, firstComment);
      long line = scanner.place().line();
      if (layout == null) {
        add(
            omitted,
            Omission.FOOTER,
            scanner.footer().map(FooterlessInputStream::linesHeld).orElse(0),
            line);
      } else {
        Omission why = isUnderlined ? Omission.DASHES : Omission.AFTER_HEADER;
        add(omitted, why, layout.data().line() - line, line);
      }
    }
    return omitted;
  }

  private void add(List<Omission.Lines> omitted, Omission why, long count, long line)
      throws IOException {
    if (count > 0) {
      String text = lines(line, 1).stream().findFirst().orElse("...");
      omitted.add(new Omission.Lines(why, count, line, text));
    }
  }

  /**
   * Returns a space and a sentence that suggests an option for the file's first lines, or an empty
   * string.
   */
  public String hint() throws IOException {
    try (InputStream in = opener.open()) {
      return new String(in.readNBytes(HINT_BYTES), UTF_8)
          .lines()
          .map(line -> Hints.of(line, input))
          .flatMap(Optional::stream)
          .findFirst()
          .map(" "::concat)
          .orElse("");
    }
  }

  /** Returns the option that makes a line the header. */
  String skipTo(long line) {
    return new PastableOptions(input.name()).with("skip", Long.toString(line - 1)).orForBoth();
  }

  /** The blank lines that {@link #isEmpty} passed. */
  public long blankLines() {
    return blankLines;
  }

  /** Returns the error for a malformed header. Unlike a bad row, a header cannot be set aside. */
  BadDataException badHeader(long line, Dialect dialect, RecordDefect defect) throws IOException {
    String remedy = defect.remedy(String.join("", lines(line, 1)), dialect, file);
    return new BadDataException(
        name() + ", line " + line + ": " + defect.reason() + ". " + remedy + ".");
  }
}
