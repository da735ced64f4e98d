package dev.joist.kernel.similar;

import dev.joist.kernel.row.Row;
import dev.joist.kernel.row.Slice;
import dev.joist.kernel.row.Swar;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import java.util.TreeMap;
import org.apache.commons.io.function.IOFunction;
import org.apache.commons.io.function.IOSupplier;

/** What every task must know of both whole sides before it can score a pair. */
public final class Survey implements Serializable {
  private static final long serialVersionUID = 1L;

  /** The model is fitted to so many different left rows. */
  private static final int SAMPLED_LEFTS = 2_000;

  private static final int SAMPLED_RIGHTS = 100;

  /** A shard's rows lie in one array. */
  private static final long MAX_SHARD_BYTES = 1_500L << 20;

  private final TermCounts counts;
  private final int shards;
  private final Model model;

  /**
   * The memory that the search may use.
   *
   * @param taskBytes what one task may hold
   * @param sharedBytes what all the tasks of a process may hold together
   * @param shared gives the one shard that they share, and loads it if it is not there
   */
  public record Memory(
      long taskBytes, long sharedBytes, IOFunction<IOSupplier<Shard>, Shard> shared) {}

  /** Counts the terms of both sides, and fits the model. */
  public Survey(Table left, Table right, LikeRules rules, Memory memory) throws IOException {
    counts = new TermCounts(left, right, memory.taskBytes());
    long bytes =
        Slice.totalBytes(right.slices())
            + (long) Shard.BYTES_PER_ROW * right.rows()
            + Integer.BYTES * counts.listed();
    shards =
        bytes <= Math.min(memory.sharedBytes(), MAX_SHARD_BYTES)
            ? 1
            : (int) (bytes / Math.min(memory.taskBytes(), MAX_SHARD_BYTES)) + 2;
    List<Inquiry> sample =
        sample(left, SAMPLED_LEFTS, 0).stream()
            .map(row -> new Inquiry(left, row, Decisions.NONE))
            .toList();
    // Rows with equal values may differ in what the conditions test, so the sample does without.
    newFinder(right, memory, Conditions.NONE).find(sample);
    model =
        rules.names().size() == 1
            ? NameModel.fit(sample, counts, NameWeights.FITTED)
            : RecordModel.fit(
                sample,
                sample(right, SAMPLED_RIGHTS, 1).stream()
                    .map(row -> right.read(row, right.newValues()))
                    .toList(),
                counts,
                rules);
  }

  /** Returns the different rows whose hashes are least, which does not depend on their order. */
  private static List<Row> sample(Table side, int most, long seed) throws IOException {
    TreeMap<Long, Row> least = new TreeMap<>();
    side.forEach(
        (number, row) -> {
          if (side.canMatch(row)) {
            long hash = Swar.mix(side.identity(row) + seed);
            if (least.size() < most || hash < least.lastKey()) {
              least.computeIfAbsent(hash, absent -> side.rowOf(row.copy()));
            }
            if (least.size() > most) {
              least.pollLastEntry();
            }
          }
        });
    return List.copyOf(least.values());
  }

  /** Returns into how many shards the right is cut. */
  public int shards() {
    return shards;
  }

  CandidateFinder newFinder(Table right, Memory memory, Conditions conditions) {
    return new CandidateFinder(
        right,
        counts,
        new Shards(
            shards,
            shard ->
                shards == 1
                    ? memory.shared().apply(() -> new Shard(right, counts, 0, 1))
                    : new Shard(right, counts, shard, shards)),
        conditions);
  }

  Model.Scale newScale() {
    return model.newScale(counts);
  }
}
