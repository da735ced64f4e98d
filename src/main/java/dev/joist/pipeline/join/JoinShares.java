package dev.joist.pipeline.join;

import dev.joist.kernel.join.BuildSide;
import dev.joist.kernel.join.JoinMatcher;
import dev.joist.kernel.join.MatchConsumer;
import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.RowBatch;
import dev.joist.kernel.row.Slice;
import dev.joist.physical.JoinSpec;
import dev.joist.pipeline.shuffle.ShuffleElement;
import dev.joist.pipeline.task.HotBuildSide;
import dev.joist.pipeline.task.ProbeFindings;
import dev.joist.pipeline.task.RunContext;
import dev.joist.pipeline.task.ShuffleLoad;
import dev.joist.pipeline.task.SumResults;
import dev.joist.pipeline.task.TaskOutput;
import dev.joist.pipeline.task.TaskResult;
import dev.joist.report.Progress;
import dev.joist.storage.blob.Blob;
import dev.joist.storage.blob.BlobReader;
import dev.joist.storage.blob.BlobWriter;
import dev.joist.storage.blob.StoredRows;
import java.io.IOException;
import java.util.Collection;
import java.util.List;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.join.CoGbkResult;
import org.apache.beam.sdk.transforms.join.CoGroupByKey;
import org.apache.beam.sdk.transforms.join.KeyedPCollectionTuple;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;

/**
 * Joins the shares of hot partitions, each in a task of its own, and gives the sum of all results.
 * As in a broadcast, the match counts of a partition's tasks are added up to complete its build
 * rows.
 */
final class JoinShares
    extends PTransform<PCollection<KV<Integer, ShuffleElement>>, PCollection<TaskResult>> {
  private static final long serialVersionUID = 1L;

  private final RunContext run;
  private final JoinSpec spec;

  JoinShares(RunContext run, JoinSpec spec) {
    this.run = run;
    this.spec = spec;
  }

  @Override
  public PCollection<TaskResult> expand(PCollection<KV<Integer, ShuffleElement>> elements) {
    // By key, not by a reshuffle, so that a task that is run again sends each share the same way.
    return KeyedPCollectionTuple.of(ShuffleElement.LEFT, elements)
        .apply("Spread shares", CoGroupByKey.create())
        .apply("Expand shares", ParDo.of(new ShareFn(run, spec)))
        .setCoder(TaskResult.CODER)
        .apply("Sum results", new SumResults())
        .apply("Complete build rows", ParDo.of(new CompleteFn(run, spec)))
        .setCoder(TaskResult.CODER);
  }

  private static JoinMatcher newMatcher(JoinSpec spec, HotBuildSide build, BlobReader reader)
      throws IOException {
    BuildSide table = spec.condition().newBuildSide(build.side());
    table.load(build.rows().count() == 0 ? List.of() : List.of(build.rows().slice(reader)));
    return table.newMatcher();
  }

  private static final class ShareFn extends JoinFn<KV<Integer, CoGbkResult>, TaskResult> {
    private static final long serialVersionUID = 1L;

    ShareFn(RunContext run, JoinSpec spec) {
      super(run, spec);
    }

    @ProcessElement
    public void process(ProcessContext context) throws IOException {
      TaskResult result = new TaskResult();
      for (ShuffleElement element : context.element().getValue().getAll(ShuffleElement.LEFT)) {
        if (element instanceof ShuffleElement.Done done) {
          result.add(done.result());
        } else {
          join((ShuffleElement.Share) element, result);
        }
      }
      context.output(result);
    }

    private void join(ShuffleElement.Share share, TaskResult result) throws IOException {
      RunContext run = run();
      JoinSpec spec = spec();
      HotBuildSide build = share.build();
      long order = (build.partition() + 1L) << Integer.SIZE | share.number();
      try (BlobReader reader = new BlobReader(run.scratch());
          TaskOutput output =
              new TaskOutput(run, spec, new TaskOutput.OutputOrder.Free(order), result)) {
        JoinMatcher matcher = newMatcher(spec, build, reader);
        RowBatch batch = spec.condition().layout(build.side().other()).newBatch();
        MatchConsumer consumer = output.consumer();
        Slice.forEach(
            share.probe().stream().map(rows -> rows.slice(reader)).toList(),
            new Bytes(),
            encoded -> {
              run.checkRunning();
              batch.readAll(encoded, rows -> matcher.probe(rows, consumer));
              run.meter().advance(Progress.Phase.JOINING, encoded.size());
            });
        output.finish();
        Blob counts = BlobWriter.store(run.scratch(), matcher.findings());
        result.probes().addOfShare(new ProbeFindings.OfShare(build, counts));
      }
      run.environment().discard(share.probe().stream().map(StoredRows::blob).toList());
      long rows = share.probe().stream().mapToLong(StoredRows::count).sum();
      result.counters().addLoad(spec.number(), ShuffleLoad.ofTask(rows + build.rows().count()));
    }
  }

  private static final class CompleteFn extends JoinFn<TaskResult, TaskResult> {
    private static final long serialVersionUID = 1L;

    CompleteFn(RunContext run, JoinSpec spec) {
      super(run, spec);
    }

    @ProcessElement
    public void process(ProcessContext context) throws IOException {
      TaskResult result = new TaskResult().add(context.element());
      Collection<List<ProbeFindings.OfShare>> partitions = result.probes().takeOfShares();
      if (!partitions.isEmpty()) {
        TaskOutput.OutputOrder last = new TaskOutput.OutputOrder.Free(Long.MAX_VALUE);
        try (BlobReader reader = new BlobReader(run().scratch());
            TaskOutput output = new TaskOutput(run(), spec(), last, result)) {
          for (List<ProbeFindings.OfShare> shares : partitions) {
            complete(shares, reader, output.consumer());
          }
          output.finish();
        }
      }
      context.output(result);
    }

    private void complete(List<ProbeFindings.OfShare> shares, BlobReader reader, MatchConsumer out)
        throws IOException {
      JoinMatcher matcher = newMatcher(spec(), shares.get(0).build(), reader);
      Bytes buffer = new Bytes();
      for (ProbeFindings.OfShare share : shares) {
        matcher.addFindings(reader.readWhole(share.findings(), buffer));
      }
      matcher.finishBuildSide(out);
    }
  }
}
