package dev.joist.job;

import static dev.joist.job.Arguments.require;

import org.jspecify.annotations.Nullable;

/**
 * One way of matching, among the passes of a {@link Step}.
 *
 * <pre>{@code
 * Step ledger = Step.with(input).withHow(How.FULL).withPair(true);
 * ledger.withPasses(
 *     List.of(
 *         Pass.of(ledger.on("Ref")).withName("reference"),
 *         Pass.of(ledger.on("Amount").withNear(List.of("Date:3d")))));
 * }</pre>
 */
public final class Pass extends Value<Pass> {
  private final Step rules;
  private @Nullable String name;

  private Pass(Step rules) {
    this.rules = rules;
  }

  /**
   * A pass that matches as this step would. The kind of join, its checks, its totals and its files
   * are those of the step that has the passes.
   */
  public static Pass of(Step rules) {
    require(
        rules.passes().isEmpty() && rules.elseKeys().isEmpty() && rules.elseLike().isEmpty(),
        "A pass cannot have passes of its own.");
    return new Pass(rules);
  }

  /** What the column {@code matched_by} and reports call it. Default: its key. */
  public Pass withName(String given) {
    require(!given.isBlank(), "A pass's name cannot be blank.");
    return changed(copy -> copy.name = given);
  }

  public Step rules() {
    return rules;
  }

  public @Nullable String name() {
    return name;
  }
}
