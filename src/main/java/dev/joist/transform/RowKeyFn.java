package dev.joist.transform;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joist.job.Normalization;
import dev.joist.job.Side;
import dev.joist.kernel.key.CleaningCheck;
import dev.joist.kernel.key.KeyRule;
import dev.joist.kernel.key.Readings;
import dev.joist.kernel.key.TextCleaner;
import dev.joist.kernel.row.BadValueException;
import dev.joist.kernel.row.Bytes;
import dev.joist.transform.KeyField.Kind;
import dev.joist.words.Phrases;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.coders.CoderException;
import org.apache.beam.sdk.metrics.Metrics;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.SerializableFunction;
import org.apache.beam.sdk.util.CoderUtils;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.Row;
import org.jspecify.annotations.Nullable;

/**
 * Gives each row of one side its key, as text such as {@code "7", "pen"}. Text has a deterministic
 * coder whatever the fields' types, and a failed expectation can print it.
 */
final class RowKeyFn<T> extends DoFn<T, KV<String, Row>> {
  private static final long serialVersionUID = 1L;
  private static final Readings PLAIN = new Readings(List.of(KeyRule.Conventions.NONE));

  private final SerializableFunction<T, Row> toRow;
  private final Coder<Row> coder;
  private final Side side;
  private final List<KeyFields> key;
  private final Set<Normalization> normalize;
  private transient @Nullable Cleaners cleaners;

  /** A number that meets text is cleaned like it, but no spreadsheet can have rounded it. */
  private record Cleaners(TextCleaner ofText, TextCleaner ofNumbers, Bytes in, Bytes out) {}

  RowKeyFn(
      SerializableFunction<T, Row> toRow,
      Coder<Row> coder,
      Side side,
      List<KeyFields> key,
      Set<Normalization> normalize) {
    this.toRow = toRow;
    this.coder = coder;
    this.side = side;
    this.key = key;
    this.normalize = normalize;
  }

  @ProcessElement
  public void process(ProcessContext context) throws CoderException {
    Row row = toRow.apply(context.element());
    String text = keyOf(row);
    if (text == null) {
      Metrics.counter(RowJoin.class, Phrases.word(side) + "_without_key").inc();
    }
    context.output(KV.of(text == null ? unmatchable(row) : text, row));
  }

  /** Returns a row's key, or null if it can match nothing. */
  @Nullable String keyOf(Row row) {
    StringJoiner parts = new StringJoiner(", ");
    boolean missing = false;
    for (KeyFields fields : key) {
      String part = part(fields, row);
      if (part == null) {
        missing = true;
      } else {
        parts.add('"' + part.replace("\\", "\\\\").replace("\"", "\\\"") + '"');
      }
    }
    return missing ? null : parts.toString();
  }

  /**
   * Returns a key that the other side cannot have. The hash keeps such rows from making one hot
   * key. A random number would not do: a retried task must send each row where it went before.
   */
  private String unmatchable(Row row) throws CoderException {
    return Phrases.word(side) + Arrays.hashCode(CoderUtils.encodeToByteArray(coder, row));
  }

  /** Returns the text of one field, or null if it can match nothing. */
  private @Nullable String part(KeyFields fields, Row row) {
    Object value = fields.of(side).read(row);
    if (value == null) {
      return null;
    }
    String text = fields.spell(value);
    return fields.has(Kind.TEXT) ? clean(fields.of(side), text) : nullIfEmpty(text);
  }

  /** Only bytes can be empty here. */
  private static @Nullable String nullIfEmpty(String text) {
    return text.isEmpty() ? null : text;
  }

  private @Nullable String clean(KeyField field, String text) {
    if (cleaners == null) {
      cleaners =
          new Cleaners(
              new TextCleaner(normalize, KeyRule.Conventions.NONE),
              new TextCleaner(normalize, false),
              new Bytes(),
              new Bytes());
    }
    Bytes in = cleaners.in();
    Bytes out = cleaners.out();
    TextCleaner cleaner = field.kind() == Kind.TEXT ? cleaners.ofText() : cleaners.ofNumbers();
    in.clear();
    out.clear();
    in.add(text.getBytes(UTF_8));
    if (normalize.contains(Normalization.AMOUNT)) {
      refuseDebitMark(field, in);
    }
    return cleaner.cleanKey(in.array(), 0, in.size(), out)
        ? new String(out.array(), 0, out.size(), UTF_8)
        : null;
  }

  private void refuseDebitMark(KeyField field, Bytes value) {
    try {
      new CleaningCheck(field.name(), key.size() == 1, normalize, null, null, PLAIN)
          .check(0, value.array(), 0, value.size());
    } catch (BadValueException bad) {
      throw new IllegalStateException(
          "On the %s, %s. %s".formatted(Phrases.word(side), bad.reason(), bad.wayOut()), bad);
    }
  }
}
