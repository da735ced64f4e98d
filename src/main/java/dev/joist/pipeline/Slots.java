package dev.joist.pipeline;

/**
 * The tasks that an engine runs at once.
 *
 * @param remote whether they run in other processes
 * @param heapBytes the heap of each, if they do
 */
record Slots(boolean remote, int count, long heapBytes) {
  /** What is assumed of a cluster that tells nothing. */
  static final Slots UNKNOWN = new Slots(true, 8, 512L << 20);

  /** What Spark sets aside for itself. Flink needs no more. */
  static final long ENGINE_HEAP_BYTES = 300L << 20;

  static final long MIN_HEAP_BYTES = 16L << 20;

  static Slots embedded(int count) {
    return new Slots(false, count, 0);
  }
}
