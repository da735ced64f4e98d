package dev.joist.transform;

import static java.util.Objects.requireNonNull;

import dev.joist.job.Cardinality;
import dev.joist.job.How;
import dev.joist.job.Normalization;
import dev.joist.job.Side;
import dev.joist.words.Phrases;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.beam.sdk.coders.KvCoder;
import org.apache.beam.sdk.coders.RowCoder;
import org.apache.beam.sdk.coders.StringUtf8Coder;
import org.apache.beam.sdk.schemas.Schema;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.Values;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PValue;
import org.apache.beam.sdk.values.Row;
import org.apache.beam.sdk.values.TupleTag;

/**
 * Joins two {@code PCollection}s that have schemas, on fields that are named, and gives rows.
 *
 * <pre>{@code
 * PCollection<Row> rows = orders.apply(RowJoin.left(customers).on("customer", "id"));
 * }</pre>
 *
 * <p>The result has the left's fields, and then the right's other than its keys. A right field
 * whose name is taken gets the suffix {@code _right}. A right row that has no match shows its key
 * in the left's key fields.
 *
 * <p>A key with a null or blank field is missing, and matches nothing. Numbers and times match by
 * value, whatever their widths. Fields that cannot be compared are refused when the pipeline is
 * built.
 *
 * <p>{@link Join} does the matching, so its rules for windows, triggers and memory apply, and so do
 * its counters. The counters {@code left_without_key} and {@code right_without_key}, in this
 * class's namespace, say how many of the unmatched rows had no key that could match.
 */
public final class RowJoin extends PTransform<PCollection<?>, PCollection<Row>> {
  private static final long serialVersionUID = 1L;

  private final transient PCollection<?> right;
  private final How how;
  private final List<Names> on;
  private final Set<Normalization> normalize;
  private final Cardinality expected;
  private final boolean broadcast;

  private record Names(String left, String right) implements Serializable {}

  private RowJoin(PCollection<?> right, How how) {
    this(right, how, List.of(), Set.of(), Cardinality.MANY_TO_MANY, false);
  }

  private RowJoin(
      PCollection<?> right,
      How how,
      List<Names> on,
      Set<Normalization> normalize,
      Cardinality expected,
      boolean broadcast) {
    this.right = requireNonNull(right, "The right side of a join cannot be null");
    this.how = how;
    this.on = on;
    this.normalize = normalize;
    this.expected = expected;
    this.broadcast = broadcast;
  }

  /** Every matching pair. */
  public static RowJoin inner(PCollection<?> right) {
    return new RowJoin(right, How.INNER);
  }

  /** Every matching pair, and the left rows that match nothing. */
  public static RowJoin left(PCollection<?> right) {
    return new RowJoin(right, How.LEFT);
  }

  /** Every matching pair, and the right rows that match nothing. */
  public static RowJoin right(PCollection<?> right) {
    return new RowJoin(right, How.RIGHT);
  }

  /** Every matching pair, and the rows of both sides that match nothing. */
  public static RowJoin full(PCollection<?> right) {
    return new RowJoin(right, How.FULL);
  }

  /** The left rows that have a match, once each, with the left's fields only. */
  public static RowJoin semi(PCollection<?> right) {
    return new RowJoin(right, How.SEMI);
  }

  /** The left rows that have no match, with the left's fields only. */
  public static RowJoin anti(PCollection<?> right) {
    return new RowJoin(right, How.ANTI);
  }

  /** Adds a key field that has the same name on both sides. */
  public RowJoin on(String field) {
    return on(field, field);
  }

  /** Adds a key field by its name on each side. For a key of several fields, call it for each. */
  public RowJoin on(String leftField, String rightField) {
    Names added = new Names(requireNonNull(leftField), requireNonNull(rightField));
    List<Names> all = Stream.concat(on.stream(), Stream.of(added)).toList();
    return new RowJoin(right, how, all, normalize, expected, broadcast);
  }

  /**
   * Differences to overlook in the key fields that are text on either side. It never changes the
   * values in the result. Default: none.
   */
  public RowJoin withNormalize(Set<Normalization> given) {
    return new RowJoin(right, how, on, Set.copyOf(given), expected, broadcast);
  }

  /**
   * Fails the pipeline, naming the key, if a row matches more rows than this allows. A repeated key
   * that matches nothing passes. Default: no limit.
   */
  public RowJoin withExpect(Cardinality given) {
    return new RowJoin(right, how, on, normalize, requireNonNull(given), broadcast);
  }

  /** Sends the right side to every worker, as {@link Join#withBroadcastRight} does. */
  public RowJoin withBroadcastRight() {
    return new RowJoin(right, how, on, normalize, expected, true);
  }

  @Override
  public PCollection<Row> expand(PCollection<?> left) {
    if (on.isEmpty()) {
      throw new IllegalArgumentException(
          "A RowJoin needs a key. Name it with on(field) or on(leftField, rightField).");
    }
    Schema leftSchema = schema(left, Side.LEFT);
    Schema rightSchema = schema(right, Side.RIGHT);
    List<KeyFields> key =
        on.stream()
            .map(
                names ->
                    new KeyFields(
                        KeyField.find(leftSchema, names.left(), Side.LEFT),
                        KeyField.find(rightSchema, names.right(), Side.RIGHT)))
            .toList();
    key.forEach(fields -> fields.check(normalize));
    RowExpander expander =
        RowExpander.of(how, leftSchema, rightSchema, key, CurrencyCheck.of(key, normalize));
    return keyed(left, Side.LEFT, key)
        .apply(
            "Match",
            new Join<>(keyed(right, Side.RIGHT, key), expander, broadcast, new Audit(expected)))
        .apply("Drop the keys", Values.create())
        .setRowSchema(expander.schema());
  }

  private static Schema schema(PCollection<?> rows, Side side) {
    if (!rows.hasSchema()) {
      throw new IllegalArgumentException(
          "The %s side of a RowJoin has no schema. Give it one with setRowSchema, or use Join."
              .formatted(Phrases.word(side)));
    }
    return rows.getSchema();
  }

  private <T> PCollection<KV<String, Row>> keyed(
      PCollection<T> rows, Side side, List<KeyFields> key) {
    RowCoder coder = RowCoder.of(rows.getSchema());
    return rows.apply(
            "Key the " + Phrases.word(side),
            ParDo.of(new RowKeyFn<>(rows.getToRowFunction(), coder, side, key, normalize)))
        .setCoder(KvCoder.of(StringUtf8Coder.of(), coder));
  }

  @Override
  public Map<TupleTag<?>, PValue> getAdditionalInputs() {
    return Map.of(new TupleTag<Row>("right side"), right);
  }

  @Override
  protected String getKindString() {
    return "RowJoin." + Phrases.word(how);
  }
}
