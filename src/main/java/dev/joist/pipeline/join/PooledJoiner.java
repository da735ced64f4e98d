package dev.joist.pipeline.join;

import dev.joist.job.Side;
import dev.joist.kernel.join.JoinCondition;
import dev.joist.kernel.join.MatchConsumer;
import dev.joist.kernel.join.Needs;
import dev.joist.kernel.join.PartitionJoiner;
import dev.joist.kernel.row.Slice;
import dev.joist.pipeline.shuffle.SpillFile;
import dev.joist.pipeline.task.RunContext;
import dev.joist.resources.MemoryPool;
import dev.joist.resources.Workers;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Joins one task's partitions, each in as much of the pool's memory as it needs and can get. */
final class PooledJoiner implements PartitionJoiner, AutoCloseable {
  private final RunContext run;
  private final JoinCondition condition;
  private final MatchConsumer out;
  private final MemoryPool.Loan loan;
  private @Nullable PartitionJoiner joiner;
  private long rows;

  PooledJoiner(RunContext run, JoinCondition condition, MatchConsumer out) {
    this.run = run;
    this.condition = condition;
    this.out = out;
    loan = run.environment().tableMemory().newLoan();
  }

  @Override
  public void join(List<Slice> left, List<Slice> right) throws IOException {
    long neededBytes = neededBytes(condition.memoryBytes(left), condition.memoryBytes(right));
    if (joiner == null || !loan.suffices(neededBytes)) {
      // Its tables must be garbage while this task waits.
      joiner = null;
      loan.renew(neededBytes);
      long maxBytes = Math.min(loan.bytes(), Workers.MAX_BUILD_BYTES);
      joiner = condition.algorithm().open(condition, out, maxBytes, () -> new SpillFile(run));
    }
    joiner.join(left, right);
    rows += Slice.totalRows(left) + Slice.totalRows(right);
  }

  /** Returns the rows that it has joined. */
  long rows() {
    return rows;
  }

  private long neededBytes(long leftBytes, long rightBytes) {
    Needs needs = condition.needs();
    if (needs.holdsBothSides()) {
      return 2 * Math.max(leftBytes, rightBytes);
    }
    return needs.mayBuild().contains(Side.LEFT) ? Math.min(leftBytes, rightBytes) : rightBytes;
  }

  @Override
  public void close() {
    joiner = null;
    loan.close();
  }
}
