package dev.joist.kernel.row;

import java.io.IOException;
import java.util.List;
import org.apache.commons.io.function.IOConsumer;

/** A run of encoded rows, in memory or in a file, that is read only when it is needed. */
public interface Slice {
  /** What a row costs in a hash table, beyond its own bytes. */
  int INDEX_BYTES_PER_ROW = 20;

  int bytes();

  int rows();

  void appendTo(Bytes out) throws IOException;

  /** The memory that a hash table of these rows takes. */
  default long memoryBytes() {
    return bytes() + (long) INDEX_BYTES_PER_ROW * rows();
  }

  /** Rows in memory. */
  record Held(Bytes content, int rows) implements Slice {
    @Override
    public int bytes() {
      return content.size();
    }

    @Override
    public void appendTo(Bytes out) {
      out.add(content.array(), 0, content.size());
    }
  }

  /** Returns a copy of some rows, in memory. */
  static Slice of(List<Row> rows) {
    Bytes copy = new Bytes();
    rows.forEach(row -> row.write(copy));
    return new Held(copy, rows.size());
  }

  /** Returns the rows of some slices in one buffer, which may be a slice's own. */
  static Bytes together(List<Slice> slices) throws IOException {
    if (slices.size() == 1 && slices.get(0) instanceof Held held) {
      return held.content();
    }
    Bytes all = new Bytes();
    all.reserve(totalBytes(slices));
    for (Slice slice : slices) {
      slice.appendTo(all);
    }
    return all;
  }

  static long totalBytes(List<Slice> slices) {
    return slices.stream().mapToLong(Slice::bytes).sum();
  }

  static long totalRows(List<Slice> slices) {
    return slices.stream().mapToLong(Slice::rows).sum();
  }

  /** Reads slices one at a time into a buffer. */
  static void forEach(List<Slice> slices, Bytes buffer, Bytes.Sink sink) throws IOException {
    for (Slice slice : slices) {
      buffer.clear();
      slice.appendTo(buffer);
      sink.accept(buffer);
    }
  }

  /** Moves a cursor over every row of some slices, reading them one at a time into a buffer. */
  static void forEachRow(List<Slice> slices, Bytes buffer, Row cursor, IOConsumer<Row> action)
      throws IOException {
    forEach(
        slices,
        buffer,
        batch -> {
          for (int at = 0; at < batch.size(); ) {
            at = cursor.read(batch.array(), at);
            action.accept(cursor);
          }
        });
  }
}
