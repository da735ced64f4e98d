package dev.joist.kernel.join;

import java.io.Serializable;

/** What a join makes of its matches. */
public interface Emitter extends Serializable {
  /** Returns the consumer of one task, which counts and writes through a writer. */
  MatchConsumer open(JoinCondition condition, MatchWriter writer);
}
