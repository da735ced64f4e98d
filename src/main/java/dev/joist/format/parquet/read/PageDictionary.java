package dev.joist.format.parquet.read;

import dev.joist.format.parquet.schema.Node;
import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.ColumnVector;
import dev.joist.kernel.row.Span;
import java.io.EOFException;
import java.io.IOException;

/** A dictionary in the heap. Vectors point into its page, so no value is copied. */
final class PageDictionary implements ChunkDictionary {
  private final byte[] bytes;
  private final long[] spans;
  private final int longestValueBytes;

  /** A dictionary that keeps its page, which nothing may change any more. */
  PageDictionary(Node.Leaf leaf, Bytes page, int count) throws IOException {
    if (count < 0 || count > page.size()) {
      throw new EOFException();
    }
    bytes = page.array();
    spans = new long[count];
    PlainDecoder plain = new PlainDecoder(leaf, bytes, 0, page.size());
    ColumnVector value = new ColumnVector(0);
    int longest = 1;
    for (int i = 0; i < count; i++) {
      plain.read(1, value);
      spans[i] = Span.of(value.start(0), value.end(0));
      longest = Math.max(longest, Span.length(spans[i]));
    }
    longestValueBytes = longest;
  }

  @Override
  public int longestValueBytes() {
    return longestValueBytes;
  }

  @Override
  public ValueDecoder decoder(IntDecoder numbers) {
    return (rows, into) -> {
      int[] found = into.numbers();
      int count = Long.bitCount(rows);
      numbers.read(found, count);
      // The indexes were decoded with no gaps for nulls. Starting from the last, each moves up to
      // its row, until the rest are already in place.
      for (long rest = rows; (rest & (rest + 1)) != 0; rest ^= Long.highestOneBit(rest)) {
        found[Long.SIZE - 1 - Long.numberOfLeadingZeros(rest)] = found[--count];
      }
      into.pointIntoDictionary(bytes, spans.length);
      // A null's number may be one of an earlier dictionary.
      for (long rest = rows; rest != 0; rest &= rest - 1) {
        int row = Long.numberOfTrailingZeros(rest);
        into.set(row, spans[found[row]]);
      }
    };
  }
}
