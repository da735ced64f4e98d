package dev.joist.plan.rules;

import dev.joist.physical.Decision;
import dev.joist.resources.Workers;
import java.util.List;

/**
 * Decides whether a split of delimited text guesses where its first record begins, or waits for a
 * survey of the file.
 */
public final class BoundaryRule {
  private BoundaryRule() {}

  public static boolean apply(Workers workers, boolean guessedWrong, List<Decision> log) {
    Verdict verdict = new Verdict("Splitting text without a survey", log);
    if (guessedWrong) {
      return verdict.notApplied("a split guessed its first record wrongly");
    }
    // Splits that guess share their line counts, and YARN allows a driver no second pipeline.
    return workers.runsTasksOnce()
        ? verdict.applied("the tasks run in one process, and check each other's guesses")
        : verdict.notApplied("this runner's tasks share no memory, and may run twice");
  }
}
