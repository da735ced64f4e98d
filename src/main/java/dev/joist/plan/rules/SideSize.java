package dev.joist.plan.rules;

import dev.joist.kernel.row.Slice;
import dev.joist.resources.Workers;
import dev.joist.source.spi.Source;
import dev.joist.table.SizeEstimate;
import java.io.IOException;
import java.util.List;

/**
 * An estimate of the rows on one side of a join.
 *
 * @param name what to call them
 * @param rows how many there are
 * @param encodedBytes their bytes in a block
 * @param memoryBytes their bytes in a hash table
 * @param small whether they come only from small inputs, for which the manual promises an order
 * @param basis how far the estimate can be trusted
 */
public record SideSize(
    String name, long rows, long encodedBytes, long memoryBytes, boolean small, Basis basis) {
  /** What an encoded row adds to its values: its flags, its lengths and perhaps its key again. */
  private static final int ENCODING_BYTES_PER_ROW = 8;

  /** Where an estimate comes from. */
  public enum Basis {
    /** An input whose bytes are known. */
    MEASURED,
    /** An input that is compressed, and was unpacked only in part. */
    EXTRAPOLATED,
    /** An earlier join, which could give any number of rows. */
    GUESSED
  }

  /** Estimates the rows of an input, if they carry only these sorted columns. */
  public static SideSize ofInput(Source source, List<Integer> columns, Workers workers)
      throws IOException {
    SizeEstimate size = source.size();
    boolean small = size.apparentBytes() <= workers.smallInputBytes();
    // A small input is broadcast anyway. On a cluster, an estimate that is too low cannot be
    // corrected by a second pipeline. So both assume all columns.
    boolean whole = columns.size() == source.schema().width() || small || workers.isRemote();
    long encodedBytes =
        (long) ((whole ? 1 : source.shareOf(columns)) * size.dataBytes())
            + ENCODING_BYTES_PER_ROW * size.rows();
    return new SideSize(
        source.input().name(),
        size.rows(),
        encodedBytes,
        encodedBytes + Slice.INDEX_BYTES_PER_ROW * size.rows(),
        small,
        size.exact() ? Basis.MEASURED : Basis.EXTRAPOLATED);
  }

  /**
   * Guesses the size of the rows that a join makes of some of its sides, as if each row of the
   * first had one partner.
   */
  public static SideSize ofPort(String name, List<SideSize> sides) {
    return new SideSize(
        name,
        sides.get(0).rows,
        sides.stream().mapToLong(SideSize::encodedBytes).sum(),
        sides.stream().mapToLong(SideSize::memoryBytes).sum(),
        sides.stream().allMatch(SideSize::small),
        Basis.GUESSED);
  }

  /** Guesses the size of the rows that a pass leaves of these. */
  SideSize leftOver() {
    return new SideSize(name, rows / 4, encodedBytes / 4, memoryBytes / 4, small, Basis.GUESSED);
  }
}
