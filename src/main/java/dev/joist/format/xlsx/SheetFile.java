package dev.joist.format.xlsx;

import dev.joist.job.BadDataException;
import dev.joist.job.Input;
import dev.joist.job.InvalidJobException;
import dev.joist.kernel.type.ColumnType;
import dev.joist.table.ColumnNames;
import dev.joist.table.FileHead;
import dev.joist.table.ReadOptions;
import dev.joist.table.SizeEstimate;
import dev.joist.table.Split;
import dev.joist.table.TableFile;
import dev.joist.table.TableSchema;
import dev.joist.table.file.MalformedFileException;
import dev.joist.words.Phrases;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The chosen sheet of a workbook, which is one split.
 *
 * @param schema its columns
 * @param estimate its size
 * @param blankRows the blank rows above its header
 * @param titleRows the titles above its header
 * @param split its rows
 */
record SheetFile(
    TableSchema schema, SizeEstimate estimate, long blankRows, long titleRows, SheetSplit split)
    implements TableFile {
  static TableFile open(FileHead head, ReadOptions options) throws IOException {
    if (head.sizeBytes() == 0) {
      throw new MalformedFileException(
          "it has no bytes, so it was cut off: even an empty workbook has some. Fetch or write the file again.");
    }
    try (Workbook book = Workbook.open(head.location(), head.sizeBytes())) {
      Optional<Workbook.Sheet> sheet = choose(book, head.name(), options.input().sheet());
      return sheet.isEmpty() ? new TableFile.Empty(0) : open(head, book, sheet.get(), options);
    }
  }

  private static Optional<Workbook.Sheet> choose(Workbook book, String file, @Nullable String asked)
      throws IOException {
    List<String> names = book.sheets().stream().map(Workbook.Sheet::name).toList();
    if (asked != null) {
      List<Integer> found = ColumnNames.candidates(names, asked);
      if (found.size() != 1) {
        throw new InvalidJobException(
            file
                + " has no sheet "
                + Phrases.quoted(asked)
                + ": its sheets are "
                + ColumnNames.list(names)
                + ".");
      }
      return Optional.of(book.sheets().get(found.get(0)));
    }
    List<Workbook.Sheet> filled = new ArrayList<>();
    for (Workbook.Sheet sheet : book.sheets()) {
      if (sheet.visible() && holdsCells(book, sheet)) {
        filled.add(sheet);
      }
    }
    if (filled.size() > 1) {
      throw new InvalidJobException(
          file
              + " has several sheets with cells: "
              + ColumnNames.list(filled.stream().map(Workbook.Sheet::name).toList())
              + ". Choose one with --sheet (with left- or right- for one input).");
    }
    return filled.stream().findFirst();
  }

  private static boolean holdsCells(Workbook book, Workbook.Sheet sheet) throws IOException {
    try (SheetRows rows = new SheetRows(book, sheet, List.of())) {
      while (rows.next()) {
        if (rows.width() > 0) {
          return true;
        }
      }
      return false;
    }
  }

  private static TableFile open(
      FileHead head, Workbook book, Workbook.Sheet sheet, ReadOptions options) throws IOException {
    Input input = options.input();
    String place = head.name() + ", sheet " + Phrases.quoted(sheet.name());
    SheetHeader header =
        new SheetHeader(input.columns(), (int) Math.min(Integer.MAX_VALUE, input.skip()), 0, 0);
    if (input.header()) {
      try (SheetRows rows = new SheetRows(book, sheet, List.of())) {
        header = SheetHeader.find(rows, place, options).orElse(null);
      }
      if (header == null) {
        return new TableFile.Empty(0);
      }
    }
    boolean named = !header.names().isEmpty();
    SheetOmissions omissions = SheetOmissions.of(input, header.row());
    if (input.skipFooter() > 0) {
      try (SheetRows rows = new SheetRows(book, sheet, List.of())) {
        omissions = omissions.withFooter(rows, input.skipFooter());
      }
    }
    SheetSurvey survey = survey(book, sheet, place, header, omissions, List.of());
    if (!survey.merges().isEmpty()) {
      survey = survey(book, sheet, place, header, omissions, survey.merges());
    }
    List<String> names =
        named
            ? header.names()
            : IntStream.rangeClosed(1, survey.width()).mapToObj(Integer::toString).toList();
    // A table often begins further right, with only a margin before it.
    int first = 0;
    while (input.header()
        && names.get(first).isEmpty()
        && survey.type(first) == ColumnType.Simple.NULL) {
      first++;
    }
    List<ColumnType> types = IntStream.range(first, names.size()).mapToObj(survey::type).toList();
    SizeEstimate estimate = survey.estimate(types.size());
    return new SheetFile(
        new TableSchema(List.copyOf(names.subList(first, names.size())), types, named),
        estimate,
        header.blank(),
        header.titles(),
        new SheetSplit(
            head.name(),
            head.location(),
            head.sizeBytes(),
            sheet,
            survey.merges(),
            new CellAddress(first, header.row()),
            omissions,
            types,
            estimate.dataBytes()));
  }

  private static SheetSurvey survey(
      Workbook book,
      Workbook.Sheet sheet,
      String place,
      SheetHeader header,
      SheetOmissions omissions,
      List<SheetRows.Merge> merges)
      throws IOException {
    try (SheetRows rows = new SheetRows(book, sheet, merges)) {
      try {
        return new SheetSurvey(
            rows,
            omissions,
            header.names().isEmpty() ? CellAddress.MAX_COLUMNS : header.names().size());
      } catch (MalformedFileException malformed) {
        throw new BadDataException(place + ", " + rows.place() + ": " + malformed.getMessage());
      }
    }
  }

  @Override
  public Optional<ColumnType> mixedType(ColumnType one, ColumnType other) {
    return Optional.of(ColumnType.Simple.TEXT);
  }

  @Override
  public List<Split> splits(long targetBytes) {
    return List.of(split);
  }
}
