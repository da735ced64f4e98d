package dev.joist.driver;

import dev.joist.job.BadDataException;
import dev.joist.job.Input;
import dev.joist.kernel.key.KeyLabels;
import dev.joist.kernel.key.RowLayout;
import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.PrefixedCellEncoder;
import dev.joist.kernel.row.RowBatch;
import dev.joist.kernel.row.Span;
import dev.joist.kernel.stats.FileTotals;
import dev.joist.kernel.type.ValueForm;
import dev.joist.physical.Plan;
import dev.joist.source.spi.Source;
import dev.joist.table.FileColumns;
import dev.joist.table.Trait;
import dev.joist.table.audit.InputStats;
import dev.joist.words.Phrases;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Refuses a file that ends in its own total, which {@code --sum} would count a second time. The run
 * gives each file's sums and its last amounts. Only a file that those make suspect is read again,
 * for the text of its last row.
 */
final class TotalRows {
  private static final Pattern TOTAL =
      Pattern.compile(
          "(?iu)(?<!\\p{L})((grand|sub)?total[es]?|totalt|totaal|sum|summe|summa|suma|soma"
              + "|gesamt(summe|betrag)?|razem|celkem|итого)(?!\\p{L})|合計|合计|总计|합계");

  /** With more rows than this after it, a total is not taken for the start of a footer. */
  private static final int MAX_NOTES = 5;

  private final Source input;
  private final int number;
  private final RowLayout layout;

  /** The text of the last row that has an amount, and how many rows follow it. */
  private static final class Ending {
    final List<String> values = new ArrayList<>();
    long notes;

    void add(RowBatch rows, int last, int textCell) {
      notes = last < 0 ? notes + rows.count() : rows.count() - 1 - last;
      if (last >= 0) {
        values.clear();
        byte[] bytes = rows.cellBytes(textCell);
        long cell = rows.cell(textCell, last);
        for (int at = Span.start(cell);
            at < Span.end(cell);
            at = Bytes.skipNullable(bytes, at, 1)) {
          values.add(Objects.toString(Bytes.nullableText(bytes, at), ""));
        }
      }
    }
  }

  private TotalRows(Plan plan, int number) {
    input = plan.sources().get(number);
    this.number = number;
    layout = plan.scans().get(number).layout();
  }

  /** Checks the input of this number by what the run counted of it. */
  static void refuse(Plan plan, int number, InputStats stats) throws IOException {
    Input input = plan.sources().get(number).input();
    if (input.isSkipFooterGiven() && input.skipFooter() == 0) {
      return;
    }
    for (Map.Entry<Integer, FileTotals> file : stats.totalsByFile().entrySet()) {
      new TotalRows(plan, number).check(file.getKey(), file.getValue());
    }
  }

  private void check(int fileNumber, FileTotals joined) throws IOException {
    Source.Part file = input.parts().get(fileNumber);
    if (file.has(Trait.MAY_END_IN_TOTAL) && input.input().unpivot() != null) {
      new UnpivotedTotals(input, withText()).check(number, file);
      return;
    }
    if (!file.has(Trait.MAY_END_IN_TOTAL) || !isSuspect(joined)) {
      return;
    }
    RowLayout withText = withText();
    FileTotals all = new FileTotals(withText, 0);
    Ending last = new Ending();
    FileColumns columns = file.columns();
    Rereading.read(
        number,
        file,
        withText,
        columns.with(columns.computation().withoutFilters()),
        rows -> {
          all.add(rows);
          last.add(rows, all.lastWithAmount(rows), withText.cells().size() - 1);
        },
        counts -> true);
    Optional<BigDecimal> total = joined.totalInLastRow().or(all::totalInLastRow);
    // If --skip-footer is already given, a missing key alone is not enough: the user would have no
    // way to say that the row is data.
    boolean lacksKey =
        joined.lastLacksKey() && last.notes == 0 && !input.input().isSkipFooterGiven();
    if (total.isPresent()
        && all.endsLike(joined)
        && (lacksKey || (last.notes <= MAX_NOTES && saysTotal(last.values)))) {
      throw new BadDataException(describe(file, last, total.get()));
    }
  }

  /**
   * Returns whether a file is worth reading again. A column of zeros always ends in its own total,
   * so a zero total counts only if the last key is suspect too. If rows were filtered out, the
   * total cannot be verified from the joined rows, so a suspect key is enough.
   */
  private boolean isSuspect(FileTotals joined) {
    boolean byKey = joined.lastLacksKey() || saysTotal(KeyLabels.key(joined.lastKey()).parts());
    return joined
        .totalInLastRow()
        .map(total -> byKey || total.signum() != 0)
        .orElse(
            byKey
                && (!input.input().where().isEmpty()
                    || !input.input().filter().isEmpty()
                    || input.input().dropMissing()));
  }

  static boolean saysTotal(List<String> values) {
    return values.stream().anyMatch(value -> TOTAL.matcher(value).find());
  }

  /**
   * Returns a layout that keeps every row, with its amounts and then the text of all its columns.
   */
  private RowLayout withText() {
    List<RowLayout.Cell> cells = new ArrayList<>();
    FileTotals.amountCells(layout).forEach(cell -> cells.add(layout.cells().get(cell)));
    List<ValueForm> forms =
        input.schema().types().stream()
            .map(type -> ValueForm.of(ValueForm.Style.TEXT, type))
            .toList();
    cells.add(
        new RowLayout.Cell(
            IntStream.range(0, forms.size()).boxed().toList(),
            forms,
            new PrefixedCellEncoder(null, forms)));
    return new RowLayout(layout.key(), cells, false, RowLayout.Keys.ACTUAL, List.of());
  }

  private String describe(Source.Part file, Ending last, BigDecimal total) {
    String name = input.input().name();
    long lines = input.input().skipFooter() + 1 + last.notes;
    String option =
        name.equals("left") || name.equals("right")
            ? "--" + name + "-skip-footer " + lines
            : "{skip-footer: " + lines + "} in input " + name;
    return "%s: the last row%s, %s, has %s, which is the total of the others, so --sum would count them twice. Leave it out with %s%s.%s"
        .formatted(
            file.name(),
            last.notes == 0 ? "" : " with an amount",
            Phrases.quoted(String.join(",", last.values)),
            Phrases.number(total),
            option,
            input.parts().size() == 1 ? "" : ", but only if every file of the input ends so",
            input.input().isSkipFooterGiven()
                ? ""
                : " If it is a row like any other, say so with --skip-footer 0.");
  }
}
