package dev.joist.patch;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joist.job.Side;
import dev.joist.kernel.join.MatchWriter;
import dev.joist.kernel.row.ColumnVector;
import dev.joist.kernel.row.Row;
import dev.joist.kernel.row.RowTemplate;
import dev.joist.kernel.value.Conversion;
import dev.joist.kernel.value.Texts;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;

/** Writes what was done to each row, in the form of a diff. For one thread. */
final class ChangeLog {
  private static final int KIND = 0;
  private static final int COLUMN = 1;
  private static final int OLD = 2;
  private static final int NEW = 3;

  private final List<PatchRule.Column> columns;
  private final RowTemplate template;
  private final MatchWriter writer;
  private final MadeRow made;
  private final List<Conversion> texts;

  ChangeLog(List<PatchRule.Column> columns, PatchRule.Made log, MatchWriter writer) {
    this.columns = columns;
    template = log.template();
    this.writer = writer;
    made = new MadeRow(log.layout(), PatchRule.logTypes(columns));
    texts = columns.stream().map(column -> Texts.of(column.type())).toList();
  }

  /** Writes that a row was added or removed, at the position of a side's row. */
  void writeWhole(String kind, RowPatch patch, Side side, Row own) throws IOException {
    begin(kind, patch);
    writer.writeChange(template, made.encode(), side, own);
  }

  void writeChanged(RowPatch patch, Row base) throws IOException {
    for (int column = 0; column < columns.size(); column++) {
      if (patch.isChanged(column)) {
        begin("changed", patch);
        setText(COLUMN, columns.get(column).name());
        ColumnVector value = patch.value(column);
        if (!patch.wasNull(column)) {
          MadeRow.convert(made.values[OLD], texts.get(column), patch.oldBytes(), patch.old(column));
        }
        if (!value.isNull(0)) {
          MadeRow.convert(made.values[NEW], texts.get(column), value.bytes(), value.span(0));
        }
        writer.writeChange(template, made.encode(), Side.LEFT, base);
      }
    }
  }

  private void begin(String kind, RowPatch patch) {
    Arrays.stream(made.values).forEach(MadeRow::setNull);
    setText(KIND, kind);
    for (int column = 0, place = NEW + 1; column < columns.size(); column++) {
      ColumnVector key = patch.value(column);
      if (columns.get(column).isKey() && !key.isNull(0)) {
        MadeRow.convert(made.values[place], Conversion.NONE, key.bytes(), key.span(0));
      }
      place += columns.get(column).isKey() ? 1 : 0;
    }
  }

  private void setText(int place, String text) {
    made.values[place].clear().add(text.getBytes(UTF_8));
    made.values[place].set(0, 0, made.values[place].buffer().size());
  }
}
