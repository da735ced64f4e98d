package dev.joist.driver;

import dev.joist.job.Side;
import dev.joist.job.Step;
import dev.joist.kernel.similar.Decisions;
import dev.joist.kernel.similar.LikeRules;
import dev.joist.kernel.similar.ListedValues;
import dev.joist.logical.Emit;
import dev.joist.logical.JoinNode;
import dev.joist.logical.ScanNode;
import dev.joist.report.JoinReport;
import dev.joist.source.InputHead;
import dev.joist.words.Phrases;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Looks among the first rows of a checked join for keys that are misspellings of the other side's.
 */
final class NearMisses {
  private static final int LEFT_ROWS = 2_000;

  /** Of a longer right, a part would lack the equal partners of most left rows. */
  private static final int MAX_RIGHT_ROWS = 100_000;

  private static final int EXAMPLES = 3;

  /** They are many if they are one in so many of the keys that miss. */
  private static final int ONE_IN = 10;

  /** Codes resemble each other by chance. A name has a word, or a Chinese character. */
  private static final Pattern NAME = Pattern.compile("\\p{L}{4}|\\p{IsHan}");

  private NearMisses() {}

  /** Returns a warning that names {@code --like}, if there are many. */
  static Optional<String> of(JoinNode node, JoinReport join) throws IOException {
    if (!(node.emit() instanceof Emit.SideBySide)
        || node.cascade().isPresent()
        || join.condition() != null
        || join.left().on().size() != 1
        || join.right().rows() > MAX_RIGHT_ROWS
        || join.left().unmatchedExamples().stream()
            .noneMatch(key -> NAME.matcher(key.parts().get(0)).find())
        || !(node.side(Side.LEFT).from() instanceof ScanNode left)
        || !(node.side(Side.RIGHT).from() instanceof ScanNode right)
        || Stream.of(left, right).anyMatch(scan -> !scan.input().extract().isEmpty())) {
      return Optional.empty();
    }
    List<String> rights = keys(node, Side.RIGHT, right, MAX_RIGHT_ROWS);
    Set<String> known = new HashSet<>(rights);
    List<String> missing =
        keys(node, Side.LEFT, left, LEFT_ROWS).stream()
            .filter(key -> !known.contains(key))
            .distinct()
            .toList();
    SortedMap<Integer, Integer> partners =
        new ListedValues(
                missing.stream().map(List::of).toList(),
                rights.stream().map(List::of).toList(),
                new LikeRules(
                    List.of("key"),
                    Set.of(),
                    Step.DEFAULT_MIN_SCORE.movePointRight(3).intValue(),
                    List.of(),
                    Decisions.NONE))
            .similar();
    if (partners.size() < Math.max(2, missing.size() / ONE_IN)) {
      return Optional.empty();
    }
    String leftName = join.left().on().get(0);
    String rightName = join.right().on().get(0);
    return Optional.of(
        "Keys of %s nearly match keys of %s%s. To match by likeness where no key is equal, add --else-like '%s', or give --like in place of --on."
            .formatted(
                join.left().name(),
                join.right().name(),
                Phrases.suchAs(
                    partners.entrySet().stream()
                        .map(
                            pair ->
                                Phrases.quoted(missing.get(pair.getKey()))
                                    + " and "
                                    + Phrases.quoted(rights.get(pair.getValue())))
                        .toList(),
                    EXAMPLES),
                leftName.equals(rightName) ? leftName : leftName + "=" + rightName));
  }

  private static List<String> keys(JoinNode node, Side side, ScanNode scan, int most)
      throws IOException {
    return InputHead.values(
        scan.source(),
        scan.number(),
        node.side(side).keys().get(0),
        node.values(side).key().conventions().size(),
        most);
  }
}
