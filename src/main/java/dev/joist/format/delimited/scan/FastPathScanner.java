package dev.joist.format.delimited.scan;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.ColumnVector;
import dev.joist.kernel.row.RowBatch;
import dev.joist.kernel.row.Span;
import dev.joist.kernel.row.Swar;
import dev.joist.kernel.row.Utf8;
import dev.joist.kernel.row.VerbatimText;
import java.util.Arrays;
import java.util.function.IntPredicate;

/**
 * The fast path past {@link RecordScanner}, over the same buffer and index. It takes a record that
 * is one valid line of the right width, with quotes only around values or doubled inside them. It
 * leaves any other record where it is, for the careful scanner.
 *
 * <p>It removes the quotes that a record does not need, so that the record stands as Joist would
 * write it.
 */
public final class FastPathScanner implements VerbatimText {
  private static final int REFUSED = -1;
  private static final int VALUES_PER_WINDOW = 4;

  /** Fewer records are taken at once if they are so wide that their bounds would fill the cache. */
  private static final int MAX_BOUNDS = 16 << 10;

  private final RecordScanner careful;
  private final TextBuffer text;
  private final StructuralIndex index;

  private final int delimiter;
  private final int quote;
  private final int maxRecordBytes;

  /** For each column, those of the records that were taken that double a quote in it. */
  private final long[] doublesQuotes;

  /** For each column, whether one of those records needs its quotes. */
  private final boolean[] keepsQuotes;

  private final int width;
  private final int maxRecords;

  /**
   * For each record, where each column's text begins, and then the index after the line end's first
   * byte.
   */
  private final int[] starts;

  /** The places in {@link #starts} of one record's values whose quotes are not needed. */
  private final int[] overquoted;

  private final UnquotedLines unquoted;

  /** How far apart records are in {@link #starts}. */
  private int stride;

  private int taken;
  private int overquotedCount;
  private boolean hasQuotes;

  private final boolean keepsSources;

  /** The records that have lost quotes, and where each is among the originals. */
  private long rewritten;

  private final long[] sources = new long[RowBatch.MAX_ROWS];
  private final Bytes originals = new Bytes();

  /**
   * Refuses records for the careful scanner.
   *
   * @param firstStarts 1 for each byte with which the first value of such a record may begin, and
   *     else 0
   * @param secondStarts likewise for its second value
   * @param wanted is shown each record that begins so, by its number
   */
  @SuppressWarnings("ArrayRecordComponent") // Never changed, and never compared.
  public record Screen(byte[] firstStarts, byte[] secondStarts, IntPredicate wanted) {}

  FastPathScanner(
      RecordScanner careful,
      TextBuffer text,
      StructuralIndex index,
      int delimiter,
      int quote,
      int maxRecordBytes,
      int width,
      boolean keepsSources) {
    this.keepsSources = keepsSources;
    this.careful = careful;
    this.text = text;
    this.index = index;
    this.delimiter = delimiter;
    this.quote = quote;
    this.maxRecordBytes = maxRecordBytes;
    this.width = width;
    doublesQuotes = new long[width];
    keepsQuotes = new boolean[width];
    maxRecords = maxRecords(width);
    starts = new int[maxRecords * (width + 1) + 1 + StructuralIndex.LIST_SLACK];
    overquoted = new int[width];
    unquoted = new UnquotedLines(index, delimiter, width, maxRecords);
  }

  /** Returns how many records of so many columns make a batch. */
  public static int maxRecords(int width) {
    return Math.max(1, Math.min(RowBatch.MAX_ROWS, MAX_BOUNDS / width));
  }

  /** Returns how many records {@link #take} takes if nothing stops it. */
  public int maxRecords() {
    return maxRecords;
  }

  /**
   * Takes the next records that it can, and that are wholly in the buffer, and returns how many.
   *
   * @param end the index of the buffer before which they must begin
   */
  public int take(int end, Screen screen) {
    if (hasQuotes) {
      Arrays.fill(doublesQuotes, 0);
      Arrays.fill(keepsQuotes, false);
    }
    hasQuotes = false;
    rewritten = 0;
    originals.clear();
    int before = Math.min(end, text.limit());
    taken =
        careful.position() < before
                && unquoted.find(text.bytes(), careful.position(), before, starts)
            ? takeUnquoted(screen)
            : takeEach(before, screen);
    return taken;
  }

