package dev.joist.format.delimited.scan;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.joist.kernel.key.Spaces;
import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.Fields;
import dev.joist.kernel.row.Span;
import dev.joist.kernel.row.Utf8;
import dev.joist.kernel.row.VerbatimText;
import dev.joist.table.TableSchema;
import dev.joist.table.file.Transcoder;
import dev.joist.table.file.UnpaddedInputStream;
import dev.joist.words.Phrases;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Splits UTF-8 text into records, as RFC 4180 does, in any {@link Dialect}. It makes no object for
 * a record: its values are bounds in the buffer, valid until the next one. A record that runs past
 * the buffer is scanned again from its start once more has been read.
 */
public final class RecordScanner {
  public static final int MAX_COLUMNS = TableSchema.MAX_COLUMNS;

  /** A longer line may need a larger buffer, which only {@link #next} guards against its limit. */
  private static final int MAX_REFILLED_LINE_BYTES = 32 << 10;

  private final TextBuffer text;
  private final StructuralIndex index;
  private final Fields fields;

  private final Unescaper unescaper;
  private final @Nullable FooterlessInputStream footerless;
  private final byte[] comment;
  private final boolean isExport;
  private final boolean escapesEverywhere;
  private final Dialect.RowEnd rowEnd;
  private final byte[] delimiter;
  private final int delimiterStart;
  private final int otherDelimiter;
  private final boolean whitespace;
  private final boolean spaceAfter;
  private final boolean simple;
  private final int quote;
  private final int escape;
  private final int origin;
  private final int maxRecordBytes;
  private final boolean transcoded;

  private int start;
  private int end;
  private int lengthBytes;
  private int position;
  private long line;
  private long nextLine;
  private int innerLineEnds;
  private int spacedDelimiters;
  private boolean hasEscapes;
  private boolean inQuotes;
  private boolean isComment;
  private @Nullable RecordDefect defect;

  /**
   * A scanner of a stream that begins with a record.
   *
   * @param from where in its file the stream begins
   * @param origin the number of the input, for {@link Fields#origin}
   */
  public RecordScanner(
      InputStream in, Dialect dialect, TextPosition from, int origin, int maxRecordBytes) {
    boolean padsWithDelimiter =
        dialect.delimiter().chars().anyMatch(UnpaddedInputStream::isPadding);
    InputStream unpadded = padsWithDelimiter ? in : new UnpaddedInputStream(in, maxRecordBytes);
    footerless =
        dialect.footerLines() == 0
            ? null
            : new FooterlessInputStream(unpadded, dialect, maxRecordBytes);
    text = new TextBuffer(requireNonNullElse(footerless, unpadded), from.offset());
    unescaper = new Unescaper(dialect);
    comment = dialect.comment().getBytes(UTF_8);
    isExport = dialect.export() != null;
    escapesEverywhere = dialect.escapesEverywhere();
    rowEnd = dialect.rowEnd();
    nextLine = from.line();
    delimiter = dialect.delimiterBytes();
    delimiterStart = delimiter[0];
    whitespace = dialect.isWhitespace();
    otherDelimiter = whitespace ? '\t' : Dialect.NONE;
    spaceAfter = dialect.spaceAfter();
    quote = dialect.quote();
    escape = dialect.escape();
    index = new StructuralIndex(delimiter[0], quote == Dialect.NONE ? '"' : quote);
    simple = delimiter.length == 1 && !whitespace && !spaceAfter && !escapesEverywhere;
    fields = new Fields();
    this.origin = origin;
    this.maxRecordBytes = maxRecordBytes;
    transcoded = in instanceof Transcoder;
  }

  /** Returns a scanner that is on the first record of a text, which must not be empty. */
  public static RecordScanner ofOne(String record, Dialect dialect) throws IOException {
    byte[] bytes = record.getBytes(UTF_8);
    RecordScanner scanner =
        new RecordScanner(
            new ByteArrayInputStream(bytes),
            dialect.withoutFooter(),
            TextPosition.START,
            0,
            bytes.length);
    scanner.next();
    return scanner;
  }

  /** Moves to the next record, and returns false at the end of the text. */
  public boolean next() throws IOException {
    line = nextLine;
    while (position >= text.limit() || !scan()) {
      if (!readMore()) {
        return false;
      }
    }
    if (lengthBytes > maxRecordBytes) {
      throw tooLong(innerLineEnds > 0);
    }
    nextLine += 1 + innerLineEnds;
    if (index.mayHoldNonAscii(start, end) && !Utf8.isValid(text.bytes(), start, end)) {
      defect = RecordDefect.UNDECODABLE;
    }
    if ((hasEscapes || isExport) && !unescaper.apply(fields, start, end)) {
      defect = RecordDefect.UNDECODABLE;
    }
    return true;
  }

