package dev.joist.pipeline.join;

import static dev.joist.pipeline.shuffle.ShuffleElement.LEFT;
import static dev.joist.pipeline.shuffle.ShuffleElement.RIGHT;

import dev.joist.job.Side;
import dev.joist.kernel.join.JoinCondition;
import dev.joist.kernel.join.MatchConsumer;
import dev.joist.kernel.row.Row;
import dev.joist.kernel.row.RowBatch;
import dev.joist.physical.JoinSpec;
import dev.joist.physical.Ordering;
import dev.joist.physical.ScanTask;
import dev.joist.pipeline.read.TableScan;
import dev.joist.pipeline.read.TaskReader;
import dev.joist.pipeline.shuffle.ShuffleElement;
import dev.joist.pipeline.task.RunContext;
import dev.joist.pipeline.task.TaskResult;
import dev.joist.report.Progress;
import dev.joist.storage.blob.Blob;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.StreamSupport;
import org.apache.beam.sdk.coders.ByteArrayCoder;
import org.apache.beam.sdk.coders.KvCoder;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.join.CoGbkResult;
import org.apache.beam.sdk.transforms.join.CoGroupByKey;
import org.apache.beam.sdk.transforms.join.KeyedPCollectionTuple;
import org.apache.beam.sdk.transforms.windowing.BoundedWindow;
import org.apache.beam.sdk.transforms.windowing.GlobalWindow;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.IOConsumer;
import org.jspecify.annotations.Nullable;

/**
 * The join in its simplest form: key each row, group by that key, and expand each group by the
 * definition of its match. It is the reference for the other strategies.
 */
final class CogroupJoin extends PTransform<JoinInputs, PCollection<TaskResult>> {
  private static final long serialVersionUID = 1L;

  // The first byte of an element's key says what it is.
  private static final byte RESULTS = 0;
  private static final byte KEY = 1;
  private static final byte UNMATCHABLE = 2;

  private final RunContext run;
  private final JoinSpec spec;

  CogroupJoin(RunContext run, JoinSpec spec) {
    this.run = run;
    this.spec = spec;
  }

  @Override
  public PCollection<TaskResult> expand(JoinInputs inputs) {
    return KeyedPCollectionTuple.of(LEFT, keyRows("Key left rows", inputs, Side.LEFT))
        .and(RIGHT, keyRows("Key right rows", inputs, Side.RIGHT))
        .apply("Group by key", CoGroupByKey.create())
        .apply("Expand matches", ParDo.of(new ExpandFn(run, spec)))
        .setCoder(ShuffleElement.GROUPED_CODER)
        .apply("Finish", new FinishJoin(run, spec));
  }

  private PCollection<KV<byte[], ShuffleElement>> keyRows(
      String name, JoinInputs inputs, Side side) {
    TableScan scan = inputs.side(side);
    TaskReader reader = scan.reader(spec.scanOutput(side), Progress.Phase.READING);
    return scan.read(name, ParDo.of(new KeyRowsFn(reader, side, spec.distribution().ordering())))
        .setCoder(KvCoder.of(ByteArrayCoder.of(), ShuffleElement.CODER));
  }

  private static final class KeyRowsFn extends DoFn<ScanTask, KV<byte[], ShuffleElement>> {
    private static final long serialVersionUID = 1L;

    private final TaskReader reader;
    private final Side side;
    private final @Nullable Ordering ordering;

    KeyRowsFn(TaskReader reader, Side side, @Nullable Ordering ordering) {
      this.ordering = ordering;
      this.reader = reader;
      this.side = side;
    }

