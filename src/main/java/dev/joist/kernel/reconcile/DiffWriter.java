package dev.joist.kernel.reconcile;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joist.job.Side;
import dev.joist.kernel.join.MatchConsumer;
import dev.joist.kernel.join.MatchWriter;
import dev.joist.kernel.key.RowEncoder;
import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.Fields;
import dev.joist.kernel.row.Row;
import dev.joist.kernel.row.RowBatch;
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
  private final RowEncoder[] encoders = new RowEncoder[2];
  private final Row[] madeRows = new Row[2];

  private final RowValues oldValues;
  private final RowValues newValues;

  private final Fields made = new Fields(Fields.NO_SEPARATOR);
  private final Bytes texts = new Bytes();
  private final Bytes encoded = new Bytes();

  /** A diff whose rows go through a writer that has no templates of its own for the result. */
  DiffWriter(DiffRule rule, MatchWriter writer) {
    this.rule = rule;
    this.writer = writer;
    stats = writer.stats().diff();
    comparer = new ValueComparer(rule);
    oldValues = new RowValues(rule, Side.LEFT);
    newValues = new RowValues(rule, Side.RIGHT);
    for (Side side : Side.values()) {
      encoders[side.ordinal()] = rule.side(side).made().newEncoder();
      madeRows[side.ordinal()] = rule.side(side).made().newRow();
    }
  }

  @Override
  public boolean wantsPairs(long count) {
    return true;
  }

  @Override
  public void pair(Row before, Row after) throws IOException {
    if (!rule.columns().isEmpty()
        && !Span.haveSameBytes(
            before.bytes(),
            before.cell(rule.before().comparedCell()),
            after.bytes(),
            after.cell(rule.after().comparedCell()))) {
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
      beginWhole("before");
      write(Side.LEFT, before, Side.LEFT, before);
      beginWhole("after");
      write(Side.RIGHT, after, Side.LEFT, before);
      return;
    }
    for (int i = 0; i < count; i++) {
      int column = comparer.changed()[i];
      begin("changed");
      add(rule.columns().get(column).name());
      add(oldValues.bytes(), oldPlaces[column]);
      add(newValues.bytes(), newPlaces[column]);
      write(Side.LEFT, before, Side.LEFT, before);
    }
  }

  /** As text, the string "1" and the number 1 would look alike, so they are shown as JSON. */
  private void showKinds(int column, int[] oldPlaces, int[] newPlaces) {
    if (rule.columns().get(column).sameness() == DiffRule.Sameness.JSON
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

  private void beginWhole(String change) {
    begin(change);
    while (made.count() < DiffRule.MADE_COLUMNS.size()) {
      made.add(0, 0, Fields.NULL, false);
    }
  }

  private void begin(String change) {
    texts.clear();
    made.reset(texts.array());
    add(change);
  }

  private void add(String text) {
    int start = texts.size();
    texts.add(text.getBytes(UTF_8));
    made.add(start, texts.size(), 0, false);
  }

  private void add(byte[] bytes, int at) {
    int start = texts.size();
    if (!Bytes.isNull(bytes, at)) {
      texts.add(bytes, Bytes.contentStart(bytes, at), Bytes.contentEnd(bytes, at));
    }
    made.add(start, texts.size(), Bytes.isNull(bytes, at) ? Fields.NULL : 0, false);
  }

  /** Writes a row, in the place that a row of some side has in the order. */
  private void write(Side side, Row row, Side placedBy, Row place) throws IOException {
    // The buffer may have grown since the values were added.
    made.reset(texts.array());
    encoded.clear();
    encoders[side.ordinal()].encode(made, encoded);
    madeRows[side.ordinal()].read(encoded.array(), 0);
    writer.writeRow(rule.side(side).template(), row, madeRows[side.ordinal()], placedBy, place);
  }

  private void writeAlone(Side side, Row row) throws IOException {
    beginWhole(side == Side.LEFT ? "removed" : "added");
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
      } else if (!hasSameBytes(olds, news, row)) {
        writeChanges(olds.row(row), news.row(row));
      }
    }
    writer.complete(side, rows, matched, multiple);
  }

  private boolean hasSameBytes(RowBatch olds, RowBatch news, int row) {
    int oldCell = rule.before().comparedCell();
    int newCell = rule.after().comparedCell();
    return rule.columns().isEmpty()
        || Span.haveSameBytes(
            olds.cellBytes(oldCell),
            olds.cell(oldCell, row),
            news.cellBytes(newCell),
            news.cell(newCell, row));
  }

  @Override
  public JoinStats stats() {
    return writer.stats();
  }
}
