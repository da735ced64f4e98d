package dev.joist.plan.rules;

import dev.joist.source.RowsSize;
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
  /** Where an estimate comes from. */
  public enum Basis {
    /** An input whose bytes are known. */
    MEASURED,
    /** An input that is compressed, and was unpacked only in part. */
    EXTRAPOLATED,
    /** An earlier join, which could give any number of rows. */
    GUESSED
  }

  public static SideSize ofInput(String name, RowsSize size, boolean small, boolean exact) {
    return new SideSize(
        name,
        size.rows(),
        size.encodedBytes(),
        size.memoryBytes(),
        small,
        exact ? Basis.MEASURED : Basis.EXTRAPOLATED);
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
}
