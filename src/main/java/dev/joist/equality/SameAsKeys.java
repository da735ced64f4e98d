package dev.joist.equality;

import dev.joist.kernel.key.Amounts;
import dev.joist.kernel.key.Currencies;
import dev.joist.kernel.reconcile.Equality;
import dev.joist.kernel.row.Bytes;

/**
 * The values have matched as keys already. So they are the same unless their currencies differ, or
 * one is null and the other empty.
 */
public record SameAsKeys(boolean oldHasDecimalComma, boolean newHasDecimalComma)
    implements Equality {
  @Override
  public Test open() {
    Bytes plain = new Bytes();
    return (olds, oldAt, news, newAt) -> {
      if (Bytes.isNull(olds, oldAt) || Bytes.isNull(news, newAt)) {
        return !(isEmpty(olds, oldAt) && isEmpty(news, newAt));
      }
      plain.clear();
      int before =
          Amounts.addPlain(
              olds,
              Bytes.contentStart(olds, oldAt),
              Bytes.contentEnd(olds, oldAt),
              oldHasDecimalComma,
              plain);
      int after =
          Amounts.addPlain(
              news,
              Bytes.contentStart(news, newAt),
              Bytes.contentEnd(news, newAt),
              newHasDecimalComma,
              plain);
      return before == Amounts.NOT_AN_AMOUNT
          || after == Amounts.NOT_AN_AMOUNT
          || Currencies.agree(before, after);
    };
  }

  private static boolean isEmpty(byte[] bytes, int at) {
    return Bytes.skipNullable(bytes, at, 1) == at + 1;
  }
}
