package dev.joist.kernel.sort;

import dev.joist.kernel.join.Spill;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** The runs of an external sort, which are merged in bounded memory. Closing it discards them. */
public final class SpilledRuns implements Closeable {
  private final Supplier<Spill> spills;
  private Spill spill;
  private List<Run> runs = new ArrayList<>();

  public SpilledRuns(Supplier<Spill> spills) {
    this.spills = spills;
    spill = spills.get();
  }

  /** Returns a run for the caller to fill in order, and to end. */
  public Run newRun() {
    runs.add(new Run(spill));
    return runs.get(runs.size() - 1);
  }

  /** Ends the writing. If the runs are too many for this much memory, they are merged in passes. */
  public <C extends Cursor<C>> MergedRuns<C> merge(Supplier<C> cursors, long maxBytes)
      throws IOException {
    spill.finish();
    int maxRuns = (int) Math.max(2, maxBytes / (8 * Run.SLICE_BYTES));
    while (runs.size() > maxRuns) {
      mergeInGroupsOf(maxRuns, cursors);
    }
    return new MergedRuns<>(runs, cursors);
  }

  private <C extends Cursor<C>> void mergeInGroupsOf(int size, Supplier<C> cursors)
      throws IOException {
    List<Run> all = runs;
    Spill earlier = spill;
    try (earlier) {
      spill = spills.get();
      runs = new ArrayList<>();
      for (int from = 0; from < all.size(); from += size) {
        MergedRuns<C> group =
            new MergedRuns<>(all.subList(from, Math.min(all.size(), from + size)), cursors);
        Run run = newRun();
        for (C entry = group.peek(); entry != null; group.advance(), entry = group.peek()) {
          run.add(entry);
        }
        run.end();
      }
      spill.finish();
    }
  }

  @Override
  public void close() throws IOException {
    spill.close();
  }
}