  private boolean readMore() throws IOException {
    int pending = text.limit() - position;
    if (pending - 1 > maxRecordBytes) {
      throw tooLong(inQuotes || innerLineEnds > 0);
    }
    if (!text.isDrained()) {
      try {
        refill();
      } catch (OutOfMemoryError noRoom) {
        refuseStrayQuote(pending);
        throw noRoom;
      }
      return true;
    }
    if (pending > 0) {
      throw neverClosed();
    }
    return false;
  }

  /** Reads on and keeps nothing, since a quote that no heap would help is bad data. */
  private void refuseStrayQuote(int pending) throws IOException {
    // A refill that failed after moving the text has left nothing to go by.
    if (inQuotes && text.limit() - position == pending) {
      long room = maxRecordBytes + 1L - pending;
      long skipped = text.skipUntil(quote, room);
      if (skipped < 0 || skipped >= room) {
        throw skipped < 0 ? neverClosed() : tooLong(true);
      }
    }
  }

  private UnreadableTextException neverClosed() {
    return new UnreadableTextException(
        line,
        "a quote in this row is never closed. Close it, or use --quote none if quotes are plain"
            + " text.");
  }

  private void refill() throws IOException {
    text.refill(position, maxRecordBytes);
    position = 0;
    index.index(text.bytes(), text.limit());
  }

  private UnreadableTextException tooLong(boolean quoted) {
    String size = Phrases.size(maxRecordBytes);
    return new UnreadableTextException(
        line,
        quoted
            ? "a quote keeps this row open for more than "
                + size
                + ". Close it, use --quote none if quotes are plain text, or raise"
                + " --max-record-size."
            : "the row is longer than "
                + size
                + ". If it is meant to be, raise --max-record-size.");
  }

  /** Scans one record. Returns false if its end is not in the buffer. */
  private boolean scan() throws UnreadableTextException {
    byte[] bytes = text.bytes();
    fields.reset(bytes);
    innerLineEnds = 0;
    spacedDelimiters = 0;
    hasEscapes = false;
    inQuotes = false;
    defect = null;
    start = skipByteOrderMarks(bytes, position);
    isComment = comment.length > 0 && startsWith(bytes, start, comment);
    if (isComment) {
      int lineEnd = lineEnd(bytes, start);
      fields.add(start, lineEnd, origin, false);
      return endRecord(bytes, lineEnd);
    }
    int at = whitespace ? skipBlanks(bytes, start) : start;
    while (true) {
      at = simple ? simpleValues(bytes, at) : at;
      at = bytes[at] == quote ? quotedValue(bytes, at) : bareValue(bytes, at);
      if (at < 0) {
        return false;
      }
      if (isLineEnd(bytes[at])) {
        return endRecord(bytes, at);
      }
      at += delimiter.length;
      if (whitespace) {
        at = skipBlanks(bytes, at);
        if (isLineEnd(bytes[at])) {
          return endRecord(bytes, at);
        }
      } else if (spaceAfter && bytes[at] == ' ') {
        at++;
        spacedDelimiters++;
      }
      if (fields.count() == MAX_COLUMNS) {
        throw new TooManyColumnsException(line);
      }
    }
  }

  /**
   * A short cut over the usual values, which end at their first stop with a delimiter. It gives the
   * start of the next value, which the general rules then take.
   */
  private int simpleValues(byte[] bytes, int from) {
    int start = from;
    int room = MAX_COLUMNS - 1 - fields.count();
    for (long ahead = index.ahead(from); ahead != 0 && room > 0; ahead &= ahead - 1, room--) {
      int stop = from + Long.numberOfTrailingZeros(ahead);
      if (bytes[stop] != delimiterStart) {
        break;
      }
      fields.add(start, stop, origin, true);
      start = stop + 1;
    }
    return start;
  }

  private int bareValue(byte[] bytes, int from) {
    if (escapesEverywhere) {
      int to = endOfEscapedValue(bytes, from);
      fields.add(from, to, origin, false);
      return to;
    }
    int stop = index.next(from);
    int to = endOfValue(bytes, stop);
    fields.add(from, to, origin, to == stop);
    return to;
  }

  /** The first delimiter or line end from a stop on. */
  private int endOfValue(byte[] bytes, int stop) {
    int at = stop;
    while (true) {
      int found = bytes[at];
      if ((found == delimiterStart && (delimiter.length == 1 || startsWith(bytes, at, delimiter)))
          || isLineEnd(found)
          || found == otherDelimiter) {
        return at;
      }
      at = index.next(at + 1);
    }
  }

