package dev.joist.kernel.key;

import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.Fields;
import dev.joist.kernel.row.Row;
import dev.joist.kernel.row.RowBatch;
import dev.joist.kernel.row.Swar;
import java.util.Arrays;
import java.util.function.IntFunction;

/** Writes the head of a {@link Row}: its flags, its key and, where that differs, its label. */
public final class KeyEncoder {
  /** Stands between the parts of a key. UTF-8 never holds it, so different tuples never collide. */
  public static final byte BETWEEN_PARTS = (byte) 0xFF;

  private final int[] columns;

  /**
   * Indexed by key column and then by origin plus one. Index 0 is for values that no input gave.
   */
  private final KeyPart[][] parts;

  private final boolean changesNothing;
  private final boolean verbatim;
  private final boolean labelOnly;
  private final boolean hasNullValues;

  public KeyEncoder(KeyRule rule) {
    columns = rule.columns().stream().mapToInt(Integer::intValue).toArray();
    parts = new KeyPart[columns.length][];
    for (int i = 0; i < parts.length; i++) {
      parts[i] = i > 0 && rule.cleaning().isEmpty() ? parts[0] : parts(rule, i);
    }
    changesNothing = Arrays.stream(parts).flatMap(Arrays::stream).allMatch(KeyPart::changesNothing);
    labelOnly = rule.labelOnly();
    verbatim = changesNothing && columns.length == 1;
    hasNullValues = Arrays.stream(parts[0]).anyMatch(KeyPart::hasNullValues);
  }

  private static KeyPart[] parts(KeyRule rule, int column) {
    KeyRule.Cleaning own = rule.cleaningOf(column);
    Extractor extractor = own.extract() == null ? null : new Extractor(own.extract());
    KeyPart[] all = new KeyPart[1 + rule.conventions().size()];
    for (int i = 0; i < all.length; i++) {
      all[i] =
          new KeyPart(
              own.normalize(),
              i == 0 ? KeyRule.Conventions.NONE : rule.conventions().get(i - 1),
              extractor,
              own.times(),
              own.respelling());
    }
    return all;
  }

  /** Returns whether the key is one value that nothing normalizes, so that it can be pointed at. */
  public boolean isVerbatim() {
    return verbatim;
  }

  /**
   * Points a row of a batch at the value of a key that {@link #isVerbatim}. Returns false if it
   * needs a label or is rounded, so that the batch's keys must be {@link #encode}d after all.
   */
  public boolean pointAt(RowBatch batch, int row, int origin, byte[] bytes, int from, int to) {
    batch.setKey(row, from, to);
    if ((hasNullValues || from == to || bytes[from] <= ' ' || bytes[from] == '\\')
        && !labelOnly
        && partOf(0, origin).isMissing(bytes, from, to)) {
      batch.addMissing(1L << row);
      return from == to;
    }
    return !SuspectKeys.mayBeRounded(bytes, from, to)
        || labelOnly
        || !partOf(0, origin).isRounded(bytes, from, to);
  }

  private KeyPart partOf(int column, int origin) {
    return parts[column][Math.max(0, origin + 1)];
  }

  /** Adds the head of each row of a batch to a buffer, and points the batch at them. */
  public void encode(RowBatch batch, IntFunction<Fields> valuesOfRow, Bytes buffer) {
    for (int row = 0; row < batch.count(); row++) {
      int start = buffer.size();
      writeHead(valuesOfRow.apply(row), buffer);
      batch.setHead(row, buffer.array(), start);
    }
  }

  /** Writes the head, and returns the flags of its key. */
  int writeHead(Fields fields, Bytes out) {
    int flagsAt = out.extend(1);
    int keyAt = out.openLength();
    int flags = writeKey(fields, out);
    out.closeLength(keyAt);
    boolean labelled = (flags != 0 || !changesNothing) && writeLabel(fields, keyAt, out);
    out.array()[flagsAt] = (byte) (labelled ? flags | Row.LABELLED : flags);
    return flags;
  }

  /**
   * Writes the key without its length. A missing part is written as empty. Returns the flags {@link
   * Row#MISSING} and {@link Row#ROUNDED}, each set if it applies to any part.
   */
  int writeKey(Fields fields, Bytes out) {
    int flags = 0;
    for (int i = 0; i < columns.length; i++) {
      if (i > 0) {
        out.add(BETWEEN_PARTS);
      }
      int column = columns[i];
      KeyPart part = partOf(i, fields.origin(column));
      flags |= part.write(fields.bytes(), fields.start(column), fields.end(column), out);
    }
    return labelOnly ? 0 : flags;
  }

  /**
   * Appends the label, which is the key as the input spelled it. Returns false, and appends
   * nothing, if it equals the key at {@code keyAt}.
   */
  boolean writeLabel(Fields fields, int keyAt, Bytes out) {
    int labelAt = out.openLength();
    for (int i = 0; i < columns.length; i++) {
      if (i > 0) {
        out.add(BETWEEN_PARTS);
      }
      out.add(fields.bytes(), fields.start(columns[i]), fields.end(columns[i]));
    }
    int keyStart = Bytes.contentStart(out.array(), keyAt);
    int length = labelAt - keyStart;
    if (out.size() - labelAt - 1 == length
        && Swar.equal(out.array(), keyStart, out.array(), labelAt + 1, length)) {
      out.truncate(labelAt);
      return false;
    }
    out.closeLength(labelAt);
    return true;
  }
}
