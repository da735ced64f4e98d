package dev.joist.kernel.reconcile;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.joist.job.Side;
import dev.joist.kernel.key.Amounts;
import dev.joist.kernel.key.Currencies;
import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.value.CanonicalJson;
import dev.joist.kernel.value.JsonScanner;
import java.math.BigDecimal;
import java.util.Arrays;

/** Finds the values in which the two rows of a diff's pair differ. For one thread. */
final class ValueComparer {
  private final DiffRule rule;
  private final int[] changed;
  private final Bytes plain = new Bytes();
  private final CanonicalJson canonical = new CanonicalJson();

  ValueComparer(DiffRule rule) {
    this.rule = rule;
    changed = new int[rule.columns().size()];
  }

  /** Returns how many differ. Their columns are then the first of {@link #changed}. */
  int compare(RowValues before, RowValues after) {
    byte[] olds = before.bytes();
    byte[] news = after.bytes();
    int oldAt = before.compared();
    int newAt = after.compared();
    int count = 0;
    for (int column = 0; column < changed.length; column++) {
      int oldEnd = Bytes.skipNullable(olds, oldAt, 1);
      int newEnd = Bytes.skipNullable(news, newAt, 1);
      boolean bothEmpty =
          oldEnd - oldAt == 1 && newEnd - newAt == 1 && rule.columns().get(column).nullIsEmpty();
      if (!bothEmpty
          && !Arrays.equals(olds, oldAt, oldEnd, news, newAt, newEnd)
          && !isSame(rule.columns().get(column), olds, oldAt, news, newAt)) {
        changed[count++] = column;
      }
      oldAt = oldEnd;
      newAt = newEnd;
    }
    return count;
  }

  int[] changed() {
    return changed;
  }

  /** Compares two values whose bytes differ. */
  private boolean isSame(DiffRule.Compared column, byte[] olds, int oldAt, byte[] news, int newAt) {
    if (Bytes.isNull(olds, oldAt) || Bytes.isNull(news, newAt)) {
      return column.sameness() == DiffRule.Sameness.KEY
          && !(isEmpty(olds, oldAt) && isEmpty(news, newAt));
    }
    return switch (column.sameness()) {
      case TEXT -> column.tolerance() != null && isTolerated(column, olds, oldAt, news, newAt);
      case NESTED -> isNested(olds, oldAt) && isSameJson(olds, oldAt, news, newAt);
      case JSON -> isSameJson(olds, oldAt, news, newAt);
      case KEY -> hasOneCurrency(column, olds, oldAt, news, newAt);
    };
  }

  private static boolean isEmpty(byte[] bytes, int at) {
    return Bytes.skipNullable(bytes, at, 1) == at + 1;
  }

  private static boolean isNested(byte[] bytes, int at) {
    int end = Bytes.contentEnd(bytes, at);
    int first = JsonScanner.skipSpaces(bytes, Bytes.contentStart(bytes, at), end);
    return first < end && (bytes[first] == '{' || bytes[first] == '[');
  }

  private boolean isSameJson(byte[] olds, int oldAt, byte[] news, int newAt) {
    plain.clear();
    boolean valid =
        canonical.add(olds, Bytes.contentStart(olds, oldAt), Bytes.contentEnd(olds, oldAt), plain);
    int middle = plain.size();
    return valid
        && canonical.add(
            news, Bytes.contentStart(news, newAt), Bytes.contentEnd(news, newAt), plain)
        && Arrays.equals(plain.array(), 0, middle, plain.array(), middle, plain.size());
  }

  private boolean hasOneCurrency(
      DiffRule.Compared column, byte[] olds, int oldAt, byte[] news, int newAt) {
    plain.clear();
    int oldCurrency = read(olds, oldAt, column.decimalCommas().contains(Side.LEFT));
    int newCurrency = read(news, newAt, column.decimalCommas().contains(Side.RIGHT));
    return oldCurrency == Amounts.NOT_AN_AMOUNT
        || newCurrency == Amounts.NOT_AN_AMOUNT
        || Currencies.agree(oldCurrency, newCurrency);
  }

  private boolean isTolerated(
      DiffRule.Compared column, byte[] olds, int oldAt, byte[] news, int newAt) {
    plain.clear();
    int oldCurrency = read(olds, oldAt, column.decimalCommas().contains(Side.LEFT));
    int middle = plain.size();
    int newCurrency = read(news, newAt, column.decimalCommas().contains(Side.RIGHT));
    return oldCurrency != Amounts.NOT_AN_AMOUNT
        && newCurrency != Amounts.NOT_AN_AMOUNT
        && Currencies.agree(oldCurrency, newCurrency)
        && number(0, middle)
                .subtract(number(middle, plain.size()))
                .abs()
                .compareTo(column.tolerance())
            <= 0;
  }

  private int read(byte[] bytes, int at, boolean decimalComma) {
    return Amounts.addPlain(
        bytes, Bytes.contentStart(bytes, at), Bytes.contentEnd(bytes, at), decimalComma, plain);
  }

  private BigDecimal number(int from, int to) {
    return new BigDecimal(new String(plain.array(), from, to - from, US_ASCII));
  }
}
