package dev.joist.format.delimited.header;

import dev.joist.format.delimited.scan.Dialect;
import dev.joist.format.delimited.scan.RecordScanner;
import dev.joist.format.delimited.scan.UnreadableTextException;
import dev.joist.job.Input;
import dev.joist.words.Phrases;
import java.io.Serializable;
import java.util.Iterator;
import java.util.Optional;

/**
 * Refuses a quote that joins whole rows of a tab-separated file. Many programs write such files
 * with no quoting, and then two stray quotes would make one value of all the rows between them.
 *
 * @param input the input's name
 * @param pad whether short lines would be rows too
 */
public record JoinedRows(String input, boolean pad) implements Serializable {
  /**
   * One ragged line is tolerated for this many whole ones, since a long stretch of rows usually has
   * some.
   */
  private static final int WHOLE_PER_RAGGED = 10;

  /**
   * Returns the check, or nothing if the delimiter is not a tab or the options say how quotes are
   * used.
   */
  public static Optional<JoinedRows> of(Input input, Dialect dialect) {
    return dialect.delimiter().equals("\t") && dialect.export() == null && !input.isQuoteGiven()
        ? Optional.of(new JoinedRows(input.name(), input.pad()))
        : Optional.empty();
  }

  /** Checks the scanner's record, in a file of so many columns. */
  public void refuse(RecordScanner record, int width) throws UnreadableTextException {
    if (!record.spansLines() || width < 2) {
      return;
    }
    int whole = 0;
    int ragged = 0;
    for (Iterator<String> lines = record.source().lines().iterator(); lines.hasNext(); ) {
      String line = lines.next();
      if (!line.isBlank()) {
        boolean isWhole = values(line) >= width && values(line.stripTrailing()) <= width;
        whole += isWhole ? 1 : 0;
        ragged += isWhole ? 0 : 1;
      }
    }
    if (whole > 1 && (pad || ragged <= whole / WHOLE_PER_RAGGED)) {
      throw new UnreadableTextException(
          record.line(),
          "a quote joins "
              + Phrases.count(whole, "line")
              + " that would each be a whole row. If quotes are plain text in this file, use "
              + option("none")
              + ". If the value does hold those lines, use "
              + option("\"")
              + ".");
    }
  }

  private static long values(String line) {
    return 1 + line.chars().filter(unit -> unit == '\t').count();
  }

  private String option(String quote) {
    return new PastableOptions(input).with("quote", quote).orForBoth();
  }
}
