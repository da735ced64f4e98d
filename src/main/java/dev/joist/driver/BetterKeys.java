package dev.joist.driver;

import dev.joist.physical.Plan;
import dev.joist.pipeline.task.ProgressMeter;
import dev.joist.report.JoinReport;
import dev.joist.report.Suggestion;
import dev.joist.table.Trait;
import dev.joist.words.Phrases;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.apache.beam.sdk.options.PipelineOptions;

/** Offers another key to a check whose own matches almost nothing. */
final class BetterKeys {
  /** Almost nothing is fewer than one in so many rows of either side. */
  private static final int ONE_IN = 20;

  private BetterKeys() {}

  static List<Suggestion> of(
      Plan plan, JoinReport join, PipelineOptions options, ProgressMeter meter) throws IOException {
    // This takes a second pipeline, which YARN does not allow, and every column, which a database
    // has not given.
    if (plan.joins().size() != 1
        || plan.workers().isRemote()
        || join.condition() != null
        || !join.passes().isEmpty()
        || join.like() != null
        || join.left().on().isEmpty()
        || Stream.of(join.left(), join.right())
            .anyMatch(side -> ONE_IN * side.matched() >= side.rows())
        || plan.sources().stream()
            .flatMap(source -> source.parts().stream())
            .anyMatch(part -> part.has(Trait.QUERIES))) {
      return List.of();
    }
    Samples samples =
        new Samples(plan.job(), plan.sources(), plan.folders(), plan.workers(), options, meter);
    // A column that the check did not read may be damaged, which is no fault of the check's.
    return (samples.fault().isPresent()
            ? Stream.<Suggestion>empty()
            : samples.suggestions().stream())
        .filter(
            key ->
                key.matched() > 2 * join.left().matched()
                    && !(key.leftOn().equals(join.left().on())
                        && key.rightOn().equals(join.right().on())))
        .toList();
  }

  static String warning(Suggestion key) {
    return "Another key matches %s%s of the left%s. Try %s."
        .formatted(
            key.exact() ? "" : "about ",
            Phrases.count(key.matched(), "row"),
            key.doubtful() ? ", though such values can overlap by chance" : "",
            Phrases.visible(key.options()));
  }
}
