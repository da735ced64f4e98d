package dev.joist.format.delimited;

import dev.joist.format.delimited.scan.TextPosition;
import dev.joist.kernel.row.LineRange;
import dev.joist.storage.codec.BlockInputStream;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.List;

/**
 * The bounds of a split of which some rows are left unread. The scanner sees the other text with no
 * gaps, so its offsets and lines are translated.
 */
final class AbridgedBounds implements SplitBounds {
  private static final int BUFFER_BYTES = 128 << 10;

  private final SplitBounds whole;
  private final List<LineRange> gaps;

  /** For each gap, the number that the scanner gives the line after it. */
  private final long[] linesAfter;

  private long unreadBytes;
  private long unreadLines;

  /** Bounds with gaps, which are in order and have a row of the split on either side. */
  AbridgedBounds(SplitBounds whole, List<LineRange> gaps) {
    this.whole = whole;
    this.gaps = gaps;
    linesAfter = new long[gaps.size()];
    for (int i = 0; i < linesAfter.length; i++) {
      linesAfter[i] = gaps.get(i).line() - unreadLines;
      unreadLines += gaps.get(i).rows();
      unreadBytes += gaps.get(i).bytes();
    }
  }

  @Override
  public TextPosition start() {
    return whole.start();
  }

  @Override
  public long end() {
    return whole.end() == DelimitedSplit.END ? whole.end() : whole.end() - unreadBytes;
  }

  @Override
  public long fileLine(long scannerLine) {
    int found = Arrays.binarySearch(linesAfter, scannerLine);
    int gap = found >= 0 ? found : -found - 2;
    return whole.fileLine(
        gap < 0
            ? scannerLine
            : gaps.get(gap).line() + gaps.get(gap).rows() + scannerLine - linesAfter[gap]);
  }

  @Override
  public boolean hasGaps() {
    return true;
  }

  @Override
  public void finish(TextPosition reached) throws IOException {
    whole.finish(new TextPosition(reached.offset() + unreadBytes, reached.line() + unreadLines));
  }

  /** The buffer keeps the reads of the file large, however little of them is wanted. */
  @Override
  public InputStream scanned(InputStream text) {
    return new BufferedInputStream(new Abridged(text), BUFFER_BYTES);
  }

  private final class Abridged extends BlockInputStream {
    private final InputStream text;
    private long offset = whole.start().offset();
    private int nextGap;

    Abridged(InputStream text) {
      this.text = text;
    }

    @Override
    public int read(byte[] into, int from, int length) throws IOException {
      int kept = 0;
      while (kept == 0 && length > 0) {
        int count = text.read(into, from, length);
        if (count < 0) {
          return -1;
        }
        kept = closeGaps(into, from, count);
      }
      return kept;
    }

    /** Moves the wanted ones of some bytes together, and returns how many they are. */
    private int closeGaps(byte[] bytes, int from, int count) {
      int kept = 0;
      for (int done = 0, step; done < count; done += step, offset += step) {
        LineRange gap = nextGap < gaps.size() ? gaps.get(nextGap) : null;
        if (gap == null || offset < gap.offset()) {
          step = (int) Math.min(count - done, gap == null ? count : gap.offset() - offset);
          System.arraycopy(bytes, from + done, bytes, from + kept, step);
          kept += step;
        } else {
          long rest = gap.offset() + gap.bytes() - offset;
          step = (int) Math.min(count - done, rest);
          nextGap += step == rest ? 1 : 0;
        }
      }
      return kept;
    }
  }
}
