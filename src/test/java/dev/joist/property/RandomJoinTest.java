package dev.joist.property;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.joist.FileJoin;
import dev.joist.job.How;
import dev.joist.job.Job;
import dev.joist.job.Side;
import dev.joist.job.Step;
import dev.joist.job.Strategy;
import dev.joist.report.JoinReport;
import dev.joist.report.Report;
import dev.joist.runner.LocalOptions;
import java.util.ArrayList;
import java.util.List;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.PropertyDefaults;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.Tag;
import org.apache.beam.sdk.options.PipelineOptionsFactory;

@PropertyDefaults(shrinking = ShrinkingMode.OFF, edgeCases = EdgeCasesMode.NONE)
@Tag("slow")
class RandomJoinTest {
  private static final List<Strategy> STRATEGIES =
      List.of(Strategy.BROADCAST, Strategy.SHUFFLE, Strategy.COGROUP, Strategy.AUTO);

  @Property(tries = 5, seed = "1")
  void everyKindUnderEveryStrategyGivesTheRowsAndCountsOfSql(@ForAll long seed) throws Exception {
    Draw draw = new Draw(seed);
    for (How how : Draw.KINDS) {
      for (Strategy strategy : STRATEGIES) {
        compareOneJoin(draw, how, strategy);
      }
    }
  }

  private static void compareOneJoin(Draw draw, How how, Strategy strategy) throws Exception {
    List<String> keys = draw.keys();
    Table left = draw.table("a", keys, 40);
    Table right = draw.table("b", keys, 40);
    try (Folder folder = Folder.create()) {
      Step step =
          varied(draw, draw.step("a", Draw.saved(right, "b", folder.path()), how, strategy))
              .withFirstMatch((how == How.LEFT || how == How.INNER) && draw.oneIn(2));
      for (Side side : Side.values()) {
        step = draw.oneIn(2) ? step.withUnmatched(side, folder.file(side + ".csv") + "") : step;
      }
      Job job = Job.from(Draw.saved(left, "a", folder.path())).join(step);

      boolean keepOrder = draw.oneIn(2);
      Report report = run(draw, draw.strained(job, folder.file("out.csv")), keepOrder);

      String which = how + " join by " + strategy;
      try (SqlJoin sql = new SqlJoin(left, right, step)) {
        Table expected = sql.result();
        Table written = Table.read(folder.file("out.csv"));
        assertEquals(expected.sorted(), written.sorted(), which);
        if (keepOrder || strategy == Strategy.BROADCAST || strategy == Strategy.AUTO) {
          assertEquals(expected, written, "the order of a " + which);
        }
        assertCounts(sql, expected, report.joins().get(0), which);
        for (Side side : Side.values()) {
          if (step.unmatched(side) != null) {
            Table unmatched = Table.read(folder.file(side + ".csv"));
            assertEquals(sql.unmatched(side).sorted(), unmatched.sorted(), which);
            if (keepOrder) {
              assertEquals(
                  sql.unmatched(side), unmatched, "the order of the unmatched of a " + which);
            }
          }
        }
      }
    }
  }

  @Property(tries = 80, seed = "2")
  void chainsOfThreeAndFourTablesOfMixedKindsGiveTheRowsAndCountsOfSql(@ForAll long seed)
      throws Exception {
    Draw draw = new Draw(seed);
    List<String> keys = draw.keys();
    List<Table> tables = new ArrayList<>(List.of(draw.table("a", keys, 12)));
    // A later join may be keyed on any table whose key columns the result still has.
    List<String> keyed = new ArrayList<>(List.of("a"));
    try (Folder folder = Folder.create()) {
      Job job = Job.from(Draw.saved(tables.get(0), "a", folder.path()));
      boolean fused = draw.oneIn(2);
      for (String name : List.of("b", "c", "d").subList(0, 2 + draw.below(2))) {
        Table table = draw.table(name, keys, 12);
        How how = draw.of(Draw.KINDS);
        Step step =
            varied(
                draw,
                draw.step(
                    draw.of(keyed),
                    Draw.saved(table, name, folder.path()),
                    how,
                    fused ? Strategy.AUTO : draw.of(STRATEGIES)));
        if (step.keepRightKeys() && how != How.SEMI && how != How.ANTI) {
          keyed.add(name);
        }
        tables.add(table);
        job = job.join(step);
      }

      boolean keepOrder = draw.oneIn(2);
      Report report = run(draw, draw.strained(job, folder.file("out.csv")), keepOrder);

      Table expected = tables.get(0);
      for (int i = 0; i < job.steps().size(); i++) {
        try (SqlJoin sql = new SqlJoin(expected, tables.get(i + 1), job.steps().get(i))) {
          expected = sql.result();
          assertCounts(sql, expected, report.joins().get(i), "join " + i);
        }
      }
      Table written = Table.read(folder.file("out.csv"));
      boolean inOrder = fused || keepOrder;
      assertEquals(inOrder ? expected : expected.sorted(), inOrder ? written : written.sorted());
    }
  }

  private static Step varied(Draw draw, Step step) {
    Step keeping = step.withKeepRightKeys(draw.oneIn(2));
    return draw.oneIn(3) ? keeping.withIndicator(step.input().name() + "_source") : keeping;
  }

  /** Mostly on the local runner, which is quicker and takes more short cuts. */
  private static Report run(Draw draw, Job job, boolean keepOrder) {
    return FileJoin.of(job.withOutput(job.output().withKeepOrder(keepOrder)))
        .run(
            draw.oneIn(5) ? PipelineOptionsFactory.create() : new LocalOptions(1 + draw.below(16)));
  }

  private static void assertCounts(SqlJoin sql, Table expected, JoinReport join, String which)
      throws Exception {
    assertEquals(expected.rows().size(), join.outputRows(), which);
    for (Side side : Side.values()) {
      assertEquals(sql.counts(side), Counts.of(join.side(side)), side + " of a " + which);
    }
  }
}
