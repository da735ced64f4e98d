package dev.joist.format.parquet.write;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.joist.format.parquet.schema.Footer;
import dev.joist.storage.Location;
import dev.joist.storage.blob.Blob;
import dev.joist.storage.blob.BlobWriter;
import dev.joist.table.Fragment;
import dev.joist.table.OutputLayout;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.io.IOUtils;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.RowGroup;

/** One task's file, which is written chunk after chunk and row group after row group. */
final class FragmentFile implements Closeable {
  static final int MAX_GROUP_ROWS = 1 << 17;

  private final ParquetSink sink;
  private final BlobWriter file;
  private final FooterWriter footer;
  private final List<ColumnChunk> chunks = new ArrayList<>();
  private long position;
  private long groupStart = Footer.MAGIC.length();

  FragmentFile(ParquetSink sink, Location folder) {
    this.sink = sink;
    file = new BlobWriter(folder);
    footer = new FooterWriter(folder);
  }

  private void begin() throws IOException {
    if (position == 0) {
      write(Footer.MAGIC.getBytes(US_ASCII), Footer.MAGIC.length());
    }
  }

  private void write(byte[] bytes, int length) throws IOException {
    file.write(bytes, length);
    position += length;
  }

  /** Writes what a leaf has gathered as the next chunk of the row group. */
  void addChunk(LeafWriter leaf) throws IOException {
    begin();
    chunks.add(
        new ColumnChunk(0)
            .setMeta_data(leaf.writeChunk(position, pages -> write(pages.array(), pages.size()))));
  }

  void endGroup(int rows) throws IOException {
    long unpackedBytes =
        chunks.stream().mapToLong(chunk -> chunk.getMeta_data().getTotal_uncompressed_size()).sum();
    footer.add(
        new RowGroup(chunks, unpackedBytes, rows)
            .setFile_offset(groupStart)
            .setTotal_compressed_size(position - groupStart));
    chunks.clear();
    groupStart = position;
  }

  Fragment finish() throws IOException {
    begin();
    footer.write(
        sink.schema(),
        new OutputStream() {
          @Override
          public void write(int value) throws IOException {
            write(new byte[] {(byte) value}, 0, 1);
          }

          @Override
          public void write(byte[] bytes, int offset, int length) throws IOException {
            file.write(Arrays.copyOfRange(bytes, offset, offset + length), length);
          }
        });
    Blob blob = file.finish();
    boolean whole = sink.layout() == OutputLayout.PARTS && blob instanceof Blob.Stored;
    return new Fragment(
        blob, file.fileBytes(), whole ? Fragment.Form.WHOLE_FILE : Fragment.Form.PARTIAL);
  }

  @Override
  public void close() throws IOException {
    IOUtils.close(file, footer);
  }
}
