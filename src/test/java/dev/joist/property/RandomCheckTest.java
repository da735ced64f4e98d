package dev.joist.property;

import static java.util.Objects.requireNonNull;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.joist.FileJoin;
import dev.joist.job.How;
import dev.joist.job.Job;
import dev.joist.job.Normalization;
import dev.joist.job.Side;
import dev.joist.job.Step;
import dev.joist.job.Strategy;
import dev.joist.kernel.key.KeyVariants;
import dev.joist.report.JoinReport;
import dev.joist.report.KeySpread;
import dev.joist.report.WouldMatch;
import dev.joist.runner.LocalOptions;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.Tag;
import org.apache.beam.sdk.options.PipelineOptionsFactory;

@Tag("slow")
class RandomCheckTest {
  @Property(tries = 20, seed = "3", shrinking = ShrinkingMode.OFF, edgeCases = EdgeCasesMode.NONE)
  void everyFigureEqualsThatOfSqlAndFollowingTheAdviceGainsWhatItPromises(@ForAll long seed)
      throws Exception {
    Draw draw = new Draw(seed);
    List<String> keys = draw.keys();
    Table left = draw.table("a", keys, 40);
    Table right = draw.table("b", keys, 20);
    How how = draw.of(Draw.KINDS);
    try (Folder folder = Folder.create()) {
      Job start = Job.from(Draw.saved(left, "a", folder.path()));
      Step step =
          draw.step("a", Draw.saved(right, "b", folder.path()), how, Strategy.AUTO)
              .withFirstMatch((how == How.LEFT || how == How.INNER) && draw.oneIn(2));

      JoinReport checked =
          FileJoin.of(draw.strained(start.join(step), folder.file("out.csv")))
              .check(PipelineOptionsFactory.create())
              .joins()
              .get(0);

      try (SqlJoin sql = new SqlJoin(left, right, step)) {
        assertEquals(sql.result().rows().size(), checked.outputRows());
        for (Side side : Side.values()) {
          assertEquals(sql.counts(side), Counts.of(checked.side(side)), side.name());
          assertSpread(sql, side, requireNonNull(checked.side(side).keys()));
        }
        assertGains(sql, step, checked.wouldMatch());

        // A join's page profiles the keys that the join kept, in place of the files.
        Job withPage =
            start
                .join(step.withStrategy(draw.of(List.of(Strategy.values()))))
                .withReports(List.of(folder.file("page.html").toString()));
        JoinReport joined =
            FileJoin.of(draw.strained(withPage, folder.file("joined.csv")))
                .run(new LocalOptions(2))
                .joins()
                .get(0);
        for (Side side : Side.values()) {
          assertSpread(sql, side, requireNonNull(joined.side(side).keys()));
        }
        assertGains(sql, step, joined.wouldMatch());

        WouldMatch advice = draw.of(checked.wouldMatch());
        Step advised =
            step.withNormalize(Set.copyOf(advice.normalize()))
                .withUnmatched(Side.LEFT, folder.file("unmatched.csv").toString());
        FileJoin.of(draw.strained(start.join(advised), folder.file("out.csv")))
            .run(PipelineOptionsFactory.create());

        // Rows are compared, not totals: trimming also turns a matched " NULL" into a missing key.
        List<List<String>> gained = new ArrayList<>(sql.unmatched(Side.LEFT).rows());
        gained.removeAll(Table.read(folder.file("unmatched.csv")).rows());
        assertEquals(advice.rows(), gained.size(), advice.name());
      }
    }
  }

  private static void assertSpread(SqlJoin sql, Side side, KeySpread spread) throws SQLException {
    assertEquals(sql.keys(side, 1), spread.distinct(), side + " distinct keys");
    assertEquals(sql.keys(side, 2), spread.duplicate(), side + " duplicate keys");
    assertEquals(
        sql.topKeys(side),
        spread.top().stream()
            .map(top -> Stream.concat(top.key().parts().stream(), Stream.of("" + top.rows())))
            .map(Stream::toList)
            .toList(),
        side + " top keys");
  }

  private static void assertGains(SqlJoin sql, Step step, List<WouldMatch> gains)
      throws SQLException {
    List<WouldMatch> basic = gains.subList(0, 5);
    assertEquals(
        List.of("trim", "case", "unicode", "number", "all"),
        basic.stream().map(WouldMatch::name).toList());
    for (WouldMatch gain : basic) {
      Set<Normalization> normalize =
          gain.name().equals("all")
              ? EnumSet.copyOf(KeyVariants.BASIC)
              : EnumSet.of(Normalization.valueOf(gain.name().toUpperCase(Locale.ROOT)));
      normalize.addAll(step.normalize());
      assertEquals(normalize, Set.copyOf(gain.normalize()));
      assertEquals(sql.gain(normalize), gain.rows(), gain.name());
    }
  }
}
