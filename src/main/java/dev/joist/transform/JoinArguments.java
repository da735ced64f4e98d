package dev.joist.transform;

import dev.joist.job.How;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.coders.KvCoder;
import org.apache.beam.sdk.transforms.windowing.AfterWatermark;
import org.apache.beam.sdk.transforms.windowing.DefaultTrigger;
import org.apache.beam.sdk.transforms.windowing.GlobalWindows;
import org.apache.beam.sdk.transforms.windowing.IncompatibleWindowException;
import org.apache.beam.sdk.transforms.windowing.Never;
import org.apache.beam.sdk.transforms.windowing.Trigger;
import org.apache.beam.sdk.transforms.windowing.WindowFn;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.WindowingStrategy;

/** Refuses, while the pipeline is built, two sides that could not be joined rightly. */
final class JoinArguments {
  private JoinArguments() {}

  static <K, V> KvCoder<K, V> keyed(PCollection<KV<K, V>> side, String name) {
    if (side.getCoder() instanceof KvCoder<K, V> coder) {
      return coder;
    }
    throw new IllegalArgumentException(
        "The " + name + " side of a join needs a KvCoder, but has " + side.getCoder() + ".");
  }

  static void checkKeys(Coder<?> left, Coder<?> right) {
    if (!left.equals(right)) {
      throw new IllegalArgumentException(
          "Keys are compared by their bytes, so both sides need the same key coder, but the left has %s and the right %s."
              .formatted(left, right));
    }
    try {
      left.verifyDeterministic();
    } catch (Coder.NonDeterministicException varies) {
      throw new IllegalArgumentException(
          "Keys are compared by their bytes, so their coder must be deterministic, but "
              + left
              + " is not.",
          varies);
    }
  }

  /**
   * Refuses a trigger that can fire more than once for a window. Each pane is joined separately, so
   * a value could miss a match in another pane. An inner or semi join with accumulating panes is
   * allowed, since a later pane supplies the match.
   */
  static void checkTrigger(PCollection<?> side, String name, How how) {
    WindowingStrategy<?, ?> strategy = side.getWindowingStrategy();
    boolean catchesUp =
        (how == How.INNER || how == How.SEMI)
            && strategy.getMode() == WindowingStrategy.AccumulationMode.ACCUMULATING_FIRED_PANES;
    if (!firesOnce(strategy) && !catchesUp) {
      throw new IllegalArgumentException(
          "The %s side's trigger, %s with an allowed lateness of %s, can fire before a window is whole, so the join could miss a value's match. Use the default trigger with no allowed lateness, or Never.ever() to wait for late values."
              .formatted(name, strategy.getTrigger(), strategy.getAllowedLateness()));
    }
  }

  private static boolean firesOnce(WindowingStrategy<?, ?> strategy) {
    Trigger trigger = strategy.getTrigger();
    boolean firesAtTheEnd =
        trigger instanceof DefaultTrigger
            || trigger instanceof AfterWatermark.FromEndOfWindow
            || (trigger instanceof AfterWatermark.AfterWatermarkEarlyAndLate both
                && both.getEarlyTrigger() instanceof Never.NeverTrigger);
    // Nothing can come after the end of the global window.
    boolean takesLateValues =
        strategy.getAllowedLateness().getMillis() > 0
            && !(strategy.getWindowFn() instanceof GlobalWindows);
    return trigger instanceof Never.NeverTrigger || (firesAtTheEnd && !takesLateValues);
  }

  /**
   * Refuses windows that do not correspond.
   *
   * @param groups whether both sides are grouped by key, as they are in most joins
   */
  static void checkWindows(
      PCollection<?> left, PCollection<?> right, boolean broadcast, boolean groups) {
    WindowFn<?, ?> leftWindows = left.getWindowingStrategy().getWindowFn();
    WindowFn<?, ?> rightWindows = right.getWindowingStrategy().getWindowFn();
    boolean rightIsGlobal = rightWindows instanceof GlobalWindows;
    try {
      if (groups || !rightIsGlobal) {
        leftWindows.verifyCompatibility(rightWindows);
      }
    } catch (IncompatibleWindowException differ) {
      throw new IllegalArgumentException(
          "Both sides of a join need the same windows, but the left has %s and the right %s. %s"
              .formatted(
                  leftWindows.getClass().getSimpleName(),
                  rightWindows.getClass().getSimpleName(),
                  rightIsGlobal
                      ? "Every window can look up a global right side through withBroadcastRight(), in an inner, left, semi or anti join that lets a right value match several."
                      : differ.getMessage()),
          differ);
    }
    if (broadcast
        && (!rightWindows.isNonMerging() || right.isBounded() != PCollection.IsBounded.BOUNDED)) {
      throw new IllegalArgumentException(
          "A broadcast side must be bounded, in windows that do not merge. Leave out withBroadcastRight().");
    }
  }
}
