package dev.joist.format.parquet.read;

import dev.joist.format.parquet.schema.Node;
import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.ColumnVector;
import dev.joist.table.file.MalformedFileException;
import dev.joist.words.Phrases;
import java.io.IOException;
import java.util.List;
import java.util.function.Function;

/**
 * Assembles lists, maps and structs from the levels of their leaves, as Dremel's paper describes.
 */
final class NestedReader implements ColumnReader {
  private final Part root;
  private final int maxValueBytes;

  /** Rows that are assembled but not yet read. Each is a length and a value, or a null marker. */
  private final Bytes ready = new Bytes();

  private int readyFrom;
  private int readyRows;
  private int rowStart;

  /**
   * A schema node and the readers of its leaves. The first leaf's levels give the structure, and
   * the other leaves must agree.
   */
  private record Part(Node node, List<Part> parts, List<LeafReader> leaves) {
    static Part of(Node node, Function<Node.Leaf, LeafReader> readers) {
      if (node instanceof Node.Leaf leaf) {
        return new Part(node, List.of(), List.of(readers.apply(leaf)));
      }
      List<Node> below =
          node instanceof Node.Group group ? group.members() : ((Node.Repeated) node).parts();
      List<Part> parts = below.stream().map(part -> of(part, readers)).toList();
      return new Part(node, parts, parts.stream().flatMap(part -> part.leaves().stream()).toList());
    }
  }

  NestedReader(Node node, Function<Node.Leaf, LeafReader> readers, int maxValueBytes) {
    root = Part.of(node, readers);
    this.maxValueBytes = maxValueBytes;
  }

  @Override
  public int prepare(int rows) throws IOException {
    if (readyRows == 0) {
      ready.clear();
      readyFrom = 0;
      for (; readyRows < rows && ready.size() < MAX_BATCH_BYTES; readyRows++) {
        rowStart = ready.size();
        read(root, 0, 0);
      }
    }
    return Math.min(rows, readyRows);
  }

  @Override
  public void read(int rows, ColumnVector into) {
    byte[] bytes = ready.array();
    into.pointInto(bytes);
    for (int row = 0; row < rows; row++) {
      if (Bytes.isNull(bytes, readyFrom)) {
        into.setNulls(1L << row);
      } else {
        into.set(row, Bytes.contentStart(bytes, readyFrom), Bytes.contentEnd(bytes, readyFrom));
      }
      readyFrom = Bytes.skipNullable(bytes, readyFrom, 1);
    }
    readyRows -= rows;
  }

  /**
   * Reads one value.
   *
   * @param least the definition level at which its parent is not null
   * @param repetition the level that its first entry must have
   */
  private void read(Part part, int least, int repetition) throws IOException {
    if (ready.size() - rowStart > maxValueBytes) {
      throw new MalformedFileException(
          "a nested value is longer than "
              + Phrases.size(maxValueBytes)
              + ". If it is meant to be, raise --max-record-size.");
    }
    Node node = part.node();
    LeafReader first = part.leaves().get(0);
    int definition = first.definition();
    if (definition < node.definition()) {
      skip(part, Math.max(least, definition), repetition);
      ready.addNull();
      return;
    }
    int length = ready.openLength();
    if (node instanceof Node.Leaf) {
      first.take(definition, repetition, ready);
    } else if (!(node instanceof Node.Repeated list)) {
      readParts(part, node.definition(), repetition);
    } else if (definition == list.definition()) {
      skip(part, definition, repetition);
    } else {
      readParts(part, list.definition() + 1, repetition);
      while (!first.isDrained() && first.repetition() == list.repetition()) {
        readParts(part, list.definition() + 1, list.repetition());
      }
    }
    ready.closeLength(length);
  }

  private void readParts(Part part, int least, int repetition) throws IOException {
    for (Part each : part.parts()) {
      read(each, least, repetition);
    }
  }

  private void skip(Part part, int definition, int repetition) throws IOException {
    for (LeafReader leaf : part.leaves()) {
      leaf.take(definition, repetition, ready);
    }
  }

  @Override
  public boolean isDrained() {
    return root.leaves().stream().allMatch(LeafReader::isDrained);
  }
}
