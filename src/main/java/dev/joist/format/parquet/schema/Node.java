package dev.joist.format.parquet.schema;

import dev.joist.kernel.type.ColumnType;
import java.io.Serializable;
import java.util.List;
import org.apache.parquet.format.Type;

/**
 * A node of a Parquet schema, with the definition and repetition levels that describe it in its
 * leaf columns.
 */
public sealed interface Node extends Serializable {
  ColumnType type();

  /** Returns the least definition level at which it is not null. */
  int definition();

  List<Leaf> leaves();

  /**
   * A column of the file.
   *
   * @param type the type of its values
   * @param definition its highest definition level
   * @param repetition its highest repetition level
   * @param index its number among the file's leaves
   * @param path the names that lead to it
   * @param physical how its values are stored
   * @param width the bytes of each, or 0 if each follows its length
   */
  record Leaf(
      ColumnType type,
      int definition,
      int repetition,
      int index,
      List<String> path,
      Type physical,
      int width)
      implements Node {
    @Override
    public List<Leaf> leaves() {
      return List.of(this);
    }
  }

  /** A struct. */
  record Group(ColumnType type, int definition, List<Node> members) implements Node {
    @Override
    public List<Leaf> leaves() {
      return members.stream().flatMap(member -> member.leaves().stream()).toList();
    }
  }

  /**
   * A list or a map. It has entries if the definition level is above its own.
   *
   * @param type its type
   * @param definition the level at which it is empty
   * @param repetition the level that begins another of its entries
   * @param parts those of an entry: the element, or the key and the value
   */
  record Repeated(ColumnType type, int definition, int repetition, List<Node> parts)
      implements Node {
    @Override
    public List<Leaf> leaves() {
      return parts.stream().flatMap(part -> part.leaves().stream()).toList();
    }
  }
}
