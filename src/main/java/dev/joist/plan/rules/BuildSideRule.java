package dev.joist.plan.rules;

import dev.joist.job.Side;

/** Chooses the side that a broadcast would hold in memory. */
final class BuildSideRule {
  private BuildSideRule() {}

  /**
   * Returns the build side. Building the right keeps the left's order, so the left is built only if
   * that order is neither needed nor promised.
   */
  static Side apply(JoinFacts join) {
    SideSize left = join.left();
    boolean mayBuildLeft =
        join.needs().mayBuild().contains(Side.LEFT)
            && left.basis() != SideSize.Basis.GUESSED
            && join.orderWanted() == null
            && !join.right().small();
    return mayBuildLeft && (left.small() || left.memoryBytes() < join.right().memoryBytes())
        ? Side.LEFT
        : Side.RIGHT;
  }
}
