package dev.joist.table;

import dev.joist.kernel.row.CellEncoder;
import dev.joist.kernel.row.ColumnSink;
import dev.joist.storage.Location;
import java.io.IOException;
import java.nio.channels.WritableByteChannel;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** An output that is published. */
public interface TableSink extends RowSink {
  /** Returns the encoding of cells, which readers apply, so that the join only copies bytes. */
  CellEncoder cells();

  /**
   * Returns the bytes that begin the output file, if batches of rows can simply be concatenated
   * after them. Tasks may then append to the file directly, and it needs no assembling.
   */
  default Optional<byte[]> appendablePrefix() {
    return Optional.empty();
  }

  /**
   * Returns whether its writers are {@link ColumnSink}s, at least for a table that is not very
   * wide.
   */
  default boolean takesColumns() {
    return false;
  }

  /** Returns the ending of its parts' names, with the dot. */
  String partExtension();

  /**
   * Writes one whole file, on the driver, and leaves the channel open.
   *
   * @param ordered its rows, which may be none. Under {@link OutputLayout#PARTS} these are the
   *     fragments that are not {@link Fragment.Form#WHOLE_FILE}.
   * @param folder where they are stored
   * @param used told of each fragment that is needed no more, on any thread
   */
  void assemble(
      List<Fragment> ordered, Location folder, WritableByteChannel out, Consumer<Fragment> used)
      throws IOException;
}
