package dev.joist.plan.rules;

import dev.joist.job.InvalidJobException;
import dev.joist.job.Side;
import dev.joist.job.Strategy;
import dev.joist.physical.Decision;
import dev.joist.resources.Workers;
import dev.joist.words.Phrases;
import java.util.List;

/** Chooses how the two sides of a join meet. */
final class StrategyRule {
  /** The rows of a hash table lie in one array. */
  private static final long MAX_BROADCAST_BYTES = 1_500L << 20;

  private final JoinFacts join;
  private final Side built;
  private final SideSize build;
  private final Verdict verdict;

  StrategyRule(JoinFacts join, Side built, List<Decision> log) {
    this.join = join;
    this.built = built;
    build = join.side(built);
    verdict = new Verdict("Strategy", log);
  }

  /**
   * Returns any strategy but auto.
   *
   * @param provedTooLarge whether this run has tried a broadcast, and its table did not fit
   */
  Strategy apply(boolean provedTooLarge) {
    if (join.asked() == Strategy.COGROUP) {
      verdict.chose("cogroup", "the job asks for it");
      return Strategy.COGROUP;
    }
    if (join.asked() == Strategy.SHUFFLE) {
      return shuffle("the job asks for it");
    }
    if (join.stage() == JoinFacts.Stage.LATER_PASS) {
      return shuffle("it is not known in advance how many rows are left");
    }
    if (join.needs().wholeKeys()) {
      return shuffle("one task must see all the rows of a key");
    }
    if (provedTooLarge) {
      return shuffle("the table of " + build.name() + " did not fit in memory");
    }
    if (join.asked() == Strategy.AUTO) {
      return bySize();
    }
    if (build.encodedBytes() > MAX_BROADCAST_BYTES) {
      throw new InvalidJobException(
          "Input %s is too large to broadcast, at about %s. Use --strategy auto."
              .formatted(build.name(), Phrases.size(build.encodedBytes())));
    }
    return broadcast("the job asks for it");
  }

  private Strategy bySize() {
    Workers workers = join.workers();
    // On one machine a small input is always tried, since a second attempt is cheap there.
    if (build.small()
        && (!workers.isRemote() || join.tableBytes(built) <= workers.maxSharedTableBytes())) {
      return broadcast("that input is small");
    }
    if (build.basis() != SideSize.Basis.MEASURED) {
      return shuffle("the size of " + build.name() + " is not known in advance");
    }
    if (join.tableBytes(built) > workers.worthSharingBytes()) {
      return shuffle("a table of " + build.name() + " would take too much memory");
    }
    // A shared table outgrows the cache, so it pays only if it saves shuffling far more.
    SideSize probe = join.side(built.other());
    return build.memoryBytes() <= probe.memoryBytes() / 3
        ? broadcast("it fits in memory, and is under a third of " + probe.name())
        : shuffle(build.name() + " is over a third of " + probe.name());
  }

  private Strategy shuffle(String reason) {
    verdict.chose("shuffle", reason);
    return Strategy.SHUFFLE;
  }

  private Strategy broadcast(String reason) {
    verdict.chose("broadcast of " + build.name(), reason);
    return Strategy.BROADCAST;
  }
}
