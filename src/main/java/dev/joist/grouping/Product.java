package dev.joist.grouping;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;

/** The cartesian product of one key's values. */
public final class Product {
  private Product() {}

  /** Takes one pair of the product. */
  public interface PairConsumer<L, R, E extends Exception> {
    void accept(L left, R right) throws E;
  }

  /**
   * Passes on every pair, holding only the smaller side in memory. A runner may decode a large
   * group again on each pass, so no side is iterated more than twice.
   */
  public static <L, R, E extends Exception> void forEach(
      Iterable<L> lefts, Iterable<R> rights, PairConsumer<L, R, E> pairs) throws E {
    Iterator<L> left = lefts.iterator();
    Iterator<R> right = rights.iterator();
    while (left.hasNext() && right.hasNext()) {
      left.next();
      right.next();
    }
    if (right.hasNext()) {
      Product.<R, L, E>streamPast(rights, lefts, (streamed, held) -> pairs.accept(held, streamed));
    } else {
      streamPast(lefts, rights, pairs);
    }
  }

  private static <S, H, E extends Exception> void streamPast(
      Iterable<S> larger, Iterable<H> smaller, PairConsumer<S, H, E> pairs) throws E {
    List<H> held = new ArrayList<>();
    smaller.forEach(held::add);
    if (held.isEmpty()) {
      return;
    }
    for (S streamed : larger) {
      for (H other : held) {
        pairs.accept(streamed, other);
      }
    }
  }
}
