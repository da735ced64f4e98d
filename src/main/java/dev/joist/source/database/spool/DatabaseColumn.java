package dev.joist.source.database.spool;

import dev.joist.kernel.type.ColumnType;

/**
 * A column as its database declares it.
 *
 * @param name its name
 * @param type the type that its values should have
 * @param padded whether spaces at the end of its texts are only padding
 */
public record DatabaseColumn(String name, ColumnType type, boolean padded) {
  /** Most readers of typed files take no longer decimal. */
  private static final int MAX_PRECISION = 38;

  /**
   * Returns the type of exact numbers. Without usable bounds, only the values can tell their
   * digits.
   */
  public static ColumnType exactNumber(int precision, int scale) {
    return precision >= 1 && precision <= MAX_PRECISION && scale >= 0 && scale <= precision
        ? new ColumnType.Decimal(precision, scale)
        : new ColumnType.NumberText(0, 0, true);
  }
}
