package dev.joist.compute.reduce;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.joist.compute.PairOperands;
import dev.joist.expr.syntax.AggregateCall;
import dev.joist.expr.value.NumberValues;
import dev.joist.expr.value.Type;
import dev.joist.job.BadDataException;
import dev.joist.kernel.join.SlotWords;
import dev.joist.kernel.key.Currencies;
import dev.joist.kernel.row.BadValueException;
import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.PackedLongs;
import dev.joist.kernel.row.Span;
import dev.joist.kernel.row.Swar;
import dev.joist.kernel.type.ColumnType;
import dev.joist.kernel.value.Decimals;
import dev.joist.kernel.value.Digits;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * {@code sum} and {@code avg}. They are exact, so the order of the matches cannot change them.
 * Floats are added by their shortest digits.
 */
final class Sum implements Accumulator {
  /**
   * A slot has the digits of a sum that a long holds, and then its count of values above its scale.
   */
  private static final int DIGITS = 0;

  private static final int COUNT_AND_SCALE = 1;
  private static final int WORDS = 2;
  private static final long ONE_VALUE = 1 << Byte.SIZE;

  private final Aggregation.Column column;
  private final PairOperands operands;
  private final NumberValues numbers;
  private final SlotWords.Part sums;
  private final SlotKinds currencies;

  /** What a slot's sum has besides those digits. */
  private final Map<Integer, BigDecimal> carried = new HashMap<>();

  private long present;

  Sum(Aggregation.Column column, PairOperands operands, SlotWords words) {
    sums = words.addPart(WORDS);
    this.column = column;
    this.operands = operands;
    numbers = operands.evaluator().numbers(column.value());
    currencies = new SlotKinds(column.formula());
  }

  @Override
  public void evaluate(long pairs) {
    present = operands.evaluator().compute(column.value(), pairs);
  }

  @Override
  public void add(long pairs, int[] slots, long[] places) {
    for (long rest = addUsual(pairs & present, slots); rest != 0; rest &= rest - 1) {
      int pair = Long.numberOfTrailingZeros(rest);
      if (numbers.isLarge(pair)) {
        carry(slots[pair], numbers.get(pair));
        add(slots[pair], 0, ONE_VALUE);
      } else {
        add(slots[pair], numbers.unscaled(pair), ONE_VALUE + numbers.scale(pair));
      }
      if (numbers.currency(pair) != Currencies.NONE) {
        meetCurrency(slots[pair], pair);
      }
    }
  }

  /**
   * Adds the small numbers that have no currency and the scale of their sum, and returns the other
   * pairs.
   */
  private long addUsual(long pairs, int[] slots) {
    long[] words = sums.array();
    int first = sums.index(0);
    int width = sums.index(1) - first;
    NumberValues values = numbers;
    long others = 0;
    for (long rest = pairs; rest != 0; rest &= rest - 1) {
      int pair = Long.numberOfTrailingZeros(rest);
      int at = first + width * slots[pair];
      if (at >= words.length || values.isLarge(pair) || values.currency(pair) != Currencies.NONE) {
        others |= 1L << pair;
        continue;
      }
      long digits = values.unscaled(pair);
      int scale = values.scale(pair);
      long own = words[at + DIGITS];
      long state = words[at + COUNT_AND_SCALE];
      // A slot's first value gives it its scale. With no branch, since it is hard to predict.
      state |= scale & (state - 1) >> 63;
      long sum = own + digits;
      if (((own ^ sum) & (digits ^ sum)) < 0 || scale != scale(state)) {
        others |= 1L << pair;
      } else {
        words[at + DIGITS] = sum;
        words[at + COUNT_AND_SCALE] = state + ONE_VALUE;
      }
    }
    return others;
  }

  private void meetCurrency(int slot, int pair) {
    BadValueException fault = currencies.meet(slot, SlotKinds.ofCurrency(numbers.currency(pair)));
    if (fault != null) {
      operands.blame(pair, fault);
    }
  }

  private static int scale(long countAndScale) {
    return (int) (countAndScale & (ONE_VALUE - 1));
  }

