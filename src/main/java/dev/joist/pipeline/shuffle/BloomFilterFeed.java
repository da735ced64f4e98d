package dev.joist.pipeline.shuffle;

import dev.joist.job.Side;
import dev.joist.kernel.filter.BloomFilter;
import dev.joist.kernel.filter.BloomFilterSink;
import dev.joist.kernel.join.MatchConsumer;
import dev.joist.kernel.row.RowBatch;
import dev.joist.physical.JoinSpec;
import dev.joist.pipeline.task.RunContext;
import dev.joist.pipeline.task.TaskOutput;
import dev.joist.storage.blob.Blob;
import java.io.IOException;
import java.io.InputStream;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.beam.sdk.values.PCollectionView;
import org.apache.commons.io.IOUtils;

/**
 * Filters the larger side's rows through the Bloom filter from {@link BuildBloomFilter}. Rows that
 * cannot match are completed at once, and never shuffled.
 */
public record BloomFilterFeed(JoinSpec join, Side side, PCollectionView<Iterable<Blob>> filter)
    implements BlockFeed {
  /** Sorts the fragments of filtered-out rows after those of the tasks that join groups. */
  private static final long FIRST_ORDER = 1L << 62;

  @Override
  public List<PCollectionView<?>> views() {
    return List.of(filter);
  }

  @Override
  public OfTask open(Task task) throws IOException {
    RunContext run = task.reader().run();
    RowBatch.Sink onward = task.intoBlocks();
    Iterator<Blob> stored = task.context().sideInput(filter).iterator();
    if (!stored.hasNext()) {
      return () -> onward;
    }
    BloomFilter otherSide =
        run.environment()
            .shared()
            .get(join.number(), BloomFilter.class, () -> Optional.of(load(run, stored.next())))
            .orElseThrow();
    TaskOutput.OutputOrder place =
        new TaskOutput.OutputOrder.Free(FIRST_ORDER + task.context().element().number());
    TaskOutput output = new TaskOutput(run, join, place, task.result());
    MatchConsumer consumer = output.consumer();
    return new OfTask() {
      @Override
      public RowBatch.Sink rows() {
        return new BloomFilterSink(
            task.reader().layout(),
            otherSide,
            onward,
            denied -> consumer.complete(side, denied, 0, 0));
      }

      @Override
      public void finish(Consumer<ShuffleElement> withResults) throws IOException {
        output.finish();
      }

      @Override
      public void close() throws IOException {
        output.close();
      }
    };
  }

  private static BloomFilter load(RunContext run, Blob blob) throws IOException {
    if (!(blob instanceof Blob.Stored stored)) {
      return new BloomFilter(((Blob.Inline) blob).bytes());
    }
    byte[] bytes = new byte[(int) stored.lengthBytes()];
    try (InputStream in = run.scratch().child(stored.file()).open(0)) {
      // In pieces, since Java keeps a buffer as large as the largest read of each thread.
      for (int at = 0; at < bytes.length; at += BuildBloomFilter.READ_BYTES) {
        IOUtils.readFully(in, bytes, at, Math.min(BuildBloomFilter.READ_BYTES, bytes.length - at));
      }
    }
    return new BloomFilter(bytes);
  }
}
