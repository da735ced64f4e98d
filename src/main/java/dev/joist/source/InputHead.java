package dev.joist.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joist.kernel.key.KeyRule;
import dev.joist.kernel.key.RowLayout;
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
import java.util.function.BooleanSupplier;

/**
 * Reads the first rows of an input on the driver. Bad rows are passed over, since the run reports
 * them.
 */
public final class InputHead implements BadRows {
  private InputHead() {}

  /** Passes rows on until there are enough, or the input ends. */
  static void read(
      Source input, int number, RowLayout layout, RowBatch.Sink out, BooleanSupplier hasEnough)
      throws IOException {
    for (Source.Part file : input.parts()) {
      ScanContext context =
          new ScanContext(
              number,
              0,
              file.columns(),
              new Boundaries.Surveyed(List.of()),
              new InputStats(),
              new InputHead(),
              read -> {});
      for (Split whole : file.splits(Long.MAX_VALUE)) {
        try (RowReader reader = new ScanOperator(whole, layout, context)) {
          for (boolean more = true; more && !hasEnough.getAsBoolean(); ) {
            more = reader.read(out);
          }
        } catch (DataFaultException reportedWhenRead) {
          return;
        }
        if (hasEnough.getAsBoolean()) {
          return;
        }
      }
    }
  }

  /** Returns up to so many values of one column, as text, in a job of so many origins. */
  public static List<String> values(Source input, int number, int column, int origins, int most)
      throws IOException {
    List<Integer> columns = List.of(column);
    List<ValueForm> forms =
        List.of(ValueForm.of(ValueForm.Style.TEXT, input.schema().types().get(column)));
    List<String> values = new ArrayList<>();
    read(
        input,
        number,
        new RowLayout(
            KeyRule.label(columns, forms, origins), List.of(), false, RowLayout.Keys.ACTUAL),
        rows -> {
          for (int row = 0; row < rows.count() && values.size() < most; row++) {
            values.add(
                new String(
                    rows.keyBytes(),
                    Span.start(rows.labelSpan(row)),
                    Span.length(rows.labelSpan(row)),
                    UTF_8));
          }
        },
        () -> values.size() == most);
    return values;
  }

  @Override
  public boolean setsAside() {
    return true;
  }

  @Override
  public void reject(BadRow reportedWhenRead) {}
}
