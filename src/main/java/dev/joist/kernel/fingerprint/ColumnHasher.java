package dev.joist.kernel.fingerprint;

import dev.joist.kernel.key.Respelling;
import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.ColumnVector;
import dev.joist.kernel.row.Span;
import org.jspecify.annotations.Nullable;

/** Hashes the values of one column, and each value of a dictionary only once. For one thread. */
final class ColumnHasher {
  // No value is so long that its length could be taken for one of these.
  private static final long NULL = 1L << 32;
  private static final long UNREADABLE = 1L << 33;

  /** The values of a larger dictionary repeat too seldom. */
  private static final int MAX_DICTIONARY_SIZE = 1 << 13;

  private final KeyedHash hash;
  private final long first;
  private final boolean nullIsEmpty;
  private final Respelling.@Nullable Speller speller;
  private final Bytes spelled = new Bytes();
  private byte @Nullable [] dictionary;

  /** For each number in the dictionary, its hash, or 0 until that is needed. */
  private long[] known = new long[0];

  ColumnHasher(KeyedHash hash, int place, RowContent.Column column) {
    this.hash = hash;
    first = hash.first(place);
    nullIsEmpty = column.nullIsEmpty();
    Respelling respelling = column.respelling();
    speller = respelling == null ? null : respelling.open(column.conventions());
  }

  /** Adds the hash of each of the first rows to its sum. */
  void addTo(long[] sums, ColumnVector values, int rows) {
    if (values.dictionarySize() > 0 && values.dictionarySize() <= MAX_DICTIONARY_SIZE) {
      addFromDictionary(sums, values, rows);
    } else if (speller != null || (values.nulls() != 0 && !nullIsEmpty)) {
      for (int row = 0; row < rows; row++) {
        sums[row] += of(values, row);
      }
    } else if (areShort(values, rows)) {
      addShort(sums, values, rows);
    } else {
      addPlain(sums, values, rows);
    }
  }

  private void addFromDictionary(long[] sums, ColumnVector values, int rows) {
    if (dictionary != values.bytes()) {
      dictionary = values.bytes();
      known = new long[values.dictionarySize()];
    }
    int[] numbers = values.numbers();
    for (int row = 0; row < rows; row++) {
      if (values.isNull(row)) {
        sums[row] += of(values, row);
        continue;
      }
      if (known[numbers[row]] == 0) {
        known[numbers[row]] = of(values, row);
      }
      sums[row] += known[numbers[row]];
    }
  }

  private static boolean areShort(ColumnVector values, int rows) {
    int beyond = 0;
    for (int row = 0; row < rows && beyond >= 0; row++) {
      beyond = Long.BYTES - Span.length(values.span(row));
    }
    return beyond >= 0;
  }

  private void addShort(long[] sums, ColumnVector values, int rows) {
    byte[] bytes = values.bytes();
    for (int row = 0; row < rows; row++) {
      sums[row] += hash.addShort(first, bytes, values.span(row));
    }
  }

  private void addPlain(long[] sums, ColumnVector values, int rows) {
    byte[] bytes = values.bytes();
    for (int row = 0; row < rows; row++) {
      sums[row] += hash.add(first, bytes, values.span(row));
    }
  }

  long of(ColumnVector values, int row) {
    long span = values.span(row);
    if (speller == null || Span.length(span) == 0) {
      return hash.add(
          values.isNull(row) && !nullIsEmpty ? hash.addMark(first, NULL) : first,
          values.bytes(),
          span);
    }
    spelled.clear();
    return speller.respell(values.bytes(), Span.start(span), Span.end(span), spelled)
            && spelled.size() > 0
        ? hash.add(first, spelled.array(), Span.of(0, spelled.size()))
        : hash.add(hash.addMark(first, UNREADABLE), values.bytes(), span);
  }
}
