package dev.joist.kernel.settle;

import dev.joist.kernel.key.KeyEncoder;
import dev.joist.kernel.key.RowLayout;
import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.Row;
import dev.joist.kernel.row.Span;
import java.io.IOException;
import java.util.List;

/**
 * The keys that each row of one side has: its own, or one for each match of a pattern. For one
 * thread.
 */
final class RowKeys {
  private final RowLayout layout;

  /**
   * The cell of each part of the key, which lists its values. There are none if a row has one key.
   */
  private final int[] lists;

  private final Bytes key = new Bytes();

  interface KeyAction {
    void accept(Bytes key) throws IOException;
  }

  RowKeys(RowLayout layout, List<RowLayout.Cell> parts) {
    this.layout = layout;
    lists = parts.stream().mapToInt(layout::numberOf).toArray();
  }

  /** Returns whether a row has any key that could match. */
  boolean hasAny(Row row) {
    for (int list : lists) {
      if (Span.length(row.cell(list)) == 0) {
        return false;
      }
    }
    return layout.canMatch(row);
  }

  void forEach(Row row, KeyAction action) throws IOException {
    key.clear();
    if (lists.length == 0) {
      key.add(row.key());
      action.accept(key);
    } else {
      addParts(row, 0, action);
    }
  }

  private void addParts(Row row, int part, KeyAction action) throws IOException {
    int before = key.size();
    long list = row.cell(lists[part]);
    for (int at = Span.start(list); at < Span.end(list); ) {
      long value = Span.content(row.bytes(), at);
      at = Span.end(value);
      key.truncate(before);
      key.add(row.bytes(), Span.start(value), at);
      if (part + 1 == lists.length) {
        action.accept(key);
      } else {
        key.add(KeyEncoder.BETWEEN_PARTS);
        addParts(row, part + 1, action);
      }
    }
  }
}
