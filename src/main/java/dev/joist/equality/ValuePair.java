package dev.joist.equality;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joist.expr.value.NumberValues;
import dev.joist.expr.value.TextReader;
import dev.joist.expr.value.TimeValues;
import dev.joist.expr.value.ValueFault;
import dev.joist.job.Side;
import dev.joist.kernel.key.KeyRule;
import dev.joist.kernel.key.Readings;
import dev.joist.kernel.row.BadValueException;
import dev.joist.kernel.row.Bytes;
import java.math.BigDecimal;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The two texts of one column in a diff's pair, and what they are as numbers and as times. For one
 * thread.
 */
final class ValuePair {
  final Text before;
  final Text after;

  /** One of them. A null is empty. */
  static final class Text {
    final TextReader reader;
    final NumberValues number = new NumberValues();
    final TimeValues time = new TimeValues();
    byte[] bytes = new byte[0];
    int from;
    int to;

    Text(KeyRule.Conventions conventions) {
      reader = new TextReader(new Readings(List.of(conventions)));
    }

    private void set(byte[] array, int at) {
      // Skip a needless store: writing a reference dirties the garbage collector's card table.
      if (bytes != array) {
        bytes = array;
      }
      from = Bytes.contentStart(array, at);
      to = Bytes.isNull(array, at) ? from : Bytes.contentEnd(array, at);
    }

    /** Gives it to the reader, and returns false if it is blank or stands for no value. */
    boolean take() {
      return reader.take(0, bytes, from, to);
    }

    String string() {
      return new String(bytes, from, to - from, UTF_8);
    }

    boolean readTime() {
      try {
        return take() && reader.tryLikelyTime(time, 0, () -> "") && !time.isInfinite(0);
      } catch (BadValueException dayAndMonthSwapped) {
        return false;
      }
    }
  }

  ValuePair(SameValue rule) {
    before = new Text(rule.before().conventions());
    after = new Text(rule.after().conventions());
  }

  void set(byte[] olds, int oldAt, byte[] news, int newAt) {
    before.set(olds, oldAt);
    after.set(news, newAt);
  }

  boolean haveSameText() {
    return Arrays.equals(before.bytes, before.from, before.to, after.bytes, after.from, after.to);
  }

  Text side(Side side) {
    return side == Side.LEFT ? before : after;
  }

  /**
   * Reads both as amounts. Returns false unless they are, in one currency, and neither has lost
   * leading zeros.
   */
  boolean readNumbers() {
    try {
      return before.take()
          && before.reader.tryNumber(before.number, 0, true)
          && after.take()
          && after.reader.tryNumber(after.number, 0, true)
          && keepsWidth(before, after)
          && keepsWidth(after, before)
          && before.number.hasCurrencyOf(0, after.number);
    } catch (ValueFault tooLong) {
      return false;
    }
  }

  /** Beside 09, the number 10 has lost nothing. */
  private static boolean keepsWidth(Text one, Text other) {
    int width = one.reader.paddedWidth();
    return width == 0
        || width == other.reader.paddedWidth()
        || width == other.number.get(0).precision() - other.number.scale(0);
  }

  boolean readTimes() {
    return before.readTime() && after.readTime();
  }

  /**
   * Returns the seconds between the times that were read, or null if one has a zone or a date that
   * the other lacks.
   */
  @Nullable BigDecimal secondsApart(@Nullable ZoneId zone) {
    TimeValues one = before.time;
    TimeValues other = after.time;
    if (one.kind(0) != other.kind(0) && zone == null) {
      return null;
    }
    try {
      return BigDecimal.valueOf(
              one.secondsBeside(0, other, zone) - other.secondsBeside(0, one, zone))
          .add(BigDecimal.valueOf(one.nanos(0) - other.nanos(0), 9))
          .abs();
    } catch (ValueFault | BadValueException incomparable) {
      return null;
    }
  }
}
