package dev.joist.format.delimited.scan;

import dev.joist.table.SplitSummary;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * Finds exact record boundaries in a file that is read in splits. A split cannot know whether it
 * begins inside quotes, so it is first summarized for every state that it could begin in. Folding
 * those summaries gives each split its true state and line. Counting quotes would not do, since a
 * quote inside a bare value is text.
 */
public final class BoundaryScan {
  private static final int BUFFER_BYTES = 64 * QuoteScanner.PAGE_BYTES;

  private final QuoteAutomaton automaton;
  private final byte[] buffer = new byte[1 + BUFFER_BYTES];
  private final QuoteScanner quotes;

  /** With comments or escapes outside quotes, any byte may decide the state. */
  private final boolean skipsNothing;

  /**
   * What a stretch of text does.
   *
   * @param effect the state at its end for each state at its start, as {@link QuoteAutomaton} packs
   * @param lineEnds its line ends, with a CRLF counted at the CR
   */
  public record Summary(String effect, long lineEnds) implements SplitSummary {
    public static final Summary EMPTY = new Summary(QuoteAutomaton.NO_EFFECT, 0);

    /** The summary of this stretch followed by another. */
    public Summary then(Summary next) {
      return new Summary(QuoteAutomaton.compose(effect, next.effect), lineEnds + next.lineEnds);
    }
  }

  public BoundaryScan(Dialect dialect) {
    automaton = new QuoteAutomaton(dialect);
    skipsNothing = !dialect.comment().isEmpty() || dialect.escapesEverywhere();
    int quote = dialect.quote() == Dialect.NONE ? '"' : dialect.quote();
    quotes =
        new QuoteScanner(
            buffer, quote, dialect.escape() == Dialect.NONE ? quote : dialect.escape());
  }

  /**
   * Summarizes the next bytes of a stream.
   *
   * @param previous the byte before them, which may be the CR of a CRLF
   */
  public Summary summarize(InputStream in, int previous, long length) throws IOException {
    int effect = 0;
    long lineEnds = 0;
    buffer[0] = (byte) previous;
    for (long left = length; left > 0; left -= BUFFER_BYTES) {
      int size = (int) Math.min(left, BUFFER_BYTES);
      IOUtils.readFully(in, buffer, 1, size);
      // Padding that is neither a line end nor, being no ASCII, a quote.
      Arrays.fill(buffer, 1 + size, buffer.length, (byte) 0xFF);
      effect = follow(effect, size);
      lineEnds += quotes.takeLineEnds();
      buffer[0] = buffer[size];
    }
    return new Summary(automaton.effectOf(effect), lineEnds);
  }

  /** Between quotes and escapes, only the last few bytes decide the state: the rest are skipped. */
  private int follow(int from, int size) {
    int effect = from;
    int done = 1;
    for (int page = 0; page * QuoteScanner.PAGE_BYTES < size; page++) {
      if (!quotes.scanPage(page)) {
        continue;
      }
      long[] words = quotes.marks();
      for (int word = 0; word < words.length; word++) {
        int at = 1 + page * QuoteScanner.PAGE_BYTES + word * Long.BYTES;
        for (long marks = words[word]; marks != 0; marks &= marks - 1) {
          int mark = at + (Long.numberOfTrailingZeros(marks) >>> 3);
          effect = automaton.follow(effect, buffer, deciding(done, mark), mark + 1);
          done = mark + 1;
        }
      }
    }
    return automaton.follow(effect, buffer, deciding(done, size + 1), size + 1);
  }

  /**
   * Returns where the bytes begin that decide the state at an index: two, and any byte-order marks.
   */
  private int deciding(int done, int index) {
    int from = skipsNothing ? done : Math.max(done, index - 2);
    while (from > done && QuoteAutomaton.isOfMark(buffer[from])) {
      from--;
    }
    return from;
  }

  /**
   * The first record that begins in a split, or null if none does.
   *
   * @param in the file from the byte before the split on
   * @param data where the file's first row begins
   * @param before the summary of all between that and the split
   */
  public @Nullable TextPosition firstRecord(
      InputStream in, TextPosition data, Summary before, long from, long to) throws IOException {
    int state = QuoteAutomaton.stateAfter(before.effect(), QuoteAutomaton.RECORD_START);
    long line = data.line() + before.lineEnds();
    int previous = in.read();
    for (long offset = from; offset < to; offset++) {
      int next = in.read();
      if (next < 0) {
        throw new EOFException();
      }
      boolean endsCrLf = previous == '\r' && next == '\n';
      if (state == QuoteAutomaton.RECORD_START && !endsCrLf) {
        return new TextPosition(offset, line);
      }
      line += (next == '\r' || next == '\n') && !endsCrLf ? 1 : 0;
      state = automaton.step(state, next);
      previous = next;
    }
    return null;
  }
}
