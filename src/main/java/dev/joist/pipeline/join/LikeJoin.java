package dev.joist.pipeline.join;

import static dev.joist.pipeline.shuffle.ShuffleElement.LEFT;
import static dev.joist.pipeline.shuffle.ShuffleElement.RIGHT;
import static java.util.Objects.requireNonNull;

import dev.joist.job.Side;
import dev.joist.kernel.join.OutputKind;
import dev.joist.kernel.row.Slice;
import dev.joist.kernel.similar.LikeAlgorithm;
import dev.joist.kernel.similar.LikeRules;
import dev.joist.kernel.similar.ReviewList;
import dev.joist.kernel.similar.Survey;
import dev.joist.kernel.similar.Table;
import dev.joist.kernel.similar.VerdictWriter;
import dev.joist.kernel.sort.TaskMemory;
import dev.joist.physical.JoinDistribution;
import dev.joist.physical.JoinSpec;
import dev.joist.pipeline.shuffle.KeyIntoBlocks;
import dev.joist.pipeline.shuffle.ShuffleElement;
import dev.joist.pipeline.shuffle.SpillFile;
import dev.joist.pipeline.task.RunContext;
import dev.joist.pipeline.task.SinkWriter;
import dev.joist.pipeline.task.TaskOutput;
import dev.joist.pipeline.task.TaskResult;
import dev.joist.report.Progress;
import dev.joist.resources.Partitioning;
import dev.joist.runner.Primitive;
import dev.joist.storage.blob.Blob;
import dev.joist.storage.blob.BlobReader;
import dev.joist.storage.blob.BlobWriter;
import dev.joist.storage.blob.Frames;
import dev.joist.words.Phrases;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.Reshuffle;
import org.apache.beam.sdk.transforms.join.CoGbkResult;
import org.apache.beam.sdk.transforms.join.CoGroupByKey;
import org.apache.beam.sdk.transforms.join.KeyedPCollectionTuple;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;
import org.apache.commons.io.IOUtils;

/**
 * Joins by likeness. One task surveys both sides, many search for the partners of the left's rows,
 * and one writes the rows. They all read the same blocks from scratch files.
 */
final class LikeJoin extends PTransform<JoinInputs, PCollection<TaskResult>> {
  private static final long serialVersionUID = 1L;

  /** One partition, and no room for blocks to travel inline. */
  private static final Partitioning STORED_WHOLE = new Partitioning(1, 1, 0, 0, 0);

  private final RunContext run;
  private final JoinSpec spec;

  LikeJoin(RunContext run, JoinSpec spec) {
    this.run = run;
    this.spec = spec;
  }

  @Override
  public PCollection<TaskResult> expand(JoinInputs inputs) {
    PCollection<KV<Integer, ShuffleElement>> listed =
        KeyedPCollectionTuple.of(LEFT, store(inputs, Side.LEFT))
            .and(RIGHT, store(inputs, Side.RIGHT))
            .apply("Group blocks", CoGroupByKey.create())
            .apply("Survey", ParDo.of(new SurveyFn(run, spec)))
            .setCoder(ShuffleElement.GROUPED_CODER);
    // The local runner shares out any collection, and Beam takes long to expand a reshuffle.
    PCollection<KV<Integer, ShuffleElement>> tasks =
        Primitive.appliesTo(listed)
            ? listed
            : listed.apply("Spread tasks", Reshuffle.viaRandomKey());
    return KeyedPCollectionTuple.of(
            LEFT,
            tasks
                .apply("Search", ParDo.of(new SearchFn(run, spec)))
                .setCoder(ShuffleElement.GROUPED_CODER))
        .apply("Group verdicts", CoGroupByKey.create())
        .apply("Write rows", ParDo.of(new WriteFn(run, spec)))
        .setCoder(TaskResult.CODER);
  }

  private PCollection<KV<Integer, ShuffleElement>> store(JoinInputs inputs, Side side) {
    return inputs
        .side(side)
        .apply(
            "Store " + Phrases.word(side) + " rows",
            new KeyIntoBlocks(side, spec.scanOutput(side), STORED_WHOLE));
  }

  private static final class SurveyFn
      extends JoinFn<KV<Integer, CoGbkResult>, KV<Integer, ShuffleElement>> {
    private static final long serialVersionUID = 1L;

    SurveyFn(RunContext run, JoinSpec spec) {
      super(run, spec);
    }

    @ProcessElement
    public void process(ProcessContext context) throws IOException {
      CoGbkResult grouped = context.element().getValue();
      RunContext run = run();
      JoinSpec spec = spec();
      if (context.element().getKey() == ShuffleElement.RESULTS_GROUP) {
        context.output(new ShuffleElement.Done(ShuffleElement.sumResults(grouped)).grouped());
        return;
      }
      if (run.faults().any()) {
        TaskResult skipped = new TaskResult();
        skipped.skipWork();
        context.output(new ShuffleElement.Done(skipped).grouped());
        return;
      }
      List<Blob> lefts = ShuffleElement.blocks(grouped.getAll(LEFT));
      List<Blob> rights = ShuffleElement.blocks(grouped.getAll(RIGHT));
      try (BlobReader reader = new BlobReader(run.scratch())) {
        Table left = LikeWork.table(spec, Side.LEFT, lefts, reader);
        Table right = LikeWork.table(spec, Side.RIGHT, rights, reader);
        LikeRules rules = ((LikeAlgorithm) spec.condition().algorithm()).rules();
        run.expectProgress(Progress.Phase.JOINING, left.rows());
        new LikeWork(lefts, rights, new Survey(left, right, rules, LikeWork.memory(run, spec)))
            .tasks(run, spec, left.rows())
            .forEach(task -> context.output(KV.of(ShuffleElement.RESULTS_GROUP, task)));
      }
    }
  }

