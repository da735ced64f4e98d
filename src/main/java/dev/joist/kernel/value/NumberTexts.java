package dev.joist.kernel.value;

import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.ColumnVector;
import dev.joist.kernel.row.Swar;

/** Writes signed integers, or decimals that are stored as such, as text. */
record NumberTexts(int scale) implements Conversion {
  @Override
  public void apply(byte[] bytes, int from, int to, Bytes out) {
    Decimals.addText(Digits.read(bytes, from, to), scale, out);
  }

  /** Most numbers take one word, which is written in a place of its own with no checks of room. */
  @Override
  public void apply(ColumnVector values, int rows, ColumnVector into) {
    Bytes out = into.clear();
    out.extend(rows * Long.BYTES);
    byte[] bytes = values.bytes();
    byte[] words = out.array();
    long limit = Digits.wordLimit(scale);
    long others = 0;
    for (int row = 0; row < rows; row++) {
      long number = Digits.read(bytes, values.start(row), values.end(row));
      if (number >= 0 && number < limit) {
        long text = Digits.word((int) number, scale);
        int end = (row + 1) * Long.BYTES;
        Swar.setWord(words, end - Long.BYTES, text);
        into.set(row, end - Long.BYTES + Digits.padding(text, scale), end);
      } else {
        others |= 1L << row;
      }
    }
    for (long rest = others & ~values.nulls(); rest != 0; rest &= rest - 1) {
      int row = Long.numberOfTrailingZeros(rest);
      int start = out.size();
      apply(bytes, values.start(row), values.end(row), out);
      into.set(row, start, out.size());
    }
    into.setNulls(values.nulls());
  }
}
