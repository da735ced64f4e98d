package dev.joist.pipeline.shuffle;

import dev.joist.job.Side;
import dev.joist.kernel.row.RowBatch;
import dev.joist.physical.JoinSpec;
import dev.joist.physical.ScanOutput;
import dev.joist.physical.ScanTask;
import dev.joist.pipeline.read.TableScan;
import dev.joist.pipeline.read.TaskReader;
import dev.joist.pipeline.task.LazySerialized;
import dev.joist.pipeline.task.RunContext;
import dev.joist.pipeline.task.ShuffleLoad;
import dev.joist.pipeline.task.TaskResult;
import dev.joist.report.Progress;
import dev.joist.resources.Partitioning;
import java.io.IOException;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;

/** Reads one side's rows into blocks, each keyed by the group that its rows' keys hash to. */
public final class KeyIntoBlocks
    extends PTransform<TableScan, PCollection<KV<Integer, ShuffleElement>>> {
  private static final long serialVersionUID = 1L;

  private static final int NO_SHUFFLE = -1;

  private final Side side;
  private final ScanOutput output;
  private final Partitioning partitioning;
  private final BlockFeed feed;
  private final int join;

  /** A step whose blocks count toward the load of no shuffle. */
  public KeyIntoBlocks(Side side, ScanOutput output, Partitioning partitioning) {
    this(side, output, partitioning, new BlockFeed.Direct());
  }

  /** Likewise, for rows that go through a feed. */
  public KeyIntoBlocks(Side side, ScanOutput output, Partitioning partitioning, BlockFeed feed) {
    this(side, output, partitioning, feed, NO_SHUFFLE);
  }

  /** A step of a shuffled join. */
  public KeyIntoBlocks(JoinSpec join, Side side, Partitioning partitioning, BlockFeed feed) {
    this(side, join.scanOutput(side), partitioning, feed, join.number());
  }

  private KeyIntoBlocks(
      Side side, ScanOutput output, Partitioning partitioning, BlockFeed feed, int join) {
    this.feed = feed;
    this.join = join;
    this.side = side;
    this.output = output;
    this.partitioning = partitioning;
  }

  @Override
  public PCollection<KV<Integer, ShuffleElement>> expand(TableScan scan) {
    TaskReader reader = scan.reader(output, Progress.Phase.READING);
    return scan.read("Read", ParDo.of(new KeyFn(reader, this)).withSideInputs(feed.views()))
        .setCoder(ShuffleElement.GROUPED_CODER);
  }

  private record Fed(RowBatch.Sink feed) implements RowBatch.Sink {
    @Override
    public void accept(RowBatch rows) throws IOException {
      feed.accept(rows);
    }

    @Override
    public boolean takesColumns() {
      return feed.takesColumns();
    }

    @Override
    public boolean needsHashes() {
      return feed.needsHashes();
    }
  }

  private static final class KeyFn extends DoFn<ScanTask, KV<Integer, ShuffleElement>> {
    private static final long serialVersionUID = 1L;

    private final LazySerialized<TaskReader> lazyReader;
    private final Partitioning partitioning;
    private final Side side;

    private final LazySerialized<BlockFeed> lazyFeed;
    private final int join;

    KeyFn(TaskReader reader, KeyIntoBlocks step) {
      lazyReader = new LazySerialized<>(TaskReader.class, reader);
      lazyFeed = new LazySerialized<>(BlockFeed.class, step.feed);
      partitioning = step.partitioning;
      side = step.side;
      join = step.join;
    }

    @ProcessElement
    public void process(ProcessContext context) throws IOException {
      ScanTask task = context.element();
      TaskReader reader = lazyReader.get();
      RunContext run = reader.run();
      BlockFeed feed = lazyFeed.get();
      long expectedBytes = (long) (task.share() * feed.expectedShare() * partitioning.bytes(side));
      TaskResult result = new TaskResult();
      BlockWriter.RowWalk walk = feed.rowsOfBlocks(reader.layout());
      try (BlockWriter blocks =
              new BlockWriter(run, partitioning, walk, task.number(), expectedBytes);
          BlockFeed.OfTask fed =
              feed.open(
                  new BlockFeed.Task(
                      context, reader, result, blocks, blocks.byKey(reader.layout().key())))) {
        RowBatch.Sink rows = fed.rows();
        // The wrapper gives every feed the same sink class. RowBatch.readAll is shared with the
        // join, and with a third class at that call site the JIT would inline none, which makes
        // probing a fifth slower.
        reader.read(context, result, fed.sieve(), new Fed(rows));
        fed.finish(element -> context.output(KV.of(ShuffleElement.RESULTS_GROUP, element)));
        long bytes = blocks.finish(context::output);
        if (join != NO_SHUFFLE) {
          result.counters().addLoad(join, ShuffleLoad.ofBlocks(bytes));
        }
        context.output(new ShuffleElement.Done(result).grouped());
        if (partitioning.groups() > 1) {
          run.meter().expect(Progress.Phase.JOINING, bytes);
        }
      }
    }
  }
}
