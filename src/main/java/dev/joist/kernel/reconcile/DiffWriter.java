package dev.joist.kernel.reconcile;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joist.job.Side;
import dev.joist.kernel.join.MatchConsumer;
import dev.joist.kernel.join.MatchWriter;
import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.Row;
import dev.joist.kernel.row.RowBatch;
import dev.joist.kernel.row.RowTemplate;
import dev.joist.kernel.row.Span;
import dev.joist.kernel.stats.DiffStats;
import dev.joist.kernel.stats.JoinStats;
import java.io.IOException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Takes the pairs of a full join, and writes what differs. Equal rows cost one comparison of bytes.
 */
final class DiffWriter implements MatchConsumer {
  private static final int MAX_EXAMPLE_BYTES = 1_000;

  private final DiffRule rule;
  private final MatchWriter writer;
  private final DiffStats stats;
  private final ValueComparer comparer;
  private final boolean trustsBytes;

  private final RowValues oldValues;
  private final RowValues newValues;

  private final MadeColumns made;

  /** A diff whose rows go through a writer that has no templates of its own for the result. */
  DiffWriter(DiffRule rule, MatchWriter writer) {
    this.rule = rule;
    this.writer = writer;
    stats = writer.stats().diff();
    comparer = new ValueComparer(rule, stats);
    trustsBytes = DiffRule.trustsBytes(rule.columns());
    oldValues = new RowValues(rule, Side.LEFT);
    newValues = new RowValues(rule, Side.RIGHT);
    made = new MadeColumns(rule);
  }

  @Override
  public boolean wantsPairs(long count) {
    return true;
  }

  @Override
  public void pair(Row before, Row after) throws IOException {
    if (!rule.columns().isEmpty()
        && !(trustsBytes
            && Span.haveSameBytes(
                before.bytes(),
                before.cell(rule.before().comparedCell()),
                after.bytes(),
                after.cell(rule.after().comparedCell())))) {
      writeChanges(before, after);
    }
  }

  private void writeChanges(Row before, Row after) throws IOException {
    int count = comparer.compare(oldValues.read(before), newValues.read(after));
    if (count == 0) {
      return;
    }
    int[] oldPlaces = oldValues.shown();
    int[] newPlaces = newValues.shown();
    for (int i = 0; i < count; i++) {
      showKinds(comparer.changed()[i], oldPlaces, newPlaces);
    }
    stats.count(
        before.label(),
        comparer.changed(),
        count,
        column ->
            new DiffStats.Value(
                column,
                example(oldValues.bytes(), oldPlaces[column]),
                example(newValues.bytes(), newPlaces[column])));
    if (rule.wholeRows()) {
      made.begin("before");
      write(Side.LEFT, before, Side.LEFT, before);
      made.begin("after");
      write(Side.RIGHT, after, Side.LEFT, before);
      return;
    }
    for (int i = 0; i < count; i++) {
      int column = comparer.changed()[i];
      made.begin("changed");
      made.add(rule.columns().get(column).name());
      made.add(oldValues.bytes(), oldPlaces[column], rule.before().origins().get(column));
      made.add(newValues.bytes(), newPlaces[column], rule.after().origins().get(column));
      if (rule.after().addressCell() != RowTemplate.NO_CELL) {
        made.setNewAddress(
            after.bytes(), after.cell(rule.after().addressCell()), rule.after().input());
      }
      write(Side.LEFT, before, Side.LEFT, before);
    }
  }

  /** As text, the string "1" and the number 1 would look alike, so they are shown as JSON. */
  private void showKinds(int column, int[] oldPlaces, int[] newPlaces) {
    if (rule.columns().get(column).showsKinds()
        && Objects.equals(
            Bytes.nullableText(oldValues.bytes(), oldPlaces[column]),
            Bytes.nullableText(newValues.bytes(), newPlaces[column]))) {
      oldPlaces[column] = Bytes.skipNullable(oldValues.bytes(), oldValues.compared(), column);
      newPlaces[column] = Bytes.skipNullable(newValues.bytes(), newValues.compared(), column);
    }
  }

  private static @Nullable String example(byte[] bytes, int at) {
    long value = Span.content(bytes, at);
    return Bytes.isNull(bytes, at)
        ? null
        : new String(
            bytes, Span.start(value), Math.min(MAX_EXAMPLE_BYTES, Span.length(value)), UTF_8);
  }

  /** Writes a result row, at the position that {@code place} has in the order of the inputs. */
  private void write(Side side, Row row, Side placedBy, Row place) throws IOException {
    writer.writeRow(rule.side(side).template(), row, made.encode(side), placedBy, place);
  }

  private void writeAlone(Side side, Row row) throws IOException {
    made.begin(side == Side.LEFT ? "removed" : "added");
    write(side, row, side, row);
  }

  @Override
  public void complete(Side side, Row row, long matches) throws IOException {
    if (matches == 0) {
      writeAlone(side, row);
    }
    writer.complete(side, row, matches);
  }

  @Override
  public void complete(Side side, RowBatch rows, long matched, long multiple) throws IOException {
    for (long rest = rows.all() & ~matched; rest != 0; rest &= rest - 1) {
      writeAlone(side, rows.row(Long.numberOfTrailingZeros(rest)));
    }
    writer.complete(side, rows, matched, multiple);
  }

  @Override
  public void pairAndComplete(
      Side side, RowBatch rows, RowBatch partners, long matched, long multiple) throws IOException {
    RowBatch olds = side == Side.LEFT ? rows : partners;
    RowBatch news = side == Side.LEFT ? partners : rows;
    for (int row = 0; row < rows.count(); row++) {
      if ((matched >>> row & 1) == 0) {
        writeAlone(side, rows.row(row));
      } else if (!isPlainlySame(olds, news, row)) {
        writeChanges(olds.row(row), news.row(row));
      }
    }
    writer.complete(side, rows, matched, multiple);
  }

  private boolean isPlainlySame(RowBatch olds, RowBatch news, int row) {
    int oldCell = rule.before().comparedCell();
    int newCell = rule.after().comparedCell();
    return rule.columns().isEmpty()
        || (trustsBytes
            && Span.haveSameBytes(
                olds.cellBytes(oldCell),
                olds.cell(oldCell, row),
                news.cellBytes(newCell),
                news.cell(newCell, row)));
  }

  @Override
  public JoinStats stats() {
    return writer.stats();
  }
}
