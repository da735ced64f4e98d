package dev.joist.format.xlsx;

import dev.joist.job.Input;
import dev.joist.kernel.type.ColumnType;
import dev.joist.table.FileHead;
import dev.joist.table.ReadOptions;
import dev.joist.table.SizeEstimate;
import dev.joist.table.Split;
import dev.joist.table.TableFile;
import dev.joist.table.TableSchema;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/**
 * The chosen sheet of a workbook, which is one split.
 *
 * @param schema its columns
 * @param estimate its size
 * @param blankRows the blank rows above its header
 * @param titleRows the titles above its header
 * @param notes what the summary should say of it
 * @param split its rows
 */
record SheetFile(
    TableSchema schema,
    SizeEstimate estimate,
    long blankRows,
    long titleRows,
    List<String> notes,
    SheetSplit split)
    implements TableFile {
  static TableFile open(FileHead head, ReadOptions options) throws IOException {
    try (Workbook book = Workbook.open(head.location(), head.sizeBytes())) {
      Optional<SheetView> view = new SheetChoice(book, head.name(), options).choose();
      Optional<SheetHeader> header =
          view.isEmpty() ? Optional.empty() : header(book, view.get(), head.name(), options);
      return header.isEmpty()
          ? new TableFile.Empty(0)
          : new SheetPlanner(head, book, view.orElseThrow(), header.get(), options).plan();
    }
  }

  private static Optional<SheetHeader> header(
      Workbook book, SheetView view, String file, ReadOptions options) throws IOException {
    Input input = options.input();
    List<String> given = input.header() ? view.area().unshownHeader() : input.columns();
    if (!input.header() || !given.isEmpty()) {
      return Optional.of(SheetHeader.above(view.area(), given, input));
    }
    return new SheetHeaderFinder(book, view, file, options).find();
  }

  @Override
  public Optional<ColumnType> mixedType(ColumnType one, ColumnType other) {
    return Optional.of(ColumnType.Simple.TEXT);
  }

  @Override
  public String describeLine(String file, long line) {
    return split.view().sheet().describe(file) + ", row " + line;
  }

  @Override
  public List<Split> splits(long targetBytes) {
    return List.of(split);
  }
}
