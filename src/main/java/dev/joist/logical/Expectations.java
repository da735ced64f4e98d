package dev.joist.logical;

import dev.joist.job.Cardinality;
import dev.joist.job.Side;
import dev.joist.job.Step;
import java.math.BigDecimal;
import java.util.Map;
import java.util.Set;

/**
 * What must hold of a join for its result to be published.
 *
 * @param expect how many matches a row may have
 * @param requireMatch the sides whose rows must all match
 * @param requiredPercents the share of a side's rows that must match
 * @param unique the sides whose keys must not repeat
 * @param maxOutputRows the most rows that the result may have
 */
public record Expectations(
    Cardinality expect,
    Set<Side> requireMatch,
    Map<Side, BigDecimal> requiredPercents,
    Set<Side> unique,
    long maxOutputRows) {
  static Expectations of(Step step) {
    return new Expectations(
        step.expect(),
        step.requireMatch(),
        step.requiredPercents(),
        step.unique(),
        step.maxOutputRows());
  }
}
