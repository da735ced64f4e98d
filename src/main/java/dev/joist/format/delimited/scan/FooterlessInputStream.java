package dev.joist.format.delimited.scan;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joist.job.BadDataException;
import dev.joist.storage.codec.BlockInputStream;
import dev.joist.words.Phrases;
import java.io.IOException;
import java.io.InputStream;
import java.util.BitSet;
import java.util.List;

/**
 * Text without its last few lines that are not blank. It passes a byte on only once so many lines
 * are known to follow, so it needs neither the text's end nor its start, and reads no quotes.
 */
public final class FooterlessInputStream extends BlockInputStream {
  private static final int USUAL_BYTES = 64 << 10;

  private final InputStream source;
  private final int lines;
  private final int maxBytes;

  /** The bytes that a blank line may hold, as a row of empty cells does. */
  private final BitSet blanks = new BitSet();

  private byte[] bytes = new byte[USUAL_BYTES];
  private int position;
  private int footerStart;
  private int limit;
  private int linesHeld;
  private boolean drained;

  FooterlessInputStream(InputStream source, Dialect dialect, int maxBytes) {
    this.source = source;
    this.maxBytes = maxBytes;
    lines = dialect.footerLines();
    blanks.set(' ');
    blanks.set('\t');
    for (byte value : dialect.export() == null ? dialect.delimiterBytes() : new byte[0]) {
      blanks.set(value & 0xFF);
    }
  }

  @Override
  public int read(byte[] into, int offset, int length) throws IOException {
    while (position == footerStart) {
      if (drained) {
        return -1;
      }
      refill();
    }
    int count = Math.min(length, footerStart - position);
    System.arraycopy(bytes, position, into, offset, count);
    position += count;
    return count;
  }

  private void refill() throws IOException {
    int kept = limit - position;
    if (kept > maxBytes + USUAL_BYTES) {
      throw new BadDataException(
          "The lines that --skip-footer holds back are longer than "
              + Phrases.size(maxBytes)
              + ". If they are meant to be, raise --max-record-size.");
    }
    byte[] target = kept > bytes.length / 2 ? new byte[2 * bytes.length] : bytes;
    System.arraycopy(bytes, position, target, 0, kept);
    bytes = target;
    position = 0;
    limit = kept + source.readNBytes(bytes, kept, bytes.length - kept);
    drained = limit < bytes.length;
    linesHeld = 0;
    footerStart = limit;
    for (boolean filled = false; footerStart > 0 && linesHeld < lines; ) {
      int value = bytes[--footerStart] & 0xFF;
      filled |= !isLineEnd(value) && !blanks.get(value);
      if (filled && (footerStart == 0 || isLineEnd(bytes[footerStart - 1]))) {
        linesHeld++;
        filled = false;
      }
    }
  }

  private static boolean isLineEnd(int value) {
    return value == '\n' || value == '\r';
  }

  /** Returns whether the text had all the lines of a footer, once it has ended. */
  public boolean isWhole() {
    return linesHeld == lines;
  }

  /** Returns how many lines that are not blank were held back, once the text has ended. */
  public int linesHeld() {
    return linesHeld;
  }

  /** Returns all the lines that were held back, including blank ones. */
  public List<String> held() {
    return new String(bytes, footerStart, limit - footerStart, UTF_8).lines().toList();
  }
}
