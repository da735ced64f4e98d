package dev.joist.kernel.similar;

import dev.joist.kernel.key.KeyRule;
import dev.joist.kernel.key.Readings;
import dev.joist.kernel.key.RowLayout;
import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.Row;
import dev.joist.kernel.row.Slice;
import dev.joist.kernel.row.Span;
import dev.joist.kernel.stats.LikeStats;
import dev.joist.kernel.type.ValueForm;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.apache.commons.io.function.IOSupplier;
import org.jspecify.annotations.Nullable;

/** Compares lists of values that are in memory, on one thread. */
public final class ListedValues {
  private final Table left;
  private final Table right;
  private final LikeRules rules;
  private @Nullable Shard shard;

  /** Takes rows that each have one value for each column of the rules. */
  public ListedValues(List<List<String>> left, List<List<String>> right, LikeRules rules) {
    this.rules = rules;
    this.left = table(left, rules.names().size());
    this.right = table(right, rules.names().size());
  }

  static Table table(List<List<String>> rows, int width) {
    List<Integer> columns = IntStream.range(0, width).boxed().toList();
    List<ValueForm> forms = Collections.nCopies(width, ValueForm.TEXT);
    RowLayout layout =
        new RowLayout(
            KeyRule.label(columns, forms, 1),
            List.of(new RowLayout.Cell(columns, forms, new ValuesEncoder(new Readings(List.of())))),
            false,
            RowLayout.Keys.ACTUAL,
            List.of(0));
    Bytes bytes = new Bytes();
    for (List<String> values : rows) {
      Row.addEmptyHead(bytes);
      int length = bytes.openLength();
      Values.write(values, bytes);
      bytes.closeLength(length);
    }
    return new Table(layout, List.of(new Slice.Held(bytes, rows.size())));
  }

  private Shard shared(IOSupplier<Shard> loader) throws IOException {
    shard = shard == null ? loader.get() : shard;
    return shard;
  }

  /** Returns each left row's verdict, from a search in which a shard has at most so many bytes. */
  List<Verdict> verdicts(long maxBytes) throws IOException {
    Survey.Memory memory = new Survey.Memory(maxBytes, maxBytes, this::shared);
    List<Verdict> verdicts = new ArrayList<>();
    new Judge(left, right, rules, Conditions.NONE, new Survey(left, right, rules, memory), memory)
        .judge(
            0,
            left.rows(),
            (bytes, rows) -> {
              for (int at = 0; at < bytes.size(); at = Bytes.contentEnd(bytes.array(), at)) {
                verdicts.add(Verdict.read(bytes.array(), Span.content(bytes.array(), at)));
              }
            });
    return verdicts;
  }

  /**
   * Returns the left rows that match a right row which is not equal once cleaned, each with that
   * row's number.
   */
  public SortedMap<Integer, Integer> similar() throws IOException {
    SortedMap<Integer, Integer> partners = new TreeMap<>();
    List<Verdict> verdicts = verdicts(Long.MAX_VALUE);
    for (int row = 0; row < verdicts.size(); row++) {
      if (verdicts.get(row).outcome() == LikeStats.Outcome.SIMILAR) {
        partners.put(row, verdicts.get(row).best().number());
      }
    }
    return partners;
  }
}
