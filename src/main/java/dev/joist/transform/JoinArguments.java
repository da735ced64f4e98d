package dev.joist.transform;

import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.coders.KvCoder;
import org.apache.beam.sdk.transforms.windowing.IncompatibleWindowException;
import org.apache.beam.sdk.transforms.windowing.WindowFn;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;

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

  static void checkWindows(PCollection<?> left, PCollection<?> right, boolean broadcast) {
    WindowFn<?, ?> leftWindows = left.getWindowingStrategy().getWindowFn();
    WindowFn<?, ?> rightWindows = right.getWindowingStrategy().getWindowFn();
    try {
      leftWindows.verifyCompatibility(rightWindows);
    } catch (IncompatibleWindowException differ) {
      throw new IllegalArgumentException(
          "Both sides of a join need the same windows, but the left has %s and the right %s. %s"
              .formatted(
                  leftWindows.getClass().getSimpleName(),
                  rightWindows.getClass().getSimpleName(),
                  differ.getMessage()),
          differ);
    }
    if (broadcast
        && (!rightWindows.isNonMerging() || right.isBounded() != PCollection.IsBounded.BOUNDED)) {
      throw new IllegalArgumentException(
          "A broadcast side must be bounded, in windows that do not merge. Leave out withBroadcastRight().");
    }
  }
}
