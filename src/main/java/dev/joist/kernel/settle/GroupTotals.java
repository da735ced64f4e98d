package dev.joist.kernel.settle;

import dev.joist.job.BadDataException;
import dev.joist.kernel.join.OutputKind;
import dev.joist.kernel.key.AmountEncoder;
import dev.joist.kernel.key.Currencies;
import dev.joist.kernel.key.KeyLabels;
import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.Row;
import dev.joist.kernel.row.Span;
import dev.joist.kernel.sort.RowSpool;
import dev.joist.kernel.sort.RowWithId;
import dev.joist.kernel.sort.TaskMemory;
import java.io.Closeable;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Set;
import java.util.TreeSet;

/** Adds up the two sides of each group of one partition. A group is known by its first left row. */
final class GroupTotals implements Closeable {
  private final BigDecimal tolerance;
  private final TaskMemory memory;

  /**
   * The id of each is its group. Its partner is 0 for the first row, 1 for another left row, and
   * for a right row one more than its links.
   */
  private final RowSpool entries;

  private final BitSet balanced = new BitSet();
  private int group = -1;
  private byte[] label = new byte[0];
  private BigDecimal difference = BigDecimal.ZERO;
  private final Set<Integer> currencies = new TreeSet<>();
  private long pairs;

  GroupTotals(BigDecimal tolerance, TaskMemory memory) {
    this.tolerance = tolerance;
    this.memory = memory;
    entries = memory.newSpool();
  }

  void addLeft(int toGroup, int number, Row row, int amountCell) throws IOException {
    add(toGroup, number == toGroup ? 0 : 1, row, amountCell);
  }

  void addRight(int toGroup, Row row, int amountCell, int links) throws IOException {
    add(toGroup, 1L + links, row, amountCell);
  }

  private void add(int toGroup, long partner, Row row, int amountCell) throws IOException {
    Bytes bytes = entries.bytes();
    int length = RowWithId.open(OutputKind.RESULT, toGroup, partner, bytes);
    bytes.addWithLength(
        row.bytes(), Span.start(row.cell(amountCell)), Span.end(row.cell(amountCell)));
    if (partner == 0) {
      bytes.add(row.label());
    }
    bytes.closeLength(length);
    entries.endRow();
  }

  /** Returns the groups whose totals agree. Refuses one that is too large, or mixes currencies. */
  BitSet balanced() throws IOException {
    memory.sort(entries, this::take);
    endGroup();
    return balanced;
  }

  private void take(RowWithId entry) {
    byte[] bytes = entry.bytes();
    long cell = Span.content(bytes, Span.start(entry.row()));
    if (entry.partner() == 0) {
      endGroup();
      group = (int) entry.id();
      label = Arrays.copyOfRange(bytes, Span.end(cell), Span.end(entry.row()));
    }
    BigDecimal amount = AmountEncoder.amount(bytes, cell);
    difference = entry.partner() <= 1 ? difference.add(amount) : difference.subtract(amount);
    pairs += Math.max(0, entry.partner() - 1);
    if (pairs > SettleAlgorithm.MAX_PAIRS) {
      throw SettleAlgorithm.tooLarge(label);
    }
    meetCurrency(AmountEncoder.currency(bytes, cell));
  }

  private void meetCurrency(int currency) {
    if (currency == Currencies.NONE || !currencies.add(currency)) {
      return;
    }
    for (int other : currencies) {
      if (!Currencies.agree(currency, other)) {
        throw new BadDataException(
            "--settle would add up %s and %s in the group that has the key %s. Add the column that names the currency to --on, or convert the amounts with --add."
                .formatted(
                    Currencies.text(other), Currencies.text(currency), KeyLabels.key(label)));
      }
    }
  }

  private void endGroup() {
    if (group >= 0 && difference.abs().compareTo(tolerance) <= 0) {
      balanced.set(group);
    }
    difference = BigDecimal.ZERO;
    currencies.clear();
    pairs = 0;
  }

  @Override
  public void close() throws IOException {
    entries.close();
  }
}
