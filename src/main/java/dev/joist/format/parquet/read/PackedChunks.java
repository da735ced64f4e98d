package dev.joist.format.parquet.read;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import org.apache.beam.sdk.util.VarInt;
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
      VarInt.encode(chunk.start(), out);
      VarInt.encode(chunk.entries(), out);
      out.write(chunk.codec().getValue());
      VarInt.encode(chunk.unpackedBytes(), out);
      VarInt.encode(chunk.diskBytes(), out);
      out.write(chunk.physical().getValue());
      VarInt.encode(chunk.variableBytes(), out);
    }
    bytes = out.toByteArray();
  }

  /** Returns one for each leaf column. */
  List<Chunk> unpack() throws IOException {
    List<Chunk> chunks = new ArrayList<>();
    for (InputStream in = new ByteArrayInputStream(bytes); in.available() > 0; ) {
      chunks.add(
          new Chunk(
              VarInt.decodeLong(in),
              VarInt.decodeLong(in),
              CompressionCodec.findByValue(in.read()),
              VarInt.decodeLong(in),
              VarInt.decodeLong(in),
              Type.findByValue(in.read()),
              VarInt.decodeLong(in)));
    }
    return chunks;
  }
}