  private int endOfEscapedValue(byte[] bytes, int from) {
    int limit = text.limit();
    for (int at = from; at < limit; at++) {
      int found = bytes[at];
      if (found == escape && at + 1 < limit) {
        hasEscapes = true;
        innerLineEnds += isLineEnd(bytes[++at]) ? 1 : 0;
        at += bytes[at] == '\r' && bytes[at + 1] == '\n' ? 1 : 0;
      } else if (found == '\n'
          || (found == '\r' && endsRow(bytes[at + 1]))
          || found == otherDelimiter
          || (found == delimiterStart && startsWith(bytes, at, delimiter))) {
        return at;
      } else if (found == '\r' && bytes[at + 1] != '\n') {
        innerLineEnds++;
      }
    }
    return limit;
  }

  /** Returns whether a CR outside quotes ends the record. */
  private boolean endsRow(int afterReturn) {
    return rowEnd == Dialect.RowEnd.LF_CRLF_OR_CR
        || (rowEnd == Dialect.RowEnd.LF_OR_CRLF && afterReturn == '\n');
  }

  private boolean startsWith(byte[] bytes, int at, byte[] wanted) {
    int to = at + wanted.length;
    return to <= text.limit() && Arrays.equals(bytes, at, to, wanted, 0, wanted.length);
  }

  private static int lineEnd(byte[] bytes, int from) {
    int at = from;
    while (!isLineEnd(bytes[at])) {
      at++;
    }
    return at;
  }

  /** Returns the index after the value, or -1 if its quote does not close in the buffer. */
  private int quotedValue(byte[] bytes, int opening) {
    int closing = closingQuote(bytes, opening + 1);
    if (closing < 0) {
      inQuotes = true;
      return -1;
    }
    fields.add(opening + 1, closing, origin, false);
    int to =
        escapesEverywhere
            ? endOfEscapedValue(bytes, closing + 1)
            : endOfValue(bytes, index.next(closing + 1));
    if (to != closing + 1) {
      defect = RecordDefect.TEXT_AFTER_QUOTE;
    }
    return to;
  }

  private int closingQuote(byte[] bytes, int from) {
    int limit = text.limit();
    boolean escaped = false;
    for (int at = from; at < limit; at++) {
      // An escape is no stop, so with one every byte is looked at.
      at = escape == Dialect.NONE ? index.next(at) : at;
      int found = bytes[at];
      if (found == '\r' || (found == '\n' && bytes[at - 1] != '\r')) {
        innerLineEnds += at < limit ? 1 : 0;
      }
      if (escaped) {
        escaped = false;
      } else if (found == escape) {
        escaped = true;
        hasEscapes = true;
      } else if (found == quote) {
        if (bytes[at + 1] != quote) {
          return at;
        }
        hasEscapes = true;
        at++;
      }
    }
    return -1;
  }

  private boolean endRecord(byte[] bytes, int lineEnd) {
    int after = afterLineEnd(bytes, lineEnd);
    if (after < 0) {
      return false;
    }
    lengthBytes = lineEnd - position;
    end = lineEnd;
    position = after;
    return true;
  }

  /** The index after a line end, or -1 if that depends on bytes that are yet to be read. */
  private int afterLineEnd(byte[] bytes, int lineEnd) {
    int limit = text.limit();
    if (bytes[lineEnd] == '\r' && lineEnd + 1 < limit) {
      return lineEnd + (bytes[lineEnd + 1] == '\n' ? 2 : 1);
    }
    if (bytes[lineEnd] == '\n' && lineEnd < limit) {
      return lineEnd + 1;
    }
    return text.isDrained() ? limit : -1;
  }

  /** Files that were concatenated keep their marks, each at the start of a line. */
  private static int skipByteOrderMarks(byte[] bytes, int from) {
    int at = from;
    while (bytes[at] == (byte) 0xEF
        && bytes[at + 1] == (byte) 0xBB
        && bytes[at + 2] == (byte) 0xBF) {
      at += 3;
    }
    return at;
  }

  private static int skipBlanks(byte[] bytes, int from) {
    int at = from;
    while (bytes[at] == ' ' || bytes[at] == '\t') {
      at++;
    }
    return at;
  }

  private static boolean isLineEnd(int value) {
    return value == '\n' || value == '\r';
  }

  /**
   * Passes over lines without reading quotes, or anything else, in them. Returns how many there
   * were.
   */
  public long skipLines(long lines) throws IOException {
    long skipped = 0;
    while (skipped < lines && (position < text.limit() || !text.isDrained())) {
      position = lineEnd(text.bytes(), position);
      int after = afterLineEnd(text.bytes(), position);
      if (after < 0) {
        refill();
      } else {
        position = after;
        skipped++;
      }
    }
    nextLine += skipped;
    return skipped;
  }

