package dev.joist.format.parquet.write;

import dev.joist.format.parquet.schema.Node;
import dev.joist.job.BadDataException;
import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.Span;
import dev.joist.words.Phrases;
import java.util.List;

/** Takes lists, maps and structs apart into the levels and values of their leaves. */
final class NestedWriter implements ColumnWriter {
  private static final byte[] NO_BYTES = {};

  private final String name;
  private final Node root;
  private final List<LeafWriter> leaves;
  private final int firstIndex;

  /** A writer whose leaves have these writers, in their order. */
  NestedWriter(String name, Node root, List<LeafWriter> leaves) {
    this.name = name;
    this.root = root;
    this.leaves = leaves;
    firstIndex = root.leaves().get(0).index();
  }

  @Override
  public void add(byte[] bytes, long[] spans, int from, int to) {
    for (int at = from; at < to; at++) {
      add(root, 0, 0, bytes, spans[at]);
    }
  }

  /**
   * Adds one value.
   *
   * @param least the definition level at which its parent is not null
   */
  private void add(Node node, int least, int repetition, byte[] bytes, long span) {
    if (span == NULL) {
      if (node.definition() == least) {
        throw new BadDataException(
            "A map in the column "
                + Phrases.quoted(name)
                + " has a null key, which Parquet does not allow. Leave the column out, or write JSON.");
      }
      addEmpty(node, least, repetition);
      return;
    }
    int from = Span.start(span);
    int to = Span.end(span);
    if (node instanceof Node.Leaf leaf) {
      leaves.get(leaf.index() - firstIndex).addEntry(leaf.definition(), repetition, bytes, span);
    } else if (!(node instanceof Node.Repeated list)) {
      addAll(((Node.Group) node).members(), node.definition(), repetition, bytes, from);
    } else if (from == to) {
      addEmpty(node, list.definition(), repetition);
    } else {
      for (int entry = from; entry < to; ) {
        entry =
            addAll(
                list.parts(),
                list.definition() + 1,
                entry == from ? repetition : list.repetition(),
                bytes,
                entry);
      }
    }
  }

  private int addAll(List<Node> parts, int least, int repetition, byte[] bytes, int from) {
    int at = from;
    for (Node part : parts) {
      add(part, least, repetition, bytes, Bytes.isNull(bytes, at) ? NULL : Span.content(bytes, at));
      at = Bytes.skipNullable(bytes, at, 1);
    }
    return at;
  }

  private void addEmpty(Node node, int definition, int repetition) {
    if (node instanceof Node.Leaf leaf) {
      leaves.get(leaf.index() - firstIndex).addEntry(definition, repetition, NO_BYTES, 0);
    } else {
      for (Node part :
          node instanceof Node.Group group ? group.members() : ((Node.Repeated) node).parts()) {
        addEmpty(part, definition, repetition);
      }
    }
  }
}
