package dev.joist.source.lake;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.ColumnVector;
import dev.joist.kernel.row.RowBatch;
import dev.joist.kernel.type.ColumnType;
import dev.joist.kernel.value.Decimals;
import dev.joist.kernel.value.Floats;
import dev.joist.table.RowGroup;
import java.io.Serializable;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A value that a table's log states, such as a partition's.
 *
 * @param bytes as its {@link ColumnType} has them, or null for a null
 */
@SuppressWarnings("ArrayRecordComponent") // Never changed, and never compared.
public record Constant(byte @Nullable [] bytes) implements Serializable {
  public static final Constant NULL = new Constant(null);

  /**
   * Encodes a value as the tables' libraries hold it, in which dates and times are counts.
   *
   * @throws ArithmeticException if a decimal has more places than its type
   */
  public static Constant of(ColumnType type, @Nullable Object value) {
    if (value == null) {
      return NULL;
    }
    Bytes out = new Bytes();
    if (type instanceof ColumnType.Decimal decimal) {
      Decimals.add(
          ((BigDecimal) value).setScale(decimal.scale()).unscaledValue(), decimal.bytes(), out);
    } else if (type instanceof ColumnType.Floating floating) {
      Floats.add(((Number) value).doubleValue(), floating.bits(), out);
    } else if (value instanceof Number count) {
      boolean isShort =
          type == ColumnType.Simple.DATE
              || (type instanceof ColumnType.Int whole && whole.bits() < Long.SIZE);
      out.addFirstBytes(count.longValue(), isShort ? Integer.BYTES : Long.BYTES);
    } else if (value instanceof Boolean truth) {
      out.add(truth ? 1 : 0);
    } else if (value instanceof UUID uuid) {
      out.addLong(Long.reverseBytes(uuid.getMostSignificantBits()));
      out.addLong(Long.reverseBytes(uuid.getLeastSignificantBits()));
    } else if (value instanceof ByteBuffer buffer) {
      byte[] bytes = new byte[buffer.remaining()];
      buffer.duplicate().get(bytes);
      out.add(bytes);
    } else {
      out.add(
          value instanceof byte[] bytes
              ? bytes
              : ((CharSequence) value).toString().getBytes(UTF_8));
    }
    return new Constant(out.toArray());
  }

  /** Returns the bounds between two values of a type. */
  public static RowGroup.Bounds between(ColumnType type, Object least, Object greatest) {
    return new RowGroup.Bounds(
        type, requireNonNull(of(type, least).bytes), requireNonNull(of(type, greatest).bytes));
  }

  /** Gives every row of a vector this value. */
  void fill(ColumnVector rows) {
    if (bytes == null) {
      rows.setNulls(-1L);
      return;
    }
    rows.clear().add(bytes);
    for (int row = 0; row < RowBatch.MAX_ROWS; row++) {
      rows.set(row, 0, bytes.length);
    }
  }
}
