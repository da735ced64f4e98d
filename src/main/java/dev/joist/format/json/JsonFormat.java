package dev.joist.format.json;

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
import java.util.Locale;
import java.util.Set;

/** JSON objects: one after another, or in arrays, which documents may wrap. */
public final class JsonFormat implements TableFormat {
  @Override
  public TableOpener newOpener(ReadOptions options) {
    return new JsonOpener(options);
  }

  @Override
  public Set<Trait> traits(Input options) {
    return Set.of(Trait.KEEPS_JSON_KINDS, Trait.OPTIONAL_COLUMNS, Trait.NESTED_RECORDS);
  }

  @Override
  public TableSink sink(TableSchema schema, Output options, OutputLayout layout) {
    Codec codec = layout.codecOf(options);
    if (layout == OutputLayout.ONE_FILE && namesArray(options.path())) {
      return new JsonArraySink(
          JsonCellEncoder.of(JsonArraySink.ROW_START, schema, "}", options.givenFill()), codec);
    }
    return new TextSink(
        JsonCellEncoder.of("{", schema, "}\n", options.givenFill()), "", codec, layout, ".jsonl");
  }

  static boolean namesArray(String name) {
    return Codec.stripAny(name).toLowerCase(Locale.ROOT).endsWith(".json");
  }
}
