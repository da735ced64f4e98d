package dev.joist.format.delimited;

import static java.util.Objects.requireNonNullElse;

import dev.joist.job.Input;
import dev.joist.job.Output;
import dev.joist.storage.codec.Codec;
import dev.joist.table.OutputLayout;
import dev.joist.table.ReadOptions;
import dev.joist.table.TableFormat;
import dev.joist.table.TableOpener;
import dev.joist.table.TableSchema;
import dev.joist.table.TableSink;
import dev.joist.table.Trait;
import dev.joist.table.file.TextSink;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Delimited text. It has no signature, so it takes any file or name that no other format does. */
public final class DelimitedFormat implements TableFormat {
  @Override
  public TableOpener newOpener(ReadOptions options) {
    return new DelimitedOpener(options);
  }

  @Override
  public Set<Trait> traits(Input options) {
    Set<Trait> traits = EnumSet.of(Trait.DELIMITED, Trait.MAY_END_IN_TOTAL);
    if (options.dialect() == null) {
      traits.add(Trait.NO_NULLS);
    }
    if (options.header()) {
      traits.add(Trait.HEADER_ROWS);
    }
    return traits;
  }

  @Override
  public TableSink sink(TableSchema schema, Output options, OutputLayout layout) {
    Codec codec = layout.codecOf(options);
    boolean tabs = codec.strip(options.path()).toLowerCase(Locale.ROOT).endsWith(".tsv");
    String delimiter = requireNonNullElse(options.delimiter(), tabs ? "\t" : ",");
    DelimitedCellEncoder cells = new DelimitedCellEncoder(delimiter, options, schema.width());
    boolean header = requireNonNullElse(options.header(), schema.named());
    return new TextSink(
        cells,
        cells.preamble(header ? schema.names() : List.of()),
        codec,
        layout,
        delimiter.equals(",") ? ".csv" : delimiter.equals("\t") ? ".tsv" : ".txt");
  }
}
