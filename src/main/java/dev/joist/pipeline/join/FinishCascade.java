package dev.joist.pipeline.join;

import static java.util.Objects.requireNonNull;

import dev.joist.job.Side;
import dev.joist.kernel.join.OutputKind;
import dev.joist.physical.CascadePlan;
import dev.joist.physical.JoinPlan;
import dev.joist.physical.JoinSpec;
import dev.joist.pipeline.read.ScanResult;
import dev.joist.pipeline.read.TableScan;
import dev.joist.pipeline.shuffle.ShuffleElement;
import dev.joist.pipeline.task.RunContext;
import dev.joist.pipeline.task.SumResults;
import dev.joist.pipeline.task.TaskResult;
import dev.joist.table.StoredSink;
import dev.joist.words.Phrases;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import org.apache.beam.sdk.transforms.Flatten;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PCollectionList;

/**
 * Takes the result of a join's first pass, and runs the others. It then numbers the groups and puts
 * the rows in order, where those are planned. It gives the sum of all results, the first's too.
 */
public final class FinishCascade
    extends PTransform<PCollection<TaskResult>, PCollection<TaskResult>> {
  private static final long serialVersionUID = 1L;

  private final RunContext run;
  private final JoinSpec first;
  private final transient CascadePlan plan;

  public FinishCascade(RunContext run, JoinSpec first, CascadePlan plan) {
    this.run = run;
    this.first = first;
    this.plan = plan;
  }

  @Override
  public PCollection<TaskResult> expand(PCollection<TaskResult> ofFirst) {
    List<PCollection<TaskResult>> results = new ArrayList<>(List.of(ofFirst));
    JoinSpec before = first;
    for (JoinPlan pass : plan.later()) {
      String name = "Pass " + (results.size() + 1);
      PCollection<TaskResult> earlier = results.get(results.size() - 1);
      results.add(
          new JoinInputs(
                  leftOver(name, before, earlier, Side.LEFT),
                  List.of(leftOver(name, before, earlier, Side.RIGHT)))
              .apply(name, new JoinTables(run, List.of(pass.spec()))));
      before = pass.spec();
    }
    PCollection<TaskResult> sum = sum("passes", results);
    if (plan.numbering().isPresent()) {
      sum =
          sum(
              "groups",
              List.of(
                  sum,
                  byRange("grouped", sum, OutputKind.GROUPED)
                      .apply("Number groups", new NumberGroups(run, plan.numbering().get()))));
    }
    if (plan.sorting().isPresent()) {
      sum =
          sum(
              "order",
              List.of(
                  sum,
                  byRange("unsorted", sum, OutputKind.UNSORTED)
                      .apply("Restore order", new RestoreOrder(run, plan.sorting().get()))));
    }
    return sum;
  }

  private TableScan leftOver(
      String name, JoinSpec pass, PCollection<TaskResult> result, Side side) {
    return result.apply(
        name + ": scan " + Phrases.word(side) + " rows",
        new ScanResult(
            run,
            pass.number(),
            OutputKind.leftOver(side),
            (StoredSink) requireNonNull(pass.sinks().get(OutputKind.unmatched(side))),
            OptionalLong.empty()));
  }

  private PCollection<KV<Integer, ShuffleElement>> byRange(
      String name, PCollection<TaskResult> sum, OutputKind kind) {
    return sum.apply(
            "Scan " + name + " rows",
            new ScanResult(run, first.number(), kind, plan.unsorted(), OptionalLong.empty()))
        .apply(
            "Key " + name + " rows",
            new KeyByRange(plan.ids().ranges(), kind == OutputKind.GROUPED));
  }

  private static PCollection<TaskResult> sum(String name, List<PCollection<TaskResult>> results) {
    return results.size() == 1
        ? results.get(0)
        : PCollectionList.of(results)
            .apply("Collect " + name, Flatten.pCollections())
            .apply("Sum " + name, new SumResults());
  }
}
