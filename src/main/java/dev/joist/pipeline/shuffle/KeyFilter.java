package dev.joist.pipeline.shuffle;

import dev.joist.job.Side;
import dev.joist.kernel.filter.BloomFilter;
import dev.joist.kernel.filter.RowScreen;
import dev.joist.kernel.join.MatchConsumer;
import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.RowBatch;
import dev.joist.kernel.row.RowBuffer;
import dev.joist.pipeline.read.TaskReader;
import dev.joist.pipeline.task.LazySerialized;
import dev.joist.pipeline.task.RunContext;
import dev.joist.pipeline.task.SerializedCoder;
import dev.joist.pipeline.task.TaskOutput;
import dev.joist.pipeline.task.TaskResult;
import dev.joist.plan.JoinSpec;
import dev.joist.plan.ScanTask;
import dev.joist.plan.resources.Workers;
import dev.joist.storage.blob.Blob;
import dev.joist.storage.blob.BlobReader;
import dev.joist.storage.blob.BlobWriter;
import java.io.IOException;
import java.io.InputStream;
import java.lang.ref.SoftReference;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.View;
import org.apache.beam.sdk.transforms.join.CoGbkResult;
import org.apache.beam.sdk.transforms.join.CoGroupByKey;
import org.apache.beam.sdk.transforms.join.KeyedPCollectionTuple;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PCollectionView;
import org.apache.commons.io.IOUtils;

/**
 * A Bloom filter of the smaller side's keys, made from the hashes that its tasks emit with their
 * blocks. The larger side's tasks complete the rows that it denies, which are then never shuffled.
 */
