package dev.joist.grouping;

import java.io.Serializable;
import org.apache.beam.sdk.transforms.join.CoGbkResult;
import org.apache.beam.sdk.transforms.join.CoGroupByKey;
import org.apache.beam.sdk.transforms.join.KeyedPCollectionTuple;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.TupleTag;

/** The two sides of a {@link CoGroupByKey}: merges them, and finds each again in a group. */
public final class Sides<L, R> implements Serializable {
  private static final long serialVersionUID = 1L;

  private final TupleTag<L> left = new TupleTag<>("left");
  private final TupleTag<R> right = new TupleTag<>("right");

  /** Brings together the values of both sides that have one key. */
  public <K> PCollection<KV<K, CoGbkResult>> group(
      String name, PCollection<KV<K, L>> lefts, PCollection<KV<K, R>> rights) {
    return KeyedPCollectionTuple.of(left, lefts)
        .and(right, rights)
        .apply(name, CoGroupByKey.create());
  }

  public Iterable<L> left(CoGbkResult group) {
    return group.getAll(left);
  }

  public Iterable<R> right(CoGbkResult group) {
    return group.getAll(right);
  }
}
