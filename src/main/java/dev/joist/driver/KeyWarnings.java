package dev.joist.driver;

import dev.joist.job.Input;
import dev.joist.job.Side;
import dev.joist.kernel.key.Dates;
import dev.joist.kernel.stats.DateSpellings;
import dev.joist.kernel.stats.DateSpellings.Spelling;
import dev.joist.kernel.stats.JoinStats;
import dev.joist.kernel.stats.KeyProfile;
import dev.joist.logical.JoinNode;
import dev.joist.logical.ScanNode;
import dev.joist.physical.JoinPlan;
import dev.joist.pipeline.task.TaskResult;
import dev.joist.report.JoinReport;
import dev.joist.report.SideReport;
import dev.joist.words.Phrases;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;

/** The warnings that the keys of one join call for. */
final class KeyWarnings {
  private final JoinNode node;
  private final JoinReport join;
  private final List<String> warnings = new ArrayList<>();

  private KeyWarnings(JoinNode node, JoinReport join) {
    this.node = node;
    this.join = join;
  }

  static List<String> of(JoinPlan planned, JoinReport join, TaskResult manifest) {
    int number = planned.number();
    KeyWarnings found = new KeyWarnings(planned.node(), join);
    JoinStats stats = manifest.counters().join(number);
    for (Side side : Side.values()) {
      found.suspects(side, stats);
    }
    found.merged(stats);
    SideReport left = join.left();
    long lackingKey =
        join.condition() == null
            ? left.unmatched() - left.missingKey() - left.surplus()
            : left.noKey();
    if (planned.profilesKeys() && lackingKey > 0 && !planned.node().hasKeyLists()) {
      for (int part = 0; part < left.on().size(); part++) {
        found.dates(part, manifest.counters().profile(number));
      }
    }
    return found.warnings;
  }

  /** Returns the inputs that a side's rows come from. */
  private List<Input> inputs(Side side) {
    return node.side(side).from().scans().stream().map(ScanNode::input).toList();
  }

  private void suspects(Side side, JoinStats stats) {
    SideReport keys = join.side(side);
    if (!keys.roundedExamples().isEmpty()) {
      warnings.add(
          "Keys of %s look rounded by a spreadsheet%s. They have lost digits, so they match nothing. Export that column again as text."
              .formatted(keys.name(), Phrases.suchAs(keys.roundedExamples(), 3)));
    }
    if (stats.side(side).hasNullMark()
        && inputs(side).stream().noneMatch(input -> input.nullValues().contains("\\N"))) {
      warnings.add(
          "The key \\N of %s counts as missing, since databases write it for null. To read such an export's other nulls and its escapes, use --dialect mysql, postgres or hive."
              .formatted(keys.name()));
    }
  }

  private void merged(JoinStats stats) {
    List<String> merged =
        stats.mergedKeys().stream().map(pair -> pair.left() + " and " + pair.right()).toList();
    if (!merged.isEmpty()) {
      warnings.add(
          "Cleaning makes different keys of "
              + join.right().name()
              + " equal"
              + Phrases.suchAs(merged, 2)
              + ". Check that they mean the same.");
    }
  }

  private void dates(int part, KeyProfile profile) {
    DateSpellings lefts = profile.keys(Side.LEFT).dates(part);
    DateSpellings rights = profile.keys(Side.RIGHT).dates(part);
    Spelling left = lefts.commonest();
    Spelling right = rights.commonest();
    if (left == null
        || right == null
        || !(Collections.disjoint(left.patterns(), right.patterns()) || lefts.padsUnlike(rights))) {
      return;
    }
    List<String> options = new ArrayList<>(options(Side.LEFT, left));
    options.addAll(options(Side.RIGHT, right));
    if (!options.isEmpty()) {
      warnings.add(
          "Keys miss because %s and %s spell dates differently, such as %s and %s. Use %s."
              .formatted(
                  join.left().name(),
                  join.right().name(),
                  Phrases.quoted(left.example()),
                  Phrases.quoted(right.example()),
                  String.join(", and ", options)));
    }
  }

  /** Returns the option that a side still needs, if any. */
  private List<String> options(Side side, Spelling spelling) {
    List<Input> inputs = inputs(side);
    List<String> given = inputs.stream().map(Input::dateFormat).filter(Objects::nonNull).toList();
    // A pattern with a time would keep the other side from matching ISO dates by day.
    boolean isoWillDo =
        spelling.patterns().equals(List.of(DateSpellings.ISO))
            && spelling.example().length() == DateSpellings.ISO.length()
            && given.stream().noneMatch(Dates::hasTime);
    if (isoWillDo || !Dates.fitting(given, spelling.example()).isEmpty()) {
      return List.of();
    }
    String input = inputs.size() == 1 ? inputs.get(0).name() : "of those dates";
    return List.of(
        spelling.patterns().stream()
            .map(pattern -> Dates.option(input, pattern))
            .collect(Collectors.joining(" or ")));
  }
}
