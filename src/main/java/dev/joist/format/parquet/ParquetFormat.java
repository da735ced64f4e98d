package dev.joist.format.parquet;

import dev.joist.format.parquet.read.ParquetFile;
import dev.joist.format.parquet.write.ParquetSink;
import dev.joist.job.Input;
import dev.joist.job.Output;
import dev.joist.kernel.row.PrefixedCellEncoder;
import dev.joist.kernel.type.ValueForm;
import dev.joist.kernel.type.Widening;
import dev.joist.table.OutputLayout;
import dev.joist.table.ReadOptions;
import dev.joist.table.TableFormat;
import dev.joist.table.TableOpener;
import dev.joist.table.TableSchema;
import dev.joist.table.TableSink;
import dev.joist.table.Trait;
import java.util.List;
import java.util.Set;

/** Apache Parquet. */
public final class ParquetFormat implements TableFormat {
  @Override
  public TableOpener newOpener(ReadOptions options) {
    return (head, readers) -> ParquetFile.open(head, options);
  }

  @Override
  public Set<Trait> traits(Input options) {
    return Set.of(Trait.COLUMNS_IN_FOLDERS);
  }

  @Override
  public TableSink sink(TableSchema schema, Output options, OutputLayout layout) {
    List<ValueForm> forms =
        schema.types().stream()
            .map(type -> ValueForm.of(ValueForm.Style.TYPED, Widening.stored(type)))
            .toList();
    return new ParquetSink(
        schema.names(), new PrefixedCellEncoder(options.givenFill(), forms), layout);
  }
}
