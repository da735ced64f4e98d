package dev.joist.logical;

import java.util.List;

/**
 * What follows the first pass of a join whose rows keep their ids: one that has several passes,
 * forms groups, or has several keys in a row. Its own matching is that first pass.
 *
 * @param later the further passes. They have the join's number, columns and totals.
 * @param names what {@code matched_by} calls each pass, if the join has that column
 * @param maxFaults how many rows whose values prove bad in a later pass are worth keeping
 */
public record Cascade(List<JoinNode> later, List<String> names, int maxFaults) {}
