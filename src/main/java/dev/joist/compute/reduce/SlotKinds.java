package dev.joist.compute.reduce;

import dev.joist.expr.syntax.Formula;
import dev.joist.expr.value.SortKey;
import dev.joist.job.BadDataException;
import dev.joist.kernel.compare.SortValue;
import dev.joist.kernel.compare.ValueKind;
import dev.joist.kernel.join.SlotWords;
import dev.joist.kernel.key.Currencies;
import dev.joist.kernel.key.KeyLabels;
import dev.joist.kernel.row.BadValueException;
import dev.joist.kernel.row.Row;
import dev.joist.words.Phrases;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The kinds of value and the currency that each slot has met. Values of different ones have neither
 * an order nor a sum. That is noticed whichever of them come first, and whichever is the best so
 * far.
 */
final class SlotKinds {
  private static final long INFINITY = 1L << ValueKind.ANY.ordinal();
  private static final long TEXT = 1L << ValueKind.TEXT.ordinal();
  private static final int KIND_BITS = Integer.SIZE;

  private final Formula formula;
  private final SlotWords.Part met = new SlotWords().addPart(1);

  SlotKinds(Formula formula) {
    this.formula = formula;
  }

  /** Returns what a slot has met, as {@link #meet} takes it. */
  long get(int slot) {
    return met.get(slot, 0);
  }

  static long ofCurrency(int currency) {
    return (long) currency << KIND_BITS;
  }

  static long ofKey(byte[] bytes, long key, SortValue cursor) {
    return ofCurrency(SortKey.currency(bytes, key))
        | 1L << SortKey.value(bytes, key, cursor).kind().ordinal();
  }

  private static int currency(long kinds) {
    return (int) (kinds >> KIND_BITS);
  }

  /**
   * Adds what a value or another slot has met, and returns the fault if the two do not go together.
   */
  @Nullable BadValueException meet(int slot, long more) {
    long known = get(slot);
    if (known == more) {
      return null;
    }
    int own = currency(known);
    int other = currency(more);
    if (!Currencies.agree(own, other)) {
      return clash(
          "an amount in " + Currencies.text(other),
          "one in " + Currencies.text(own),
          "Convert them with a rate, or add the column that names the currency to --on.");
    }
    long kinds = (int) (known | more);
    if (Long.bitCount(kinds & ~INFINITY) > 1 || kinds == (INFINITY | TEXT)) {
      return clash(
          describe(more),
          describe(known),
          "Give the column a --type, or --null-value for a text that stands for none. To compare all as text, use --order-as text.");
    }
    // A sign such as $ agrees with several codes, so a code takes its place.
    boolean isCloser =
        own == Currencies.NONE
            || (other != Currencies.NONE
                && Currencies.text(other).length() > Currencies.text(own).length());
    met.set(slot, 0, kinds | ofCurrency(isCloser ? other : own));
    return null;
  }

  /** Likewise for a partial result, of which no single row is to blame. It throws the fault. */
  void merge(int slot, long more) {
    BadValueException fault = meet(slot, more);
    if (fault != null) {
      throw fault;
    }
  }

  /** Returns the error for what {@link #merge} threw. */
  static BadDataException inKeyOf(Row partial, BadValueException fault) {
    return new BadDataException(
        "Among the right's rows with the key "
            + Phrases.list(List.of(KeyLabels.key(partial.label())), 1)
            + ", "
            + fault.reason()
            + ". "
            + fault.wayOut());
  }

  private static String describe(long kinds) {
    return (int) kinds == INFINITY
        ? "an infinity"
        : ValueKind.values()[Long.numberOfTrailingZeros(kinds & ~INFINITY)].describe();
  }

  private BadValueException clash(String own, String earlier, String wayOut) {
    return BadValueException.endingRun(
        "%s meets %s, where another match of the same row has %s"
            .formatted(formula.describe(), own, earlier),
        wayOut);
  }

  void clear(int slot) {
    met.clear(slot);
  }
}
