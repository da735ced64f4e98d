package dev.joist.expr.eval;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joist.expr.value.TextReader;
import dev.joist.expr.value.TextValues;
import dev.joist.expr.value.ValueFault;
import dev.joist.kernel.key.KeyRule;
import dev.joist.kernel.key.Readings;
import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.RowBatch;
import java.time.ZoneId;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What the terms of one evaluator share: the state of the rows at hand. */
final class Batch {
  /** The longest text that a function may make. */
  static final int MAX_TEXT_BYTES = 16 << 20;

  final Readings readings;
  final TextReader reader;
  final @Nullable ZoneId zone;

  /**
   * Holds the texts that functions make. When it grows, earlier values keep pointing into the old
   * array.
   */
  final Bytes texts = new Bytes();

  /** Tells this batch from the last, whose values the terms still hold. */
  long number;

  long badRows;
  final RowFault[] faults = new RowFault[RowBatch.MAX_ROWS];

  Batch(List<KeyRule.Conventions> conventions, @Nullable ZoneId zone) {
    readings = new Readings(conventions);
    reader = new TextReader(readings);
    this.zone = zone;
  }

  void begin() {
    number++;
    badRows = 0;
    texts.clear();
  }

  /** Keeps a row's first fault. */
  void fail(int row, Supplier<RowFault> fault) {
    if ((badRows >>> row & 1) == 0) {
      badRows |= 1L << row;
      faults[row] = fault.get();
    }
  }

  /** Gives a row the text that has been added to {@link #texts} since an index. */
  void setText(TextValues into, int row, int start, int origin) {
    checkLength(texts.size() - start);
    into.set(row, texts.array(), start, texts.size(), origin);
  }

  void setText(TextValues into, int row, String text, int origin) {
    int start = texts.size();
    texts.add(text.getBytes(UTF_8));
    setText(into, row, start, origin);
  }

  static void checkLength(long bytes) {
    if (bytes > MAX_TEXT_BYTES) {
      throw new ValueFault(null, "a text would be longer than the limit of 16 MiB", "");
    }
  }
}
