package dev.joist.kernel.reconcile;

import dev.joist.kernel.compare.SortValue;
import java.math.BigDecimal;
import java.util.List;

/** Measures how far apart the compared values of two rows are. For one thread. */
public final class Gaps {

  private final SortValue[] limits;

  public Gaps(List<BigDecimal> near) {
    limits = near.stream().map(SortValue::of).toArray(SortValue[]::new);
  }

  /** Returns how many values of each row are compared. */
  public int parts() {
    return limits.length;
  }

  public boolean isNear(int part, SortValue one, SortValue other) {
    return one.isWithin(limits[part], other);
  }
}
