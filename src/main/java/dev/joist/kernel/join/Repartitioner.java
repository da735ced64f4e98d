package dev.joist.kernel.join;

import dev.joist.job.Side;
import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.Row;
import dev.joist.kernel.row.Slice;
import dev.joist.kernel.row.Swar;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/**
 * Splits an oversized partition into parts, and spills them. One key, the likeliest to be hot, gets
 * a part of its own, so every round makes progress even under skew that hashing cannot split. Rows
 * that can match nothing are completed on the way.
 */
final class Repartitioner {
  /** The number of the last part, which has the one key. The others are filled by hash. */
  static final int OWN_PART = 16;

  private static final long MAX_SLICE_BYTES = 4 << 20;

  private final JoinCondition condition;
  private final Spill spill;
  private final Row ownKey;
  private final long multiplier;
  private final long sliceBytes;

  /**
   * A repartitioner for both sides of one partition.
   *
   * @param depth how often these rows have been cut before: each round hashes in another way
   */
  Repartitioner(JoinCondition condition, Spill spill, Row ownKey, int depth, long maxTableBytes) {
    this.condition = condition;
    this.spill = spill;
    this.ownKey = ownKey;
    multiplier = Swar.mix(depth + 1) | 1;
    sliceBytes = Math.min(MAX_SLICE_BYTES, maxTableBytes / (4 * OWN_PART));
  }

  /** Returns the slices of each part, with the rows in their order. */
  List<List<Slice>> split(Side side, List<Slice> slices, Bytes buffer, MatchConsumer out)
      throws IOException {
    List<List<Slice>> parts =
        Stream.<List<Slice>>generate(ArrayList::new).limit(OWN_PART + 1).toList();
    Bytes[] pending = new Bytes[parts.size()];
    Arrays.setAll(pending, part -> new Bytes());
    int[] rows = new int[parts.size()];

    Slice.forEachRow(
        slices,
        buffer,
        condition.layout(side).newRow(),
        row -> {
          if (!condition.canMatch(side, row)) {
            out.complete(side, row, 0);
            return;
          }
          int part = partOf(row);
          row.write(pending[part]);
          rows[part]++;
          if (pending[part].size() >= sliceBytes) {
            parts.get(part).add(spill.write(pending[part], rows[part]));
            pending[part].clear();
            rows[part] = 0;
          }
        });
    for (int part = 0; part < parts.size(); part++) {
      if (rows[part] > 0) {
        parts.get(part).add(spill.write(pending[part], rows[part]));
      }
    }
    return parts;
  }

  private int partOf(Row row) {
    return row.hasKeyOf(ownKey.bytes(), ownKey.start())
        ? OWN_PART
        : Swar.spread((int) ((row.hash() * multiplier) >>> 32), OWN_PART);
  }
}
