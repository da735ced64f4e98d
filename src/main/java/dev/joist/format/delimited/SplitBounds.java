package dev.joist.format.delimited;

import dev.joist.format.delimited.scan.TextPosition;
import dev.joist.table.Boundaries;
import dev.joist.table.LineIndex;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;

/** Where the records of one split begin and end, and what lines they are on. For one thread. */
interface SplitBounds {
  /** Returns where the scanner begins, and the number that it gives that line. */
  TextPosition start();

  /** Returns the offset from which records are the next split's. */
  long end();

  /** Returns the line of the file that the scanner gives this number. */
  long fileLine(long scannerLine);

  /**
   * Returns whether the scanner's lines may be apart in the file although they follow each other.
   */
  default boolean hasGaps() {
    return false;
  }

  /** Takes the place after the split's last record. */
  void finish(TextPosition reached) throws IOException;

  /** Returns what the scanner is to read, given the file's text from the start on. */
  default InputStream scanned(InputStream text) {
    return text;
  }

  /** Bounds that are known before reading. */
  record Exact(TextPosition start, long end) implements SplitBounds {
    @Override
    public long fileLine(long scannerLine) {
      return scannerLine;
    }

    @Override
    public void finish(TextPosition reached) {}
  }

  /**
   * Bounds that are guessed. A file's first split begins at a true record boundary. A split that
   * begins at a true boundary and ends exactly at its guessed end proves the next split's start.
   * Line ends do not depend on quotes, so line numbers are right whatever the guesses.
   */
  final class Guessed implements SplitBounds {
    private static final long UNKNOWN = -1;

    private final DelimitedFile file;
    private final long from;
    private final long end;
    private final LineIndex lines;
    private final LineIndex.Counter counter;
    private long firstLine = UNKNOWN;

    Guessed(DelimitedFile file, long from, long end, LineIndex lines, LineIndex.Counter counter) {
      this.counter = counter;
      this.file = file;
      this.from = from;
      this.end = end;
      this.lines = lines;
    }

    @Override
    public long end() {
      return end;
    }

    @Override
    public TextPosition start() {
      return new TextPosition(from, 0);
    }

    @Override
    public long fileLine(long scannerLine) {
      if (firstLine == UNKNOWN) {
        firstLine = findFirstLine();
      }
      return firstLine + scannerLine;
    }

    private long findFirstLine() {
      lines.putLine(file.layout().data().offset(), file.layout().data().line());
      try {
        return lines.lineAt(from, counter);
      } catch (IOException failure) {
        throw new UncheckedIOException(failure);
      }
    }

    @Override
    public void finish(TextPosition reached) throws IOException {
      if (end != DelimitedSplit.END) {
        if (reached.offset() != end) {
          throw new Boundaries.WrongGuessException();
        }
        lines.putLineEnds(from, end, reached.line());
      }
    }
  }
}
