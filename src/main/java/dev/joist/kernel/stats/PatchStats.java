package dev.joist.kernel.stats;

import dev.joist.report.ApplyReport;
import dev.joist.report.JoinReport;
import java.io.Serializable;
import java.util.Arrays;
import java.util.stream.Stream;

/** What applying changes has done, or one task's part of that. */
public final class PatchStats implements Serializable {
  private static final long serialVersionUID = 1L;

  private final long[] counts = new long[Fate.values().length];

  /** What becomes of a row of the base, of the chosen change of a key, or of both. */
  public enum Fate {
    UNTOUCHED,
    UPDATED,
    DELETED,
    ALREADY_APPLIED,
    INSERTED,
    DELETED_UNKNOWN
  }

  public void count(Fate fate, long rows) {
    counts[fate.ordinal()] += rows;
  }

  private long of(Fate... fates) {
    return Stream.of(fates).mapToLong(fate -> counts[fate.ordinal()]).sum();
  }

  void add(PatchStats other) {
    Arrays.setAll(counts, fate -> counts[fate] + other.counts[fate]);
  }

  /** Returns the report, given that of the full join. */
  public ApplyReport report(JoinReport join) {
    return new ApplyReport(
        of(Fate.INSERTED),
        of(Fate.UPDATED),
        of(Fate.DELETED),
        of(Fate.UNTOUCHED, Fate.ALREADY_APPLIED),
        of(Fate.ALREADY_APPLIED),
        of(Fate.DELETED_UNKNOWN),
        Math.max(
            0,
            join.right().rows()
                - of(
                    Fate.UPDATED,
                    Fate.DELETED,
                    Fate.ALREADY_APPLIED,
                    Fate.INSERTED,
                    Fate.DELETED_UNKNOWN)));
  }
}
