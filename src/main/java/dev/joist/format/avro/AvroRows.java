package dev.joist.format.avro;

import dev.joist.kernel.row.Bytes;
import dev.joist.table.LineIndex;
import dev.joist.table.typed.TypedRows;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.LongConsumer;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.DecoderFactory;

/**
 * The rows of a split's blocks. The last block must end just where the next split finds its first,
 * so no block is lost or read twice.
 */
final class AvroRows implements TypedRows {
  private final AvroBlocks file;
  private final LineIndex rowIndex;
  private final LongConsumer progress;
  private final Schema[] schemas;
  private final AvroTypes.Value[] values;
  private final long start;
  private final long end;
  private BinaryDecoder in = DecoderFactory.get().binaryDecoder(new byte[0], null);
  private long blockStart;
  private long blockEnd;
  private long leftInBlock;
  private long rows;
  private int nextField;

  AvroRows(
      AvroSplit split,
      AvroBlocks file,
      List<Integer> fields,
      LineIndex rowIndex,
      LongConsumer progress)
      throws IOException {
    this.file = file;
    this.rowIndex = rowIndex;
    this.progress = progress;
    schemas = file.schema().getFields().stream().map(Schema.Field::schema).toArray(Schema[]::new);
    values = new AvroTypes.Value[schemas.length];
    AvroTypes types = new AvroTypes(file, split.table().maxValueBytes());
    for (int field : fields) {
      values[field] = types.decoder(schemas[field]).value();
    }
    start = file.nextStart(split.from(), split.to());
    end = split.endOfBlocks(file, start);
    blockStart = start;
    blockEnd = start;
    nextField = schemas.length;
    rowIndex.putLine(file.first(), 1);
  }

  @Override
  public boolean next() throws IOException {
    skipTo(schemas.length);
    while (leftInBlock == 0) {
      if (!in.isEnd()) {
        throw new IOException("A block has more bytes than its rows");
      }
      if (blockEnd == end) {
        rowIndex.putLineEnds(start, end, rows);
        return false;
      }
      beginBlock();
    }
    leftInBlock--;
    nextField = 0;
    return true;
  }

  private void beginBlock() throws IOException {
    blockStart = blockEnd;
    AvroBlocks.Block block = file.at(blockStart, end);
    ByteBuffer bytes = file.unpack(block);
    in = decoder(bytes);
    blockEnd = block.end();
    leftInBlock = block.rows();
    rows += block.rows();
    progress.accept(blockEnd - blockStart);
  }

  @SuppressWarnings("ByteBufferBackingArray") // The library's buffers are all in the heap.
  private BinaryDecoder decoder(ByteBuffer bytes) {
    return DecoderFactory.get()
        .binaryDecoder(
            bytes.array(), bytes.arrayOffset() + bytes.position(), bytes.remaining(), in);
  }

  @Override
  public boolean add(int field, Bytes out) throws IOException {
    skipTo(field);
    nextField++;
    return values[field].add(in, out);
  }

  private void skipTo(int field) throws IOException {
    for (; nextField < field; nextField++) {
      GenericDatumReader.skip(schemas[nextField], in);
    }
  }

  @Override
  public long firstRow() throws IOException {
    return rowIndex.lineAt(start, file::countRows);
  }

  @Override
  public String part() {
    return AvroBlocks.describe(blockStart);
  }

  @Override
  public void close() throws IOException {
    file.close();
  }
}
