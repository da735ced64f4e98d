package dev.joist.format.xlsx;

import dev.joist.job.Input;
import dev.joist.job.InvalidJobException;
import dev.joist.table.FileHead;
import dev.joist.table.ReadOptions;
import dev.joist.table.TableFile;
import dev.joist.table.TableOpener;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Opens the workbooks of one input. Each sheet that it reads is a table of its own. */
final class WorkbookOpener implements TableOpener {
  private final WorkbookKind kind;
  private final ReadOptions options;
  private final Input input;

  WorkbookOpener(WorkbookKind kind, ReadOptions options) {
    this.kind = kind;
    this.options = options;
    input = options.input();
  }

  @Override
  public TableFile open(FileHead file, List<Input> readers) throws IOException {
    return openAll(file, readers).get(0);
  }

  @Override
  public List<TableFile> openAll(FileHead file, List<Input> readers) throws IOException {
    try (Workbook book = kind.open(file.location(), file.sizeBytes())) {
      List<SheetFile> sheets = plan(file, book);
      return sheets.isEmpty() ? List.of(new TableFile.Empty(0)) : List.copyOf(sheets);
    }
  }

  private List<SheetFile> plan(FileHead file, Workbook book) throws IOException {
    AreaChoice areas = new AreaChoice(book, file.name(), options);
    String table = input.table();
    if (table != null && input.range() == null && input.sheets().isEmpty()) {
      return plan(file, book, areas.namedTable(book.sheets(), table), file.name()).stream()
          .toList();
    }
    ChosenSheets chosen =
        input.sheets().isEmpty()
            ? ChosenSheets.byDefault(book, file.name())
            : ChosenSheets.of(input.sheets(), book, file);
    List<SheetFile> planned = new ArrayList<>();
    for (Workbook.Sheet sheet : chosen.sheets()) {
      String name = chosen.mayBeSeveral() ? sheet.describe(file.name()) : file.name();
      try {
        plan(file, book, areas.in(sheet), name).ifPresent(planned::add);
      } catch (InvalidJobException unfit) {
        throw chosen.sheets().size() == 1
            ? unfit
            : new InvalidJobException(
                unfit.getMessage() + " To leave this sheet out, choose the others with --sheet.");
      }
    }
    if (!planned.isEmpty()) {
      planned.set(0, planned.get(0).withNotes(chosen.notes()));
    }
    return planned;
  }

  /** Returns nothing if the cells are all empty. */
  private Optional<SheetFile> plan(FileHead file, Workbook book, SheetView view, String name)
      throws IOException {
    List<String> given = input.header() ? view.area().unshownHeader() : input.columns();
    Optional<SheetHeader> header =
        input.header() && given.isEmpty()
            ? new SheetHeaderFinder(book, view, file.name(), options).find()
            : Optional.of(SheetHeader.above(view.area(), given, input));
    return header.isEmpty()
        ? Optional.empty()
        : Optional.of(new SheetPlanner(file, book, view, header.get(), options).plan(name));
  }
}
