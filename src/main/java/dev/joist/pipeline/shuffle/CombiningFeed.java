package dev.joist.pipeline.shuffle;

import static java.util.Objects.requireNonNull;

import dev.joist.kernel.reduce.Combiner;
import dev.joist.kernel.row.RowBatch;
import dev.joist.physical.JoinSpec;
import java.io.IOException;
import java.util.function.Consumer;

/** Passes on one partial result for each key of a task's right rows. */
public record CombiningFeed(JoinSpec join) implements BlockFeed {
  @Override
  public double expectedShare() {
    return 1 / 8.0;
  }

  @Override
  public OfTask open(Task task) {
    Combiner combiner =
        new Combiner(
            join.condition(),
            requireNonNull(join.combining()).expectedKeys(),
            task.reader().run().workers().maxBuildBytes(),
            task.result().counters().join(join.number()),
            task.intoBlocks());
    return new OfTask() {
      @Override
      public RowBatch.Sink rows() {
        return combiner;
      }

      @Override
      public void finish(Consumer<ShuffleElement> withResults) throws IOException {
        combiner.flush();
      }
    };
  }
}
