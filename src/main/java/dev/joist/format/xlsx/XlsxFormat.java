package dev.joist.format.xlsx;

import static java.util.Objects.requireNonNullElse;

import dev.joist.job.BadDataException;
import dev.joist.job.Input;
import dev.joist.job.Output;
import dev.joist.kernel.row.PrefixedCellEncoder;
import dev.joist.kernel.type.ValueForm;
import dev.joist.table.FileHead;
import dev.joist.table.OutputLayout;
import dev.joist.table.ReadOptions;
import dev.joist.table.TableFormat;
import dev.joist.table.TableOpener;
import dev.joist.table.TableSchema;
import dev.joist.table.TableSink;
import dev.joist.table.Trait;
import dev.joist.words.Phrases;
import java.io.IOException;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** Excel workbooks. */
public final class XlsxFormat implements TableFormat {
  @Override
  public TableOpener newOpener(ReadOptions options) {
    return new WorkbookOpener(WorkbookKind.XLSX, options);
  }

  @Override
  public Set<Trait> traits(Input options) {
    Set<Trait> traits = EnumSet.of(Trait.NO_NULLS, Trait.MAY_END_IN_TOTAL, Trait.CELL_RANGES);
    if (options.header()) {
      traits.add(Trait.HEADER_ROWS);
    }
    return traits;
  }

  @Override
  public TableSink sink(TableSchema schema, Output options, OutputLayout layout) {
    if (schema.width() > CellAddress.MAX_COLUMNS) {
      throw new BadDataException(
          "%s would have %s, but a sheet holds %s. Choose among them with --select, or write CSV or Parquet."
              .formatted(
                  options.path(),
                  Phrases.count(schema.width(), "column"),
                  Phrases.number(CellAddress.MAX_COLUMNS)));
    }
    List<ValueForm> forms =
        schema.types().stream().map(type -> ValueForm.of(ValueForm.Style.TEXT, type)).toList();
    PrefixedCellEncoder plain = new PrefixedCellEncoder(options.givenFill(), forms);
    return new XlsxSink(
        options.path().equals("-") ? "The workbook" : options.path(),
        schema,
        requireNonNullElse(options.header(), schema.named()),
        schema.measures().isEmpty()
            ? plain
            : new OriginCellEncoder(
                plain,
                IntStream.range(0, schema.width())
                    .mapToObj(schema.measures()::containsKey)
                    .toList()));
  }

  /** Returns the names of a workbook's sheets. */
  public static List<String> sheets(FileHead file) throws IOException {
    return WorkbookKind.XLSX.sheetNames(file);
  }
}
