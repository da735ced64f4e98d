package dev.joist.kernel.key;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joist.kernel.row.Bytes;
import dev.joist.report.Key;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Turns the labels of rows back into keys that a report can show. */
public final class KeyLabels {

  /** Stands between two labels that make one example. UTF-8 never holds it. */
  public static final byte BETWEEN_LABELS = (byte) 0xFE;

  private KeyLabels() {}

  public static Key key(byte[] label) {
    return new Key(
        split(label, KeyEncoder.BETWEEN_PARTS).stream()
            .map(part -> new String(part, UTF_8))
            .toList());
  }

  /**
   * Returns whether two labels hold different numbers in some part, whichever decimal mark each is
   * read with. Numbers in different currencies count as different.
   */
  public static boolean areOtherNumbers(byte[] one, byte[] other) {
    List<byte[]> ones = split(one, KeyEncoder.BETWEEN_PARTS);
    List<byte[]> others = split(other, KeyEncoder.BETWEEN_PARTS);
    for (int part = 0; part < Math.min(ones.size(), others.size()); part++) {
      List<Amount> first = readings(ones.get(part));
      List<Amount> second = first.isEmpty() ? first : readings(others.get(part));
      if (!second.isEmpty()
          && first.stream().noneMatch(amount -> second.stream().anyMatch(amount::agreesWith))) {
        return true;
      }
    }
    return false;
  }

  private record Amount(BigDecimal number, int currency) {
    boolean agreesWith(Amount other) {
      return number.compareTo(other.number) == 0 && Currencies.agree(currency, other.currency);
    }
  }

  private static List<Amount> readings(byte[] text) {
    List<Amount> readings = new ArrayList<>();
    for (boolean decimalComma : new boolean[] {false, true}) {
      Bytes plain = new Bytes();
      int currency = Amounts.addPlainKey(text, 0, text.length, decimalComma, plain);
      if (currency != Amounts.NOT_AN_AMOUNT) {
        readings.add(new Amount(new BigDecimal(new String(plain.toArray(), UTF_8)), currency));
      }
    }
    return readings;
  }

  public static List<byte[]> split(byte[] bytes, byte separator) {
    List<byte[]> parts = new ArrayList<>();
    int from = 0;
    for (int at = 0; at <= bytes.length; at++) {
      if (at == bytes.length || bytes[at] == separator) {
        parts.add(Arrays.copyOfRange(bytes, from, at));
        from = at + 1;
      }
    }
    return parts;
  }
}
