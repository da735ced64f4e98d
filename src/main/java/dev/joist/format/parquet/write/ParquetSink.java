package dev.joist.format.parquet.write;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.joist.format.parquet.schema.Footer;
import dev.joist.format.parquet.schema.SchemaReader;
import dev.joist.format.parquet.schema.SchemaWriter;
import dev.joist.format.parquet.schema.TimeConventions;
import dev.joist.kernel.row.PrefixedCellEncoder;
import dev.joist.kernel.type.ValueForm;
import dev.joist.storage.FilePieces;
import dev.joist.storage.Location;
import dev.joist.storage.blob.Blob;
import dev.joist.storage.blob.BlobReader;
import dev.joist.table.Fragment;
import dev.joist.table.FragmentWriter;
import dev.joist.table.OutputLayout;
import dev.joist.table.TableSink;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.WritableByteChannel;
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

  List<SchemaReader.Field> fields() throws IOException {
    return SchemaReader.read(schema(), TimeConventions.STANDARD);
  }

  @Override
  public FragmentWriter open(Location folder) {
    Runtime runtime = Runtime.getRuntime();
    // Each core may run a task, and each task may have three outputs.
    long share = runtime.maxMemory() / (8L * runtime.availableProcessors());
    return open(folder, (int) Math.max(4 << 20, Math.min(32 << 20, share)));
  }

  /** Returns a writer that keeps about so many bytes in the heap. */
  FragmentWriter open(Location folder, int memoryBytes) {
    return names.size() > memoryBytes / WideWriter.CHUNK_BYTES
        ? new WideWriter(this, folder, memoryBytes)
        : new ParquetWriter(this, folder, memoryBytes);
  }

  @Override
  public boolean takesColumns() {
    return true;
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
    try (FooterWriter footer = new FooterWriter(folder)) {
      FilePieces groups = new FilePieces();
      for (Fragment fragment : ordered) {
        long end = addToFooter(fragment.blob(), folder, groups.lengthBytes(), footer);
        groups.add(
            end - Footer.MAGIC.length(),
            piece -> {
              try (BlobReader reader = new BlobReader(folder)) {
                reader.copy(fragment.blob(), Footer.MAGIC.length(), end, piece);
              }
              used.accept(fragment);
            });
      }
      groups.writeTo(channel);
      footer.write(schema(), out);
    }
  }

  /** Returns where a fragment's row groups end. They move by so many bytes in the whole file. */
  private static long addToFooter(Blob blob, Location folder, long shift, FooterWriter footer)
      throws IOException {
    try (BlobReader reader = new BlobReader(folder)) {
      return Footer.read(
              (from, to) -> new BlobStream(reader, blob, from, to),
              blob.lengthBytes(),
              group -> footer.add(moved(group, shift)))
          .start();
    }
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
