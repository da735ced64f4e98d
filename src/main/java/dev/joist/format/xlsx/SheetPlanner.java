package dev.joist.format.xlsx;

import static java.util.Objects.requireNonNullElse;

import dev.joist.job.BadDataException;
import dev.joist.job.Column;
import dev.joist.job.Input;
import dev.joist.kernel.type.ColumnType;
import dev.joist.table.ColumnNames;
import dev.joist.table.FileHead;
import dev.joist.table.ReadOptions;
import dev.joist.table.SizeEstimate;
import dev.joist.table.TableSchema;
import dev.joist.table.audit.Omission;
import dev.joist.table.file.MalformedFileException;
import dev.joist.table.header.HeaderSequence;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Reads all the rows under a sheet's header, to find their columns and to refuse what is in doubt.
 */
final class SheetPlanner {
  private final FileHead head;
  private final Workbook book;
  private final SheetHeader header;
  private final ReadOptions options;
  private final String place;
  private final SheetView unmerged;
  private final SheetOmissions omissions;

  /** What one reading of the sheet found. */
  private record Pass(SheetSurvey values, HiddenCells hidden, List<MergedCells.Merge> merges) {}

  SheetPlanner(
      FileHead head, Workbook book, SheetView view, SheetHeader header, ReadOptions options)
      throws IOException {
    this.head = head;
    this.book = book;
    this.header = header;
    this.options = options;
    unmerged = view;
    place = view.sheet().describe(head.name());
    Input input = options.input();
    SheetOmissions atTop = SheetOmissions.of(input, view.area(), header);
    if (input.skipFooter() == 0) {
      omissions = atTop;
    } else {
      try (SheetRows rows = view.open(book)) {
        omissions = atTop.withFooter(rows, input.skipFooter());
      }
    }
  }

  /** Plans the sheet, under a {@link SheetSplit#name}. */
  SheetFile plan(String name) throws IOException {
    Pass pass = read(unmerged);
    SheetView view = unmerged.withMerges(countingAmountsOnce(pass.merges()));
    if (!view.merges().isEmpty()) {
      pass = read(view);
    }
    SheetSurvey survey = pass.values();
    List<String> names = names(survey.width());
    int first = Math.min(view.area().cells().first().column(), names.size());
    // A table often begins further right, with only a margin before it.
    while (options.input().header()
        && first < names.size() - 1
        && names.get(first).isEmpty()
        && survey.type(first) == ColumnType.Simple.NULL) {
      first++;
    }
    List<ColumnType> types = IntStream.range(first, names.size()).mapToObj(survey::type).toList();
    SizeEstimate estimate = survey.estimate(types.size());
    return new SheetFile(
        new TableSchema(List.copyOf(names.subList(first, names.size())), types, isNamed()),
        estimate,
        header.blank(),
        header.titles(),
        pass.hidden().notes(view.sheet(), names, first),
        new SheetSplit(
            name,
            place,
            book.kind(),
            head.location(),
            head.sizeBytes(),
            view,
            new CellAddress(first, header.row()),
            omissions,
            types,
            options.input().decimalComma(),
            survey.hasGoodRow(),
            estimate.dataBytes()));
  }

  /**
   * Keeps a merged cell in a summed column from repeating its value, which would add the amount
   * once for each of its rows.
   */
  private List<MergedCells.Merge> countingAmountsOnce(List<MergedCells.Merge> merges) {
    Set<Integer> summed = columns(summedNames());
    return merges.stream()
        .map(
            merge ->
                merge.first().row() > header.row() && summed.contains(merge.first().column())
                    ? merge.once()
                    : merge)
        .toList();
  }

