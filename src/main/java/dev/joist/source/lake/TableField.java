package dev.joist.source.lake;

import dev.joist.job.InvalidJobException;
import dev.joist.kernel.type.ColumnType;
import dev.joist.words.Phrases;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A column as a table declares it, or a part of one. A file may store it under another name, in a
 * narrower type, or not at all.
 *
 * @param id by which files know it, if they go by ids
 * @param storedNames what a file without ids may call it
 * @param parts a struct's members, a list's element, or a map's key and value
 * @param fallback its value in a file that lacks it
 */
public record TableField(
    String name,
    @Nullable Integer id,
    List<String> storedNames,
    ColumnType type,
    List<TableField> parts,
    Constant fallback)
    implements Serializable {

  /** A column that is not nested, and is null in a file that lacks it. */
  public static TableField of(
      String name, @Nullable Integer id, List<String> storedNames, ColumnType type) {
    return new TableField(name, id, storedNames, type, List.of(), Constant.NULL);
  }

  /** Returns the type of a struct. No member is required, since older files may lack any. */
  public static ColumnType structOf(List<TableField> members) {
    return new ColumnType.Struct(
        members.stream()
            .map(member -> new ColumnType.Member(member.name, member.type, false))
            .toList(),
        "");
  }

  /** Returns the failure for a column whose type Joist cannot read. */
  public static InvalidJobException unknownType(String table, String column, Object type) {
    return new InvalidJobException(
        "The column %s of %s has the type %s, which Joist cannot read. Copy the other columns to a table or a file, and join that."
            .formatted(Phrases.quoted(column), table, type));
  }
}
