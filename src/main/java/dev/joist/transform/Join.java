package dev.joist.transform;

import static java.util.Objects.requireNonNull;

import dev.joist.grouping.Sides;
import dev.joist.job.Cardinality;
import dev.joist.job.How;
import dev.joist.words.Phrases;
import java.util.Map;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.coders.KvCoder;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.join.CoGbkResult;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PValue;
import org.apache.beam.sdk.values.TupleTag;

/**
 * Joins a {@code PCollection<KV<K, L>>}, on the left, with a {@code PCollection<KV<K, R>>}.
 *
 * <pre>{@code
 * PCollection<KV<String, Joined<Order, Customer>>> rows =
 *     orders.apply("Add customers", Join.left(customers));
 * PCollection<KV<String, Order>> orphans =
 *     orders.apply(Join.<String, Order, Customer>anti(customers).withBroadcastRight());
 * }</pre>
 *
 * <p>Keys are equal when their encoded bytes are, so both sides need the same deterministic key
 * coder. Duplicate keys give every pair. Windowed inputs are joined window by window, and need the
 * same windows, each with a trigger that fires once. A mismatch fails when the pipeline is built.
 * The output's coder is inferred.
 *
 * <h2>Metrics</h2>
 *
 * <p>The counters {@code left_matched}, {@code left_unmatched}, {@code right_matched} and {@code
 * right_unmatched}, in this class's namespace, count values. A broadcast has the right's only where
 * it shuffles that side anyway: in a right or full join, or to check that each right value matches
 * at most once.
 *
 * <h2>What must fit in memory</h2>
 *
 * <p>Of one key, the join itself holds only the side with fewer values, and a semi or anti join
 * holds nothing. Runners hold more:
 *
 * <ul>
 *   <li><b>Direct:</b> both inputs, and the output.
 *   <li><b>Spark:</b> all values of one key, and all the rows that this key gives.
 *   <li><b>Flink:</b> all values of one key. A key with more than 10,000 needs the pipeline option
 *       {@code --reIterableGroupByKeyResult=true}, and fails without it.
 * </ul>
 *
 * <p>With {@link #withBroadcastRight}, the right side must fit, and the left's keys do not matter.
 *
 * @param <K> the type of keys
 * @param <L> the type of left values
 * @param <R> the type of right values
 * @param <V> the type of the output's values
 */
