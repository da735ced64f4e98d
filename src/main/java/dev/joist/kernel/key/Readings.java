package dev.joist.kernel.key;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The conventions of each {@link dev.joist.kernel.row.Fields#origin}, compiled on first use in each
 * process. Thread-safe.
 */
public final class Readings implements Serializable {
  private final List<KeyRule.Conventions> conventions;
  private transient volatile Reading @Nullable [] readings;

  /** How the values of one origin are written. */
  public record Reading(
      KeyRule.Conventions conventions,
      List<byte[]> nullValues,
      @Nullable Dates dates,
      boolean decimalComma) {
    private static Reading of(KeyRule.Conventions conventions) {
      String pattern = conventions.dateFormat();
      return new Reading(
          conventions,
          conventions.nullValues().stream().map(text -> text.getBytes(UTF_8)).toList(),
          pattern == null ? null : new Dates(pattern),
          conventions.decimalComma());
    }

    /** Returns whether a value with no spaces around it stands for none. */
    public boolean isNull(byte[] bytes, int from, int to) {
      for (int i = 0; i < nullValues.size(); i++) {
        if (Arrays.equals(bytes, from, to, nullValues.get(i), 0, nullValues.get(i).length)) {
          return true;
        }
      }
      return from == to;
    }
  }

  public Readings(List<KeyRule.Conventions> conventions) {
    this.conventions = conventions;
  }

  /** Returns the number of the input that has an origin. */
  public int inputOf(int origin) {
    return origin % (conventions.size() / 2);
  }

  /** Returns the origin of the same input's values whose decimal mark is a point. */
  public int withPoint(int origin) {
    return origin < 0 ? origin : conventions.size() / 2 + inputOf(origin);
  }

  public boolean hasNullValues() {
    return conventions.stream().anyMatch(each -> !each.nullValues().isEmpty());
  }

  public Reading of(int origin) {
    Reading[] all = readings;
    if (all == null) {
      all =
          Stream.concat(Stream.of(KeyRule.Conventions.NONE), conventions.stream())
              .map(Reading::of)
              .toArray(Reading[]::new);
      readings = all;
    }
    return all[Math.max(0, origin + 1)];
  }

  /**
   * Compares by value, because the cells of an intermediate record are looked up by equality, even
   * after serialization.
   */
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Readings theirs && conventions.equals(theirs.conventions);
  }

  @Override
  public int hashCode() {
    return conventions.size();
  }
}