  /**
   * Returns the names that summed columns may have in this sheet. A later join of a chain may refer
   * to a column by a suffixed or renamed name.
   */
  private List<String> summedNames() {
    String suffix = "_" + options.input().name();
    List<String> names = new ArrayList<>(options.summed());
    options
        .summed()
        .forEach(name -> names.add(name.replaceFirst("(?i)" + Pattern.quote(suffix) + "$", "")));
    for (Column kept : requireNonNullElse(options.input().keep(), List.<Column>of())) {
      String newName = kept.newName();
      if (newName != null && !ColumnNames.candidates(names, newName).isEmpty()) {
        names.add(kept.name());
      }
    }
    return names;
  }

  /** Returns the sheet's columns that have any of these names. */
  private Set<Integer> columns(List<String> wanted) {
    return wanted.stream()
        .flatMap(name -> ColumnNames.candidates(names(CellAddress.MAX_COLUMNS), name).stream())
        .collect(Collectors.toSet());
  }

  private boolean isNamed() {
    return !header.names().isEmpty();
  }

  /** Returns the names from column A on. If none were given, columns are numbered up to a width. */
  private List<String> names(int width) {
    int first = unmerged.area().cells().first().column();
    return isNamed()
        ? header.names()
        : IntStream.range(0, width)
            .mapToObj(column -> column < first ? "" : Integer.toString(column - first + 1))
            .toList();
  }

  private Pass read(SheetView view) throws IOException {
    SheetSurvey values =
        new SheetSurvey(isNamed() ? header.names().size() : CellAddress.MAX_COLUMNS);
    int headerEnd = lastRowOfKeyNames(view);
    HiddenCells hidden = new HiddenCells();
    HeaderSequence sequence = new HeaderSequence(omissions.repeats().height());
    try (SheetRows rows = view.open(book)) {
      while (next(rows)) {
        Omission why = omissions.why(rows);
        if (why == Omission.REPEATED_HEADER
            || (why == null && sequence.isOpen() && rows.width() > 0)) {
          refusePartOfHeader(rows, sequence);
        }
        if (why != null) {
          continue;
        }
        view.area().checkOutside(rows, place);
        if (rows.row() > header.row() && rows.width() > 0) {
          refuseHeader(rows, headerEnd);
          values.add(rows);
          hidden.add(rows);
        }
      }
      return new Pass(values, hidden, rows.merges());
    }
  }

  /** Returns the last row that a key's name is merged over. */
  private int lastRowOfKeyNames(SheetView view) {
    Set<Integer> keys = columns(options.input().header() ? options.keys() : List.of());
    return view.merges().stream()
        .filter(
            merge ->
                merge.first().row() >= header.firstRow()
                    && merge.first().row() <= header.row()
                    && keys.contains(merge.first().column()))
        .mapToInt(MergedCells.Merge::lastRow)
        .max()
        .orElse(header.row());
  }

  /** Refuses a row that would be read as data, but is a header or part of one. */
  private void refuseHeader(SheetRows rows, int headerEnd) {
    if (rows.row() <= headerEnd) {
      throw new BadDataException(
          "%s, row %s: the key's name is merged over this row, so it is part of the header. Use --header-rows %s (with left- or right- for one input)."
              .formatted(place, rows.row(), headerEnd - header.firstRow() + 1));
    }
    if (omissions.repeats().hasNames(rows)) {
      throw new BadDataException(
          "%s, row %s: the header is repeated with its names in other columns, so the rows below it would be misread. Put the columns in one order, or read one block with --range (with left- or right- for one input)."
              .formatted(place, rows.row()));
    }
  }

  private void refusePartOfHeader(SheetRows rows, HeaderSequence sequence) {
    if (!sequence.accepts(omissions.repeats().rowsEqualTo(rows))) {
      throw new BadDataException(
          "%s, row %s: %s Read one block with --range (with left- or right- for one input)."
              .formatted(place, rows.row(), HeaderSequence.BROKEN));
    }
  }

  private boolean next(SheetRows rows) throws IOException {
    try {
      return rows.next();
    } catch (MalformedFileException malformed) {
      throw new BadDataException(place + ", " + rows.place() + ": " + malformed.getMessage());
    }
  }
}
