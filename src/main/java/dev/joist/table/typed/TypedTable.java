package dev.joist.table.typed;

import dev.joist.kernel.type.ColumnType;
import dev.joist.table.ColumnRequest;
import dev.joist.table.ReadOptions;
import dev.joist.table.ScanContext;
import dev.joist.table.TableSchema;
import dev.joist.table.audit.DataFaultException;
import dev.joist.table.file.MalformedFileException;
import dev.joist.words.Phrases;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.io.function.IOFunction;

/**
 * The columns of a file that declares its types.
 *
 * @param name what to call the file in messages
 * @param columns its top-level fields, and then the members of structs that the job names
 * @param unsupported the types of the fields that cannot be read, by the fields' numbers
 * @param maxValueBytes the limit of one list or map
 */
public record TypedTable(
    String name, List<Selection> columns, Map<Integer, String> unsupported, int maxValueBytes)
    implements Serializable {
  /**
   * A column.
   *
   * @param field the number of the top-level field that is the column, or holds it
   * @param members the places of the members that lead from that field to the column
   */
  public record Selection(String name, ColumnType type, int field, List<Integer> members)
      implements Serializable {
    private Stream<Selection> follow(String path) {
      if (name.equals(path)) {
        return Stream.of(this);
      }
      return path.startsWith(name + ".") && type instanceof ColumnType.Struct struct
          ? IntStream.range(0, struct.members().size())
              .boxed()
              .flatMap(place -> member(struct.members().get(place), place).follow(path))
          : Stream.empty();
    }

    private Selection member(ColumnType.Member member, int place) {
      return new Selection(
          name + "." + member.name(),
          member.type(),
          field,
          Stream.concat(members.stream(), Stream.of(place)).toList());
    }
  }

  /**
   * Finds the columns of a file. A field of an unsupported type stops only a job that reads it, so
   * it stands in the schema as binary.
   *
   * @param types gives a field's type by its number, or throws {@link UnsupportedTypeException}
   */
  public static TypedTable of(
      String name, List<String> fields, IOFunction<Integer, ColumnType> types, ReadOptions options)
      throws IOException {
    if (fields.isEmpty()) {
      throw new MalformedFileException(
          "its rows have no named fields, so it is no table. Write it as records.");
    }
    List<Selection> columns = new ArrayList<>();
    Map<Integer, String> unsupported = new HashMap<>();
    for (int field = 0; field < fields.size(); field++) {
      ColumnType type;
      try {
        type = types.apply(field);
      } catch (UnsupportedTypeException refused) {
        type = new ColumnType.Binary(0, "");
        unsupported.put(field, String.valueOf(refused.getMessage()));
      }
      columns.add(new Selection(fields.get(field), type, field, List.of()));
    }
    for (String path : options.paths()) {
      if (!fields.contains(path)) {
        columns.stream().flatMap(column -> column.follow(path)).findFirst().ifPresent(columns::add);
      }
    }
    return new TypedTable(
        name, List.copyOf(columns), Map.copyOf(unsupported), options.maxRecordBytes());
  }

  public TableSchema schema() {
    return new TableSchema(
        columns.stream().map(Selection::name).toList(),
        columns.stream().map(Selection::type).toList(),
        true);
  }

  /** Returns the top-level fields that a scan needs, in order. Refuses one that cannot be read. */
  public List<Integer> fieldsOf(ColumnRequest request, ScanContext context)
      throws DataFaultException {
    List<Integer> fields =
        request.columns().headMap(columns.size()).keySet().stream()
            .map(column -> columns.get(column).field())
            .distinct()
            .sorted()
            .toList();
    for (int field : fields) {
      if (unsupported.containsKey(field)) {
        throw new DataFaultException(
            context.at(
                0,
                "%s, column %s: Joist cannot hold %s. Leave the column out with --keep (with left- or right- for one input), or write it as another type."
                    .formatted(
                        name, Phrases.quoted(columns.get(field).name()), unsupported.get(field))));
      }
    }
    return fields;
  }
}
