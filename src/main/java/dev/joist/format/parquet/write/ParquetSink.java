package dev.joist.format.parquet.write;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.joist.format.parquet.schema.Footer;
import dev.joist.format.parquet.schema.SchemaWriter;
import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.PrefixedCellEncoder;
import dev.joist.kernel.type.ValueForm;
import dev.joist.storage.Location;
import dev.joist.storage.blob.Blob;
import dev.joist.storage.blob.BlobReader;
import dev.joist.table.Fragment;
import dev.joist.table.FragmentWriter;
import dev.joist.table.OutputLayout;
import dev.joist.table.TableSink;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.WritableByteChannel;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;

/**
 * An output of Parquet. Each fragment is a whole file, so it can be a part as it is, and one file
 * is made by copying their row groups.
 *
 * @param names the names of its columns
 * @param cells how their values are encoded
 * @param layout whether a stored fragment will be a part
 */
public record ParquetSink(List<String> names, PrefixedCellEncoder cells, OutputLayout layout)
    implements TableSink {
  List<SchemaElement> schema() throws IOException {
    return SchemaWriter.write(names, cells.forms().stream().map(ValueForm::type).toList());
  }

  @Override
  public FragmentWriter open(Location folder) {
    return new ParquetWriter(this, folder);
  }

  @Override
  public String partExtension() {
    return ".parquet";
  }

  @Override
  public void assemble(
      List<Fragment> ordered, Location folder, WritableByteChannel channel, Consumer<Fragment> used)
      throws IOException {
    OutputStream out = Channels.newOutputStream(channel);
    out.write(Footer.MAGIC.getBytes(US_ASCII));
    List<RowGroup> groups = new ArrayList<>();
    long shift = 0;
    for (Fragment fragment : ordered) {
      Blob blob = fragment.blob();
      try (BlobReader reader = new BlobReader(folder)) {
        Footer footer =
            Footer.read((from, to) -> range(reader, blob, from, to), blob.lengthBytes());
        reader.copy(blob, Footer.MAGIC.length(), footer.start(), channel);
        for (RowGroup group : footer.metadata().getRow_groups()) {
          groups.add(moved(group, shift));
        }
        shift += footer.start() - Footer.MAGIC.length();
      }
      used.accept(fragment);
    }
    out.write(Footer.encode(schema(), groups));
  }

  private static InputStream range(BlobReader reader, Blob blob, long from, long to)
      throws IOException {
    Bytes bytes = new Bytes();
    reader.read(blob, from, (int) (to - from), bytes);
    return new ByteArrayInputStream(bytes.array(), 0, bytes.size());
  }

  private static RowGroup moved(RowGroup group, long shift) {
    for (ColumnChunk chunk : group.getColumns()) {
      ColumnMetaData column = chunk.getMeta_data();
      column.setData_page_offset(column.getData_page_offset() + shift);
      if (column.isSetDictionary_page_offset()) {
        column.setDictionary_page_offset(column.getDictionary_page_offset() + shift);
      }
    }
    return group.setFile_offset(group.getFile_offset() + shift);
  }
}
