package dev.joist.report;

import dev.joist.words.Phrases;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** The sentences that the text and the page both say about a join by likeness. */
final class LikeFindings {
  private static final int WEAKEST = 3;

  private LikeFindings() {}

  /** Returns the counts that are worth saying, by what they count. */
  static Map<String, Long> counts(LikeReport like) {
    Map<String, Long> counts = new LinkedHashMap<>();
    counts.put("equal", like.equal());
    counts.put("similar", like.similar());
    counts.put("decided", like.decided());
    counts.put("to review", like.toReview());
    if (like.ruledOut() > 0) {
      counts.put("ruled out by a decision", like.ruledOut());
    }
    counts.put("without a candidate", like.noCandidate());
    return counts;
  }

  static List<String> of(JoinReport join) {
    LikeReport like = join.like();
    if (like == null) {
      return List.of();
    }
    List<String> findings = new ArrayList<>();
    findings.add(
        counts(like).entrySet().stream()
            .map(count -> Phrases.number(count.getValue()) + " " + count.getKey())
            .collect(
                Collectors.joining(
                    ", ",
                    join.passes().isEmpty() ? "By likeness: " : "In the last pass by likeness: ",
                    ".")));
    like.weakest().stream()
        .limit(WEAKEST)
        .forEach(
            pair ->
                findings.add(
                    (findings.size() == 1 ? "Weakest accepted: " : "Next weakest:     ")
                        + pair.score()
                        + " for "
                        + pair.left()
                        + " and "
                        + pair.right()
                        + "."));
    return findings;
  }
}