public final class Join<K, L, R, V>
    extends PTransform<PCollection<KV<K, L>>, PCollection<KV<K, V>>> {
  private static final long serialVersionUID = 1L;

  private final transient PCollection<KV<K, R>> right;
  private final Expander<L, R, V> expander;
  private final boolean broadcast;
  private final Audit audit;

  private Join(PCollection<KV<K, R>> right, Expander<L, R, V> expander) {
    this(right, expander, false, new Audit(Cardinality.MANY_TO_MANY));
  }

  Join(PCollection<KV<K, R>> right, Expander<L, R, V> expander, boolean broadcast, Audit audit) {
    this.audit = audit;
    this.right = requireNonNull(right, "The right side of a join cannot be null");
    this.expander = expander;
    this.broadcast = broadcast;
  }

  /** Every matching pair. */
  public static <K, L, R> Join<K, L, R, Joined<L, R>> inner(PCollection<KV<K, R>> right) {
    return new Join<>(right, new Expander.Pairs<>(How.INNER));
  }

  /** Every matching pair, and the left values that match nothing. */
  public static <K, L, R> Join<K, L, R, Joined<L, R>> left(PCollection<KV<K, R>> right) {
    return new Join<>(right, new Expander.Pairs<>(How.LEFT));
  }

  /** Every matching pair, and the right values that match nothing. */
  public static <K, L, R> Join<K, L, R, Joined<L, R>> right(PCollection<KV<K, R>> right) {
    return new Join<>(right, new Expander.Pairs<>(How.RIGHT));
  }

  /** Every matching pair, and the values of both sides that match nothing. */
  public static <K, L, R> Join<K, L, R, Joined<L, R>> full(PCollection<KV<K, R>> right) {
    return new Join<>(right, new Expander.Pairs<>(How.FULL));
  }

  /** The left elements that have a match, once each. */
  public static <K, L, R> Join<K, L, R, L> semi(PCollection<KV<K, R>> right) {
    return new Join<>(right, new Expander.Filter<>(How.SEMI));
  }

  /** The left elements that have no match. */
  public static <K, L, R> Join<K, L, R, L> anti(PCollection<KV<K, R>> right) {
    return new Join<>(right, new Expander.Filter<>(How.ANTI));
  }

  /**
   * Sends the right side to every worker, so that the left is not shuffled. Default: both sides
   * are. The right must be bounded, its windows must not merge, and each thread holds an index of
   * it. A right or full join still shuffles the right side and the keys that matched.
   *
   * <p>A right side in the global window serves every window of the left, which is the usual
   * streaming lookup. That is for joins which need not know which right values matched.
   *
   * <p>Java infers no types through a chained call, so name them: {@code Join.<String, Order,
   * Customer>left(customers).withBroadcastRight()}.
   */
  public Join<K, L, R, V> withBroadcastRight() {
    return new Join<>(right, expander, true, audit);
  }

  /**
   * Fails the pipeline, naming the key, if a value matches more values than this allows. A repeated
   * key that matches nothing passes. Default: no limit.
   */
  public Join<K, L, R, V> withExpect(Cardinality expected) {
    return new Join<>(right, expander, broadcast, new Audit(requireNonNull(expected)));
  }

  @Override
  public PCollection<KV<K, V>> expand(PCollection<KV<K, L>> left) {
    KvCoder<K, L> leftCoder = JoinArguments.keyed(left, "left");
    KvCoder<K, R> rightCoder = JoinArguments.keyed(right, "right");
    JoinArguments.checkKeys(leftCoder.getKeyCoder(), rightCoder.getKeyCoder());
    boolean groups = !broadcast || Broadcast.groups(expander.how(), audit);
    JoinArguments.checkWindows(left, right, broadcast, groups);
    JoinArguments.checkTrigger(right, "right", expander.how());
    if (groups) {
      JoinArguments.checkTrigger(left, "left", expander.how());
    }
    Coder<KV<K, V>> coder =
        KvCoder.of(
            leftCoder.getKeyCoder(),
            expander.coder(leftCoder.getValueCoder(), rightCoder.getValueCoder()));
    if (broadcast) {
      return Broadcast.join(left, right, leftCoder.getKeyCoder(), expander, coder, audit);
    }
    Sides<L, R> sides = new Sides<>();
    return sides
        .group("Group by key", left, right)
        .apply("Expand matches", ParDo.of(new ExpandFn<K, L, R, V>(sides, expander, audit)))
        .setCoder(coder);
  }

  @Override
  public Map<TupleTag<?>, PValue> getAdditionalInputs() {
    return Map.of(new TupleTag<KV<K, R>>("right side"), right);
  }

  @Override
  protected String getKindString() {
    return "Join." + Phrases.word(expander.how());
  }

  private static final class ExpandFn<K, L, R, V> extends DoFn<KV<K, CoGbkResult>, KV<K, V>> {
    private static final long serialVersionUID = 1L;

    private final Sides<L, R> sides;
    private final Audit audit;
    private final Expander<L, R, V> expander;

    ExpandFn(Sides<L, R> sides, Expander<L, R, V> expander, Audit audit) {
      this.audit = audit;
      this.sides = sides;
      this.expander = expander;
    }

    @ProcessElement
    public void process(ProcessContext context) {
      K key = context.element().getKey();
      CoGbkResult group = context.element().getValue();
      long lefts = Audit.size(sides.left(group));
      long rights = Audit.size(sides.right(group));
      audit.left(key, lefts, rights);
      audit.right(key, lefts, rights);
      expander.expand(
          sides.left(group), sides.right(group), row -> context.output(KV.of(key, row)));
    }
  }
}
