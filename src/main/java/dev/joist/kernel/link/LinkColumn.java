package dev.joist.kernel.link;

import dev.joist.job.Normalization;
import dev.joist.kernel.key.KeyRule;
import dev.joist.kernel.key.TextCleaner;
import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.Swar;
import dev.joist.kernel.sample.LooseHash;
import dev.joist.kernel.sample.SampledColumn;
import dev.joist.kernel.sample.ValueCounts;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A column that may be part of a key. For one thread. */
public final class LinkColumn {
  static final long NOT_PROBED = -1;

  /** Stands for the key of a value that matches nothing. */
  static final long NO_KEY = 0;

  final int place;
  final String name;
  final SampledColumn sample;
  final ValueCounts values;

  /** The {@link LooseHash} of each sampled value. */
  final long[] loose;

  /** How many sampled rows have a value. */
  final int sampled;

  /** How many of those have one that is {@link #isJudged}. */
  final int judged;

  /** The share of its rows with a value that differ, or 1 if all may. */
  final double uniqueness;

  private final KeyRule.Conventions conventions;
  private final long probeLimit;
  private @Nullable Domain domain;

  LinkColumn(
      int place,
      String name,
      SampledColumn sample,
      KeyRule.Conventions conventions,
      long probeLimit) {
    this.place = place;
    this.name = name;
    this.sample = sample;
    this.conventions = conventions;
    this.probeLimit = probeLimit;
    values = sample.values();
    loose = looseHashes(values);
    sampled = sample.sampled();
    judged = IntStream.range(0, loose.length).filter(this::isJudged).map(values::count).sum();
    uniqueness = sample.mayBeUnique() ? 1 : (double) sample.distinct() / sample.filled();
  }

  static long[] looseHashes(ValueCounts values) {
    LooseHash hash = new LooseHash();
    return IntStream.range(0, values.size())
        .mapToLong(number -> hash.of(values.bytes(), values.start(number), values.end(number)))
        .toArray();
  }

  /** Returns its place among all the columns of its input. */
  public int place() {
    return place;
  }

  /** Returns whether a sampled value counts towards the share that the other input has. */
  boolean isJudged(int number) {
    return probeLimit == NOT_PROBED || loose[number] <= probeLimit;
  }

  /**
   * Returns about what share of the values that it has in common with this column are seen of
   * another.
   */
  double shareSeenOf(LinkColumn other) {
    return probeLimit != NOT_PROBED ? 1 : (double) other.values.size() / other.sample.distinct();
  }

  /** Returns whether the other input was searched for its values, rather than only sampled. */
  boolean wasProbed() {
    return probeLimit != NOT_PROBED;
  }

  /** Returns a hash of the key that each of some values makes, or {@link #NO_KEY}. */
  long[] keys(ValueCounts some, Set<Normalization> normalize) {
    TextCleaner cleaner = new TextCleaner(normalize, conventions);
    Bytes key = new Bytes();
    long[] keys = new long[some.size()];
    for (int number = 0; number < keys.length; number++) {
      key.clear();
      keys[number] =
          cleaner.cleanKey(some.bytes(), some.start(number), some.end(number), key)
              ? Swar.hash(key.array(), 0, key.size())
              : NO_KEY;
    }
    return keys;
  }

  Domain domain() {
    if (domain == null) {
      domain = Domain.of(this);
    }
    return domain;
  }
}
