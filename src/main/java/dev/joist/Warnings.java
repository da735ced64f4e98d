package dev.joist;

import dev.joist.job.How;
import dev.joist.pipeline.Spot;
import dev.joist.plan.InputPlan;
import dev.joist.report.JoinReport;
import dev.joist.report.SideReport;
import dev.joist.words.Phrases;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The signs that a join which ran is not the join that was meant. */
final class Warnings {
  private Warnings() {}

  static Optional<String> ofInput(InputPlan input, @Nullable Spot firstMultiline) {
    if (firstMultiline == null
        || !input.files().get(firstMultiline.file()).dialect().delimiter().equals("\t")) {
      return Optional.empty();
    }
    return Optional.of(
        firstMultiline.text()
            + ": a quote joins several lines into one row. Tab-separated files seldom mean that:"
            + " if quotes are plain text there, use --quote none.");
  }

  static List<String> ofJoin(JoinReport join) {
    SideReport left = join.left();
    SideReport right = join.right();
    String why = join.wouldMatch().isEmpty() ? " joist check can say why." : "";
    List<String> warnings = new ArrayList<>();
    if (left.matched() == 0) {
      SideReport smaller = left.rows() == 0 ? left : right;
      warnings.add(
          "Nothing matched between "
              + left.name()
              + " and "
              + right.name()
              + (smaller.rows() == 0 ? ", since " + smaller.name() + " has no rows." : "." + why));
    } else if (isLittle(left) && isLittle(right)) {
      warnings.add(
          "Fewer than half of the rows of "
              + left.name()
              + " and of "
              + right.name()
              + " matched."
              + why);
    }
    if (join.how() == How.LEFT && join.outputRows() > left.rows()) {
      warnings.add(
          "The left join gives more rows than %s has (%s from %s), since keys repeat in %s%s."
              .formatted(
                  left.name(),
                  Phrases.number(join.outputRows()),
                  Phrases.number(left.rows()),
                  right.name(),
                  Phrases.suchAs(left.multipleExamples(), 3)));
    }
    if (left.multiple() > 0 && right.multiple() > 0) {
      warnings.add(
          "Rows on both sides matched several rows, so the join with %s is many-to-many. If it should not be, use --expect m:1."
              .formatted(right.name()));
    }
    return warnings;
  }

  private static boolean isLittle(SideReport side) {
    return side.matched() < side.unmatched();
  }
}
