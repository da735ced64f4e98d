package dev.joist.plan.rules;

import dev.joist.logical.ScanNode;
import dev.joist.physical.Decision;
import dev.joist.source.spi.Source;
import dev.joist.words.Phrases;
import java.util.ArrayList;
import java.util.List;

/**
 * Reports what an input's filters have ruled out before any row is read. Opening the input has
 * already decided that.
 */
public final class SkippingRule {
  private SkippingRule() {}

  public static void describe(ScanNode scan, List<Decision> log) {
    if (scan.input().where().isEmpty() && scan.input().filter().isEmpty()) {
      return;
    }
    Source.Skipped skipped = scan.source().skipped();
    List<String> reasons = new ArrayList<>();
    if (skipped.files() > 0) {
      reasons.add("partition folders rule out " + Phrases.count(skipped.files(), "file"));
    }
    if (skipped.rowGroups() > 0) {
      reasons.add("statistics rule out " + Phrases.count(skipped.rowGroups(), "row group"));
    }
    Verdict verdict = new Verdict("Skipping by the filter", log);
    if (reasons.isEmpty()) {
      verdict.notApplied("no partition folder or row group is ruled out as a whole");
    } else {
      verdict.applied(String.join(", and ", reasons));
    }
  }
}
