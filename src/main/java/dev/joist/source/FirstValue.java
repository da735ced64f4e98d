package dev.joist.source;

import dev.joist.kernel.compare.SortValue;
import dev.joist.kernel.compare.ValueKind;
import dev.joist.kernel.key.RowLayout;
import dev.joist.kernel.row.RowBatch;
import dev.joist.kernel.row.Span;
import dev.joist.source.spi.Source;
import java.io.IOException;

/** Finds the kind of the first value that a join's right side compares, by reading up to it. */
public final class FirstValue {
  private ValueKind kind = ValueKind.ANY;

  private FirstValue() {}

  /**
   * Returns {@link ValueKind#ANY} if there is none, or none has been fetched yet.
   *
   * @param layout has only the compared cell, whose values may be of any kind
   */
  public static ValueKind kind(Source input, int number, RowLayout layout) throws IOException {
    if (input.awaitsFetch()) {
      return ValueKind.ANY;
    }
    FirstValue first = new FirstValue();
    InputHead.read(
        input.parts(),
        number,
        layout,
        rows -> first.inspect(rows, layout.cells().get(0).columns().size() == 2),
        bytes -> first.kind != ValueKind.ANY);
    return first.kind;
  }

  private void inspect(RowBatch rows, boolean areRanges) {
    byte[] bytes = rows.cellBytes(0);
    for (int row = 0; row < rows.count() && kind == ValueKind.ANY; row++) {
      long cell = rows.cell(0, row);
      if (Span.length(cell) > 0) {
        long first = areRanges ? Span.content(bytes, Span.start(cell)) : cell;
        kind = new SortValue().read(bytes, first).kind();
        // A range with an open start shows its kind by its end.
        if (kind == ValueKind.ANY && areRanges) {
          kind = new SortValue().read(bytes, Span.content(bytes, Span.end(first))).kind();
        }
      }
    }
  }
}
