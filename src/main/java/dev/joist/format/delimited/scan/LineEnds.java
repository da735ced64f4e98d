package dev.joist.format.delimited.scan;

import dev.joist.kernel.row.Swar;
import java.io.IOException;
import java.io.InputStream;
import org.apache.commons.io.IOUtils;

/** Counts the line ends of text. They do not depend on its quotes. */
public final class LineEnds {
  private static final int BUFFER_BYTES = 64 << 10;
  private static final long LINE_FEEDS = Swar.repeat('\n');
  private static final long RETURNS = Swar.repeat('\r');

  private LineEnds() {}

  /** Counts those in the next bytes of a stream, which begin a line. A CRLF is one. */
  public static long count(InputStream in, long length) throws IOException {
    byte[] buffer = new byte[BUFFER_BYTES + Swar.SLACK_BYTES];
    long count = 0;
    for (long left = length; left > 0; left -= BUFFER_BYTES) {
      boolean afterReturn = buffer[BUFFER_BYTES - 1] == '\r';
      int size = (int) Math.min(left, BUFFER_BYTES);
      IOUtils.readFully(in, buffer, 0, size);
      Swar.setWord(buffer, size, 0);
      count += count(buffer, size) - (afterReturn && buffer[0] == '\n' ? 1 : 0);
    }
    return count;
  }

  private static int count(byte[] bytes, int size) {
    int count = 0;
    long carried = 0;
    for (int at = 0; at < size; at += Long.BYTES) {
      long word = Swar.word(bytes, at);
      long returns = Swar.equalBytes(word, RETURNS);
      count +=
          Long.bitCount(
              returns | (Swar.equalBytes(word, LINE_FEEDS) & ~((returns << Byte.SIZE) | carried)));
      carried = returns >>> (Long.SIZE - Byte.SIZE);
    }
    return count;
  }
}
