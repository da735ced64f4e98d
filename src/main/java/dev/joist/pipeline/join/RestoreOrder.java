package dev.joist.pipeline.join;

import dev.joist.kernel.sort.RowIdSort;
import dev.joist.physical.JoinSpec;
import dev.joist.physical.Ordering;
import dev.joist.pipeline.shuffle.BlockGroup;
import dev.joist.pipeline.shuffle.ShuffleElement;
import dev.joist.pipeline.shuffle.SpillFile;
import dev.joist.pipeline.task.RunContext;
import dev.joist.pipeline.task.SumResults;
import dev.joist.pipeline.task.TaskOutput;
import dev.joist.pipeline.task.TaskResult;
import java.io.IOException;
import java.util.List;
import java.util.function.Consumer;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.join.CoGbkResult;
import org.apache.beam.sdk.transforms.join.CoGroupByKey;
import org.apache.beam.sdk.transforms.join.KeyedPCollectionTuple;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;
import org.jspecify.annotations.Nullable;

/**
 * Puts a join's rows in the order of its inputs: it groups their blocks by ranges of ids, and sorts
 * each range into the outputs. It gives the sum of all results.
 */
final class RestoreOrder
    extends PTransform<PCollection<KV<Integer, ShuffleElement>>, PCollection<TaskResult>> {
  private static final long serialVersionUID = 1L;

  private final RunContext run;
  private final JoinSpec spec;

  RestoreOrder(RunContext run, JoinSpec spec) {
    this.run = run;
    this.spec = spec;
  }

  @Override
  public PCollection<TaskResult> expand(PCollection<KV<Integer, ShuffleElement>> blocks) {
    return KeyedPCollectionTuple.of(ShuffleElement.LEFT, blocks)
        .apply("Group by id", CoGroupByKey.create())
        .apply("Sort rows", ParDo.of(new SortFn(run, spec)))
        .setCoder(TaskResult.CODER)
        .apply("Sum results", new SumResults());
  }

  /**
   * Emits an empty result to every range, so that even a range with no rows gets a task. Otherwise
   * the next range would wait forever for its turn to append.
   */
  static void startEveryRange(Ordering ordering, Consumer<KV<Integer, ShuffleElement>> out) {
    for (int group = 0; group < ordering.ranges().groups(); group++) {
      out.accept(KV.of(group, new ShuffleElement.Done(new TaskResult())));
    }
  }

  private static final class SortFn extends JoinFn<KV<Integer, CoGbkResult>, TaskResult> {
    private static final long serialVersionUID = 1L;

    private transient @Nullable RowIdSort ofBundle;

    SortFn(RunContext run, JoinSpec spec) {
      super(run, spec);
    }

    @ProcessElement
    public void process(ProcessContext context) throws IOException {
      int number = context.element().getKey();
      Iterable<ShuffleElement> elements = context.element().getValue().getAll(ShuffleElement.LEFT);
      TaskResult result = new TaskResult();
      if (number == ShuffleElement.RESULTS_GROUP) {
        context.output(ShuffleElement.addResults(elements, result));
        return;
      }
      RunContext run = run();
      RowIdSort sort =
          ofBundle != null
              ? ofBundle
              : new RowIdSort(run.workers().maxBuildBytes(), () -> new SpillFile(run));
      // A sort that fails may still hold rows, so it is kept for reuse only after success.
      ofBundle = null;
      try (BlockGroup group = new BlockGroup(run, elements, List.of());
          TaskOutput output =
              new TaskOutput(run, spec(), new TaskOutput.OutputOrder.InTurn(number), result)) {
        group.forEachPartition(result, (rows, none) -> sort.sort(rows, output::write));
        output.finish();
        group.discard();
      }
      ofBundle = sort;
      context.output(result);
    }

    @FinishBundle
    public void finish(FinishBundleContext unused) {
      ofBundle = null;
    }
  }
}
