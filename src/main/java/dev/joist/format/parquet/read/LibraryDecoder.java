package dev.joist.format.parquet.read;

import dev.joist.format.parquet.schema.Node;
import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.ColumnVector;
import dev.joist.table.typed.TypedValues;
import java.io.IOException;
import java.nio.ByteBuffer;
import org.apache.parquet.bytes.ByteBufferInputStream;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.ValuesType;
import org.apache.parquet.column.values.ValuesReader;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.Type;
import org.apache.parquet.schema.PrimitiveType;
import org.jspecify.annotations.Nullable;

/**
 * Decodes with Parquet's own library. It handles booleans, the rarer encodings, and off-heap pages.
 */
final class LibraryDecoder implements ValueDecoder {
  private final Node.Leaf leaf;
  private final Encoding encoding;
  private final int entries;
  private final ByteBuffer page;

  /**
   * Created when the first value is read, since a page of nulls may have no bytes to initialize it
   * from.
   */
  private @Nullable ValuesReader reader;

  LibraryDecoder(Node.Leaf leaf, Encoding encoding, int entries, ByteBuffer page) {
    this.leaf = leaf;
    this.encoding = encoding;
    this.entries = entries;
    this.page = page;
  }

  /** Returns the decoder of levels in the old BIT_PACKED encoding. */
  static IntDecoder levels(Node.Leaf leaf, boolean ofRepetition, int entries, ByteBuffer page)
      throws IOException {
    ValuesReader levels =
        open(
            leaf,
            Encoding.BIT_PACKED,
            ofRepetition ? ValuesType.REPETITION_LEVEL : ValuesType.DEFINITION_LEVEL,
            entries,
            page);
    return (into, count) -> {
      for (int i = 0; i < count; i++) {
        into[i] = levels.readInteger();
      }
    };
  }

  private static ValuesReader open(
      Node.Leaf leaf, Encoding encoding, ValuesType what, int entries, ByteBuffer page)
      throws IOException {
    PrimitiveType type =
        new PrimitiveType(
            PrimitiveType.Repetition.OPTIONAL,
            PrimitiveType.PrimitiveTypeName.valueOf(
                leaf.physical() == Type.BYTE_ARRAY ? "BINARY" : leaf.physical().name()),
            leaf.width(),
            "value");
    ValuesReader reader =
        org.apache.parquet.column.Encoding.valueOf(encoding.name())
            .getValuesReader(
                new ColumnDescriptor(
                    new String[] {"value"}, type, leaf.repetition(), leaf.definition()),
                what);
    reader.initFromPage(entries, ByteBufferInputStream.wrap(page.slice()));
    return reader;
  }

  @Override
  public void read(long rows, ColumnVector into) throws IOException {
    Bytes out = into.clear();
    try {
      for (long rest = rows; rest != 0; rest &= rest - 1) {
        if (reader == null) {
          reader = open(leaf, encoding, ValuesType.VALUES, entries, page);
        }
        int start = out.size();
        add(reader, out);
        if (leaf.width() > 0 && out.size() - start != leaf.width()) {
          throw new IOException("A value has another length than its column's");
        }
        if (leaf.type().isText()) {
          TypedValues.checkText(out.array(), start, out.size());
        }
        into.set(Long.numberOfTrailingZeros(rest), start, out.size());
      }
    } catch (OutOfMemoryError full) {
      // The library allocates whatever length a page declares. If the page itself is small, the
      // error means a damaged length, not a small heap.
      if ((long) Long.BYTES * entries + page.remaining() > Runtime.getRuntime().maxMemory() / 64) {
        throw full;
      }
      throw new IOException("A length in it is impossible", full);
    }
  }

  private void add(ValuesReader values, Bytes out) {
    switch (leaf.physical()) {
      case BOOLEAN -> out.add(values.readBoolean() ? 1 : 0);
      case INT32 -> out.addInt(values.readInteger());
      case INT64 -> out.addLong(values.readLong());
      case FLOAT -> out.addInt(Float.floatToRawIntBits(values.readFloat()));
      case DOUBLE -> out.addLong(Double.doubleToRawLongBits(values.readDouble()));
      case INT96, BYTE_ARRAY, FIXED_LEN_BYTE_ARRAY -> out.add(values.readBytes().getBytesUnsafe());
    }
  }
}
