package dev.joist.equality;

import dev.joist.kernel.key.KeyCheck;
import dev.joist.kernel.key.KeyRule;
import org.jspecify.annotations.Nullable;

/**
 * Refuses a text that is a time in an hour which the job's zone had twice, unless both it and the
 * typed values that it is set against are instants, or neither is. Thread-safe.
 */
public final class RepeatedTextCheck implements KeyCheck {
  private static final long serialVersionUID = 1L;

  private final TypedSpelling spelling;
  private final KeyRule.Conventions conventions;
  private transient @Nullable ThreadLocal<ScalarSpeller> spellers;

  public RepeatedTextCheck(TypedSpelling spelling, KeyRule.Conventions conventions) {
    this.spelling = spelling;
    this.conventions = conventions;
  }

  @Override
  public void check(int origin, byte[] bytes, int from, int to) {
    ThreadLocal<ScalarSpeller> own = spellers;
    if (own == null) {
      own = ThreadLocal.withInitial(() -> new ScalarSpeller(spelling, conventions));
      spellers = own;
    }
    own.get().refuseRepeatedHour(bytes, from, to);
  }

  /** The cells of an intermediate record are looked up by equality. */
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof RepeatedTextCheck check
        && spelling.equals(check.spelling)
        && conventions.equals(check.conventions);
  }

  @Override
  public int hashCode() {
    return spelling.hashCode();
  }
}
