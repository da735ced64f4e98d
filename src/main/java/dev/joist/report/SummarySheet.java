package dev.joist.report;

import dev.joist.words.Phrases;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import org.apache.beam.sdk.annotations.Internal;
import org.jspecify.annotations.Nullable;

/**
 * The first sheet of a report as a workbook: lines of up to four cells, for a reader who will never
 * see the command.
 */
@Internal
public record SummarySheet(List<Line> lines) {
  public static final String NAME = "Summary";

  /**
   * What the file ends with, as its ZIP comment. A spreadsheet drops that, so a workbook that
   * someone has worked in is never taken for a mere report.
   */
  public static final String SIGNATURE = "A report by Joist, as it was written.";

  /** How a line is set. */
  @Internal
  public enum Style {
    TITLE,
    HEADING,
    PLAIN,
    TOTAL,
    SIGNATURE
  }

  /** One line. It may have no cell. */
  @Internal
  public record Line(Style style, List<Cell> cells) {}

  /**
   * Text, or a number.
   *
   * @param text for a number, its digits
   */
  @Internal
  public record Cell(String text, @Nullable BigDecimal number) {
    static Cell of(String text) {
      return new Cell(Phrases.visible(text), null);
    }

    static Cell of(BigDecimal number) {
      return new Cell(Phrases.number(number), number);
    }

    static Cell of(long number) {
      return of(BigDecimal.valueOf(number));
    }
  }

  /**
   * What only the job knows of an input.
   *
   * @param bytes the size of its files
   * @param steps how its rows were chosen and its columns computed, as sentences
   */
  @Internal
  public record InputFacts(long bytes, List<String> steps) {}

  /**
   * Returns that of a report.
   *
   * @param listed the number of the join whose rows are listed
   * @param inputs by their names
   * @param sheets the names of the lists that follow it
   */
  public static SummarySheet of(
      Report report, int listed, Map<String, InputFacts> inputs, List<String> sheets) {
    return new SummaryLines(report, listed, inputs, sheets).sheet();
  }

  /** Returns that of a run which has no counts to give. */
  public static SummarySheet of(FailureReport failure) {
    return new SummarySheet(
        List.of(
            new Line(Style.TITLE, List.of(Cell.of("The run failed, so there is nothing to sign"))),
            new Line(Style.PLAIN, List.of(Cell.of(failure.error()))),
            new Line(
                Style.PLAIN,
                List.of(Cell.of("It began at " + JsonReport.started(failure.started()) + ".")))));
  }
}
