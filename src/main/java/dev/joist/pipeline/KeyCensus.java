package dev.joist.pipeline;

import dev.joist.job.Side;
import dev.joist.kernel.Census;
import dev.joist.kernel.JoinTally;
import dev.joist.kernel.Outlet;
import dev.joist.kernel.RowLayout;
import dev.joist.plan.Partitioning;
import dev.joist.plan.Stage;
import dev.joist.report.Progress;
import java.io.IOException;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.join.CoGbkResult;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;

/**
 * Finds out what a join would do by shuffling its keys alone, in the two rounds of {@link Census}.
 */
final class KeyCensus {
  private static final String PASS = ", check";

  private KeyCensus() {}

  /**
   * The findings.
   *
   * @param withCounts false if the join itself runs too, and counts the same rows
   */
  static PCollection<Outcome> apply(Inputs in, boolean withCounts) {
    PCollection<KV<Integer, Parcel>> left = keys(in, "Key left rows", Side.LEFT);
    PCollection<KV<Integer, Parcel>> right = keys(in, "Key right rows and variants", Side.RIGHT);
    PCollection<KV<Integer, Parcel>> unmatched =
        Group.SIDES
            .group(in.name(PASS, "Group by key"), left, right)
            .apply(in.name(PASS, "Count keys"), ParDo.of(new CountFn(in.run(), in.stage())))
            .setCoder(Parcel.GROUPED_CODER);
    PCollection<Outcome> found =
        Group.SIDES
            .group(in.name(PASS, "Group by variant"), unmatched, right)
            .apply(
                in.name(PASS, "Find what would match"),
                ParDo.of(new GainFn(in.run(), in.stage(), withCounts)));
    return Outcomes.sum(in.name(PASS, "Add up"), found);
  }

  private static PCollection<KV<Integer, Parcel>> keys(Inputs in, String step, Side side) {
    RowLayout layout = Census.layout(in.stage().expansion(), side);
    return in.blocks(in.name(PASS, step), side, layout, in.stage().route().census());
  }

  private static Census census(Run run, Stage stage, Outcome outcome) {
    return new Census(
        stage.expansion(), outcome.census(stage.number()), run.workers().tableWeight());
  }

  private static final class CountFn extends DoFn<KV<Integer, CoGbkResult>, KV<Integer, Parcel>> {
    private static final long serialVersionUID = 1L;

    private final Run run;
    private final Stage stage;

    CountFn(Run run, Stage stage) {
      this.run = run;
      this.stage = stage;
    }

    @ProcessElement
    public void process(ProcessContext context) throws IOException {
      int number = context.element().getKey();
      CoGbkResult grouped = context.element().getValue();
      Outcome outcome = new Outcome();
      if (number == Parcel.OUTCOMES) {
        // The right's outcomes come round again with its blocks, and are added then.
        Parcel.addOutcomes(Group.SIDES.left(grouped), outcome);
        context.output(KV.of(number, new Parcel.Done(outcome)));
        return;
      }
      Partitioning partitioning = stage.route().census();
      RowLayout variants = Census.layout(stage.expansion(), Side.RIGHT);
      long expectedBytes = partitioning.leftBytes() / partitioning.groups();
      try (Group group = new Group(run, grouped);
          BlockWriter blocks =
              new BlockWriter(run, partitioning, variants, number, expectedBytes)) {
        Census census = census(run, stage, outcome);
        JoinTally tally = outcome.join(stage.number());
        Outlet unmatched = new Outlet(blocks);
        group.forEachPartition(
            outcome, (left, right) -> census.count(left, right, tally, unmatched));
        unmatched.flush();
        long again = group.bytes(Side.RIGHT);
        run.meter().expect(Progress.Phase.JOINING, again + blocks.finish(outcome, context::output));
      }
    }
  }

  private static final class GainFn extends DoFn<KV<Integer, CoGbkResult>, Outcome> {
    private static final long serialVersionUID = 1L;

    private final Run run;
    private final Stage stage;
    private final boolean withCounts;

    GainFn(Run run, Stage stage, boolean withCounts) {
      this.run = run;
      this.stage = stage;
      this.withCounts = withCounts;
    }

    @ProcessElement
    public void process(ProcessContext context) throws IOException {
      CoGbkResult grouped = context.element().getValue();
      if (context.element().getKey() == Parcel.OUTCOMES) {
        Outcome all = Group.outcomes(grouped);
        context.output(withCounts ? all : new Outcome().addFindings(all));
        return;
      }
      Outcome outcome = new Outcome();
      try (Group group = new Group(run, grouped)) {
        group.forEachPartition(outcome, census(run, stage, outcome)::findGains);
      }
      context.output(outcome);
    }
  }
}
