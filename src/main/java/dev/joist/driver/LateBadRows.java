package dev.joist.driver;

import static java.util.Objects.requireNonNull;

import dev.joist.job.BadDataException;
import dev.joist.kernel.row.BadValueException;
import dev.joist.kernel.stats.LateFaults;
import dev.joist.kernel.stats.RowAddress;
import dev.joist.physical.Plan;
import dev.joist.pipeline.task.TaskResult;
import dev.joist.source.spi.Source;
import dev.joist.words.Phrases;
import java.util.Map;
import java.util.SortedMap;

/**
 * Deals with the rows that proved bad only after they had entered a join. By then other rows may
 * have matched them. So they are set aside by running the job again, which leaves them out as they
 * are read. Every count is then what it would be without them.
 */
final class LateBadRows {
  /** Without a bad row, another may become a row's first match, and prove bad in turn. */
  private static final int MAX_RERUNS = 10;

  private int reruns;

  /**
   * Returns those that a pipeline found, if the job is to run again without them.
   *
   * @throws BadDataException if they end the run
   */
  Map<RowAddress, BadValueException> toSetAside(Plan plan, TaskResult manifest) {
    LateFaults found = new LateFaults();
    found.add(manifest.counters().leftoverFaults());
    plan.joins().forEach(join -> found.add(manifest.counters().join(join.number()).faults()));
    long rejected =
        plan.scans().stream()
            .mapToLong(scan -> manifest.counters().input(scan.node().number()).rejected())
            .sum();
    if (found.rows().isEmpty()
        || manifest.fault().isPresent()
        || rejected > plan.job().maxRejects()) {
      return Map.of();
    }
    refuseInDiff(plan, manifest);
    found
        .rows()
        .forEach(
            (row, fault) -> {
              if (plan.job().rejects() == null || fault.endsRun()) {
                String message = describe(plan, row, fault) + " " + fault.wayOut();
                throw new BadDataException(
                    found.sawGoodRow()
                        ? message
                        : RejectsAdvice.without(message, "It fails for every row."));
              }
            });
    RowAddress first = found.rows().firstKey();
    boolean tooMany = plan.badRows().size() + found.rows().size() > LateFaults.MAX_SET_ASIDE;
    if (tooMany || ++reruns > MAX_RERUNS) {
      throw new BadDataException(
          "%s Later passes, and expressions on pairs and on the result, can set aside at most %s, in %d runs. Give that column a --type, or filter its input, so that such rows are found as they are read."
              .formatted(
                  describe(plan, first, requireNonNull(found.rows().get(first))),
                  Phrases.count(LateFaults.MAX_SET_ASIDE, "row"),
                  MAX_RERUNS));
    }
    return found.rows();
  }

  /**
   * Without the row, its partner would pass for added or removed, and its other changes would be
   * lost.
   */
  private static void refuseInDiff(Plan plan, TaskResult manifest) {
    SortedMap<RowAddress, BadValueException> rows =
        manifest.counters().join(plan.joins().size() - 1).faults().rows();
    if (plan.job().isDiff() && !rows.isEmpty()) {
      BadValueException fault = requireNonNull(rows.get(rows.firstKey()));
      throw new BadDataException(
          RejectsAdvice.without(
              describe(plan, rows.firstKey(), fault) + " " + fault.wayOut(),
              "A diff sets no row aside for this. Keep the expression from such rows, as in case when \"column\" = 'price' then ... end."));
    }
  }

  private static String describe(Plan plan, RowAddress row, BadValueException fault) {
    Source source = plan.sources().get(row.input());
    return source.parts().get(row.file()).lines().apply(row.line())
        + ", of input "
        + source.input().name()
        + ": "
        + fault.reason()
        + ".";
  }
}
