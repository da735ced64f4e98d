package dev.joist.pipeline;

import java.io.Serializable;
import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/**
 * Something that a task met in an input. Spots sort by file and line.
 *
 * @param input the input's number
 * @param file the file's number
 * @param line the line; that of a fault of the whole file comes last
 * @param text what to say of it
 */
public record Spot(int input, int file, long line, String text)
    implements Serializable, Comparable<Spot> {

  @Override
  public int compareTo(Spot other) {
    return Comparator.comparingInt(Spot::input)
        .thenComparingInt(Spot::file)
        .thenComparingLong(Spot::line)
        .compare(this, other);
  }

  static @Nullable Spot first(@Nullable Spot one, @Nullable Spot other) {
    return one == null || (other != null && other.compareTo(one) < 0) ? other : one;
  }
}
