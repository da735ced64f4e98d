package dev.joist.format.parquet.read;

import dev.joist.format.parquet.schema.Node;
import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.ColumnVector;
import dev.joist.kernel.row.Span;
import java.io.EOFException;
import java.io.IOException;
import java.util.Arrays;

/** The distinct values of one chunk, which its pages refer to by number. */
final class PageDictionary {
  private final byte[] bytes;
  private final long[] spans;
  private final int maxRows;

  PageDictionary(Node.Leaf leaf, Bytes page, int count) throws IOException {
    if (count < 0 || count > page.size()) {
      throw new EOFException();
    }
    // With room for the quick way to copy a short value.
    bytes = Arrays.copyOf(page.array(), page.size() + Bytes.SHORT_COPY_BYTES);
    spans = new long[count];
    PlainDecoder plain = new PlainDecoder(leaf, bytes, 0, page.size());
    ColumnVector value = new ColumnVector(0);
    int longest = 1;
    for (int i = 0; i < count; i++) {
      plain.read(1, value);
      spans[i] = Span.of(value.start(0), value.end(0));
      longest = Math.max(longest, Span.length(spans[i]));
    }
    maxRows = Math.max(1, ColumnReader.MAX_BATCH_BYTES / longest);
  }

  ValueDecoder decoder(IntDecoder numbers) {
    return new ValueDecoder() {

      @Override
      public void read(long rows, ColumnVector into) throws IOException {
        int[] found = into.numbers();
        int count = Long.bitCount(rows);
        numbers.read(found, count);
        // From the end, each moves up to its row, until the rest are in theirs already.
        for (long rest = rows; (rest & (rest + 1)) != 0; rest ^= Long.highestOneBit(rest)) {
          found[Long.SIZE - 1 - Long.numberOfLeadingZeros(rest)] = found[--count];
        }
        into.pointIntoDictionary(bytes, spans.length);
        for (long rest = rows; rest != 0; rest &= rest - 1) {
          int row = Long.numberOfTrailingZeros(rest);
          long span = spans[found[row]];
          into.set(row, Span.start(span), Span.end(span));
        }
      }

      @Override
      public int maxRows() {
        return maxRows;
      }
    };
  }
}
