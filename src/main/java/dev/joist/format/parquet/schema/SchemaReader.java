package dev.joist.format.parquet.schema;

import dev.joist.kernel.type.ColumnType;
import dev.joist.table.FieldIds;
import dev.joist.table.file.MalformedFileException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.SchemaElement;

/** Reads the columns of a schema, with the rules for lists and maps that old writers need. */
public final class SchemaReader {
  /** The deepest schema that is read. A list or a map takes two levels. */
  private static final int MAX_DEPTH = 200;

  private final TimeConventions times;
  private final IdentityHashMap<Node, Integer> ids = new IdentityHashMap<>();
  private int leaves;

  /** An element with those below it. */
  private record Element(SchemaElement self, List<Element> children) {
    boolean isRepeated() {
      return self.getRepetition_type() == FieldRepetitionType.REPEATED;
    }
  }

  /** The definition level, repetition level and path of a schema element. */
  private record Levels(int definition, int repetition, List<String> path) {
    Levels into(Element element) {
      List<String> longer =
          Stream.concat(path.stream(), Stream.of(element.self().getName())).toList();
      boolean required = element.self().getRepetition_type() == FieldRepetitionType.REQUIRED;
      return new Levels(
          definition + (required ? 0 : 1), repetition + (element.isRepeated() ? 1 : 0), longer);
    }
  }

  /** A top-level column. */
  public record Field(String name, Node node, FieldIds ids) {}

  private SchemaReader(TimeConventions times) {
    this.times = times;
  }

  public static List<Field> read(List<SchemaElement> schema, TimeConventions times)
      throws IOException {
    Iterator<SchemaElement> elements = schema.iterator();
    Element root = tree(elements, 0);
    if (elements.hasNext()) {
      throw new IOException("The schema has elements outside its root");
    }
    SchemaReader reader = new SchemaReader(times);
    List<Field> fields = new ArrayList<>();
    for (Element child : root.children()) {
      Node node = reader.field(child, new Levels(0, 0, List.of()));
      fields.add(new Field(child.self().getName(), node, reader.idsOf(node)));
    }
    return fields;
  }

  private static Element tree(Iterator<SchemaElement> elements, int depth)
      throws MalformedFileException {
    if (depth > MAX_DEPTH) {
      throw new MalformedFileException(
          "its schema is nested deeper than the limit of "
              + MAX_DEPTH
              + " levels. Flatten that column.");
    }
    SchemaElement self = elements.next();
    List<Element> children = new ArrayList<>();
    for (int i = 0; i < self.getNum_children(); i++) {
      children.add(tree(elements, depth + 1));
    }
    return new Element(self, children);
  }

  /** A repeated field outside a list is itself a list, which is never null. */
  private Node field(Element element, Levels parent) throws IOException {
    Levels own = parent.into(element);
    Node node = element.isRepeated() ? list(parent, own, value(element, own)) : value(element, own);
    if (element.self().isSetField_id()) {
      ids.put(node, element.self().getField_id());
    }
    return node;
  }

  private FieldIds idsOf(Node node) {
    if (ids.isEmpty()) {
      return FieldIds.NONE;
    }
    List<Node> parts =
        node instanceof Node.Group group
            ? group.members()
            : node instanceof Node.Repeated list ? list.parts() : List.of();
    return FieldIds.of(ids.get(node), parts.stream().map(this::idsOf).toList());
  }

  private Node value(Element element, Levels own) throws IOException {
    SchemaElement self = element.self();
    if (element.children().isEmpty()) {
      ColumnType type = LeafTypes.read(self);
      return new Node.Leaf(
          type == ColumnType.Simple.INT96 ? times.int96() : type,
          own.definition(),
          own.repetition(),
          leaves++,
          own.path(),
          self.getType(),
          LeafTypes.width(self));
    }
    LogicalType logical = self.isSetLogicalType() ? self.getLogicalType() : new LogicalType();
    ConvertedType converted = self.getConverted_type();
    Element entry = element.children().get(0);
    if (element.children().size() == 1 && entry.isRepeated()) {
      Levels inner = own.into(entry);
      boolean isMap =
          logical.isSetMAP()
              || converted == ConvertedType.MAP
              || converted == ConvertedType.MAP_KEY_VALUE;
      if (isMap && entry.children().size() == 2) {
        Node key = field(entry.children().get(0), inner);
        Node value = field(entry.children().get(1), inner);
        return new Node.Repeated(
            new ColumnType.MapOf(
                key.type(), value.type(), value.definition() == inner.definition()),
            own.definition(),
            inner.repetition(),
            List.of(key, value));
      }
      if (isMap || logical.isSetLIST() || converted == ConvertedType.LIST) {
        return list(
            own,
            inner,
            isElement(entry, self.getName())
                ? value(entry, inner)
                : field(entry.children().get(0), inner));
      }
    }
    List<Node> nodes = new ArrayList<>();
    List<ColumnType.Member> members = new ArrayList<>();
    for (Element child : element.children()) {
      Node node = field(child, own);
      nodes.add(node);
      members.add(
          new ColumnType.Member(
              child.self().getName(), node.type(), node.definition() == own.definition()));
    }
    return new Node.Group(
        new ColumnType.Struct(
            List.copyOf(members), logical.isSetVARIANT() ? LeafTypes.annotation(logical) : ""),
        own.definition(),
        List.copyOf(nodes));
  }

  /** Returns whether the repeated field of a list is its element, and no mere wrapper. */
  private static boolean isElement(Element entry, String listName) {
    String name = entry.self().getName();
    return entry.children().size() != 1
        || entry.children().get(0).isRepeated()
        || name.equals("array")
        || name.equals(listName + "_tuple");
  }

  private static Node list(Levels empty, Levels filled, Node element) {
    return new Node.Repeated(
        new ColumnType.ListOf(element.type(), element.definition() == filled.definition()),
        empty.definition(),
        filled.repetition(),
        List.of(element));
  }
}
