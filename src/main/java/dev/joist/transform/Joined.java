package dev.joist.transform;

import java.util.Collections;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Objects;
import org.apache.beam.sdk.coders.Coder;
import org.jspecify.annotations.Nullable;

/**
 * One row of a join: a left value, a right value, or both. An absent side is not null and not a
 * sentinel, so any value, null included, can be joined.
 *
 * @param <L> the type of left values
 * @param <R> the type of right values
 */
public final class Joined<L extends @Nullable Object, R extends @Nullable Object> {
  private final List<L> left;
  private final List<R> right;

  /** Each side is a list of its value, or empty. */
  Joined(List<L> left, List<R> right) {
    this.left = left;
    this.right = right;
  }

  /** Two values that match. */
  public static <L extends @Nullable Object, R extends @Nullable Object> Joined<L, R> both(
      L left, R right) {
    return new Joined<>(Collections.singletonList(left), Collections.singletonList(right));
  }

  /** A left value that matches nothing. */
  public static <L extends @Nullable Object, R extends @Nullable Object> Joined<L, R> leftOnly(
      L left) {
    return new Joined<>(Collections.singletonList(left), List.of());
  }

  /** A right value that matches nothing. */
  public static <L extends @Nullable Object, R extends @Nullable Object> Joined<L, R> rightOnly(
      R right) {
    return new Joined<>(List.of(), Collections.singletonList(right));
  }

  /** The coder that joins give their rows. It is deterministic if both of these are. */
  public static <L, R> Coder<Joined<L, R>> coder(Coder<L> left, Coder<R> right) {
    return new JoinedCoder<>(left, right);
  }

  /** False for a right row that matches nothing. */
  public boolean hasLeft() {
    return !left.isEmpty();
  }

  /** False for a left row that matches nothing. */
  public boolean hasRight() {
    return !right.isEmpty();
  }

  /**
   * The left value.
   *
   * @throws NoSuchElementException if there is none
   */
  public L left() {
    return present(left, "left");
  }

  /**
   * The right value.
   *
   * @throws NoSuchElementException if there is none
   */
  public R right() {
    return present(right, "right");
  }

  /** The left value, or this one if there is none. */
  public L leftOr(L otherwise) {
    return hasLeft() ? left() : otherwise;
  }

  /** The right value, or this one if there is none. */
  public R rightOr(R otherwise) {
    return hasRight() ? right() : otherwise;
  }

  private static <T extends @Nullable Object> T present(List<T> side, String name) {
    if (side.isEmpty()) {
      throw new NoSuchElementException("This row has no " + name + " side. Use " + name + "Or.");
    }
    return side.get(0);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Joined<?, ?> that && left.equals(that.left) && right.equals(that.right);
  }

  @Override
  public int hashCode() {
    return Objects.hash(left, right);
  }

  @Override
  public String toString() {
    return "Joined{left="
        + (hasLeft() ? left() : "<absent>")
        + ", right="
        + (hasRight() ? right() : "<absent>")
        + "}";
  }
}
