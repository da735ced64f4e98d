package dev.joist.plan.rules;

import dev.joist.physical.Decision;
import dev.joist.resources.Workers;
import dev.joist.source.spi.Source;
import java.util.List;

/** Decides whether several tasks parse a file that can only be unpacked from its start. */
public final class SharedUnpackingRule {
  /** About so much text is in memory for each thread. */
  private static final long MAX_SPLIT_BYTES = 2 << 20;

  private SharedUnpackingRule() {}

  public static long splitBytes(Workers workers) {
    return Math.min(MAX_SPLIT_BYTES, workers.turnTaskBytes());
  }

  /**
   * Says nothing of an input that has no such file.
   *
   * @param splitBytes the size of its splits, if it is applied
   * @param probesInPlace whether the input's tasks join their own rows
   * @param guesses whether splits guess their boundaries
   */
  public static boolean apply(
      Source input,
      long splitBytes,
      boolean probesInPlace,
      boolean guesses,
      Workers workers,
      List<Decision> log) {
    // Several files are unpacked side by side, which is quicker.
    if (input.parts().size() != 1
        || input.parts().get(0).splits(splitBytes).stream()
            .allMatch(split -> split.sharedAmong(splitBytes).size() == 1)) {
      return false;
    }
    Verdict verdict = new Verdict("Parsing one packed file on several threads", log);
    if (workers.deployment() != Workers.Deployment.LOCAL) {
      return verdict.notApplied("only the local runner starts tasks in their order");
    }
    if (!guesses) {
      return verdict.notApplied("a split guessed its first record wrongly");
    }
    if (workers.parallelism() == 1) {
      return verdict.notApplied("only one task runs at a time");
    }
    return probesInPlace
        ? verdict.applied("its rows are joined as they are read")
        : verdict.notApplied(
            "its rows are gathered in blocks, which small tasks would make too many");
  }
}
