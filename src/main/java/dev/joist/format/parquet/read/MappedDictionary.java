package dev.joist.format.parquet.read;

import dev.joist.format.parquet.schema.Node;
import dev.joist.kernel.row.Bytes;
import dev.joist.table.typed.TypedValues;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.util.Objects;

/** A dictionary that lies outside the heap, so that its values are copied as they are read. */
final class MappedDictionary implements ChunkDictionary {
  private final ByteBuffer page;
  private final int count;
  private final int width;
  private final boolean isText;

  /** The offset of each value's length prefix. It is empty for values of a fixed width. */
  private final IntBuffer places;

  private final int longest;

  MappedDictionary(Node.Leaf leaf, ByteBuffer page, int count, PageMemory memory)
      throws IOException {
    width = leaf.width();
    if (count < 0 || (long) count * (width == 0 ? Integer.BYTES : width) > page.limit()) {
      throw new EOFException();
    }
    this.page = page.order(ByteOrder.LITTLE_ENDIAN);
    this.count = count;
    isText = leaf.type().isText();
    places = memory.outsideHeap(width == 0 ? Integer.BYTES * count : 0).asIntBuffer();
    int most = width;
    for (int at = 0; places.hasRemaining(); at += Integer.BYTES + page.getInt(at)) {
      Objects.checkFromIndexSize(at + Integer.BYTES, page.getInt(at), page.limit());
      places.put(at);
      most = Math.max(most, page.getInt(at));
    }
    longest = most;
  }

  @Override
  public int longestValueBytes() {
    return longest;
  }

  @Override
  public ValueDecoder decoder(IntDecoder numbers) {
    return (rows, into) -> {
      numbers.read(into.numbers(), Long.bitCount(rows));
      Bytes out = into.clear();
      int next = 0;
      for (long rest = rows; rest != 0; rest &= rest - 1) {
        int start = out.size();
        add(Objects.checkIndex(into.numbers()[next++], count), out);
        into.set(Long.numberOfTrailingZeros(rest), start, out.size());
      }
    };
  }

  private void add(int number, Bytes out) throws IOException {
    int from = width == 0 ? places.get(number) + Integer.BYTES : number * width;
    int length = width == 0 ? page.getInt(from - Integer.BYTES) : width;
    int start = out.extend(length);
    page.get(from, out.array(), start, length);
    if (isText) {
      TypedValues.checkText(out.array(), start, out.size());
    }
  }
}
