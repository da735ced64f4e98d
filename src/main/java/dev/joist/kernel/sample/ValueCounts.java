package dev.joist.kernel.sample;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.dynatrace.hash4j.hashing.Hashing;
import dev.joist.kernel.row.Swar;
import java.io.Serializable;
import java.util.Arrays;

/**
 * The different values of a column and how often each occurs. Values with one 64-bit hash count as
 * one.
 */
public final class ValueCounts implements Serializable {
  private static final long serialVersionUID = 1L;

  private final HashNumbers numbers = new HashNumbers();
  private int[] counts = new int[8];
  private int[] ends = new int[9];
  private byte[] text = new byte[64 + Swar.SLACK_BYTES];

  static long hash(byte[] bytes, int from, int to) {
    return Hashing.komihash5_0().hashBytesToLong(bytes, from, to - from);
  }

  /** Counts a value, and returns its number. Those rise from 0, in the order of first sight. */
  int add(long hash, byte[] bytes, int from, int to) {
    int known = size();
    int number = numbers.add(hash);
    if (number == known) {
      if (number == counts.length) {
        counts = Arrays.copyOf(counts, 2 * number);
        ends = Arrays.copyOf(ends, 2 * number + 1);
      }
      ends[number + 1] = ends[number] + to - from;
      if (ends[number + 1] + Swar.SLACK_BYTES > text.length) {
        text = Arrays.copyOf(text, ends[number + 1] * 3 / 2 + Swar.SLACK_BYTES);
      }
      System.arraycopy(bytes, from, text, ends[number], to - from);
    }
    counts[number]++;
    return number;
  }

  /** Notes the values of another, while it has fewer than so many. */
  void addValues(ValueCounts other, int most) {
    for (int number = 0; number < other.size() && size() < most; number++) {
      add(
          hash(other.text, other.start(number), other.end(number)),
          other.text,
          other.start(number),
          other.end(number));
    }
  }

  public int size() {
    return numbers.size();
  }

  public int count(int number) {
    return counts[number];
  }

  public byte[] bytes() {
    return text;
  }

  public int start(int number) {
    return ends[number];
  }

  public int end(int number) {
    return ends[number + 1];
  }

  public String text(int number) {
    return new String(text, start(number), end(number) - start(number), UTF_8);
  }
}
