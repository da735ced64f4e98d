package dev.joist.text;

import dev.joist.kernel.Words;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.util.Arrays;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * Finds exact record boundaries in a file that is read in ranges. A range cannot know whether it
 * begins inside quotes, so it is first summed up for every state that it could begin in. Folding
 * those summaries gives each range its true state and line. Counting quotes would not do, since a
 * quote inside a bare value is text.
 */
public final class Survey {
  private static final int BUFFER = 128 << 10;
  private static final long LINE_FEEDS = Words.repeat('\n');
  private static final long RETURNS = Words.repeat('\r');

  private final QuoteAutomaton automaton;
  private final long quotes;
  private final long escapes;
  private final byte[] buffer = new byte[BUFFER + Words.SLACK];

  /**
   * What a stretch of text does.
   *
   * @param effect the state at its end for each state at its start, as {@link QuoteAutomaton} packs
   * @param lineEnds its line ends, with a CRLF counted at the CR
   */
  public record Summary(int effect, long lineEnds) implements Serializable {
    public static final Summary EMPTY = new Summary(QuoteAutomaton.NO_EFFECT, 0);

    /** The summary of this stretch followed by another. */
    public Summary then(Summary next) {
      return new Summary(QuoteAutomaton.compose(effect, next.effect), lineEnds + next.lineEnds);
    }
  }

  public Survey(Dialect dialect) {
    automaton = new QuoteAutomaton(dialect);
    int quote = dialect.quote() == Dialect.NONE ? '"' : dialect.quote();
    quotes = Words.repeat(quote);
    escapes = Words.repeat(dialect.escape() == Dialect.NONE ? quote : dialect.escape());
  }

  /**
   * Sums up the next bytes of a stream.
   *
   * @param previous the byte before them, which may be the CR of a CRLF
   */
  public Summary summarize(InputStream in, int previous, long length) throws IOException {
    int effect = 0;
    long lineEnds = 0;
    boolean afterReturn = previous == '\r';
    for (long left = length; left > 0; left -= BUFFER) {
      int size = (int) Math.min(left, BUFFER);
      IOUtils.readFully(in, buffer, 0, size);
      Arrays.fill(buffer, size, size + Words.SLACK, (byte) 0);
      lineEnds += countLineEnds(size) - (afterReturn && buffer[0] == '\n' ? 1 : 0);
      afterReturn = buffer[size - 1] == '\r';
      effect = follow(effect, size);
    }
    return new Summary(automaton.packed(effect), lineEnds);
  }

  private int countLineEnds(int size) {
    int count = 0;
    long carry = 0;
    for (int at = 0; at < size; at += Long.BYTES) {
      long word = Words.word(buffer, at);
      long returns = Words.equalBytes(word, RETURNS);
      long feeds = Words.equalBytes(word, LINE_FEEDS);
      count += Long.bitCount(returns | (feeds & ~(returns << 8 | carry)));
      carry = returns >>> 56;
    }
    return count;
  }

  /** Between quotes and escapes, only the last two bytes decide the state: the rest are skipped. */
  private int follow(int from, int size) {
    int effect = from;
    int done = 0;
    for (int at = 0; at < size; at += Long.BYTES) {
      long word = Words.word(buffer, at);
      long marks = Words.equalBytes(word, quotes) | Words.equalBytes(word, escapes);
      for (; marks != 0; marks &= marks - 1) {
        int mark = at + (Long.numberOfTrailingZeros(marks) >>> 3);
        effect = automaton.follow(effect, buffer, Math.max(done, mark - 2), mark + 1);
        done = mark + 1;
      }
    }
    return automaton.follow(effect, buffer, Math.max(done, size - 2), size);
  }

  /**
   * The first record that begins in a range, or null if none does.
   *
   * @param in the file from the byte before the range on
   * @param data where the file's first row begins
   * @param before the summary of all between that and the range
   */
  public @Nullable Place firstRecord(InputStream in, Place data, Summary before, long from, long to)
      throws IOException {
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
        return new Place(offset, line);
      }
      line += (next == '\r' || next == '\n') && !endsCrLf ? 1 : 0;
      state = automaton.step(state, next);
      previous = next;
    }
    return null;
  }
}
