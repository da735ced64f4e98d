package dev.joist.format.parquet.read;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import org.apache.parquet.bytes.BytesUtils;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.Type;

/**
 * The chunks of one row group, in about 15 bytes each. A plan holds those of all its files, which
 * may be millions.
 */
final class PackedChunks implements Serializable {
  private static final long serialVersionUID = 1L;

  private final byte[] bytes;

  PackedChunks(List<ColumnChunk> chunks) throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    for (ColumnChunk stored : chunks) {
      Chunk chunk = Chunk.of(stored);
      BytesUtils.writeUnsignedVarLong(chunk.start(), out);
      BytesUtils.writeUnsignedVarLong(chunk.entries(), out);
      out.write(chunk.codec().getValue());
      BytesUtils.writeUnsignedVarLong(chunk.unpackedBytes(), out);
      BytesUtils.writeUnsignedVarLong(chunk.diskBytes(), out);
      out.write(chunk.physical().getValue());
      BytesUtils.writeUnsignedVarLong(chunk.variableBytes(), out);
    }
    bytes = out.toByteArray();
  }

  /** Returns one for each leaf column. */
  List<Chunk> unpack() throws IOException {
    List<Chunk> chunks = new ArrayList<>();
    for (InputStream in = new ByteArrayInputStream(bytes); in.available() > 0; ) {
      chunks.add(
          new Chunk(
              BytesUtils.readUnsignedVarLong(in),
              BytesUtils.readUnsignedVarLong(in),
              CompressionCodec.findByValue(in.read()),
              BytesUtils.readUnsignedVarLong(in),
              BytesUtils.readUnsignedVarLong(in),
              Type.findByValue(in.read()),
              BytesUtils.readUnsignedVarLong(in)));
    }
    return chunks;
  }
}
