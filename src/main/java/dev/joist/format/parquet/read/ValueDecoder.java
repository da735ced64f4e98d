package dev.joist.format.parquet.read;

import dev.joist.kernel.row.ColumnVector;
import dev.joist.kernel.row.Utf8;
import dev.joist.table.file.MalformedFileException;
import dev.joist.words.Phrases;
import java.io.IOException;

/** Decodes the values of one page. */
interface ValueDecoder {
  /** Resets a vector, and puts the next values into the rows whose bits are set in {@code rows}. */
  void read(long rows, ColumnVector into) throws IOException;

  /** Refuses text that is not UTF-8, which keys and outputs rely on. */
  static void checkText(byte[] bytes, int from, int to) throws MalformedFileException {
    if (!Utf8.isValid(bytes, from, to)) {
      throw new MalformedFileException(
          "a string is not valid UTF-8: "
              + Phrases.quoted(Utf8.show(bytes, from, Math.min(to, from + 100), false))
              + ". Write the column again as UTF-8, or as binary.");
    }
  }
}
