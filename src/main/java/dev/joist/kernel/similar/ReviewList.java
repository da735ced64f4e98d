package dev.joist.kernel.similar;

import dev.joist.kernel.join.OutputKind;
import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.CellEncoder;
import dev.joist.kernel.row.Row;
import dev.joist.kernel.row.RowBuffer;
import dev.joist.kernel.row.Span;
import dev.joist.kernel.row.Swar;
import dev.joist.kernel.sort.RowSpool;
import dev.joist.kernel.sort.RowWithId;
import dev.joist.kernel.sort.TaskMemory;
import dev.joist.kernel.type.ValueForm;
import java.io.Closeable;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rows that a person is to review: one for each different pair, the most likely first. */
public final class ReviewList implements Closeable {
  private final Table left;
  private final Table right;
  private final TaskMemory memory;
  private final RowSpool entries;
  private final List<Output> outputs;
  private @Nullable Item held;

  /** Where the rows go, what encodes their values, and what ends each. */
  public record Output(CellEncoder cells, CellEncoder lines, RowBuffer rows) {}

  private record Item(long id, long pair, long place, Row left, Verdict verdict) {}

  public ReviewList(Table left, Table right, TaskMemory memory, List<Output> outputs) {
    this.left = left;
    this.right = right;
    this.memory = memory;
    this.outputs = outputs;
    entries = memory.newSpool();
  }

  void add(Row row, long place, Verdict verdict) throws IOException {
    if (outputs.isEmpty()) {
      return;
    }
    long pair =
        Table.identity(
            new Decisions.Subject(left.key(row), left.read(row, left.newValues()).written())
                .identity(),
            Decisions.identity(written(verdict.best())));
    Bytes out = entries.bytes();
    int length =
        RowWithId.open(
            OutputKind.REVIEW, Verdict.CERTAIN - verdict.best().score(), pair >>> 1 | 1, out);
    out.addLong(place);
    verdict.write(out);
    row.write(out);
    out.closeLength(length);
    entries.endRow();
  }

  private List<String> written(Verdict.Choice choice) {
    Values values = right.newValues();
    return choice.exists()
        ? right.read(right.rowOf(choice.row()), values).written()
        : Collections.nCopies(values.columns(), "");
  }

  /** Writes all the rows. */
  void finish() throws IOException {
    memory.sort(entries, this::take);
    writeHeld();
  }

  /** Of the rows that ask the same, the first in its files is shown. */
  private void take(RowWithId entry) throws IOException {
    byte[] bytes = entry.bytes();
    long place = Swar.word(bytes, Span.start(entry.row()));
    if (held == null || held.id() != entry.id() || held.pair() != entry.partner()) {
      writeHeld();
    } else if (held.place() < place) {
      return;
    }
    long verdict = Span.content(bytes, Span.start(entry.row()) + Long.BYTES);
    Row row = left.layout().newRow();
    row.read(bytes, Span.end(verdict));
    held =
        new Item(
            entry.id(),
            entry.partner(),
            place,
            left.rowOf(row.copy()),
            Verdict.read(bytes, verdict));
  }

  private void writeHeld() throws IOException {
    if (held == null) {
      return;
    }
    Verdict verdict = held.verdict();
    for (Output output : outputs) {
      Line line = new Line(output.cells(), output.rows().bytes());
      left.key(held.left()).forEach(line::text);
      left.read(held.left(), left.newValues()).written().forEach(line::text);
      for (Verdict.Choice choice : List.of(verdict.best(), verdict.next())) {
        written(choice).forEach(line::text);
        line.score(choice);
      }
      line.text(verdict.reason());
      line.text("");
      output.rows().bytes().add(output.lines().rowEnd());
      output.rows().endRow();
    }
  }

  private static final class Line {
    private final CellEncoder cells;
    private final Bytes out;
    private int column;

    Line(CellEncoder cells, Bytes out) {
      this.cells = cells;
      this.out = out;
    }

    private CellEncoder next() {
      if (column > 0) {
        out.add(cells.delimiter());
      }
      return cells.slice(column, ++column);
    }

    void text(String value) {
      out.add(next().constant(value.isEmpty() ? null : value));
    }

    void score(Verdict.Choice choice) {
      if (choice.exists()) {
        ValueForm form = cells.form(column, ScoreEncoder.TYPE);
        new ScoreEncoder(next(), form).write(choice.score(), out);
      } else {
        text("");
      }
    }
  }

  @Override
  public void close() throws IOException {
    entries.close();
  }
}
