package dev.joist.physical;

import dev.joist.job.Job;
import dev.joist.kernel.row.BadValueException;
import dev.joist.kernel.stats.RowAddress;
import dev.joist.output.JobOutputs;
import dev.joist.resources.RunFolders;
import dev.joist.resources.Workers;
import dev.joist.source.spi.Source;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * A job that is known to be possible, with all that was decided about how it runs.
 *
 * @param job what was asked for
 * @param goal whether its rows are wanted
 * @param workers the runner's workers
 * @param scans how each input is read, by its number
 * @param joins how each join runs, by its number
 * @param fusions the joins that match their rows, in the sets that share their tasks
 * @param appendedResult the result that tasks append to, if they do
 * @param guessesBoundaries whether a split of text guesses its first record, so that no survey
 *     reads the files first
 * @param decisions what the rules decided about the job as a whole
 * @param badRows those that earlier pipelines of this run found in expressions, and that are set
 *     aside as they are read
 * @param lists the rows that reports list
 * @param outputs every file that it writes
 * @param folders the run's folders
 */
public record Plan(
    Job job,
    Goal goal,
    Workers workers,
    List<ScanPlan> scans,
    List<JoinPlan> joins,
    List<Fusion> fusions,
    Optional<AppendedResult> appendedResult,
    boolean guessesBoundaries,
    List<Decision> decisions,
    Map<RowAddress, BadValueException> badRows,
    List<ListPlan> lists,
    JobOutputs outputs,
    RunFolders folders) {
  /** What a run is for. */
  public enum Goal {
    JOIN,
    /** The last join is only counted, and no rows are published. */
    CHECK
  }

  /**
   * Joins that run in the same tasks: one join, or several broadcasts that each probe with the rows
   * of the one before as they are made.
   *
   * @param joins those joins, in order
   * @param turnTaskBytes the data that one task reads from the probe side, if it must wait for its
   *     turn to append
   */
  public record Fusion(List<JoinPlan> joins, OptionalLong turnTaskBytes) {
    public JoinPlan first() {
      return joins.get(0);
    }

    public JoinPlan last() {
      return joins.get(joins.size() - 1);
    }
  }

  /**
   * A result whose one file the tasks write themselves.
   *
   * @param join the join that gives it
   * @param prefix what the file begins with
   */
  @SuppressWarnings("ArrayRecordComponent") // Never changed, and never compared.
  public record AppendedResult(int join, byte[] prefix) {}

  public List<Source> sources() {
    return scans.stream().map(scan -> scan.node().source()).toList();
  }

  /** Fails, naming the file, if an input is no longer as it was planned. */
  public void checkInputsUnchanged() throws IOException {
    for (Source source : sources()) {
      source.checkUnchanged();
    }
  }
}
