package dev.joist.kernel.reconcile;

import dev.joist.kernel.join.Emitter;
import dev.joist.kernel.join.JoinCondition;
import dev.joist.kernel.join.MatchConsumer;
import dev.joist.kernel.join.MatchWriter;

/**
 * Writes matched rows side by side, as the templates say. Where they match on amounts, it checks
 * their currencies first.
 *
 * @param join the number of its join
 */
public record SideBySideEmitter(int join) implements Emitter {
  @Override
  public MatchConsumer open(JoinCondition condition, MatchWriter writer) {
    return CurrencyCheck.before(writer, join, condition);
  }
}
