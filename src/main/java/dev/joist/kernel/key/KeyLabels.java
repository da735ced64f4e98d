package dev.joist.kernel.key;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joist.kernel.row.Bytes;
import dev.joist.report.Key;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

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
   * Returns whether a part of both labels is a number, and no choice of decimal marks makes them
   * the same one.
   */
  public static boolean areOtherNumbers(byte[] one, byte[] other) {
    List<byte[]> ones = split(one, KeyEncoder.BETWEEN_PARTS);
    List<byte[]> others = split(other, KeyEncoder.BETWEEN_PARTS);
    for (int part = 0; part < Math.min(ones.size(), others.size()); part++) {
      Set<BigDecimal> first = readings(ones.get(part));
      Set<BigDecimal> second = first.isEmpty() ? first : readings(others.get(part));
      if (!second.isEmpty() && Collections.disjoint(first, second)) {
        return true;
      }
    }
    return false;
  }

  private static Set<BigDecimal> readings(byte[] text) {
    Set<BigDecimal> readings = new HashSet<>();
    for (boolean decimalComma : new boolean[] {false, true}) {
      Bytes plain = new Bytes();
      if (Amounts.addPlain(text, 0, text.length, decimalComma, plain) != Amounts.NOT_AN_AMOUNT) {
        readings.add(new BigDecimal(new String(plain.toArray(), UTF_8)).stripTrailingZeros());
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
