package dev.joist.report;

import dev.joist.words.Phrases;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.ToLongFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** The sentences that the text and the page both say about the groups that did not match. */
final class GroupFindings {
  private static final int EXAMPLES = 2;

  private GroupFindings() {}

  /**
   * Returns one for each kind of row that there is.
   *
   * @param label what to call the side of this name
   */
  static List<String> of(JoinReport join, UnaryOperator<String> label) {
    List<String> findings = new ArrayList<>();
    rows(join, label, side -> side.unbalanced().rows())
        .ifPresent(
            rows ->
                findings.add(
                    "Unbalanced: "
                        + rows
                        + ", in groups whose totals differ"
                        + Phrases.suchAs(
                            join.unbalancedGroups().stream().map(GroupFindings::example).toList(),
                            EXAMPLES)
                        + "."));
    rows(join, label, side -> side.ambiguous().rows())
        .ifPresent(
            rows ->
                findings.add(
                    "Ambiguous: "
                        + rows
                        + ", which add up in more than one way, or could by chance."));
    rows(join, label, SideReport::tooManyCandidates)
        .ifPresent(
            rows ->
                findings.add(
                    "Not searched: "
                        + rows
                        + " had too many candidates. Narrow them with --on or --near, or lower --max-parts."));
    return findings;
  }

  private static String example(UnbalancedGroup group) {
    return (group.rightKeys().isEmpty() ? group.leftKeys() : group.rightKeys()).get(0)
        + " with "
        + Phrases.number(group.leftOver())
        + " left over";
  }

  private static Optional<String> rows(
      JoinReport join, UnaryOperator<String> label, ToLongFunction<SideReport> count) {
    return Stream.of(join.left(), join.right())
        .filter(side -> count.applyAsLong(side) > 0)
        .map(
            side ->
                Phrases.count(count.applyAsLong(side), "row") + " of " + label.apply(side.name()))
        .reduce((one, other) -> one + " and " + other);
  }
}