  private static final class SearchFn
      extends JoinFn<KV<Integer, ShuffleElement>, KV<Integer, ShuffleElement>> {
    private static final long serialVersionUID = 1L;

    SearchFn(RunContext run, JoinSpec spec) {
      super(run, spec);
    }

    @ProcessElement
    public void process(ProcessContext context) throws IOException {
      if (!(context.element().getValue() instanceof ShuffleElement.Searched task)) {
        context.output(context.element());
        return;
      }
      RunContext run = run();
      JoinSpec spec = spec();
      TaskResult result = new TaskResult();
      try (BlobReader reader = new BlobReader(run.scratch());
          BlobWriter writer = new BlobWriter(run.scratch())) {
        LikeWork work = LikeWork.load(run, spec, task.work(), reader);
        ((LikeAlgorithm) spec.condition().algorithm())
            .newJudge(
                spec.condition(),
                work.table(spec, Side.LEFT, reader),
                work.table(spec, Side.RIGHT, reader),
                work.survey(),
                LikeWork.memory(run, spec),
                TaskOutput.statsOf(spec, result))
            .judge(
                task.from(),
                task.to(),
                (verdicts, rows) -> {
                  run.checkRunning();
                  writer.write(Frames.header(verdicts.size(), rows), Frames.HEADER_BYTES);
                  writer.write(verdicts.array(), verdicts.size());
                  run.meter().advance(Progress.Phase.JOINING, rows);
                });
        context.output(
            KV.of(
                ShuffleElement.RESULTS_GROUP,
                new ShuffleElement.Searched(task.work(), task.from(), task.to(), writer.finish())));
      }
      context.output(new ShuffleElement.Done(result).grouped());
    }
  }

  private static final class WriteFn extends JoinFn<KV<Integer, CoGbkResult>, TaskResult> {
    private static final long serialVersionUID = 1L;

    WriteFn(RunContext run, JoinSpec spec) {
      super(run, spec);
    }

    @ProcessElement
    public void process(ProcessContext context) throws IOException {
      Iterable<ShuffleElement> elements = context.element().getValue().getAll(LEFT);
      TaskResult result = ShuffleElement.addResults(elements, new TaskResult());
      List<ShuffleElement.Searched> parts = new ArrayList<>();
      for (ShuffleElement element : elements) {
        if (element instanceof ShuffleElement.Searched part) {
          parts.add(part);
        }
      }
      parts.sort(Comparator.comparingInt(ShuffleElement.Searched::from));
      if (!parts.isEmpty()) {
        try (BlobReader reader = new BlobReader(run().scratch())) {
          LikeWork work = LikeWork.load(run(), spec(), parts.get(0).work(), reader);
          LikeWork.release(run(), spec());
          List<Slice> verdicts = new ArrayList<>();
          for (ShuffleElement.Searched part : parts) {
            for (Frames frames = new Frames(reader, List.of(requireNonNull(part.verdicts())));
                frames.hasNext(); ) {
              verdicts.addAll(frames.next());
            }
          }
          write(
              work.table(spec(), Side.LEFT, reader),
              work.table(spec(), Side.RIGHT, reader),
              verdicts,
              result);
        }
      }
      context.output(result);
    }

    private void write(Table left, Table right, List<Slice> verdicts, TaskResult result)
        throws IOException {
      RunContext run = run();
      JoinSpec spec = spec();
      Map<OutputKind, SinkWriter> writers = new EnumMap<>(OutputKind.class);
      List<ReviewList.Output> reviews = new ArrayList<>();
      ((JoinDistribution.Search) spec.distribution())
          .reviews()
          .forEach(
              (kind, review) -> {
                SinkWriter writer =
                    new SinkWriter(run, review.sink().open(run.staging()), () -> {});
                writers.put(kind, writer);
                reviews.add(
                    new ReviewList.Output(review.cells(), review.sink().cells(), writer.rows()));
              });
      try (TaskOutput output =
              new TaskOutput(run, spec, new TaskOutput.OutputOrder.Free(0), result);
          ReviewList review =
              new ReviewList(
                  left,
                  right,
                  new TaskMemory(run.workers().maxBuildBytes(), () -> new SpillFile(run)),
                  reviews)) {
        new VerdictWriter(left, right, verdicts, output.consumer())
            .write(spec.condition().selection(), review);
        output.finish();
        for (Map.Entry<OutputKind, SinkWriter> writer : writers.entrySet()) {
          writer
              .getValue()
              .finish()
              .ifPresent(rows -> result.fragments().add(spec.number(), writer.getKey(), 0, rows));
        }
      } finally {
        IOUtils.close(writers.values().toArray(Closeable[]::new));
      }
    }
  }
}
