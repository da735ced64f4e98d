package dev.joist.kernel.reconcile;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.joist.job.Side;
import dev.joist.kernel.key.VectorEncoder;
import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.ColumnVector;
import dev.joist.kernel.row.Row;
import dev.joist.kernel.row.Span;
import dev.joist.kernel.stats.RowAddress;
import dev.joist.kernel.type.ColumnType;
import java.io.IOException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The values that a diff makes for one row of its result, such as the kind of change. For one
 * thread.
 */
final class MadeColumns {
  private final ColumnVector[] values = new ColumnVector[DiffRule.NEW_ADDRESS + 1];
  private final VectorEncoder[] encoders = new VectorEncoder[2];
  private int count;
  private @Nullable Row row;

  MadeColumns(DiffRule rule) {
    Arrays.setAll(values, column -> new ColumnVector(0, 1));
    for (Side side : Side.values()) {
      encoders[side.ordinal()] =
          new VectorEncoder(
              rule.side(side).made(),
              column -> {
                ColumnType type =
                    column == DiffRule.NEW_ADDRESS ? RowAddress.TYPE : ColumnType.Simple.TEXT;
                return new VectorEncoder.Column(values[column], type, type);
              });
    }
  }

  /** Begins a row, whose other values are null until they are added. */
  void begin(String change) {
    for (ColumnVector value : values) {
      value.clear();
      value.setNulls(1);
    }
    count = 0;
    add(change);
  }

  void add(String text) {
    Bytes value = values[count].clear();
    value.add(text.getBytes(UTF_8));
    values[count++].set(0, 0, value.size());
  }

  /** Adds the value whose length, or the mark of a null, stands at an index. */
  void add(byte[] bytes, int at, int origin) {
    ColumnVector value = values[count++];
    value.setOrigin(origin);
    if (!Bytes.isNull(bytes, at)) {
      value.pointInto(bytes);
      value.set(0, Bytes.contentStart(bytes, at), Bytes.contentEnd(bytes, at));
    }
  }

  /** Sets that to a cell's one value, which follows its length. */
  void setNewAddress(byte[] bytes, long cell, int input) {
    ColumnVector address = values[DiffRule.NEW_ADDRESS];
    address.setOrigin(input);
    address.pointInto(bytes);
    address.set(0, Bytes.contentStart(bytes, Span.start(cell)), Span.end(cell));
  }

  /** Returns them as the row that one side's template takes. It is valid until the next call. */
  Row encode(Side side) throws IOException {
    encoders[side.ordinal()].encode(
        1,
        0,
        null,
        rows -> row = rows.row(0),
        (refused, bad) -> {
          throw bad;
        });
    return requireNonNull(row);
  }
}
