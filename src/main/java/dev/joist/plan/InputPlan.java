package dev.joist.plan;

import dev.joist.job.Input;
import dev.joist.kernel.Slice;
import dev.joist.storage.Packing;
import java.util.List;

/**
 * An input whose files have been listed and whose headers have been read.
 *
 * @param input what was asked for
 * @param files its files that hold anything, in order
 * @param names its columns
 * @param blank the blank rows above its headers
 * @param notes what the summary should mention
 * @param bytes the bytes of its text
 * @param measured whether that figure is exact, not an estimate from part of an archive
 * @param rows an estimate of its rows
 */
public record InputPlan(
    Input input,
    List<FilePlan> files,
    List<String> names,
    long blank,
    List<String> notes,
    long bytes,
    boolean measured,
    long rows) {

  /** An input of this size is always broadcast, so users can rely on the order of the rows. */
  static final long ALWAYS_SMALL = 32 << 20;

  /** What a packed row adds to its text: its flags, its lengths and a copy of its key. */
  private static final int PACKING_PER_ROW = 12;

  long packedBytes() {
    return bytes + PACKING_PER_ROW * rows;
  }

  /** An estimate of its {@link Slice#weight}. */
  long weight() {
    return packedBytes() + Slice.BYTES_PER_ROW * rows;
  }

  boolean isAlwaysSmall() {
    // An encoding that grows as UTF-8 must not turn a file that its user sees as small into large.
    long seen =
        files.stream()
            .mapToLong(
                file ->
                    file.text().packing() == Packing.NONE
                        ? Math.min(file.text().size(), file.textBytes())
                        : file.textBytes())
            .sum();
    return seen <= ALWAYS_SMALL;
  }

  boolean hasNames() {
    return input.header() || !input.columns().isEmpty();
  }

  /** What to call it in a message about its columns. */
  String describe() {
    return files.isEmpty() ? "Input " + input.name() : files.get(0).text().name();
  }
}
