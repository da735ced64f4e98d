package dev.joist.pipeline.shuffle;

import dev.joist.job.Side;
import dev.joist.kernel.cut.RangeJoin;
import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.sort.RowWithId;
import dev.joist.pipeline.task.RunContext;
import dev.joist.report.Progress;
import dev.joist.resources.Partitioning;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.apache.beam.sdk.values.KV;
import org.apache.commons.io.IOUtils;

/** Turns the rows at the edges of one task's ranges of values into blocks. */
public final class EdgeBlocks implements RangeJoin.Edges, Closeable {
  private static final Partitioning ONE_PARTITION = new Partitioning(1, 1, 1 << 24, 1 << 24, 0);
  private static final long EXPECTED_BYTES = 1 << 12;

  private final RunContext run;
  private final BlockWriter lefts;
  private final BlockWriter rights;

  public EdgeBlocks(RunContext run, int task) {
    this.run = run;
    lefts = new BlockWriter(run, ONE_PARTITION, new RowWithId()::read, task, EXPECTED_BYTES);
    rights = new BlockWriter(run, ONE_PARTITION, new RowWithId()::read, task, EXPECTED_BYTES);
  }

  /** Returns the edges of all tasks, as a group with one partition. */
  public static BlockGroup group(RunContext run, Iterable<ShuffleElement> edges) {
    List<ShuffleElement> left = new ArrayList<>();
    List<ShuffleElement> right = new ArrayList<>();
    for (ShuffleElement element : edges) {
      ShuffleElement.Edge edge = (ShuffleElement.Edge) element;
      (edge.side() == Side.LEFT ? left : right).add(edge.rows());
    }
    return new BlockGroup(run, left, right);
  }

  @Override
  public void add(Side side, RowWithId row) throws IOException {
    BlockWriter blocks = side == Side.LEFT ? lefts : rights;
    Bytes into = blocks.partitions().bytes(0);
    int before = into.size();
    row.write(into);
    blocks.partitions().added(0, into.size() - before);
    blocks.afterRows();
  }

  public void finish(Consumer<KV<Integer, ShuffleElement>> out) throws IOException {
    for (Side side : Side.values()) {
      long bytes =
          (side == Side.LEFT ? lefts : rights)
              .finish(
                  block ->
                      out.accept(
                          KV.of(
                              ShuffleElement.EDGES_GROUP,
                              new ShuffleElement.Edge(
                                  side, (ShuffleElement.Rows) block.getValue()))));
      run.expectProgress(Progress.Phase.JOINING, bytes);
    }
  }

  @Override
  public void close() throws IOException {
    IOUtils.close(lefts, rights);
  }
}
