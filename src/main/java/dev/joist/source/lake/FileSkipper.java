package dev.joist.source.lake;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joist.kernel.type.ColumnType;
import dev.joist.source.compute.ComputedSource;
import dev.joist.source.compute.FolderFilter;
import dev.joist.source.compute.InputFormulas;
import dev.joist.source.spi.Source;
import dev.joist.table.FileColumns;
import dev.joist.table.RowGroup;
import dev.joist.table.TableSchema;
import dev.joist.table.audit.Omission;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Rules out a table's files and row groups by the input's filters. For one thread. */
final class FileSkipper {
  private final List<LakeColumn> columns;
  private final TableSchema schema;
  private final FileColumns inOrder;
  private final Source.RowGroupFilter byBounds;
  private final FolderFilter byText;
  private final Map<Map<String, Optional<String>>, Optional<Omission>> partitions = new HashMap<>();

  FileSkipper(String table, List<LakeColumn> columns, TableSchema schema, InputFormulas formulas) {
    this.columns = columns;
    this.schema = schema;
    inOrder = FileColumns.inOrder(schema.types(), false);
    byBounds = ComputedSource.filterOf(table, schema, formulas);
    byText = new FolderFilter(formulas);
  }

  /** Returns what the rows of a file are counted as, if the log shows that none is wanted. */
  Optional<Omission> rejects(DataFile file) {
    if (byText.isEmpty()) {
      return Optional.empty();
    }
    Map<Integer, RowGroup.Bounds> bounds = new HashMap<>();
    Map<String, Optional<String>> texts = new HashMap<>();
    for (int number = 0; number < columns.size(); number++) {
      LakeColumn column = columns.get(number);
      Constant constant = file.partition().get(column.name());
      byte[] value = constant == null ? null : constant.bytes();
      RowGroup.Bounds known =
          value == null
              ? file.bounds().get(column.name())
              : new RowGroup.Bounds(column.type(), value, value);
      if (known != null) {
        bounds.put(number, known);
      }
      // Bounds cannot order text, since "9" is less than "10". A partition's one value can be
      // tested.
      if (constant != null && column.type() == ColumnType.Simple.TEXT && hasNoNamesake(column)) {
        texts.put(column.name(), Optional.ofNullable(value).map(bytes -> new String(bytes, UTF_8)));
      }
    }
    return rejects(new RowGroup(0, 0, bounds))
        .or(() -> partitions.computeIfAbsent(texts, byText::reason));
  }

  Optional<Omission> rejects(RowGroup group) {
    return byBounds.rejects(group, inOrder);
  }

  private boolean hasNoNamesake(LakeColumn column) {
    return schema.names().stream().filter(column.name()::equalsIgnoreCase).count() == 1;
  }
}
