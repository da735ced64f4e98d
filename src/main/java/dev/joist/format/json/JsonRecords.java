package dev.joist.format.json;

import dev.joist.kernel.row.Swar;
import dev.joist.kernel.value.JsonScanner;
import dev.joist.table.file.UnpaddedInputStream;
import dev.joist.words.Phrases;
import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/**
 * Cuts JSON text into what should each be one object: its lines, or the values that its {@link
 * JsonLayout} leads to. The buffer changes only when it is refilled, so a caller may point into it
 * until then.
 */
final class JsonRecords {
  private static final int USUAL_BYTES = 128 << 10;
  private static final long LINE_FEEDS = Swar.repeat('\n');
  private static final int BYTE_ORDER_MARK = 0xBFBBEF;

  private final InputStream source;
  private final int maxRecordBytes;

  /** What finds the rows, unless they are lines. */
  private final @Nullable JsonWalker walker;

  private byte[] bytes = new byte[Swar.SLACK_BYTES];
  private long offsetOfBuffer;
  private int limit;
  private boolean drained;
  private int position;
  private int start;
  private int end;
  private long line;
  private long nextLine;

  /** The records of a stream that begins at this offset and line of its file's text. */
  JsonRecords(InputStream source, JsonLayout layout, long offset, long line, int maxRecordBytes) {
    this.source = new UnpaddedInputStream(source, maxRecordBytes);
    this.maxRecordBytes = maxRecordBytes;
    String path = layout.path();
    walker = path == null ? null : new JsonWalker(new RowPath(path), line);
    offsetOfBuffer = offset;
    nextLine = line;
  }

  /** Moves to the next record, unless the buffer does not hold it whole. */
  boolean next() throws UnreadableJsonException {
    boolean found = walker == null ? findLine() : findValue(walker);
    if (found && end - start > maxRecordBytes) {
      throw tooLong(line);
    }
    return found;
  }

  /** Moves to the next record, refilling the buffer as needed. Returns false at the end. */
  boolean advance() throws IOException {
    while (!next()) {
      if (!refill()) {
        return false;
      }
    }
    return true;
  }

  private boolean findLine() {
    int at = position;
    long feeds = 0;
    while (at < limit && feeds == 0) {
      feeds = Swar.equalBytes(Swar.word(bytes, at), LINE_FEEDS);
      at += Long.numberOfTrailingZeros(feeds) >>> 3;
    }
    if (at >= limit && (!drained || position == limit)) {
      return false;
    }
    end = Math.min(at, limit);
    // Concatenated files may have a byte-order mark at the start of any line.
    boolean marked =
        end - position > 2 && (Swar.getInt(bytes, position) & 0xFFFFFF) == BYTE_ORDER_MARK;
    start = JsonScanner.skipSpaces(bytes, marked ? position + 3 : position, end);
    position = Math.min(end + 1, limit);
    line = nextLine++;
    return true;
  }

  private boolean findValue(JsonWalker documents) throws UnreadableJsonException {
    position = documents.walk(bytes, position, limit);
    nextLine = documents.line();
    end = documents.isStopped() ? valueEnd(documents.isInArray()) : -1;
    if (end < 0) {
      return false;
    }
    start = position;
    line = nextLine;
    documents.pass(bytes, start, end);
    position = end;
    return true;
  }

  /**
   * Returns where a row ends, or -1 if that is not in the buffer. Only quotes and brackets count,
   * so that a malformed row can be set aside. An element reaches to its array's next comma or end.
   */
  private int valueEnd(boolean isElement) {
    int depth = 0;
    boolean inString = false;
    for (int at = position; at < limit; at++) {
      byte value = bytes[at];
      if (inString) {
        at += value == '\\' ? 1 : 0;
        inString = value != '"';
      } else if (depth <= 0 && (value == ',' || value == ']')) {
        return at;
      } else {
        inString = value == '"';
        depth += value == '{' || value == '[' ? 1 : value == '}' || value == ']' ? -1 : 0;
        if (depth == 0 && !isElement) {
          return at + 1;
        }
      }
    }
    return -1;
  }

  /** Reads on, once {@link #next} has found nothing. Returns false at the end of the text. */
  boolean refill() throws IOException {
    int kept = limit - position;
    if (drained) {
      if (walker != null) {
        walker.finish();
      }
      return false;
    }
    if (kept > maxRecordBytes) {
      throw tooLong(nextLine);
    }
    int size =
        (int) Math.min(Math.max(USUAL_BYTES, 4L * kept), maxRecordBytes + (long) USUAL_BYTES);
    byte[] target =
        2 * kept < bytes.length - Swar.SLACK_BYTES || size <= bytes.length - Swar.SLACK_BYTES
            ? bytes
            : new byte[size + Swar.SLACK_BYTES];
    System.arraycopy(bytes, position, target, 0, kept);
    bytes = target;
    offsetOfBuffer += position;
    position = 0;
    limit = kept + source.readNBytes(bytes, kept, bytes.length - Swar.SLACK_BYTES - kept);
    drained = limit < bytes.length - Swar.SLACK_BYTES;
    return true;
  }

  private UnreadableJsonException tooLong(long at) {
    return new UnreadableJsonException(
        at,
        "the row is longer than "
            + Phrases.size(maxRecordBytes)
            + ". If it is meant to be, raise --max-record-size.");
  }

  byte[] bytes() {
    return bytes;
  }

  /**
   * Returns where the record begins, after any spaces. For a blank record, this equals {@link
   * #end}.
   */
  int start() {
    return start;
  }

  int end() {
    return end;
  }

  long line() {
    return line;
  }

  long nextLine() {
    return nextLine;
  }

  long nextOffset() {
    return offsetOfBuffer + position;
  }
}
