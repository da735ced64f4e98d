package dev.joist.pipeline.join;

import dev.joist.kernel.join.OutputKind;
import dev.joist.kernel.pass.GroupNumbering;
import dev.joist.kernel.sort.RowIdSort;
import dev.joist.kernel.sort.RowWithId;
import dev.joist.physical.CascadePlan;
import dev.joist.physical.JoinSpec;
import dev.joist.pipeline.shuffle.BlockGroup;
import dev.joist.pipeline.shuffle.ShuffleElement;
import dev.joist.pipeline.shuffle.SpillFile;
import dev.joist.pipeline.task.RunContext;
import dev.joist.pipeline.task.SumResults;
import dev.joist.pipeline.task.TaskOutput;
import dev.joist.pipeline.task.TaskResult;
import java.io.IOException;
import java.util.List;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.join.CoGbkResult;
import org.apache.beam.sdk.transforms.join.CoGroupByKey;
import org.apache.beam.sdk.transforms.join.KeyedPCollectionTuple;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;
import org.apache.commons.io.function.IOConsumer;

/**
 * Sorts groups by their first left rows, and writes their rows with their numbers. It gives the sum
 * of its tasks' results.
 */
final class NumberGroups
    extends PTransform<PCollection<KV<Integer, ShuffleElement>>, PCollection<TaskResult>> {
  private static final long serialVersionUID = 1L;

  private final NumberFn numbering;

  NumberGroups(RunContext run, CascadePlan.Numbering plan) {
    numbering = new NumberFn(run, plan.output(), plan.groups());
  }

  @Override
  public PCollection<TaskResult> expand(PCollection<KV<Integer, ShuffleElement>> blocks) {
    return KeyedPCollectionTuple.of(ShuffleElement.LEFT, blocks)
        .apply("Group by id", CoGroupByKey.create())
        .apply("Number groups", ParDo.of(numbering))
        .setCoder(TaskResult.CODER)
        .apply("Sum results", new SumResults());
  }

  private static final class NumberFn extends JoinFn<KV<Integer, CoGbkResult>, TaskResult> {
    private static final long serialVersionUID = 1L;

    private final GroupNumbering groups;

    NumberFn(RunContext run, JoinSpec spec, GroupNumbering groups) {
      super(run, spec);
      this.groups = groups;
    }

    @ProcessElement
    public void process(ProcessContext context) throws IOException {
      Iterable<ShuffleElement> elements = context.element().getValue().getAll(ShuffleElement.LEFT);
      long before = 0;
      for (ShuffleElement element : elements) {
        before += element instanceof ShuffleElement.GroupsBefore earlier ? earlier.count() : 0;
      }
      RunContext run = run();
      TaskResult result = new TaskResult();
      RowIdSort sort = new RowIdSort(run.workers().maxBuildBytes(), () -> new SpillFile(run));
      try (BlockGroup range = new BlockGroup(run, elements, List.of());
          TaskOutput output =
              new TaskOutput(
                  run,
                  spec(),
                  new TaskOutput.OutputOrder.Free(context.element().getKey()),
                  result)) {
        IOConsumer<RowWithId> numbered = groups.open(before, output.rows(OutputKind.RESULT));
        range.forEachPartition(result, (rows, none) -> sort.sort(rows, numbered));
        output.finish();
        range.discard();
      }
      context.output(result);
    }
  }
}
