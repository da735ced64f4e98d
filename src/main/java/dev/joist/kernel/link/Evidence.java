package dev.joist.kernel.link;

import dev.joist.job.Side;

/**
 * Weighs an overlap. A link is one column whose values lie in another that tells rows apart, where
 * chance would not put them.
 *
 * @param weight from 0, where chance explains the overlap, to 1
 * @param isDoubtful whether unrelated columns could well look the same
 */
record Evidence(double weight, boolean isDoubtful) {
  static final Evidence NONE = new Evidence(0, true);

  private static final Evidence CLEAR = new Evidence(1, false);

  /** A column that has fewer of the possible values than this meets another's only rarely. */
  private static final double SPARSE = 0.05;

  /** One that has more than this holds nearly any value. */
  private static final double DENSE = 0.75;

  /** How much of the way from chance to all an overlap must go. */
  private static final double MIN_LIFT = 0.6;

  /** How well numbers must fill the range of those that they refer to. */
  private static final double MIN_FIT = 0.6;

  /** How unevenly they may do so, beyond what so few values would by chance. */
  private static final double MAX_DISTANCE = 0.17;

  /** Returns the evidence that one side's column refers to the other's. */
  static Evidence of(Overlap overlap, Side from, boolean namesAgree) {
    LinkColumn own = overlap.column(from);
    Domain other = overlap.column(from.other()).domain();
    double coverage = overlap.of(from);
    Evidence byValues = CLEAR;
    if (other instanceof Domain.Counted keys && own.domain() instanceof Domain.Counted references) {
      byValues =
          ofNumbers(
              references,
              own.uniqueness == 1,
              keys,
              overlap.column(from.other()).uniqueness == 1,
              coverage);
    } else if (other instanceof Domain.Counted) {
      byValues = NONE;
    } else if (other instanceof Domain.Codes codes && own.domain() instanceof Domain.Codes owns) {
      double density = codes.densityFor(owns);
      // Where nearly all codes are taken, as with the grades A to F, having them all says little.
      byValues =
          density >= DENSE && Math.min(overlap.ofLeft(), overlap.ofRight()) > 0.5 && coverage > 0.9
              ? new Evidence(0.6, true)
              : isBeyond(density, coverage) ? CLEAR : NONE;
    } else if (own.domain() instanceof Domain.Counted numbers && Math.abs(numbers.low()) < 100) {
      // Any column of mixed values has some small numbers.
      byValues = NONE;
    }
    return namesAgree && byValues.weight() < 0.8
        ? new Evidence(Math.max(0.6, byValues.weight()), byValues.weight() == 0)
        : namesAgree ? new Evidence(byValues.weight(), false) : byValues;
  }

  /** Returns whether a share of matches is well above the one that chance would give. */
  static boolean isBeyond(double chance, double coverage) {
    return chance < SPARSE || (chance < DENSE && (coverage - chance) / (1 - chance) >= MIN_LIFT);
  }

  /**
   * Serial numbers hold any small number. So references to them are known by being spread over all
   * of them, while quantities crowd at the low end. Two columns that both just count their rows
   * show nothing.
   */
  private static Evidence ofNumbers(
      Domain.Counted references,
      boolean referencesAreUnique,
      Domain.Counted keys,
      boolean keysAreUnique,
      double coverage) {
    long low = references.low();
    long high = references.high();
    double chance =
        keys.density(
            Math.max(low, keys.sorted()[0]),
            Math.max(
                Math.max(low, keys.sorted()[0]),
                Math.min(high, keys.sorted()[keys.sorted().length - 1])));
    // A sample of a large input may have no key at all in so short a range.
    boolean isKnown = keys.scale() == 1 || keys.between(low, high) >= 10;
    if (isBeyond(
            isKnown ? chance : Math.max(chance, keys.density(keys.low(), keys.high())), coverage)
        && references.sorted().length > 2) {
      return CLEAR;
    }
    double own = references.between(low, high) / (double) references.sorted().length;
    double spread = Math.min(1, keys.between(low, high) / (double) keys.sorted().length / own);
    boolean isSerial = referencesAreUnique && references.density(low, high) > 0.6 * chance;
    boolean isEven =
        references.distanceTo(keys) <= MAX_DISTANCE + 1 / Math.sqrt(references.sorted().length);
    return !keysAreUnique
            || isSerial
            || !isEven
            || coverage < 0.8
            || coverage * spread * spread < MIN_FIT
        ? NONE
        : new Evidence(0.8 * spread * spread, true);
  }
}
