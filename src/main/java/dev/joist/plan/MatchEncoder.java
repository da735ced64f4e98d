package dev.joist.plan;

import dev.joist.compute.PairCondition;
import dev.joist.compute.PairProgram;
import dev.joist.compute.reduce.Aggregation;
import dev.joist.compute.reduce.ReductionProgram;
import dev.joist.format.Formats;
import dev.joist.job.Side;
import dev.joist.kernel.join.JoinCondition;
import dev.joist.kernel.join.Reduction;
import dev.joist.kernel.join.Residual;
import dev.joist.kernel.key.RowLayout;
import dev.joist.kernel.row.RowTemplate;
import dev.joist.logical.JoinNode;
import dev.joist.logical.MatchedValues;
import dev.joist.logical.ScanNode;
import dev.joist.physical.KeyRecording;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** Adds the cells that one pass matches on to those of its outputs, and makes its condition. */
final class MatchEncoder {
  private final JoinNode join;
  private final TemplatePlanner templates;
  private final Map<Side, KeyRecording> recordedKeys = new EnumMap<>(Side.class);

  MatchEncoder(JoinNode join, TemplatePlanner templates) {
    this.join = join;
    this.templates = templates;
  }

  /**
   * Returns the condition, whose layouts have all the cells.
   *
   * @param totals the cells that the result needs of a row of totals, if it has any
   * @param readsFiles whether its rows come straight from the join's sides
   */
  JoinCondition condition(List<RowLayout.Cell> totals, boolean readsFiles, boolean recordsKeys) {
    Residual residual =
        join.residual()
            .map(
                program ->
                    new PairCondition(
                        program,
                        templates.number(Side.LEFT, program.left().cell()),
                        templates.number(Side.RIGHT, program.right().cell())))
            .orElse(null);
    Reduction reduction = join.reduction().map(program -> reduction(program, totals)).orElse(null);
    return new JoinCondition(
        layoutOf(Side.LEFT, readsFiles, recordsKeys),
        layoutOf(Side.RIGHT, readsFiles, recordsKeys),
        residual,
        join.selection(),
        reduction,
        join.algorithm());
  }

  /** Returns where each side's keys are written aside, if the condition was asked for that. */
  Map<Side, KeyRecording> recordedKeys() {
    return recordedKeys;
  }

  /**
   * A side carries operands only if they are read. The right's cell also has the address for any
   * bad value.
   */
  private Reduction reduction(ReductionProgram program, List<RowLayout.Cell> totals) {
    PairProgram pairs = program.pairs();
    return new ReductionProgram.Bound(
        program,
        program.readsLeft()
            ? templates.number(Side.LEFT, pairs.left().cell())
            : RowTemplate.NO_CELL,
        pairs.program().isEmpty()
            ? RowTemplate.NO_CELL
            : templates.number(Side.RIGHT, pairs.right().cell()),
        join.algorithm().takesPartials()
            ? templates.number(Side.RIGHT, RowLayout.Cell.empty("partial result"))
            : RowTemplate.NO_CELL,
        program instanceof Aggregation aggregation
            ? RowLayout.withoutKey(aggregation.totals().size(), totals)
            : null);
  }

  private RowLayout layoutOf(Side side, boolean readsFiles, boolean recordsKeys) {
    MatchedValues values = join.values(side);
    List<Integer> compared =
        values.compared().stream().map(cell -> templates.number(side, cell)).toList();
    values.checked().forEach(check -> templates.number(side, check));
    if (recordsKeys) {
      RowLayout.Cell key = RowLayout.keyValues(values.key());
      recordedKeys.put(
          side,
          new KeyRecording(
              join.number(),
              side,
              values.key(),
              templates.number(side, key),
              Formats.intermediate(List.of(key))));
    }
    boolean dropMissing =
        readsFiles && join.side(side).from() instanceof ScanNode scan && scan.input().dropMissing();
    return new RowLayout(
        join.algorithm().partitionKey(values.key()),
        templates.cells(side),
        dropMissing,
        RowLayout.Keys.ACTUAL,
        compared);
  }
}
