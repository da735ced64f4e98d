package dev.joist.kernel.similar;

import java.io.Serializable;
import java.math.BigDecimal;
import java.util.List;
import java.util.Set;

/**
 * What a join by likeness accepts.
 *
 * @param names those of the left's compared columns
 * @param required the places among them of the columns that must agree
 * @param minScore the least score that is accepted, in thousandths
 * @param distances how far apart the values of each further compared cell may be
 * @param decisions what a person has decided
 */
public record LikeRules(
    List<String> names,
    Set<Integer> required,
    int minScore,
    List<BigDecimal> distances,
    Decisions decisions)
    implements Serializable {
  /** Each row's terms are kept in a table that is sized for so many. */
  public static final int MAX_COLUMNS = 16;

  /** One task holds a few bytes for each right row. */
  public static final int MAX_ROWS = 20_000_000;
}
