package dev.joist.format.delimited.scan;

import dev.joist.words.Phrases;

/** A record that its delimiter splits into more values than a table may have. */
public final class TooManyColumnsException extends UnreadableTextException {
  private static final long serialVersionUID = 1L;

  TooManyColumnsException(long line) {
    super(
        line,
        "the row has more than the limit of "
            + Phrases.count(RecordScanner.MAX_COLUMNS, "column")
            + ". Check --delimiter and the file's line ends.");
  }
}
