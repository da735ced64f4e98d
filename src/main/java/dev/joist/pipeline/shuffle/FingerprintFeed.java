package dev.joist.pipeline.shuffle;

import static java.util.Objects.requireNonNull;

import dev.joist.job.Side;
import dev.joist.kernel.fingerprint.ComparingSieve;
import dev.joist.kernel.fingerprint.FingerprintSieve;
import dev.joist.kernel.fingerprint.FingerprintTable;
import dev.joist.kernel.fingerprint.PartnerSieve;
import dev.joist.kernel.fingerprint.RecordingSieve;
import dev.joist.kernel.fingerprint.RowContent;
import dev.joist.kernel.key.KeyRule;
import dev.joist.kernel.key.RowLayout;
import dev.joist.kernel.key.RowSieve;
import dev.joist.kernel.row.RowBatch;
import dev.joist.physical.JoinSpec;
import dev.joist.physical.ScanOutput;
import dev.joist.physical.ScanTask;
import dev.joist.pipeline.read.TableScan;
import dev.joist.pipeline.read.TaskReader;
import dev.joist.pipeline.task.LazySerialized;
import dev.joist.pipeline.task.RunContext;
import dev.joist.pipeline.task.TaskResult;
import dev.joist.report.Progress;
import java.io.IOException;
import java.util.List;
import java.util.function.Consumer;
import org.apache.beam.sdk.coders.VarIntCoder;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.View;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PCollectionView;

/**
 * Completes the rows of a diff that the other side has unchanged, so that they are never encoded or
 * shuffled.
 *
 * @param onward takes the other rows
 * @param earlierPass is empty, and makes the tasks wait for that pass
 */
public record FingerprintFeed(
    JoinSpec join, Side side, BlockFeed onward, PCollectionView<Iterable<Integer>> earlierPass)
    implements BlockFeed {
  /**
   * Returns the feed of the side that is compared with the fingerprints that one more pass over the
   * other records.
   */
  public static FingerprintFeed afterRecording(
      JoinSpec join, TableScan recorded, BlockFeed onward) {
    Side side = requireNonNull(join.fingerprinting()).recorded();
    RowLayout keys = new RowLayout(key(join, side), List.of(), false, RowLayout.Keys.ACTUAL);
    TaskReader reader = recorded.reader(new ScanOutput(keys), Progress.Phase.SURVEYING);
    return new FingerprintFeed(
        join,
        side.other(),
        onward,
        recorded
            .read("Record fingerprints", ParDo.of(new RecordFn(reader, join)))
            .setCoder(VarIntCoder.of())
            .apply("Wait for fingerprints", View.asIterable()));
  }

  /** Returns the feed of the recorded side, given the other's blocks. */
  public static FingerprintFeed afterComparing(
      JoinSpec join, PCollection<KV<Integer, ShuffleElement>> compared, BlockFeed onward) {
    return new FingerprintFeed(
        join,
        requireNonNull(join.fingerprinting()).recorded(),
        onward,
        compared
            .apply("Drop compared blocks", ParDo.of(new DropFn()))
            .setCoder(VarIntCoder.of())
            .apply("Wait for comparing", View.asIterable()));
  }

  private static FingerprintTable table(RunContext run, JoinSpec join) {
    return run.environment().fingerprints(requireNonNull(join.fingerprinting()).rows());
  }

  private static KeyRule key(JoinSpec join, Side side) {
    return join.condition().layout(side).key();
  }

  private static RowContent content(JoinSpec join, Side side) {
    return requireNonNull(requireNonNull(join.fingerprinting()).contents().get(side));
  }

  @Override
  public List<PCollectionView<?>> views() {
    return List.of(earlierPass);
  }

  @Override
  public double expectedShare() {
    return 1 / 32.0;
  }

  @Override
  public BlockWriter.RowWalk rowsOfBlocks(RowLayout read) {
    return onward.rowsOfBlocks(read);
  }

  @Override
  public OfTask open(Task task) throws IOException {
    RunContext run = task.reader().run();
    FingerprintTable table = table(run, join);
    FingerprintSieve sieve =
        side == requireNonNull(join.fingerprinting()).recorded()
            ? new PartnerSieve(table, key(join, side), task.context().element().number())
            : new ComparingSieve(table, key(join, side), content(join, side));
    OfTask others = onward.open(task);
    return new OfTask() {
      @Override
      public RowSieve sieve() {
        return sieve;
      }

      @Override
      public RowBatch.Sink rows() {
        return others.rows();
      }

      @Override
      public void finish(Consumer<ShuffleElement> withResults) throws IOException {
        others.finish(withResults);
        task.result().counters().join(join.number()).side(side).countMatched(sieve.finish());
        if (table.isSpoiled()) {
          task.result().replan().addSpoiledFingerprints();
          run.faults().mark(task.context().element());
        }
      }

      @Override
      public void close() throws IOException {
        others.close();
      }
    };
  }

  /** Its counts and faults are dropped, since the second pass finds them again. */
  private static final class RecordFn extends DoFn<ScanTask, Integer> {
    private final LazySerialized<TaskReader> lazyReader;
    private final LazySerialized<JoinSpec> lazyJoin;

    RecordFn(TaskReader reader, JoinSpec join) {
      lazyReader = new LazySerialized<>(TaskReader.class, reader);
      lazyJoin = new LazySerialized<>(JoinSpec.class, join);
    }

    @ProcessElement
    public void process(ProcessContext context) throws IOException {
      TaskReader reader = lazyReader.get();
      JoinSpec join = lazyJoin.get();
      Side side = requireNonNull(join.fingerprinting()).recorded();
      reader.read(
          context,
          new TaskResult(),
          new RecordingSieve(
              table(reader.run(), join),
              key(join, side),
              content(join, side),
              context.element().number()),
          refused -> {});
    }
  }

  private static final class DropFn extends DoFn<KV<Integer, ShuffleElement>, Integer> {
    @ProcessElement
    @SuppressWarnings("UnusedVariable")
    public void process(ProcessContext context) {
      // Only the end of its input matters.
    }
  }
}
