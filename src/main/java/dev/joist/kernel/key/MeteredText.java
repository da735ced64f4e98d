package dev.joist.kernel.key;

/**
 * A text that throws after a fixed number of character reads. One search of an RE2 pattern takes
 * linear time. But with a pattern such as {@code a*b|a} every search reads to the end, so finding
 * all matches would be quadratic.
 */
public final class MeteredText implements CharSequence {
  /**
   * Values up to this length are searched without metering, because any pattern is fast on them.
   */
  private static final int SHORT_VALUE = 128;

  /** How often the searches may read each character, beyond the length of the pattern. */
  private static final int READS = 64;

  private final String text;
  private long reads;

  /** Thrown if finding all of a value's matches would take more than linear time. */
  public static final class TooSlowException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private TooSlowException() {
      super(null, null, false, false);
    }
  }

  private MeteredText(String text, long reads) {
    this.text = text;
    this.reads = reads;
  }

  /** Returns a value in the form in which all matches of a pattern may be sought in it. */
  public static CharSequence of(String value, String pattern) {
    return value.length() <= SHORT_VALUE
        ? value
        : new MeteredText(value, (long) value.length() * (READS + pattern.length()));
  }

  @Override
  public char charAt(int index) {
    if (--reads < 0) {
      throw new TooSlowException();
    }
    return text.charAt(index);
  }

  @Override
  public int length() {
    return text.length();
  }

  @Override
  public CharSequence subSequence(int start, int end) {
    return text.substring(start, end);
  }

  @Override
  public String toString() {
    return text;
  }
}
