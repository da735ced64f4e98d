package dev.joist.patch;

import static java.util.Objects.requireNonNull;

import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.ReversibleCellEncoder;
import dev.joist.kernel.row.Row;
import dev.joist.kernel.row.RowBatch;
import dev.joist.kernel.row.Span;
import java.util.Arrays;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The quick way to apply a change where the result is written as the base was, and texts are taken
 * as they stand: it copies the base's line around them. It leaves any other change to {@link
 * RowPatch}. For one thread.
 */
final class LineSplicer {

  private final PatchRule.Base base;
  private final ReversibleCellEncoder encoder;
  private final int changeCell;

  /** The column of each of a change's values. */
  private final int[] columns;

  private final boolean[] isKey;
  private final long[] replacements;
  private final Bytes blankLine = new Bytes();
  private final Bytes made = new Bytes();
  private Row line;

  private LineSplicer(PatchRule rule) {
    base = rule.base();
    encoder = requireNonNull(base.verbatim());
    changeCell = rule.changeCell();

    columns =
        IntStream.range(0, rule.columns().size())
            .filter(column -> rule.columns().get(column).fit() != null)
            .toArray();
    isKey = new boolean[columns.length];
    for (int value = 0; value < columns.length; value++) {
      isKey[value] = rule.columns().get(columns[value]).isKey();
    }
    replacements = new long[columns[columns.length - 1] + 1];
    for (int column = 1; column < rule.columns().size(); column++) {
      blankLine.add(encoder.delimiter());
    }
    line = new Row(base.cell() + 1);
  }

  /** Returns a splicer, if a rule's lines can be made so. */
  static Optional<LineSplicer> of(PatchRule rule) {
    PatchRule.Base base = rule.base();
    boolean suits =
        base.verbatim() != null
            && rule.log() == null
            && Arrays.equals(base.unchanged().leftCells(), new int[] {base.cell()})
            && rule.columns().stream()
                .map(PatchRule.Column::fit)
                .allMatch(fit -> fit == null || fit.copiesText());
    return suits ? Optional.of(new LineSplicer(rule)) : Optional.empty();
  }

  /**
   * Returns a row of a batch after the change in the same place of another, or null if that has an
   * empty value. It is valid until the next call.
   */
  @Nullable Row update(RowBatch bases, RowBatch changes, int row) {
    byte[] values = changes.cellBytes(changeCell);
    if (!tryRead(values, changes.cell(changeCell, row), /* withKey= */ false)) {
      return null;
    }
    begin();
    // A row may have gained a cell for its place in the order.
    line = line.cells() == bases.cells() ? line : new Row(bases.cells());
    for (int cell = 0; cell < line.cells(); cell++) {
      long old = bases.cell(cell, row);
      if (cell == base.cell()) {
        splice(bases.cellBytes(cell), old, values);
      } else {
        made.addWithLength(bases.cellBytes(cell), Span.start(old), Span.end(old));
      }
    }
    line.read(made.array(), 0);
    return line;
  }

  /** Returns whether the last {@link #update} changed its row. */
  boolean hasChanged(RowBatch bases, int row) {
    return !Span.haveSameBytes(
        line.bytes(),
        line.cell(base.cell()),
        bases.cellBytes(base.cell()),
        bases.cell(base.cell(), row));
  }

  /** Like {@link #update}, for a change that has no row of the base. */
  @Nullable Row insert(Row change) {
    if (!tryRead(change.bytes(), change.cell(changeCell), /* withKey= */ true)) {
      return null;
    }
    begin();
    for (int cell = 0; cell < line.cells(); cell++) {
      if (cell == base.cell()) {
        splice(blankLine.array(), Span.of(0, blankLine.size()), change.bytes());
      } else {
        made.closeLength(made.openLength());
      }
    }
    line.read(made.array(), 0);
    return line;
  }

  private boolean tryRead(byte[] values, long cell, boolean withKey) {
    for (int value = 0, at = Span.start(cell) + 1; value < columns.length; value++) {
      long text = Bytes.isNull(values, at) ? 0 : Span.content(values, at);
      if (Span.length(text) == 0) {
        return false;
      }
      // A key that matched keeps the base's spelling.
      replacements[columns[value]] = withKey || !isKey[value] ? text : 0;
      at = Span.end(text) + 1;
    }
    return true;
  }

  private void begin() {
    made.clear();
    Row.addEmptyHead(made);
  }

  private void splice(byte[] old, long cell, byte[] values) {
    int length = made.openLength();
    encoder.splice(old, cell, values, replacements, made);
    made.closeLength(length);
  }
}
