package dev.joist.format.avro;

import dev.joist.table.FileHead;
import dev.joist.table.ReadOptions;
import dev.joist.table.SizeEstimate;
import dev.joist.table.Split;
import dev.joist.table.TableFile;
import dev.joist.table.TableSchema;
import dev.joist.table.file.MalformedFileException;
import dev.joist.table.typed.TypedTable;
import java.io.IOException;
import java.util.List;
import java.util.stream.LongStream;
import org.apache.avro.Schema;

/**
 * An Avro file, whose size is worked out from its first blocks.
 *
 * @param blocks all of its blocks, as one split
 */
record AvroFile(AvroSplit blocks, SizeEstimate estimate) implements TableFile {
  private static final int SAMPLE_BYTES = 256 << 10;

  static TableFile open(FileHead head, ReadOptions options) throws IOException {
    try (AvroBlocks file = AvroBlocks.open(head.location(), head.sizeBytes())) {
      TypedTable table =
          MalformedFileException.decoding(
              AvroBlocks.HEADER, () -> columns(head.name(), file, options));
      long size = head.sizeBytes();
      if (!MalformedFileException.decoding("it", () -> file.followsMarker(size))) {
        throw MalformedFileException.damaged("its last Avro block");
      }
      SizeEstimate estimate = estimate(file, size, table.columns().size());
      return new AvroFile(
          new AvroSplit(table, head.location(), size, file.first(), size, estimate.dataBytes()),
          estimate);
    }
  }

  private static TypedTable columns(String name, AvroBlocks file, ReadOptions options)
      throws IOException {
    List<Schema.Field> fields =
        file.schema().getType() == Schema.Type.RECORD ? file.schema().getFields() : List.of();
    AvroTypes types = new AvroTypes(file, options.maxRecordBytes());
    return TypedTable.of(
        name,
        fields.stream().map(Schema.Field::name).toList(),
        field -> types.decoder(fields.get(field).schema()).type(),
        options);
  }

  private static SizeEstimate estimate(AvroBlocks file, long size, int width) throws IOException {
    long rows = 0;
    long bytes = 0;
    long next = file.first();
    while (next < size && next - file.first() < SAMPLE_BYTES && bytes < 16L * SAMPLE_BYTES) {
      long start = next;
      String part = "the " + AvroBlocks.describe(start);
      AvroBlocks.Block block = MalformedFileException.decoding(part, () -> file.at(start, size));
      bytes += MalformedFileException.decoding(part, () -> file.unpack(block)).remaining();
      rows += block.rows();
      next = block.end();
    }
    double scale = next == size ? 1 : (double) (size - file.first()) / (next - file.first());
    // Avro's numbers are packed, and take about four bytes more each once they are decoded.
    return new SizeEstimate(
        (long) (scale * (bytes + (double) rows * width * Integer.BYTES)),
        (long) (scale * bytes),
        (long) (scale * rows),
        next == size || file.metadata("avro.codec").matches("|null"));
  }

  @Override
  public TableSchema schema() {
    return blocks.table().schema();
  }

  @Override
  public String describeLine(String file, long line) {
    return file + ", row " + line;
  }

  @Override
  public List<Split> splits(long targetBytes) {
    double diskPerDataByte = (double) blocks.diskBytes() / Math.max(1, blocks.dataBytes());
    long step =
        (long) Math.max(1, Math.min((double) blocks.diskBytes(), targetBytes * diskPerDataByte));
    return LongStream.iterate(blocks.from(), from -> from < blocks.to(), from -> from + step)
        .<Split>mapToObj(from -> blocks.between(from, Math.min(blocks.to(), from + step)))
        .toList();
  }
}
