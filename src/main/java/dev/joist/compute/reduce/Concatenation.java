package dev.joist.compute.reduce;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joist.expr.eval.Evaluator;
import dev.joist.job.BadDataException;
import dev.joist.kernel.row.Bytes;
import java.io.IOException;

/** {@code string_agg}. Values are ranked by their places, which keeps the order of the file. */
final class Concatenation extends ListAccumulator {
  private static final int MAX_BYTES = 16 << 20;

  private final byte[] separator;
  private boolean hasValue;

  Concatenation(Aggregation.Column column, Evaluator evaluator, SlotLists lists) {
    super(column, evaluator, lists);
    separator = column.separator().getBytes(UTF_8);
  }

  @Override
  void add(int slot, byte[] bytes, long value, long place) throws IOException {
    lists.add(slot, place, bytes, value);
  }

  @Override
  public void writePartial(int slot, Bytes out) throws IOException {
    int length = out.openLength();
    if (finish(slot, 0, out)) {
      out.closeLength(length);
    } else {
      out.truncate(length);
    }
    out.addNull();
  }

  @Override
  public boolean finish(int slot, long matches, Bytes out) throws IOException {
    int start = out.size();
    hasValue = false;
    lists.forEach(
        slot,
        value -> {
          if (hasValue) {
            out.add(separator);
          }
          hasValue = true;
          value.writeValue(out);
          if (out.size() - start > MAX_BYTES) {
            throw new BadDataException(
                column.formula().describe()
                    + " would make a text longer than the limit of 16 MiB. Add a column to --on, or join without --aggregate for a row for each match.");
          }
        });
    return hasValue;
  }
}
