package dev.joist.kernel.similar;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.Span;
import dev.joist.kernel.row.Swar;
import dev.joist.kernel.stats.LikeStats;
import java.util.Arrays;

/**
 * What becomes of one left row, unless a better claimant takes its partner.
 *
 * @param best its most likely partner
 * @param next the runner-up
 * @param reason why a person must look, for a row that is to be reviewed
 */
record Verdict(LikeStats.Outcome outcome, Choice best, Choice next, String reason) {
  static final int CERTAIN = 1_000;
  static final String PARTNER_IS_MISSING = "its decision names no row of the right";

  private static final LikeStats.Outcome[] OUTCOMES = LikeStats.Outcome.values();

  /**
   * A right row.
   *
   * @param number its number in its {@link Table}
   * @param row a {@link Row#copy} of it
   * @param score in thousandths
   */
  @SuppressWarnings("ArrayRecordComponent") // Never changed, and never compared.
  record Choice(int number, byte[] row, int score) {
    static final Choice NONE = new Choice(0, new byte[0], 0);

    boolean exists() {
      return row.length > 0;
    }

    private void write(Bytes out) {
      out.addInt(number);
      out.addInt(score);
      out.addWithLength(row, 0, row.length);
    }

    private static Choice read(byte[] bytes, int at) {
      long row = Span.content(bytes, at + 2 * Integer.BYTES);
      return new Choice(
          Swar.getInt(bytes, at),
          Arrays.copyOfRange(bytes, Span.start(row), Span.end(row)),
          Swar.getInt(bytes, at + Integer.BYTES));
    }

    private static int end(byte[] bytes, int at) {
      return Bytes.contentEnd(bytes, at + 2 * Integer.BYTES);
    }
  }

  static Verdict unmatched(LikeStats.Outcome outcome) {
    return new Verdict(outcome, Choice.NONE, Choice.NONE, "");
  }

  /** Adds it, with its length. */
  void write(Bytes out) {
    int length = out.openLength();
    out.add(outcome.ordinal());
    best.write(out);
    next.write(out);
    out.add(reason.getBytes(UTF_8));
    out.closeLength(length);
  }

  /** Returns the one in a {@link Span}. */
  static Verdict read(byte[] bytes, long span) {
    int bestAt = Span.start(span) + 1;
    int nextAt = Choice.end(bytes, bestAt);
    int reasonAt = Choice.end(bytes, nextAt);
    return new Verdict(
        OUTCOMES[bytes[Span.start(span)]],
        Choice.read(bytes, bestAt),
        Choice.read(bytes, nextAt),
        new String(bytes, reasonAt, Span.end(span) - reasonAt, UTF_8));
  }
}
