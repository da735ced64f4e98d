package dev.joist.logical;

import dev.joist.job.InvalidJobException;
import dev.joist.job.Step;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Refuses the options that go with {@code --like}, or against it, where they do not fit. */
final class LikeOptions {
  private LikeOptions() {}

  /** Checks the rules of one pass. */
  static void checkPass(Step rules) {
    if (rules.like().isEmpty()) {
      return;
    }
    Optional<String> against =
        first(
            Map.of(
                "--first-match", rules.firstMatch(),
                "--prefer", !rules.prefer().isEmpty(),
                "--aggregate", !rules.aggregate().isEmpty(),
                "--settle", rules.settle() != null,
                "--combine", rules.combine() != null));
    if (against.isPresent()) {
      throw refusal(
          rules,
          "has --like, which takes the one most likely row, and "
              + against.get()
              + ". Drop one of them, or give each a pass of its own in a job file");
    }
  }

  /** Checks what a step asks of all its passes together. */
  static void check(Step step, List<Step> passes) {
    Optional<String> ofLast =
        first(
            Map.of("--review", step.review() != null, "--decisions", !step.decisions().isEmpty()));
    if (passes.stream().allMatch(pass -> pass.like().isEmpty())) {
      Optional<String> unused =
          ofLast.or(
              () ->
                  first(
                      Map.of(
                          "--score", step.score() != null,
                          "--must", !step.must().isEmpty(),
                          "--min-score", step.minScore().compareTo(Step.DEFAULT_MIN_SCORE) != 0)));
      if (unused.isPresent()) {
        throw refusal(
            step,
            "has " + unused.get() + ", which is for --like and --else-like. Add one, or drop it");
      }
    } else if (ofLast.isPresent() && passes.get(passes.size() - 1).like().isEmpty()) {
      throw refusal(
          step,
          "has "
              + ofLast.get()
              + ", which is about the rows that its last pass leaves. Make the pass with --like the last, as --else-like does");
    }
  }

  private static Optional<String> first(Map<String, Boolean> given) {
    return given.entrySet().stream()
        .filter(Map.Entry::getValue)
        .map(Map.Entry::getKey)
        .sorted()
        .findFirst();
  }

  private static InvalidJobException refusal(Step step, String problem) {
    return new InvalidJobException("The join with " + step.input().name() + " " + problem + ".");
  }
}
