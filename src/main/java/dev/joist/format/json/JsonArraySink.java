package dev.joist.format.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joist.kernel.row.CellEncoder;
import dev.joist.storage.Location;
import dev.joist.storage.blob.BlobReader;
import dev.joist.storage.codec.Codec;
import dev.joist.table.Fragment;
import dev.joist.table.FragmentWriter;
import dev.joist.table.OutputLayout;
import dev.joist.table.TableSink;
import dev.joist.table.file.TextSink;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.WritableByteChannel;
import java.util.List;
import java.util.function.Consumer;
import org.apache.commons.io.output.CloseShieldOutputStream;

/**
 * One array of objects. Every row begins with a comma, and the driver leaves out the first.
 *
 * @param cells how values are written
 * @param codec how the file is compressed
 */
record JsonArraySink(CellEncoder cells, Codec codec) implements TableSink {
  static final String ROW_START = ",\n{";

  @Override
  public FragmentWriter open(Location folder) {
    return new TextSink(cells, "", Codec.NONE, OutputLayout.ONE_FILE, partExtension()).open(folder);
  }

  @Override
  public String partExtension() {
    return ".json";
  }

  @Override
  public void assemble(
      List<Fragment> ordered, Location folder, WritableByteChannel out, Consumer<Fragment> used)
      throws IOException {
    OutputStream keptOpen = CloseShieldOutputStream.wrap(Channels.newOutputStream(out));
    try (WritableByteChannel array = codec.compress(Channels.newChannel(keptOpen))) {
      Channels.newOutputStream(array).write('[');
      int skipped = 1;
      for (Fragment fragment : ordered) {
        try (BlobReader reader = new BlobReader(folder)) {
          reader.copy(fragment.blob(), skipped, fragment.blob().lengthBytes(), array);
        }
        skipped = 0;
        used.accept(fragment);
      }
      Channels.newOutputStream(array).write("\n]\n".getBytes(UTF_8));
    }
  }
}
