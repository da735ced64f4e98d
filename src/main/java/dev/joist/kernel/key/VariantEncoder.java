package dev.joist.kernel.key;

import dev.joist.job.Normalization;
import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.Fields;
import dev.joist.kernel.row.Row;
import dev.joist.kernel.row.Swar;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Encodes one row for each distinct form of a key. The row's only cell says which {@link
 * KeyVariants} give that form. Only the normalizations that could change the key are tried, so a
 * key that is already clean costs one row however many variants there are.
 */
public final class VariantEncoder {
  private final KeyRule rule;
  private final KeyEncoder actual;
  private final int[] columns;

  /**
   * Whether a date format or an extraction changes the value before it is normalized. The traits of
   * the raw value then say nothing about which normalizations matter.
   */
  private final boolean isDerived;

  private final boolean dropMissing;

  /** The flags of a key that matches nothing. */
  private final int unmatchable;

  private final boolean withActual;
  private final Trial[][] trialsByTraits = new Trial[KeyTraits.ANY + 1][];
  private final Map<Set<Normalization>, KeyEncoder> encoders = new HashMap<>();
  private final int[] rowStarts = new int[Long.SIZE];
  private final int[] cellStarts = new int[Long.SIZE];
  private final Bytes key = new Bytes();

  /** One way to make a key, and the variants that all come to it. */
  private record Trial(KeyEncoder encoder, long variants) {}

  public VariantEncoder(KeyRule rule, boolean dropMissing, boolean withActual) {
    this.rule = rule;
    actual = new KeyEncoder(rule);
    columns = rule.columns().stream().mapToInt(Integer::intValue).toArray();
    isDerived =
        rule.conventions().stream().anyMatch(each -> each.dateFormat() != null)
            || rule.cleaning().stream()
                .anyMatch(each -> each.extract() != null || each.respelling() != null);
    this.dropMissing = dropMissing;
    unmatchable = rule.matchMissing() && !dropMissing ? Row.ROUNDED : Row.ROUNDED | Row.MISSING;
    this.withActual = withActual;
  }

  /** Adds the forms of one row's key. Returns false if the row is dropped for its missing key. */
  public boolean encode(Fields fields, Bytes out) {
    Trial[] trials = trials(fields);
    int rows = 0;
    if (withActual) {
      int start = out.size();
      int flags = actual.writeHead(fields, out);
      if ((flags & Row.MISSING) != 0 && dropMissing) {
        out.truncate(start);
        return false;
      }
      if (trials.length == 1) {
        out.add(0);
        return true;
      }
      addCell(out, 0, start, trials[0].variants());
      rows = (flags & unmatchable) == 0 ? 1 : 0;
    }

    for (int i = withActual ? 1 : 0; i < trials.length; i++) {
      key.clear();
      if ((trials[i].encoder().writeKey(fields, key) & unmatchable) != 0) {
        continue;
      }
      int row = 0;
      while (row < rows && !hasKey(out.array(), rowStarts[row])) {
        row++;
      }
      if (row == rows) {
        addCell(out, rows++, addHead(fields, out), 0);
      }
      Swar.setWord(
          out.array(),
          cellStarts[row],
          Swar.word(out.array(), cellStarts[row]) | trials[i].variants());
    }
    return true;
  }

  /** Returns the trials for a row's key, beginning with that of the actual key. */
  private Trial[] trials(Fields fields) {
    int traits = isDerived ? KeyTraits.ANY : 0;
    for (int column : columns) {
      traits |= KeyTraits.of(fields.bytes(), fields.start(column), fields.end(column));
    }
    if (trialsByTraits[traits] == null) {
      trialsByTraits[traits] = trials(traits);
    }
    return trialsByTraits[traits];
  }

  private Trial[] trials(int traits) {
    Map<Set<Normalization>, Long> variants = new LinkedHashMap<>();
    for (int variant = 0; variant < KeyVariants.ALL.size(); variant++) {
      List<Normalization> effective =
          KeyPart.implied(KeyVariants.ALL.get(variant)).stream()
              .filter(each -> (traits & KeyTraits.bit(each)) != 0)
              .toList();
      variants.merge(
          KeyVariants.union(rule.normalize(), effective),
          1L << variant,
          (some, more) -> some | more);
    }
    return variants.entrySet().stream()
        .map(
            each ->
                new Trial(
                    encoders.computeIfAbsent(
                        each.getKey(), set -> new KeyEncoder(rule.withNormalize(set))),
                    each.getValue()))
        .toArray(Trial[]::new);
  }

  private boolean hasKey(byte[] rows, int rowStart) {
    int from = Bytes.contentStart(rows, rowStart + 1);
    return Bytes.contentEnd(rows, rowStart + 1) - from == key.size()
        && Swar.equal(rows, from, key.array(), 0, key.size());
  }

  private int addHead(Fields fields, Bytes out) {
    int start = out.extend(1);
    int keyAt = out.openLength();
    out.add(key.array(), 0, key.size());
    out.closeLength(keyAt);
    boolean labelled = actual.writeLabel(fields, keyAt, out);
    out.array()[start] = (byte) (labelled ? Row.LABELLED : 0);
    return start;
  }

  private void addCell(Bytes out, int row, int rowStart, long variants) {
    rowStarts[row] = rowStart;
    out.add(Long.BYTES);
    cellStarts[row] = out.size();
    out.addLong(variants);
  }
}
