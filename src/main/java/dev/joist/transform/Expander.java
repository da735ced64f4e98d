package dev.joist.transform;

import dev.joist.grouping.JoinKinds;
import dev.joist.grouping.Product;
import dev.joist.job.How;
import dev.joist.job.Side;
import java.io.Serializable;
import java.util.function.Consumer;
import org.apache.beam.sdk.coders.Coder;

/** Produces the output rows of one key, for one kind of join. */
interface Expander<L, R, V> extends Serializable {
  How how();

  void expand(Iterable<L> lefts, Iterable<R> rights, Consumer<V> out);

  Coder<V> coder(Coder<L> left, Coder<R> right);

  /** The kinds that give both sides. */
  record Pairs<L, R>(How how) implements Expander<L, R, Joined<L, R>> {
    @Override
    public void expand(Iterable<L> lefts, Iterable<R> rights, Consumer<Joined<L, R>> out) {
      if (!rights.iterator().hasNext()) {
        if (JoinKinds.emitsAlone(how, Side.LEFT, false)) {
          lefts.forEach(left -> out.accept(Joined.leftOnly(left)));
        }
      } else if (!lefts.iterator().hasNext()) {
        if (JoinKinds.emitsAlone(how, Side.RIGHT, false)) {
          rights.forEach(right -> out.accept(Joined.rightOnly(right)));
        }
      } else {
        Product.<L, R, RuntimeException>forEach(
            lefts, rights, (left, right) -> out.accept(Joined.both(left, right)));
      }
    }

    @Override
    public Coder<Joined<L, R>> coder(Coder<L> left, Coder<R> right) {
      return Joined.coder(left, right);
    }
  }

  /** The kinds that only choose among left values. */
  record Filter<L, R>(How how) implements Expander<L, R, L> {
    @Override
    public void expand(Iterable<L> lefts, Iterable<R> rights, Consumer<L> out) {
      if (JoinKinds.emitsAlone(how, Side.LEFT, rights.iterator().hasNext())) {
        lefts.forEach(out);
      }
    }

    @Override
    public Coder<L> coder(Coder<L> left, Coder<R> right) {
      return left;
    }
  }
}
