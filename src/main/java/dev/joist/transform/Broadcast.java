package dev.joist.transform;

import dev.joist.grouping.JoinKinds;
import dev.joist.grouping.Sides;
import dev.joist.job.How;
import dev.joist.job.Side;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.coders.CoderException;
import org.apache.beam.sdk.transforms.Count;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.Flatten;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.View;
import org.apache.beam.sdk.transforms.join.CoGbkResult;
import org.apache.beam.sdk.transforms.windowing.BoundedWindow;
import org.apache.beam.sdk.transforms.windowing.GlobalWindow;
import org.apache.beam.sdk.transforms.windowing.GlobalWindows;
import org.apache.beam.sdk.util.CoderUtils;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PCollectionList;
import org.apache.beam.sdk.values.PCollectionView;
import org.jspecify.annotations.Nullable;

/** The form of {@link Join} in which the right side is a side input. */
final class Broadcast {
  private Broadcast() {}

  /**
   * Returns whether the join must know how often each right value matched, which needs a shuffle.
   */
  static boolean groups(How how, Audit audit) {
    return JoinKinds.emitsAlone(how, Side.RIGHT, false) || audit.limits(Side.RIGHT);
  }

  static <K, L, R, V> PCollection<KV<K, V>> join(
      PCollection<KV<K, L>> left,
      PCollection<KV<K, R>> right,
      Coder<K> keys,
      Expander<L, R, V> expander,
      Coder<KV<K, V>> coder,
      Audit audit) {
    PCollectionView<Iterable<KV<K, R>>> view =
        right.apply("Broadcast the right side", View.asIterable());
    boolean global = right.getWindowingStrategy().getWindowFn() instanceof GlobalWindows;
    PCollection<KV<K, V>> fromLeft =
        left.apply(
                "Expand matches",
                ParDo.of(new ProbeFn<>(view, global, keys, expander, audit)).withSideInputs(view))
            .setCoder(coder);
    if (!groups(expander.how(), audit)) {
      return fromLeft;
    }
    // A right value is unmatched only if no worker matched it, so the matched keys are shuffled.
    PCollection<KV<K, Long>> matched =
        left.apply(
                "Keep matched rows",
                ParDo.of(
                        new ProbeFn<>(
                            view, global, keys, new Expander.Filter<L, R>(How.SEMI), null))
                    .withSideInputs(view))
            .setCoder(left.getCoder())
            .apply("Count matched keys", Count.perKey());
    Sides<Long, R> sides = new Sides<>();
    PCollection<KV<K, V>> fromRight =
        sides
            .group("Find unmatched right rows", matched, right)
            .apply(
                "Expand unmatched right rows",
                ParDo.of(new RightOnlyFn<K, L, R, V>(sides, expander, audit)))
            .setCoder(coder);
    return PCollectionList.of(fromLeft).and(fromRight).apply("Merge", Flatten.pCollections());
  }

  /**
   * Probes the right side with each left value. It builds its own index of the side input, because
   * the direct runner rebuilds a map view on every access.
   */
  private static final class ProbeFn<K, L, R, V> extends DoFn<KV<K, L>, KV<K, V>> {
    private static final long serialVersionUID = 1L;

    private final PCollectionView<Iterable<KV<K, R>>> view;
    private final Coder<K> keys;
    private final Expander<L, R, V> expander;

    /** Whether one index serves all windows of the left. */
    private final boolean global;

    private final HashMap<BoundedWindow, Map<Object, List<R>>> indexes = new HashMap<>();

    /** Null in the second pass over the left values, so that they are not counted twice. */
    private final @Nullable Audit audit;

    ProbeFn(
        PCollectionView<Iterable<KV<K, R>>> view,
        boolean global,
        Coder<K> keys,
        Expander<L, R, V> expander,
        @Nullable Audit audit) {
      this.audit = audit;
      this.view = view;
      this.global = global;
      this.keys = keys;
      this.expander = expander;
    }

    @ProcessElement
    public void process(ProcessContext context, BoundedWindow ofLeft) throws CoderException {
      BoundedWindow window = global ? GlobalWindow.INSTANCE : ofLeft;
      Map<Object, List<R>> index = indexes.get(window);
      if (index == null) {
        index = new HashMap<>();
        for (KV<K, R> right : context.sideInput(view)) {
          index
              .computeIfAbsent(bytes(right.getKey()), key -> new ArrayList<>())
              .add(right.getValue());
        }
        indexes.put(window, index);
      }
      K key = context.element().getKey();
      List<R> rights = index.getOrDefault(bytes(key), List.of());
      if (audit != null) {
        audit.left(key, 1, rights.size());
      }
      expander.expand(
          Collections.singletonList(context.element().getValue()),
          rights,
          row -> context.output(KV.of(key, row)));
    }

    private ByteBuffer bytes(K key) throws CoderException {
      return ByteBuffer.wrap(CoderUtils.encodeToByteArray(keys, key));
    }

    /**
     * Keeps a single window's index for the next bundle, but drops several, so that they do not
     * pile up.
     */
    @FinishBundle
    public void finish() {
      if (indexes.size() > 1) {
        indexes.clear();
      }
    }
  }

  private static final class RightOnlyFn<K, L, R, V> extends DoFn<KV<K, CoGbkResult>, KV<K, V>> {
    private static final long serialVersionUID = 1L;

    private final Sides<Long, R> sides;
    private final Expander<L, R, V> expander;
    private final Audit audit;

    RightOnlyFn(Sides<Long, R> sides, Expander<L, R, V> expander, Audit audit) {
      this.sides = sides;
      this.expander = expander;
      this.audit = audit;
    }

    @ProcessElement
    public void process(ProcessContext context) {
      K key = context.element().getKey();
      CoGbkResult group = context.element().getValue();
      long lefts = 0;
      for (long count : sides.left(group)) {
        lefts += count;
      }
      audit.right(key, lefts, Audit.size(sides.right(group)));
      if (lefts == 0) {
        expander.expand(List.of(), sides.right(group), row -> context.output(KV.of(key, row)));
      }
    }
  }
}
