package dev.joist.transform;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joist.job.Normalization;
import dev.joist.kernel.key.Amounts;
import dev.joist.kernel.key.Currencies;
import dev.joist.kernel.key.TextCleaner;
import dev.joist.kernel.row.Bytes;
import dev.joist.words.Phrases;
import java.io.Serializable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.beam.sdk.values.Row;

/**
 * Refuses a match of amounts in different currencies. The key cannot hold the currency, because an
 * amount that names none agrees with any.
 *
 * @param amounts the fields of the key that may name a currency on both sides
 */
record CurrencyCheck(List<KeyFields> amounts) implements Serializable {
  static CurrencyCheck of(List<KeyFields> key, Set<Normalization> normalize) {
    return new CurrencyCheck(
        normalize.contains(Normalization.AMOUNT)
            ? key.stream().filter(fields -> fields.areBoth(KeyField.Kind.TEXT)).toList()
            : List.of());
  }

  /** Checks the rows of one key. */
  void check(Iterable<Row> lefts, Iterable<Row> rights) {
    for (KeyFields fields : amounts) {
      Map<Integer, String> ofLeft = currencies(fields.left(), lefts);
      if (ofLeft.isEmpty()) {
        continue;
      }
      for (Map.Entry<Integer, String> right : currencies(fields.right(), rights).entrySet()) {
        for (Map.Entry<Integer, String> left : ofLeft.entrySet()) {
          if (!Currencies.agree(left.getKey(), right.getKey())) {
            throw new IllegalStateException(
                "The left's %s would match the right's %s, which is in another currency. Name a field that holds the currency in on() too, or join one currency at a time."
                    .formatted(Phrases.quoted(left.getValue()), Phrases.quoted(right.getValue())));
          }
        }
      }
    }
  }

  /** Returns the currencies that some rows name, each with an amount as it is written. */
  private static Map<Integer, String> currencies(KeyField field, Iterable<Row> rows) {
    TextCleaner cleaner =
        new TextCleaner(Set.of(Normalization.INVISIBLE, Normalization.TRIM), false);
    Map<Integer, String> found = new HashMap<>();
    Bytes written = new Bytes();
    Bytes bare = new Bytes();
    for (Row row : rows) {
      if (field.read(row) instanceof String amount) {
        written.clear();
        bare.clear();
        written.add(amount.getBytes(UTF_8));
        if (cleaner.cleanKey(written.array(), 0, written.size(), bare)) {
          int mark = Amounts.addPlainKey(bare.array(), 0, bare.size(), false, written);
          if (mark > Currencies.NONE) {
            found.putIfAbsent(mark, amount);
          }
        }
      }
    }
    return found;
  }
}
