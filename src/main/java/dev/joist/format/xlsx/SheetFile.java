package dev.joist.format.xlsx;

import dev.joist.kernel.type.ColumnType;
import dev.joist.table.SizeEstimate;
import dev.joist.table.Split;
import dev.joist.table.TableFile;
import dev.joist.table.TableSchema;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A chosen sheet of a workbook, which is one split.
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
  SheetFile withNotes(List<String> first) {
    return new SheetFile(
        schema,
        estimate,
        blankRows,
        titleRows,
        Stream.concat(first.stream(), notes.stream()).toList(),
        split);
  }

  @Override
  public String describe(String file) {
    return split.name();
  }

  @Override
  public Optional<String> sheet() {
    return Optional.of(split.view().sheet().name());
  }

  @Override
  public Optional<ColumnType> mixedType(ColumnType one, ColumnType other) {
    return Optional.of(ColumnType.Simple.TEXT);
  }

  @Override
  public String describeLine(String file, long line) {
    return split.place() + ", row " + line;
  }

  @Override
  public List<Split> splits(long targetBytes) {
    return List.of(split);
  }
}