    @ProcessElement
    public void process(ProcessContext context) throws IOException {
      TaskResult result = new TaskResult();

      AtomicLong next = new AtomicLong(ShuffleElement.Rows.order(context.element().number(), 0));
      RowBatch.Sink keying =
          batch -> {
            for (int i = 0; i < batch.count(); i++) {
              Row row = batch.row(i);
              long order = next.getAndIncrement();
              ShuffleElement element =
                  new ShuffleElement.Rows(order, new Blob.Inline(row.copy()), 0);
              context.output(KV.of(key(row, order), element));
            }
          };
      reader.read(
          context,
          result,
          ordering == null
              ? keying
              : ordering.rowIds(side, context.element(), reader.layout().withRowId(), keying));
      context.output(KV.of(new byte[] {RESULTS}, new ShuffleElement.Done(result)));
    }

    /**
     * Returns the grouping key. Rows that can match nothing are grouped with up to 1,023 neighbours
     * from their own side, so they form no hot key.
     */
    private byte[] key(Row row, long order) {
      if (!reader.layout().canMatch(row)) {
        byte sideByte = (byte) (side == Side.LEFT ? 0 : 1);
        return ByteBuffer.allocate(10).put(UNMATCHABLE).put(sideByte).putLong(order >> 10).array();
      }
      byte[] key = reader.layout().key().labelOnly() ? new byte[0] : row.key();
      return ByteBuffer.allocate(1 + key.length).put(KEY).put(key).array();
    }
  }

  /** Stages one fragment for each bundle, not for each key. */
  private static final class ExpandFn
      extends DoFn<KV<byte[], CoGbkResult>, KV<Integer, ShuffleElement>> {
    private static final long serialVersionUID = 1L;

    private final RunContext run;
    private final JoinSpec spec;
    private final JoinCondition condition;
    private transient @Nullable ExpandOutput output;
    private transient boolean skipping;

    ExpandFn(RunContext run, JoinSpec spec) {
      this.run = run;
      this.spec = spec;
      condition = spec.shuffledCondition();
    }

    @ProcessElement
    public void process(ProcessContext context) throws IOException {
      run.checkRunning();
      CoGbkResult grouped = context.element().getValue();
      if (context.element().getKey()[0] == RESULTS) {
        ExpandOutput.passOnResults(spec, grouped, context::output);
        return;
      }
      if (output == null) {
        TaskResult result = new TaskResult();
        skipping = run.faults().any();
        if (skipping) {
          result.skipWork();
        }
        output = new ExpandOutput(run, spec, 0, run.workers().enoughTasks(), result);
        run.meter().advance(Progress.Phase.JOINING, 0);
      }
      if (skipping) {
        return;
      }
      List<Row> lefts = rows(grouped.getAll(LEFT), Side.LEFT);
      List<Row> rights = rows(grouped.getAll(RIGHT), Side.RIGHT);
      MatchConsumer out = output.consumer();
      if (context.element().getKey()[0] == UNMATCHABLE) {
        IOConsumer.forEach(lefts, row -> out.complete(Side.LEFT, row, 0));
        IOConsumer.forEach(rights, row -> out.complete(Side.RIGHT, row, 0));
      } else {
        condition.algorithm().joinByDefinition(condition, lefts, rights, out);
      }
    }

    /** Returns each row as a cursor of its own, in file order. */
    private List<Row> rows(Iterable<ShuffleElement> elements, Side side) {
      return StreamSupport.stream(elements.spliterator(), false)
          .sorted(Comparator.comparingLong(element -> ((ShuffleElement.Rows) element).order()))
          .map(element -> read(element, condition.layout(side).newRow()))
          .toList();
    }

    private static Row read(ShuffleElement element, Row into) {
      into.read(((Blob.Inline) ((ShuffleElement.Rows) element).blob()).bytes(), 0);
      return into;
    }

    /** Flink also calls this after a failure, which is safe only because it publishes nothing. */
    @FinishBundle
    public void finish(FinishBundleContext context) throws IOException {
      if (output != null) {
        output.finish(
            element ->
                context.output(element, BoundedWindow.TIMESTAMP_MIN_VALUE, GlobalWindow.INSTANCE));
        closeOutput();
      }
    }

    @Teardown
    public void closeOutput() throws IOException {
      IOUtils.close(output);
      output = null;
    }
  }
}
