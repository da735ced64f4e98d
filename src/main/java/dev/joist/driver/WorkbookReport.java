package dev.joist.driver;

import dev.joist.format.Formats;
import dev.joist.job.BadDataException;
import dev.joist.job.Input;
import dev.joist.kernel.join.OutputKind;
import dev.joist.kernel.sort.RowSpool;
import dev.joist.kernel.sort.RowWithId;
import dev.joist.kernel.sort.TaskMemory;
import dev.joist.logical.JoinNode;
import dev.joist.physical.ListPlan;
import dev.joist.physical.Plan;
import dev.joist.pipeline.shuffle.SpillFile;
import dev.joist.pipeline.task.TaskResult;
import dev.joist.report.DiffReport;
import dev.joist.report.JoinReport;
import dev.joist.report.Report;
import dev.joist.report.SummarySheet;
import dev.joist.source.spi.Source;
import dev.joist.table.Sheet;
import dev.joist.words.Phrases;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * A report as a workbook. Its rows are sorted once, and can then be written any number of times.
 * Closing it discards them.
 */
final class WorkbookReport implements Closeable {
  /** The sort may use the heap divided by this. */
  private static final int HEAP_SHARES = 4;

  private final Plan plan;
  private final Report report;
  private final int listed;
  private final RowSpool sorted;
  private final List<Sheet> sheets;

  /** Sorts the rows. Refuses a list that a sheet cannot hold. */
  WorkbookReport(Plan plan, TaskResult manifest, Report report) throws IOException {
    this.plan = plan;
    this.report = report;
    ListedRows rows = ListedRows.of(plan, manifest, OutputKind.OF_WORKBOOK).orElseThrow();
    TaskMemory memory =
        new TaskMemory(
            Runtime.getRuntime().maxMemory() / HEAP_SHARES,
            () -> new SpillFile(rows.folder(), () -> {}));
    sorted = memory.newSpool();
    listed = Math.min(rows.plan().lists().join(), report.joins().size() - 1);
    // A row limit of an earlier join has left this one with nothing to list.
    if (listed < rows.plan().lists().join()) {
      sheets = List.of();
      return;
    }
    JoinNode node = plan.joins().get(listed).node();
    JoinReport join = report.joins().get(node.number());
    checkSizes(join, manifest.counters().join(node.number()).listedRows());
    try (RowSpool entries = memory.newSpool()) {
      rows.forEach(entry -> add(entry, entries));
      memory.sort(entries, entry -> add(entry, sorted));
    }
    WorkbookLists lists = new WorkbookLists(node, join, rows.plan(), sorted.finish());
    sheets =
        report.diff() == null
            ? lists.ofJoin(
                manifest.fragments().of(listed, OutputKind.REVIEW_OF_WORKBOOK), rows.folder())
            : lists.ofDiff();
  }

  private static void add(RowWithId entry, RowSpool to) throws IOException {
    entry.write(to.bytes());
    to.endRow();
  }

  private void checkSizes(JoinReport join, long matched) {
    DiffReport diff = report.diff();
    checkSize(
        diff == null ? "matches" : "changed values",
        diff == null ? matched : diff.columns().values().stream().mapToLong(Long::longValue).sum());
    checkSize("rows that only " + join.left().name() + " has", join.left().open().rows());
    checkSize("rows that only " + join.right().name() + " has", join.right().open().rows());
  }

  private static void checkSize(String what, long rows) {
    if (rows > ListPlan.MAX_ROWS) {
      throw new BadDataException(
          "The report as a workbook would list %s %s, but a sheet holds %s. Write the report as .html, and the rows as CSV or Parquet, or take a part of the inputs with --where."
              .formatted(Phrases.number(rows), what, Phrases.number(ListPlan.MAX_ROWS)));
    }
  }

  /** Writes it under a name, and leaves the stream open. */
  void write(String name, OutputStream out) throws IOException {
    Map<String, SummarySheet.InputFacts> inputs = new HashMap<>();
    for (Source source : plan.sources()) {
      inputs.put(
          source.input().name(),
          new SummarySheet.InputFacts(source.size().apparentBytes(), steps(source.input())));
    }
    Formats.writeReport(
        name,
        SummarySheet.of(report, listed, inputs, sheets.stream().map(Sheet::name).toList()),
        sheets,
        out);
  }

  private static List<String> steps(Input input) {
    return Stream.concat(
            input.add().stream().map(column -> "A column was computed as " + column.strip() + "."),
            Stream.concat(input.where().stream(), input.filter().stream())
                .map(condition -> "Only rows for which " + condition.strip() + " were taken."))
        .toList();
  }

  @Override
  public void close() throws IOException {
    sorted.close();
  }
}
