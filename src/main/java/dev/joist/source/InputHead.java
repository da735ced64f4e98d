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
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongPredicate;

/**
 * Reads the first rows of an input on the driver. Bad rows are passed over, since the run reports
 * them.
 */
public final class InputHead implements BadRows {
  /** A sample ends here, even if the files are tiny or a filter keeps few of their rows. */
  private static final int MAX_SAMPLED_FILES = 10;

  private static final long MAX_SAMPLED_BYTES = 16 << 20;

  private InputHead() {}

  /**
   * Passes rows on until there are enough, or the files end.
   *
   * @param hasEnough is given the bytes that have been read
   */
  static void read(
      List<? extends Source.Part> files,
      int number,
      RowLayout layout,
      RowBatch.Sink out,
      LongPredicate hasEnough)
      throws IOException {
    AtomicLong bytes = new AtomicLong();
    for (Source.Part file : files) {
      ScanContext context =
          new ScanContext(
              number,
              0,
              file.columns(),
              new Boundaries.Surveyed(List.of()),
              new InputStats(),
              new InputHead(),
              bytes::addAndGet);
      for (Split whole : file.splits(Long.MAX_VALUE)) {
        try (RowReader reader = new ScanOperator(whole, layout, context)) {
          for (boolean more = true; more && !hasEnough.test(bytes.get()); ) {
            more = reader.read(out);
          }
        } catch (DataFaultException reportedWhenRead) {
          return;
        }
        if (hasEnough.test(bytes.get())) {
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
        input.parts().stream().limit(MAX_SAMPLED_FILES).toList(),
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
        bytes -> values.size() == most || bytes >= MAX_SAMPLED_BYTES);
    return values;
  }

  @Override
  public boolean setsAside() {
    return true;
  }

  @Override
  public void reject(BadRow reportedWhenRead) {}
}
