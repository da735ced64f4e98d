package dev.joist.kernel.join;

import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.io.function.IOConsumer;

/** Cuts the rows of a build side into runs, which several threads can complete at once. */
public final class BuildParts {
  /** Every part begins at a multiple of this, and so at the start of a batch. */
  static final int MIN_ROWS = 1 << 12;

  private BuildParts() {}

  /** Completes the rows from one number up to another. It keeps no state between calls. */
  public interface Completion {
    void complete(int from, int to, MatchConsumer out) throws IOException;
  }

  /** Returns at least one part, and at most so many. */
  public static List<IOConsumer<MatchConsumer>> of(int rows, int most, Completion completion) {
    int partRows = MIN_ROWS * (rows / MIN_ROWS / most + 1);
    return IntStream.rangeClosed(0, Math.max(0, rows - 1) / partRows)
        .map(part -> part * partRows)
        .<IOConsumer<MatchConsumer>>mapToObj(
            from -> out -> completion.complete(from, Math.min(rows - from, partRows) + from, out))
        .toList();
  }
}
