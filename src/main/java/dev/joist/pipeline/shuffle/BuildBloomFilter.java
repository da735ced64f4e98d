package dev.joist.pipeline.shuffle;

import dev.joist.kernel.filter.BloomFilter;
import dev.joist.kernel.parallel.ParallelMap;
import dev.joist.kernel.row.Bytes;
import dev.joist.pipeline.task.LazySerialized;
import dev.joist.pipeline.task.RunContext;
import dev.joist.pipeline.task.SerializedCoder;
import dev.joist.storage.blob.Blob;
import dev.joist.storage.blob.BlobReader;
import dev.joist.storage.blob.BlobWriter;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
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

/**
 * A Bloom filter of the smaller side's keys, made from the hashes that its tasks emit with their
 * blocks.
 */
public final class BuildBloomFilter
    extends PTransform<PCollection<KV<Integer, ShuffleElement>>, PCollectionView<Iterable<Blob>>> {
  private static final long serialVersionUID = 1L;
  static final int READ_BYTES = 256 << 10;

  private final RunContext run;

  public BuildBloomFilter(RunContext run) {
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
        context.output(BlobWriter.store(run.scratch(), build(run, all, keys).bytes()));
      }
    }

    /** Each thread fills a filter of its own, in the memory of a task that is waiting for this. */
    private static BloomFilter build(RunContext run, List<Blob> all, long keys) throws IOException {
      int threads = Math.max(1, Math.min(run.environment().idleThreads(), all.size()));
      BloomFilter[] parts = new BloomFilter[threads];
      Queue<Blob> rest = new ConcurrentLinkedQueue<>(all);
      ParallelMap.forEachPart(
          threads,
          threads,
          part -> {
            parts[part] = BloomFilter.forKeys(keys, run.workers().maxFilterBytes());
            fill(run, rest, parts[part]);
          });
      for (int part = 1; part < threads; part++) {
        parts[0].add(parts[part]);
      }
      return parts[0];
    }

    private static void fill(RunContext run, Queue<Blob> rest, BloomFilter filter)
        throws IOException {
      Bytes buffer = new Bytes();
      try (BlobReader reader = new BlobReader(run.scratch())) {
        for (Blob hashes = rest.poll(); hashes != null; hashes = rest.poll()) {
          for (long at = 0; at < hashes.lengthBytes(); at += READ_BYTES) {
            run.checkRunning();
            buffer.clear();
            reader.read(hashes, at, (int) Math.min(READ_BYTES, hashes.lengthBytes() - at), buffer);
            filter.addAll(buffer);
          }
        }
      }
    }
  }
}