  /**
   * Returns the delimiter if records of this dialect can take the fast path, or else {@link
   * VerbatimText#NO_DELIMITER}.
   */
  public int fastPathDelimiter() {
    boolean usual =
        simple && (quote == '"' || quote == Dialect.NONE) && escape == Dialect.NONE && !isExport;
    return usual ? delimiterStart : VerbatimText.NO_DELIMITER;
  }

  /**
   * Returns a scanner that takes records from this one, if there is a {@link #fastPathDelimiter}.
   *
   * @param width how many columns a record has
   * @param keepsSources whether it must be able to show a record as it stood in the file
   */
  public FastPathScanner newFastPathScanner(int width, boolean keepsSources) {
    return new FastPathScanner(
        this, text, index, delimiterStart, quote, maxRecordBytes, width, keepsSources);
  }

  /**
   * Reads on if the buffer ends inside a short line, and returns whether it did. That line can then
   * take the fast path too, so a clean file never runs the careful code, and Java need not compile
   * it.
   */
  public boolean refillForLine() throws IOException {
    boolean cutOff =
        !text.isDrained()
            && text.limit() - position < Math.min(MAX_REFILLED_LINE_BYTES, maxRecordBytes)
            && lineEnd(text.bytes(), position) == text.limit();
    if (cutOff) {
      refill();
    }
    return cutOff;
  }

  int position() {
    return position;
  }

  /** Passes over records of one line each, to the index after them. */
  void skipRecords(int records, int after) {
    position = after;
    nextLine += records;
  }

  public Fields fields() {
    return fields;
  }

  /** The line on which the record begins. */
  public long line() {
    return line;
  }

  /** The offset of the next record. */
  public long offset() {
    return text.offsetOf(position);
  }

  /** Returns where an offset is in the buffer, or would be if the buffer were large enough. */
  public int indexOf(long offset) {
    return (int) Math.min(Integer.MAX_VALUE, offset - text.offsetOf(0));
  }

  /** The place of the next record. */
  public TextPosition place() {
    return new TextPosition(offset(), nextLine);
  }

  /** Whether the record is a comment, which is one value whatever it holds. */
  public boolean isComment() {
    return isComment;
  }

  /** Returns what holds the footer back, if the dialect has one. */
  public Optional<FooterlessInputStream> footer() {
    return Optional.ofNullable(footerless);
  }

  /** Returns whether the record ends in an LF that has no CR before it. */
  public boolean endsInBareLineFeed() {
    return position > end && text.bytes()[end] == '\n';
  }

  public boolean spansLines() {
    return innerLineEnds > 0;
  }

  /** Whether the dialect took a space before every value after the first, up to the last one. */
  public boolean hasSpaceAfterEveryDelimiter() {
    return spacedDelimiters >= width() - 1;
  }

  /** Whether a value ends in a quote that is only text, as the rest of a quoted value would. */
  boolean hasBareQuote() {
    byte[] bytes = fields.bytes();
    for (int column = 0; column < fields.count(); column++) {
      int from = fields.start(column);
      int to = fields.end(column);
      if (from < to && bytes[to - 1] == quote && (from == 0 || bytes[from - 1] != quote)) {
        return true;
      }
    }
    return false;
  }

  public @Nullable RecordDefect defect() {
    return defect;
  }

  /** Whether the record is a line of only spaces, or has only empty values. */
  public boolean isBlank() {
    // A database writes no empty cells but those of a row.
    if (isExport) {
      return start == end;
    }
    if (fields.count() == 1) {
      return Spaces.skip(text.bytes(), start, end) == end || (fields.isEmpty(0) && defect == null);
    }
    if (fields.isEmpty(0) || text.bytes()[start] <= ' ') {
      return (width() == 0 && defect == null) || Spaces.skip(text.bytes(), start, end) == end;
    }
    return false;
  }

  /**
   * Returns whether the record is just {@code ""}, as an empty value of the only column is written.
   */
  public boolean isQuotedEmpty() {
    return fields.count() == 1
        && fields.isEmpty(0)
        && text.bytes()[start] == quote
        && defect == null;
  }

  /** The number of values, less the empty ones at the end. */
  public int width() {
    int width = fields.count();
    while (width > 0 && fields.isEmpty(width - 1)) {
      width--;
    }
    return width;
  }

  /** The record as it stands in the file, with undecodable bytes spelled out. */
  public String source() {
    return Utf8.show(text.bytes(), start, end, transcoded);
  }

  /**
   * Adds the record's bytes to a buffer, so that it can still be {@link #show}n once the scanner
   * has moved on.
   */
  public long copySource(Bytes out) {
    int from = out.size();
    out.add(text.bytes(), start, end);
    return Span.of(from, out.size());
  }

  public String show(Bytes copies, long source) {
    return Utf8.show(copies.array(), Span.start(source), Span.end(source), transcoded);
  }

  public int lengthBytes() {
    return lengthBytes;
  }
}