  private int takeEach(int before, Screen screen) {
    byte[] bytes = text.bytes();
    int limit = text.limit();
    int position = careful.position();
    int records = 0;
    stride = width + 1;
    for (; records < maxRecords && position < before; records++) {
      int stop = findValues(bytes, position, records);
      if (stop == REFUSED) {
        break;
      }
      int lineFeed = bytes[stop] == '\r' ? stop + 1 : stop;
      if (bytes[lineFeed] != '\n'
          || lineFeed >= limit
          || !isSound(bytes, position, stop)
          || (isDoubtful(bytes, records * stride, screen) != 0 && !screen.wanted().test(records))) {
        break;
      }
      if (overquotedCount > 0) {
        keepSource(records, position, stop);
        dropQuotes(records * stride + width);
      }
      position = lineFeed + 1;
    }
    careful.skipRecords(records, position);
    return records;
  }

  private int takeUnquoted(Screen screen) {
    byte[] bytes = text.bytes();
    stride = unquoted.stride();
    int end = starts[maxRecords * stride] - 1;
    long doubtful =
        end - starts[0] <= maxRecordBytes && !index.mayHoldNonAscii(starts[0], end)
            ? withDoubtfulStarts(bytes, screen)
            : -1L >>> -maxRecords;
    for (; doubtful != 0; doubtful &= doubtful - 1) {
      int record = Long.numberOfTrailingZeros(doubtful);
      if (!isSound(bytes, start(record, 0), end(record, width - 1))
          || (isDoubtful(bytes, record * stride, screen) != 0 && !screen.wanted().test(record))) {
        break;
      }
    }
    int records = Math.min(maxRecords, Long.numberOfTrailingZeros(doubtful));
    careful.skipRecords(records, starts[records * stride]);
    return records;
  }

  private long withDoubtfulStarts(byte[] bytes, Screen screen) {
    byte[] firstStarts = screen.firstStarts();
    int any = 0;
    for (int first = 0; first < maxRecords * stride; first += stride) {
      any |= firstStarts[bytes[starts[first]] & 0xFF];
    }
    long found = 0;
    for (int record = maxRecords - 1; record >= 0 && any != 0; record--) {
      found = found << 1 | isDoubtful(bytes, record * stride, screen);
    }
    return found;
  }

  /** Returns 1 or 0, with no branch, since either byte alone would be hard to predict. */
  private long isDoubtful(byte[] bytes, int first, Screen screen) {
    return screen.firstStarts()[bytes[starts[first]] & 0xFF]
        & screen.secondStarts()[bytes[starts[first + Math.min(1, width - 1)]] & 0xFF];
  }

  private boolean isSound(byte[] bytes, int start, int stop) {
    return stop - start <= maxRecordBytes
        && (!index.mayHoldNonAscii(start, stop) || isValidAndUnmarked(bytes, start, stop));
  }

  /** Returns the stop that ends a record's last column. */
  private int findValues(byte[] bytes, int start, int record) {
    int first = record * stride;
    int[] found = starts;
    found[first] = start;
    overquotedCount = 0;
    int base = start;
    long ahead = index.window(base);
    for (int column = 1; ; column++) {
      while (ahead == 0) {
        base += Long.SIZE;
        ahead = index.window(base);
      }
      int stop = base + Long.numberOfTrailingZeros(ahead);
      int place = first + column;
      ahead &= ahead - 1;
      if (bytes[stop] != delimiter) {
        if (bytes[stop] == quote) {
          stop = stop == found[place - 1] ? afterQuotes(bytes, record, column - 1) : REFUSED;
          if (stop == REFUSED) {
            return REFUSED;
          }
          base = stop + 1;
          ahead = index.window(base);
        }
        if (bytes[stop] != delimiter) {
          found[place] = stop + 1;
          return column == width ? stop : REFUSED;
        }
      }
      if (column == width) {
        return REFUSED;
      }
      found[place] = stop + 1;
      // The processor can predict this branch, but not where a window would run out.
      if (column % VALUES_PER_WINDOW == 0) {
        base = stop + 1;
        ahead = index.window(base);
      }
    }
  }

  /** Returns the index after the quote that closes a value. */
  private int afterQuotes(byte[] bytes, int record, int column) {
    int place = record * stride + column;
    hasQuotes = true;
    boolean needed = false;
    for (int at = index.next(starts[place] + 1); ; at = index.next(at + 1)) {
      int stop = bytes[at];
      if (stop == quote && bytes[at + 1] != quote) {
        overquoted[overquotedCount] = place;
        overquotedCount += needed ? 0 : 1;
        keepsQuotes[column] |= needed;
        return at + 1;
      }
      if (stop == '\n' || stop == '\r') {
        return REFUSED;
      }
      doublesQuotes[column] |= stop == quote ? 1L << record : 0;
      needed |= stop == delimiter || stop == quote;
      at += stop == quote ? 1 : 0;
    }
  }

