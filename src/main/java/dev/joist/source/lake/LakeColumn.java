package dev.joist.source.lake;

import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.ColumnVector;
import dev.joist.kernel.row.Span;
import dev.joist.kernel.type.ColumnType;
import java.io.Serializable;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A column of the input: one of its table, or a member of a struct that the job names by a path.
 *
 * @param members the places of the members that lead from the field to it
 */
record LakeColumn(String name, ColumnType type, TableField field, List<Integer> members)
    implements Serializable {

  /** Returns those of some fields, and then those that the paths lead to. */
  static List<LakeColumn> of(List<TableField> fields, List<String> paths) {
    List<LakeColumn> whole =
        fields.stream()
            .map(field -> new LakeColumn(field.name(), field.type(), field, List.of()))
            .toList();
    return Stream.concat(
            whole.stream(),
            paths.stream()
                .filter(path -> whole.stream().noneMatch(column -> column.name.equals(path)))
                .flatMap(path -> whole.stream().flatMap(column -> column.follow(path)).limit(1)))
        .toList();
  }

  private Stream<LakeColumn> follow(String path) {
    if (!path.startsWith(name + ".") || !(type instanceof ColumnType.Struct struct)) {
      return name.equals(path) ? Stream.of(this) : Stream.empty();
    }
    return IntStream.range(0, struct.members().size())
        .boxed()
        .flatMap(
            place ->
                new LakeColumn(
                        name + "." + struct.members().get(place).name(),
                        struct.members().get(place).type(),
                        field,
                        Stream.concat(members.stream(), Stream.of(place)).toList())
                    .follow(path));
  }

  /** Points a vector at its values within those of its field. */
  void pointAt(ColumnVector ofField, int rows, ColumnVector into) {
    byte[] bytes = ofField.bytes();
    into.pointInto(bytes);
    for (int row = 0; row < rows; row++) {
      long value = ofField.span(row);
      boolean isNull = ofField.isNull(row);
      for (int depth = 0; depth < members.size() && !isNull; depth++) {
        int at = Bytes.skipNullable(bytes, Span.start(value), members.get(depth));
        isNull = Bytes.isNull(bytes, at);
        value = isNull ? 0 : Span.content(bytes, at);
      }
      into.set(row, value);
      if (isNull) {
        into.setNulls(1L << row);
      }
    }
  }
}