  private void add(int slot, long digits, long countAndScale) {
    long own = sums.get(slot, DIGITS);
    long state = sums.get(slot, COUNT_AND_SCALE);
    int scale = Math.max(scale(state), scale(countAndScale));
    long sum;
    try {
      sum =
          scale(state) == scale(countAndScale)
              ? Math.addExact(own, digits)
              : Math.addExact(
                  Math.multiplyExact(own, Digits.powerOfTen(scale - scale(state))),
                  Math.multiplyExact(digits, Digits.powerOfTen(scale - scale(countAndScale))));
    } catch (ArithmeticException overflow) {
      carry(
          slot,
          BigDecimal.valueOf(own, scale(state))
              .add(BigDecimal.valueOf(digits, scale(countAndScale))));
      sum = 0;
    }
    sums.set(slot, DIGITS, sum);
    sums.set(slot, COUNT_AND_SCALE, (state & -ONE_VALUE) + (countAndScale & -ONE_VALUE) + scale);
  }

  private void carry(int slot, BigDecimal more) {
    carried.merge(slot, more, BigDecimal::add);
  }

  private @Nullable BigDecimal carried(int slot) {
    return carried.isEmpty() ? null : carried.get(slot);
  }

  @Override
  public void writePartial(int slot, Bytes out) {
    PackedLongs.add(sums.get(slot, DIGITS), out);
    PackedLongs.add(sums.get(slot, COUNT_AND_SCALE), out);
    BigDecimal more = carried(slot);
    int length = out.openLength();
    if (more != null || currencies.get(slot) != 0) {
      out.addLong(currencies.get(slot));
      out.add(more == null ? new byte[0] : more.toString().getBytes(US_ASCII));
    }
    out.closeLength(length);
  }

  @Override
  public int merge(int slot, byte[] bytes, int at, long place) {
    int state = PackedLongs.end(bytes, at);
    add(slot, PackedLongs.read(bytes, at), PackedLongs.read(bytes, state));
    long more = Span.content(bytes, PackedLongs.end(bytes, state));
    if (Span.length(more) > 0) {
      currencies.merge(slot, Swar.word(bytes, Span.start(more)));
    }
    if (Span.length(more) > Long.BYTES) {
      carry(
          slot,
          new BigDecimal(
              new String(
                  bytes, Span.start(more) + Long.BYTES, Span.length(more) - Long.BYTES, US_ASCII)));
    }
    return Span.end(more);
  }

  @Override
  public boolean finish(int slot, long matches, Bytes out) {
    long state = sums.get(slot, COUNT_AND_SCALE);
    BigDecimal more = carried(slot);
    if (state < ONE_VALUE) {
      return false;
    }
    if (column.kind() == AggregateCall.Kind.SUM
        && more == null
        && column.type() instanceof ColumnType.NumberText) {
      Decimals.addText(sums.get(slot, DIGITS), scale(state), out);
    } else {
      BigDecimal own = BigDecimal.valueOf(sums.get(slot, DIGITS), scale(state));
      write(more == null ? own : own.add(more), BigDecimal.valueOf(state / ONE_VALUE), out);
    }
    return true;
  }

  private void write(BigDecimal sum, BigDecimal count, Bytes out) {
    boolean isMean = column.kind() == AggregateCall.Kind.AVG;
    if (column.type() instanceof ColumnType.Floating) {
      double value = (isMean ? sum.divide(count, MathContext.DECIMAL128) : sum).doubleValue();
      refuseUnless(Double.isFinite(value));
      out.addLong(Double.doubleToLongBits(value));
    } else if (column.type() instanceof ColumnType.Decimal decimal) {
      BigDecimal scaled = sum.setScale(decimal.scale());
      refuseUnless(scaled.precision() <= decimal.precision());
      Decimals.add(scaled.unscaledValue(), decimal.bytes(), out);
    } else {
      out.add(
          (isMean
                  ? sum.divide(count, Type.OPEN_PLACES, RoundingMode.HALF_UP).stripTrailingZeros()
                  : sum)
              .toPlainString()
              .getBytes(US_ASCII));
    }
  }

  private void refuseUnless(boolean fits) {
    if (!fits) {
      throw new BadDataException(
          "A value of %s does not fit %s. Divide its argument, or cast that to text."
              .formatted(column.formula().describe(), column.type().describe()));
    }
  }

  @Override
  public void clear(int slot) {
    sums.clear(slot);
    currencies.clear(slot);
    if (!carried.isEmpty()) {
      carried.remove(slot);
    }
  }

  @Override
  public long valueBytes() {
    return 160L * carried.size();
  }
}
