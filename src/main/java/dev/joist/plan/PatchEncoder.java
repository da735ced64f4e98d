package dev.joist.plan;

import static java.util.Objects.requireNonNull;

import dev.joist.compute.PairCondition;
import dev.joist.job.Side;
import dev.joist.kernel.join.OutputKind;
import dev.joist.kernel.key.RowLayout;
import dev.joist.kernel.row.RowTemplate;
import dev.joist.logical.Emit;
import dev.joist.logical.JoinNode;
import dev.joist.logical.PatchColumns;
import dev.joist.logical.ResultColumn;
import dev.joist.patch.PatchRule;
import dev.joist.table.RowSink;
import java.util.List;
import java.util.Map;

/** Works out the cells and templates with which one join applies changes. */
record PatchEncoder(JoinNode join, Emit.Patch patch, TemplatePlanner templates) {
  /** Returns the rule, given what each output takes. */
  PatchRule rule(Map<OutputKind, List<ResultColumn>> columns, Map<OutputKind, RowSink> sinks) {
    PatchColumns patched = patch.patched();
    List<ResultColumn> result = requireNonNull(columns.get(OutputKind.RESULT));
    RowSink sink = requireNonNull(sinks.get(OutputKind.RESULT));
    RowSink log = sinks.get(OutputKind.CHANGES);
    RowTemplate unchanged = templates.template(result, TemplatePlanner.Present.LEFT_ONLY, sink);
    return new PatchRule(
        join.number(),
        patched.rules(),
        new PatchRule.Base(
            templates.number(Side.LEFT, patched.baseCell()),
            patched.verbatim(),
            patched.baseLacksNulls(),
            unchanged),
        templates.number(Side.RIGHT, patched.changeCell()),
        patch
            .deletion()
            .map(
                program ->
                    new PairCondition(
                        program,
                        RowTemplate.NO_CELL,
                        templates.number(Side.RIGHT, program.right().cell())))
            .orElse(null),
        new PatchRule.Options(
            patched.empty(),
            join.side(Side.RIGHT).from().scans().get(0).number(),
            patch.maxFaults()),
        made(patched.made(result), patched.rules().size() + 1, sink),
        log == null
            ? null
            : made(
                requireNonNull(columns.get(OutputKind.CHANGES)),
                PatchRule.logTypes(patched.rules()).size(),
                log));
  }

  private static PatchRule.Made made(List<ResultColumn> columns, int values, RowSink sink) {
    TemplatePlanner own = new TemplatePlanner();
    return new PatchRule.Made(
        own.template(columns, TemplatePlanner.Present.BOTH, sink),
        RowLayout.withoutKey(values, own.cells(Side.RIGHT)));
  }
}
