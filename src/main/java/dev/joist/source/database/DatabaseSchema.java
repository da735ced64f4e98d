package dev.joist.source.database;

import dev.joist.job.Input;
import dev.joist.job.InvalidJobException;
import dev.joist.kernel.type.ColumnType;
import dev.joist.source.database.spool.SpooledTable;
import dev.joist.source.spi.Source;
import dev.joist.table.Computation;
import dev.joist.table.FileColumns;
import dev.joist.table.Split;
import dev.joist.table.TableSchema;
import dev.joist.table.Trait;
import dev.joist.words.Phrases;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.LongFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The columns of a database's table or query, and the one that {@code --file-column} adds.
 *
 * @param name what messages call the table, which is also that column's value
 */
record DatabaseSchema(Input input, String name, List<String> names, List<ColumnType> types) {
  TableSchema schema() {
    String added = input.fileColumn();
    if (added == null) {
      return new TableSchema(names, types, true);
    }
    if (names.contains(added)) {
      throw new InvalidJobException(
          "Input %s has a column %s already. Rename the --file-column."
              .formatted(input.name(), Phrases.quoted(added)));
    }
    return new TableSchema(
        Stream.concat(names.stream(), Stream.of(added)).toList(),
        Stream.concat(types.stream(), Stream.of(ColumnType.Simple.TEXT)).toList(),
        true);
  }

  /** Returns the one part that has all the rows. */
  Source.Part part(LongFunction<List<Split>> splitter) {
    TableSchema schema = schema();
    FileColumns columns =
        new FileColumns(
            IntStream.range(0, schema.width()).boxed().toList(),
            schema.types(),
            schema.width() > names.size() ? Map.of(names.size(), name) : Map.of(),
            names.size(),
            input.decimalComma(),
            Computation.NONE);
    return new Source.Part(
        name, Set.of(Trait.QUERIES), columns, splitter, row -> SpooledTable.describeRow(name, row));
  }
}
