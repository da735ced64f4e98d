package dev.joist.table;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.util.Map;
import java.util.concurrent.ConcurrentNavigableMap;
import java.util.concurrent.ConcurrentSkipListMap;

/**
 * The line numbers of one file, as far as its readers in this JVM have counted them. A reader that
 * begins in the middle needs its line number only to name a row, which is rare, so it is computed
 * on demand. Thread-safe.
 */
public final class LineIndex {
  /** The line that begins at an offset. */
  private final ConcurrentNavigableMap<Long, Long> lines = new ConcurrentSkipListMap<>();

  /** By their first offset. */
  private final ConcurrentNavigableMap<Long, Stretch> stretches = new ConcurrentSkipListMap<>();

  private record Stretch(long to, long lineEnds) {}

  /** Counts the line ends between two starts of lines. */
  public interface Counter {
    long count(long from, long to) throws IOException;
  }

  /** Notes which line begins at an offset. */
  public void putLine(long offset, long line) {
    lines.put(offset, line);
  }

  /** Notes the line ends between two starts of lines. */
  public void putLineEnds(long from, long to, long lineEnds) {
    if (from < to) {
      stretches.put(from, new Stretch(to, lineEnds));
    }
  }

  /**
   * Returns the line that begins at an offset, which lies past one that was {@link #putLine put}.
   *
   * @param counter counts what no reader has finished yet
   */
  public long lineAt(long offset, Counter counter) throws IOException {
    Map.Entry<Long, Long> known = requireNonNull(lines.floorEntry(offset));
    long at = known.getKey();
    long line = known.getValue();
    while (at < offset) {
      Stretch next = stretches.get(at);
      if (next == null || next.to() > offset) {
        long to = Math.min(offset, requireNonNullElse(stretches.higherKey(at), offset));
        next = new Stretch(to, counter.count(at, to));
      }
      at = next.to();
      line += next.lineEnds();
    }
    putLine(offset, line);
    return line;
  }
}
