package dev.joist.source.lake;

import dev.joist.kernel.type.ColumnType;
import dev.joist.kernel.value.Conversion;
import dev.joist.table.FieldIds;
import dev.joist.table.RowGroup;
import dev.joist.table.TableFile;
import dev.joist.table.file.MalformedFileException;
import java.io.Serializable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Where one file has the columns of its table.
 *
 * @param file its name
 * @param stored the types of its own columns
 * @param places for each of the table's columns, that of its field in the file, or {@link
 *     #NOT_STORED}
 * @param partition the values that the log states for all its rows, by the names of their fields
 */
record FileMapping(
    String file,
    List<LakeColumn> columns,
    List<ColumnType> stored,
    FieldIds ids,
    List<Integer> places,
    Map<String, Constant> partition)
    implements Serializable {
  static final int NOT_STORED = -1;

  /** Finds the columns in a file, and refuses one that does not fit them. */
  static FileMapping of(
      String name, TableFile file, List<LakeColumn> columns, Map<String, Constant> partition)
      throws MalformedFileException {
    FieldIds ids = file.fieldIds();
    if (ids.isEmpty()
        && columns.stream().allMatch(column -> column.field().storedNames().isEmpty())) {
      throw new MalformedFileException(
          "it has no field ids, and its table maps no names to them, so its columns cannot be told apart. Have the table's own tools write the file again.");
    }
    List<Integer> places =
        columns.stream()
            .map(LakeColumn::field)
            .map(
                field ->
                    partition.containsKey(field.name())
                        ? NOT_STORED
                        : Evolution.find(field, file.schema().names(), ids))
            .toList();
    FileMapping mapping =
        new FileMapping(name, columns, file.schema().types(), ids, places, partition);
    for (int column = 0; column < columns.size(); column++) {
      Conversion unused = mapping.conversion(column);
    }
    return mapping;
  }

  /** Returns what makes a column's field of its stored values, for one thread. */
  Conversion conversion(int column) throws MalformedFileException {
    int place = places.get(column);
    return place == NOT_STORED
        ? Conversion.NONE
        : Evolution.of(stored.get(place), ids.part(place), columns.get(column).field());
  }

  /** Returns the value of a column's field, if that is not stored. */
  Constant constant(int column) {
    TableField field = columns.get(column).field();
    return partition.getOrDefault(field.name(), field.fallback());
  }

  /** Returns a row group of the file with its bounds by the table's columns. */
  RowGroup ofTable(RowGroup group) {
    Map<Integer, RowGroup.Bounds> bounds = new HashMap<>();
    for (int column = 0; column < columns.size(); column++) {
      RowGroup.Bounds known = group.bounds().get(places.get(column));
      if (known != null) {
        bounds.put(column, known);
      }
    }
    return new RowGroup(group.rowsBefore(), group.rows(), bounds);
  }
}
