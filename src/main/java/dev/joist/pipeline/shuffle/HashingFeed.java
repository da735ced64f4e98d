package dev.joist.pipeline.shuffle;

import dev.joist.kernel.filter.BloomFilter;
import dev.joist.kernel.row.RowBatch;
import dev.joist.kernel.row.RowBuffer;
import dev.joist.pipeline.task.RunContext;
import dev.joist.resources.Workers;
import dev.joist.storage.blob.BlobWriter;
import java.io.IOException;
import java.util.function.Consumer;

/** Emits the hashes of the smaller side's keys, from which a {@link BuildBloomFilter} is made. */
public record HashingFeed() implements BlockFeed {
  @Override
  public OfTask open(Task task) {
    RunContext run = task.reader().run();
    // Two steps take these blocks, and Spark would hold them in the driver's heap in between.
    if (run.workers().deployment() == Workers.Deployment.EMBEDDED) {
      task.blocks().storeAll();
    }
    RowBatch.Sink onward = task.intoBlocks();
    BlobWriter blob = new BlobWriter(run.scratch());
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
        boolean whole = task.result().fault().isEmpty() && !task.result().hasSkippedWork();
        withResults.accept(new ShuffleElement.KeyHashes(blob.finish(), whole));
      }

      @Override
      public void close() throws IOException {
        blob.close();
      }
    };
  }
}
