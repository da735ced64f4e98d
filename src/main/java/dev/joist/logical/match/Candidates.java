package dev.joist.logical.match;

import dev.joist.job.OrderAs;
import dev.joist.job.Step;
import dev.joist.kernel.join.JoinAlgorithm;
import dev.joist.kernel.join.Selection;
import dev.joist.report.Condition;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Which right rows a left row could match, among those that have its key. Each kind is one type,
 * which reads its own options, describes itself and chooses its algorithm. No other code asks which
 * kind it has.
 */
public sealed interface Candidates permits EqualKeys, AsOf, Interval, Cross, Band, Similar {
  /** Returns the columns that it compares besides the key. With none, the join needs a key. */
  List<ComparedColumns> compared();

  /** Returns what finds the partners. Refuses a selection that does not go with this kind. */
  JoinAlgorithm algorithm(Selection selection);

  /**
   * Returns what finds the partners if each candidate pair must be looked at, as for a further
   * condition.
   */
  JoinAlgorithm pairwise(Selection selection);

  /**
   * Returns what finds the partners if they are reduced by expressions that read only the right.
   *
   * @param slotBytes that of the reduction
   */
  default JoinAlgorithm reducingRight(Selection selection, int slotBytes) {
    return pairwise(selection);
  }

  /**
   * Returns how far apart its compared values may be, if it can limit the sets of {@code
   * --combine}.
   */
  default Optional<List<BigDecimal>> distancesOfSets() {
    return Optional.empty();
  }

  /** Returns how a report describes it, or null if equal keys are all that it asks. */
  @Nullable Condition describe();

  /** Returns whether nothing narrows the candidates down. */
  default boolean triesEveryPair() {
    return false;
  }

  /** Returns whether several matches come from ranges that overlap, not from keys that repeat. */
  default boolean matchesRanges() {
    return false;
  }

  /** Returns the kind that a step asks for. Refuses options that contradict each other. */
  static Candidates of(Step step) {
    List<Candidates> asked =
        Stream.<Optional<? extends Candidates>>of(
                Cross.of(step),
                AsOf.of(step),
                Interval.between(step),
                Interval.overlap(step),
                Similar.of(step).<Candidates>map(similar -> similar).or(() -> Band.of(step)))
            .<Candidates>flatMap(Optional::stream)
            .toList();
    if (asked.size() > 1) {
      throw MatchOptions.refusal(
          step.input().name(),
          "has both "
              + asked.get(0).compared().get(0).option()
              + " and "
              + asked.get(1).compared().get(0).option()
              + ". Drop one of them");
    }
    boolean onlyConditions =
        step.leftOn().isEmpty() && step.rightOn().isEmpty() && !step.and().isEmpty();
    Candidates kind =
        !asked.isEmpty() ? asked.get(0) : onlyConditions ? new Cross() : new EqualKeys();
    if (step.orderAs() == OrderAs.TEXT
        && step.prefer().isEmpty()
        && step.aggregate().isEmpty()
        && kind.compared().stream().noneMatch(ComparedColumns::asText)) {
      throw MatchOptions.refusal(
          step.input().name(),
          "has --order-as, which is for --as-of, --between, --overlap, --prefer and --aggregate. Add one, or drop it");
    }
    return kind;
  }
}
