package dev.joist.plan.rules;

import dev.joist.grouping.JoinKinds;
import dev.joist.job.Side;
import dev.joist.kernel.join.OutputKind;
import dev.joist.logical.JoinNode;
import dev.joist.logical.MatchedValues;
import dev.joist.logical.ScanNode;
import dev.joist.physical.Decision;
import dev.joist.physical.JoinDistribution;
import dev.joist.table.RowSink;
import dev.joist.table.TableSink;
import java.util.List;
import java.util.Map;

/**
 * Decides whether the left's columns go straight to a columnar writer, without being made into rows
 * and taken apart again.
 */
public final class ColumnForwardingRule {
  private ColumnForwardingRule() {}

  public static boolean apply(
      JoinNode join,
      JoinDistribution distribution,
      Map<OutputKind, RowSink> sinks,
      boolean hasIds,
      List<Decision> log) {
    Verdict verdict = new Verdict("Forwarding of columns", log);
    if (!(sinks.get(OutputKind.RESULT) instanceof TableSink result && result.takesColumns())) {
      return verdict.notApplied("the result's format is written by rows");
    }
    if (!distribution.probesInPlace(Side.LEFT)
        || !(join.side(Side.LEFT).from() instanceof ScanNode)) {
      return verdict.notApplied("the left's rows are not joined as an input's columns are read");
    }
    if (!JoinKinds.emitsPairs(join.emit().how())) {
      return verdict.notApplied("the result has no pairs");
    }
    if (hasIds) {
      return verdict.notApplied("the left's rows need ids");
    }
    if (sinks.containsKey(OutputKind.LEFT_UNMATCHED)) {
      return verdict.notApplied("the left's unmatched rows are written too");
    }
    MatchedValues left = join.values(Side.LEFT);
    boolean onlyCopied =
        join.sums().cells(Side.LEFT).isEmpty()
            && left.compared().isEmpty()
            && left.checked().isEmpty()
            && join.residual().isEmpty()
            && join.reduction().isEmpty();
    return onlyCopied
        ? verdict.applied("the left is read and written by columns")
        : verdict.notApplied("a value of the left must be checked or compared");
  }
}
