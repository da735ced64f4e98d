package dev.joist.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joist.job.BadDataException;
import dev.joist.kernel.key.KeyRule;
import dev.joist.kernel.key.RowLayout;
import dev.joist.kernel.row.BinaryCellEncoder;
import dev.joist.kernel.row.RowBatch;
import dev.joist.kernel.row.Span;
import dev.joist.kernel.type.ValueForm;
import dev.joist.scan.ScanOperator;
import dev.joist.source.spi.Source;
import dev.joist.table.Boundaries;
import dev.joist.table.RowReader;
import dev.joist.table.ScanContext;
import dev.joist.table.Split;
import dev.joist.table.audit.BadRows;
import dev.joist.table.audit.DataFaultException;
import dev.joist.table.audit.InputStats;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/**
 * A small file that steers a job, and is no input of it. The driver reads it whole, as text.
 *
 * @param source the file, opened as an input would be
 */
public record TextTable(Source source) {

  public List<String> names() {
    return source.schema().names();
  }

  /**
   * Returns the layout whose one cell has all the values of a source as text, in a job of so many
   * origins.
   */
  public static RowLayout layoutOf(Source source, int origins) {
    List<Integer> columns = IntStream.range(0, source.schema().width()).boxed().toList();
    List<ValueForm> forms =
        source.schema().types().stream()
            .map(type -> ValueForm.of(ValueForm.Style.TEXT, type))
            .toList();
    return new RowLayout(
        KeyRule.label(List.of(0), List.of(forms.get(0)), origins),
        List.of(new RowLayout.Cell(columns, forms, new BinaryCellEncoder())),
        false,
        RowLayout.Keys.ACTUAL);
  }

  /** Passes on each row's values, in which a null is empty. */
  public void forEach(Consumer<List<String>> action) throws IOException {
    RowLayout layout = layoutOf(source, 2);
    for (Source.Part file : source.parts()) {
      ScanContext context =
          new ScanContext(
              0,
              0,
              file.columns(),
              new Boundaries.Surveyed(List.of()),
              new InputStats(),
              BadRows.STRICT,
              read -> {});
      for (Split whole : file.splits(Long.MAX_VALUE)) {
        try (RowReader reader = new ScanOperator(whole, layout, context)) {
          for (boolean more = true; more; ) {
            more =
                reader.read(
                    rows ->
                        IntStream.range(0, rows.count())
                            .forEach(row -> action.accept(values(rows, row))));
          }
        } catch (DataFaultException fault) {
          throw new BadDataException(fault.fault().location().text());
        }
      }
    }
  }

  private static List<String> values(RowBatch rows, int row) {
    List<String> values = new ArrayList<>();
    byte[] bytes = rows.cellBytes(0);
    for (int at = Span.start(rows.cell(0, row));
        at < Span.end(rows.cell(0, row));
        at = BinaryCellEncoder.end(bytes, at)) {
      int start = BinaryCellEncoder.start(bytes, at);
      values.add(new String(bytes, start, BinaryCellEncoder.end(bytes, at) - start, UTF_8));
    }
    return values;
  }
}