  private boolean isValidAndUnmarked(byte[] bytes, int start, int end) {
    return !(bytes[start] == (byte) 0xEF && bytes[start + 1] == (byte) 0xBB)
        && Utf8.isValid(bytes, start, end);
  }

  private void keepSource(int record, int from, int to) {
    if (keepsSources) {
      rewritten |= 1L << record;
      sources[record] = Span.of(originals.size(), originals.size() + to - from);
      originals.add(text.bytes(), from, to);
    }
  }

  /** Returns a record as it stood in the file. */
  public String source(int record) {
    boolean copied = (rewritten >>> record & 1) != 0;
    long span = copied ? sources[record] : span(record, 0, width - 1);
    return new String(
        copied ? originals.array() : text.bytes(), Span.start(span), Span.length(span), UTF_8);
  }

  private void dropQuotes(int last) {
    byte[] bytes = text.bytes();
    int from = starts[overquoted[0]];
    for (int i = 0; i < overquotedCount; i++) {
      int place = overquoted[i];
      int next = i + 1 < overquotedCount ? overquoted[i + 1] : last;
      int afterValue = starts[place + 1] - 1;
      int shift = 2 * (i + 1);
      System.arraycopy(bytes, from + 1, bytes, from + 2 - shift, afterValue - from - 2);
      from = starts[next];
      System.arraycopy(bytes, afterValue, bytes, afterValue - shift, from - afterValue);
      for (int moved = place + 1; moved <= next; moved++) {
        starts[moved] -= shift;
      }
    }
  }

  @Override
  public byte[] bytes() {
    return text.bytes();
  }

  @Override
  public long span(int record, int first, int last) {
    return Span.of(start(record, first), end(record, last));
  }

  @Override
  public long offset(int record) {
    return record == taken ? careful.offset() : text.offsetOf(start(record, 0));
  }

  @Override
  public long firstLine() {
    return careful.place().line() - taken;
  }

  /** Points the first rows of a vector at the values of one column. */
  public void fill(int column, int records, ColumnVector values) {
    if (doublesQuotes[column] != 0) {
      copyUnescaped(column, records, values);
      return;
    }
    values.pointInto(text.bytes());
    if (keepsQuotes[column]) {
      for (int record = 0; record < records; record++) {
        int quotes = quotes(record, column);
        values.set(record, start(record, column) + quotes, end(record, column) - quotes);
      }
      return;
    }
    for (int record = 0, place = column; record < records; record++, place += stride) {
      values.set(record, starts[place], starts[place + 1] - 1);
    }
  }

  private void copyUnescaped(int column, int records, ColumnVector values) {
    Bytes out = values.clear();
    for (int record = 0; record < records; record++) {
      int quotes = quotes(record, column);
      int start = out.size();
      out.addRow(text.bytes(), start(record, column) + quotes, end(record, column) - quotes);
      values.set(record, start, out.size());
    }
    // The record at which taking stopped may have a bit too.
    for (long rest = doublesQuotes[column] & (records == 0 ? 0 : -1L >>> -records);
        rest != 0;
        rest &= rest - 1) {
      int record = Long.numberOfTrailingZeros(rest);
      values.set(
          record,
          values.start(record),
          halveQuotes(out.array(), values.start(record), values.end(record)));
    }
  }

  /** Drops one of each pair of quotes, and returns the new end. */
  private int halveQuotes(byte[] bytes, int from, int to) {
    int end = Swar.indexOf(bytes, from, to, quote);
    for (int at = end; at < to; at += bytes[at] == quote ? 2 : 1) {
      bytes[end++] = bytes[at];
    }
    return end;
  }

  /** Where a column's text begins, with any quote. */
  public int start(int record, int column) {
    return starts[record * stride + column];
  }

  public int end(int record, int column) {
    return start(record, column + 1) - 1;
  }

  /** Returns the bytes at each end of a column's text that are no part of its value: 0 or 1. */
  public int quotes(int record, int column) {
    return hasQuotes && text.bytes()[start(record, column)] == quote ? 1 : 0;
  }
}
