package dev.joist.driver;

import static java.util.Objects.requireNonNull;

import dev.joist.job.BadDataException;
import dev.joist.kernel.key.AmountEncoder;
import dev.joist.kernel.key.RowLayout;
import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.RowBatch;
import dev.joist.kernel.row.Span;
import dev.joist.kernel.stats.FileTotals;
import dev.joist.source.spi.Source;
import dev.joist.words.Phrases;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Refuses an unpivoted file with a row or a column of totals, which {@code --sum} would count a
 * second time. Its new rows end in no one total, so it is read again for those that say that they
 * are one.
 */
final class UnpivotedTotals {
  private static final int MAX_REMEMBERED = 1 << 12;

  private final Source input;
  private final RowLayout layout;
  private final BigDecimal[] sums;

  /**
   * For each column of text, and then each of amounts, the sum of the rows in which it says total.
   */
  private final Map<Integer, BigDecimal[]> saidTotals = new TreeMap<>();

  private final Map<Integer, String> words = new HashMap<>();

  /** Whether recent texts say total. Unpivoting repeats each many times. */
  private final Map<String, Boolean> verdicts = new HashMap<>();

  /** A check of rows whose cells are amounts, and then the text of all the columns. */
  UnpivotedTotals(Source input, RowLayout layout) {
    this.input = input;
    this.layout = layout;
    sums = zeros();
  }

  private BigDecimal[] zeros() {
    return Collections.nCopies(layout.cells().size() - 1, BigDecimal.ZERO)
        .toArray(BigDecimal[]::new);
  }

  void check(int number, Source.Part file) throws IOException {

    Rereading.read(number, file, layout, file.columns(), this::add, counts -> true);
    saidTotals.forEach(
        (column, totals) -> {
          for (int i = 0; i < sums.length; i++) {
            if (totals[i].signum() != 0
                && FileTotals.shows(totals[i], sums[i].subtract(totals[i]))) {
              throw new BadDataException(
                  "%s: the values under %s add up to %s, which is the total of the others, so --sum would count them twice. Leave them out with a filter on the column %s. If they are values like any others, say so with --skip-footer 0."
                      .formatted(
                          file.name(),
                          Phrases.quoted(requireNonNull(words.get(column))),
                          Phrases.number(totals[i]),
                          Phrases.quoted(input.schema().names().get(column))));
            }
          }
        });
  }

  private void add(RowBatch rows) {
    byte[] bytes = rows.cellBytes(sums.length);
    for (int row = 0; row < rows.count(); row++) {
      add(rows, row, sums);
      int at = Span.start(rows.cell(sums.length, row));
      for (int column = 0;
          column < input.schema().width();
          column++, at = Bytes.skipNullable(bytes, at, 1)) {
        String text = hasLetter(bytes, at) ? Bytes.nullableText(bytes, at) : null;
        if (text != null && saysTotal(text)) {
          words.putIfAbsent(column, text);
          add(rows, row, saidTotals.computeIfAbsent(column, absent -> zeros()));
        }
      }
    }
  }

  private static boolean hasLetter(byte[] bytes, int value) {
    for (int at = Bytes.contentStart(bytes, value), end = Bytes.skipNullable(bytes, value, 1);
        at < end;
        at++) {
      if ((bytes[at] & 0xFF) >= 'A') {
        return true;
      }
    }
    return false;
  }

  private boolean saysTotal(String text) {
    if (verdicts.size() == MAX_REMEMBERED) {
      verdicts.clear();
    }
    return verdicts.computeIfAbsent(text, unseen -> TotalRows.saysTotal(List.of(unseen)));
  }

  private static void add(RowBatch rows, int row, BigDecimal[] into) {
    for (int cell = 0; cell < into.length; cell++) {
      if (Span.length(rows.cell(cell, row)) > 0) {
        into[cell] =
            into[cell].add(AmountEncoder.amount(rows.cellBytes(cell), rows.cell(cell, row)));
      }
    }
  }
}