public final class KeyFilter
    extends PTransform<PCollection<KV<Integer, ShuffleElement>>, PCollectionView<Iterable<Blob>>> {
  private static final long serialVersionUID = 1L;
  private static final int READ_BYTES = 256 << 10;

  /** The fragments of the tasks that join groups come first. */
  private static final long FIRST_ORDER = 1L << 62;

  /** The filter that this JVM used last. Soft, since nothing tells a worker that a run is over. */
  private static SoftReference<Loaded> last = new SoftReference<>(null);

  private final RunContext run;

  private record Loaded(Blob.Stored blob, BloomFilter filter) {}

  public KeyFilter(RunContext run) {
    this.run = run;
  }

  /** Gives the filter's bytes, or nothing if there can be no filter. */
  @Override
  public PCollectionView<Iterable<Blob>> expand(PCollection<KV<Integer, ShuffleElement>> blocks) {
    return KeyedPCollectionTuple.of(
            ShuffleElement.LEFT,
            blocks
                .apply("Take hashes", ParDo.of(new TakeHashesFn()))
                .setCoder(ShuffleElement.GROUPED_CODER))
        .apply("Gather hashes", CoGroupByKey.create())
        .apply("Build filter", ParDo.of(new BuildFn(run)))
        .setCoder(new SerializedCoder<>(Blob.class))
        .apply("Share filter", View.asIterable());
  }

  /** Feeds the smaller side. */
  public record Hashing() implements BlockFeed {
    @Override
    public OfTask open(
        DoFn<ScanTask, ?>.ProcessContext context,
        TaskReader reader,
        TaskResult result,
        BlockWriter blocks) {
      // Two steps take these blocks, and Spark would hold them in the driver's heap in between.
      if (reader.run().workers().deployment() == Workers.Deployment.EMBEDDED) {
        blocks.storeAll();
      }
      RowBatch.Sink onward = blocks.byKey(reader.layout().key());
      BlobWriter blob = new BlobWriter(reader.run().scratch());
      RowBuffer hashes = new RowBuffer(full -> blob.write(full.array(), full.size()));
      return new OfTask() {
        @Override
        public RowBatch.Sink rows() {
          return batch -> {
            BloomFilter.appendHashes(batch, hashes.bytes());
            hashes.endRow();
            onward.accept(batch);
          };
        }

        @Override
        public void finish(Consumer<ShuffleElement> withResults) throws IOException {
          hashes.flush();
          boolean whole = result.fault().isEmpty() && !result.hasSkippedWork();
          withResults.accept(new ShuffleElement.KeyHashes(blob.finish(), whole));
        }

        @Override
        public void close() throws IOException {
          blob.close();
        }
      };
    }
  }

  /** Feeds the larger side. */
  public record Screening(JoinSpec join, Side side, PCollectionView<Iterable<Blob>> filter)
      implements BlockFeed {
    @Override
    public List<PCollectionView<?>> views() {
      return List.of(filter);
    }

    @Override
    public OfTask open(
        DoFn<ScanTask, ?>.ProcessContext context,
        TaskReader reader,
        TaskResult result,
        BlockWriter blocks)
        throws IOException {
      RowBatch.Sink onward = blocks.byKey(reader.layout().key());
      Iterator<Blob> stored = context.sideInput(filter).iterator();
      if (!stored.hasNext()) {
        return () -> onward;
      }
      BloomFilter otherSide = load(reader.run(), stored.next());
      TaskOutput.Place place = new TaskOutput.Place.Free(FIRST_ORDER + context.element().number());
      TaskOutput output = new TaskOutput(reader.run(), join, place, result);
      MatchConsumer consumer = output.consumer();
      return new OfTask() {
        @Override
        public RowBatch.Sink rows() {
          return new RowScreen(
              reader.layout(), otherSide, onward, denied -> consumer.complete(side, denied, 0, 0));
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
  }

  private static synchronized BloomFilter load(RunContext run, Blob blob) throws IOException {
    if (!(blob instanceof Blob.Stored stored)) {
      return new BloomFilter(((Blob.Inline) blob).bytes());
    }
    Loaded loaded = last.get();
    if (loaded == null || !loaded.blob().equals(stored)) {
      byte[] bytes = new byte[(int) stored.lengthBytes()];
      try (InputStream in = run.scratch().child(stored.file()).open(0)) {
        // In pieces, since Java keeps a buffer as large as the largest read of each thread.
        for (int at = 0; at < bytes.length; at += READ_BYTES) {
          IOUtils.readFully(in, bytes, at, Math.min(READ_BYTES, bytes.length - at));
        }
      }
      loaded = new Loaded(stored, new BloomFilter(bytes));
      last = new SoftReference<>(loaded);
    }
    return loaded.filter();
  }

  private static final class TakeHashesFn
      extends DoFn<KV<Integer, ShuffleElement>, KV<Integer, ShuffleElement>> {
    private static final long serialVersionUID = 1L;

    @ProcessElement
    public void process(ProcessContext context) {
      if (context.element().getValue() instanceof ShuffleElement.KeyHashes) {
        context.output(context.element());
      }
    }
  }

  private static final class BuildFn extends DoFn<KV<Integer, CoGbkResult>, Blob> {
    private static final long serialVersionUID = 1L;

    private final LazySerialized<RunContext> lazyRun;

    BuildFn(RunContext run) {
      lazyRun = new LazySerialized<>(RunContext.class, run);
    }

    @ProcessElement
    public void process(ProcessContext context) throws IOException {
      RunContext run = lazyRun.get();
      List<Blob> all = new ArrayList<>();
      for (ShuffleElement element : context.element().getValue().getAll(ShuffleElement.LEFT)) {
        ShuffleElement.KeyHashes ofTask = (ShuffleElement.KeyHashes) element;
        if (!ofTask.whole()) {
          return;
        }
        all.add(ofTask.hashes());
      }
      long keys = all.stream().mapToLong(Blob::lengthBytes).sum() / Long.BYTES;
      if (BloomFilter.fits(keys, run.workers().maxFilterBytes())) {
        byte[] bytes = build(run, all, keys).bytes();
        try (BlobWriter blob = new BlobWriter(run.scratch())) {
          blob.write(bytes, bytes.length);
          context.output(blob.finish());
        }
      }
    }

    private static BloomFilter build(RunContext run, List<Blob> all, long keys) throws IOException {
      BloomFilter filter = BloomFilter.forKeys(keys, run.workers().maxFilterBytes());
      Bytes buffer = new Bytes();
      try (BlobReader reader = new BlobReader(run.scratch())) {
        for (Blob hashes : all) {
          for (long at = 0; at < hashes.lengthBytes(); at += READ_BYTES) {
            run.checkRunning();
            buffer.clear();
            reader.read(hashes, at, (int) Math.min(READ_BYTES, hashes.lengthBytes() - at), buffer);
            filter.addAll(buffer);
          }
        }
      }
      return filter;
    }
  }
}
