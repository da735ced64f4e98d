package dev.joist.format.xlsx;

import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.CellEncoder;
import dev.joist.storage.Location;
import dev.joist.table.Fragment;
import dev.joist.table.FragmentWriter;
import dev.joist.table.FrameWriter;
import dev.joist.table.Sheet;
import dev.joist.table.TableSchema;
import dev.joist.table.TableSink;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.WritableByteChannel;
import java.util.List;
import java.util.function.Consumer;

/**
 * An output of one sheet. Tasks store their rows as texts. The driver reads those once to refuse
 * what a sheet cannot hold and to settle each column's type and width, and again to write.
 *
 * @param name what to call it in messages
 * @param schema its columns
 * @param header whether their names are its first row
 * @param cells how values are stored
 */
record XlsxSink(String name, TableSchema schema, boolean header, CellEncoder cells)
    implements TableSink {

  @Override
  public FragmentWriter open(Location folder) {
    FragmentWriter frames = new FrameWriter(folder);
    return new FragmentWriter() {
      private long rows;

      @Override
      public void append(Bytes batch) throws IOException {
        for (int at = 0;
            at < batch.size();
            at = Bytes.skipNullable(batch.array(), at, schema.width())) {
          SurveyedSheet.checkRow(name, ++rows);
        }
        frames.append(batch);
      }

      @Override
      public Fragment finish() throws IOException {
        return frames.finish();
      }

      @Override
      public void close() throws IOException {
        frames.close();
      }
    };
  }

  @Override
  public String partExtension() {
    return ".xlsx";
  }

  @Override
  public void assemble(
      List<Fragment> ordered, Location folder, WritableByteChannel out, Consumer<Fragment> used)
      throws IOException {
    SurveyedSheet sheet =
        new SurveyedSheet(
            name,
            new Sheet("Sheet1", schema, Sheet.stored(ordered, folder, schema.width())),
            header);
    WorkbookWriter.writeTable(sheet, Channels.newOutputStream(out));
    ordered.forEach(used);
  }
}
