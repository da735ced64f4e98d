package dev.joist.logical;

import dev.joist.expr.eval.ProgramBuilder;
import dev.joist.expr.syntax.Formula;
import dev.joist.job.Job;
import dev.joist.job.Step;
import dev.joist.kernel.key.KeyRule;
import dev.joist.kernel.stats.LateFaults;
import java.util.List;
import java.util.stream.Stream;

/** The expressions that a job applies to rows that are already in a join, parsed. */
final class JobFormulas {
  private final Job job;
  private final List<Formula> adds;
  private final List<Formula> filters;

  /** Refuses any that is malformed. */
  JobFormulas(Job job) {
    this.job = job;
    adds = job.output().add().stream().map(text -> Formula.column("--add", text)).toList();
    filters =
        job.output().filter().stream().map(text -> Formula.condition("--filter", text)).toList();
  }

  List<Formula> adds() {
    return adds;
  }

  List<Formula> filters() {
    return filters;
  }

  /** Returns a builder for expressions that are read in the time zone of a step. */
  ProgramBuilder newProgram(Step step) {
    return new ProgramBuilder(KeyRule.conventionsOf(job.inputs()), step.timeZone());
  }

  /** Returns how many bad rows are worth finding: one more than the job can set aside. */
  int maxFaults() {
    return job.rejects() == null
        ? 1
        : 1 + (int) Math.min(job.maxRejects(), LateFaults.MAX_SET_ASIDE);
  }

  /**
   * Returns the names that some formulas mention, with and without what may be their input's name.
   */
  static List<String> names(Stream<Formula> formulas) {
    return formulas
        .flatMap(formula -> formula.tree().names().stream())
        .flatMap(
            name ->
                name.parts().size() == 1
                    ? Stream.of(name.text())
                    : Stream.of(name.text(), name.unqualified()))
        .toList();
  }
}
