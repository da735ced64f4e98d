package dev.joist.kernel.join;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.joist.job.How;
import dev.joist.job.Side;
import dev.joist.kernel.row.Slice;
import dev.joist.report.SideReport;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Thousands of seeded joins, against a nested loop that shares no code with the kernel. */
class RandomKernelJoinTest {
  private static final int DRAWS = 500;

  private record Draw(
      How how, boolean firstMatch, boolean matchMissing, List<String> left, List<String> right) {
    static Draw of(How how, Random random) {
      // Some draws fill whole batches, in which no key repeats.
      int rows = random.nextInt(10) == 0 ? 200 : 60;
      int keys = 1 + random.nextInt(random.nextBoolean() ? 5 : 80 + (rows - 60) * 5);
      return new Draw(
          how,
          (how == How.LEFT || how == How.INNER) && random.nextInt(3) == 0,
          random.nextInt(3) == 0,
          keys(random, keys, rows),
          keys(random, keys, rows));
    }

    /** Some keys are missing, one may be hot, and a few are too long for a one-byte length. */
    private static List<String> keys(Random random, int keys, int rows) {
      int hot = random.nextInt(keys);
      double hotShare = random.nextBoolean() ? 0 : random.nextDouble();
      return IntStream.range(0, random.nextInt(10) == 0 ? 0 : random.nextInt(rows))
          .map(row -> random.nextDouble() < hotShare ? hot : random.nextInt(keys))
          .mapToObj(key -> key == 1 ? "" : "k".repeat(key % 7 == 3 ? 300 : key % 12) + key)
          .toList();
    }

    boolean match(String one, String other) {
      return one.equals(other) && (matchMissing || !one.isEmpty());
    }

    /** In the order that a broadcast of the right gives. */
    List<String> rows() {
      List<String> rows = new ArrayList<>();
      for (int l = 0; l < left.size(); l++) {
        boolean matched = false;
        for (int r = 0; r < right.size(); r++) {
          if (match(left.get(l), right.get(r))) {
            if (how != How.SEMI && how != How.ANTI && !(firstMatch && matched)) {
              rows.add("L" + l + " R" + r);
            }
            matched = true;
          }
        }
        if (matched ? how == How.SEMI : List.of(How.LEFT, How.FULL, How.ANTI).contains(how)) {
          rows.add("L" + l + " -");
        }
      }
      for (int r = 0; r < right.size(); r++) {
        if ((how == How.RIGHT || how == How.FULL) && matches(right.get(r), left) == 0) {
          rows.add("- R" + r);
        }
      }
      return rows;
    }

    private long matches(String key, List<String> others) {
      return others.stream().filter(other -> match(key, other)).count();
    }

    List<Long> counts(List<String> own, List<String> others) {
      return List.of(
          (long) own.size(),
          own.stream().filter(key -> matches(key, others) == 0).count(),
          own.stream().filter(key -> matches(key, others) > 1).count(),
          own.stream().filter(String::isEmpty).count());
    }

    KernelJoin join() {
      return new KernelJoin(how, firstMatch, matchMissing);
    }

    void assertCounts(int rows, KernelJoin join) {
      assertEquals(rows, join.stats.outputRows(), this::toString);
      assertEquals(counts(left, right), counts(join, Side.LEFT), this::toString);
      assertEquals(counts(right, left), counts(join, Side.RIGHT), this::toString);
    }

    private static List<Long> counts(KernelJoin join, Side side) {
      SideReport report = join.stats.side(side).report("", List.of(), List.of(), null);
      return List.of(report.rows(), report.unmatched(), report.multiple(), report.missingKey());
    }
  }

  private static List<String> sorted(List<String> rows) {
    return rows.stream().sorted().toList();
  }

  @ParameterizedTest
  @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "CROSS")
  void aPartitionGivesTheSameRowsAndCountsInAnyMemory(How how) throws IOException {
    Random random = new Random(how.ordinal());
    for (int i = 0; i < DRAWS; i++) {
      Draw draw = Draw.of(how, random);
      List<String> expected = draw.rows();
      KernelJoin join = draw.join();
      boolean writes = random.nextInt(5) > 0;
      join.partition(
          join.slices(draw.left(), 1 + random.nextInt(20)),
          join.slices(draw.right(), 1 + random.nextInt(20)),
          1L << random.nextInt(15),
          writes);
      assertEquals(writes ? sorted(expected) : List.of(), sorted(join.rows()), draw::toString);
      draw.assertCounts(expected.size(), join);
      assertEquals(0, join.openSpills);
    }
  }

  @ParameterizedTest
  @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "CROSS")
  void aBroadcastOfEitherSideGivesThemTooAndOfTheRightInOrder(How how) throws IOException {
    Random random = new Random(100 + how.ordinal());
    for (int i = 0; i < DRAWS; i++) {
      Draw draw = Draw.of(how, random);
      List<String> expected = draw.rows();
      KernelJoin join = draw.join();
      List<Slice> left = join.slices(draw.left(), 1 + random.nextInt(90));
      List<Slice> right = join.slices(draw.right(), 1 + random.nextInt(90));
      if (draw.firstMatch() || random.nextBoolean()) {
        join.broadcast(Side.RIGHT, right, left);
        assertEquals(expected, join.rows(), draw::toString);
      } else {
        join.broadcast(Side.LEFT, left, right);
        assertEquals(sorted(expected), sorted(join.rows()), draw::toString);
      }
      draw.assertCounts(expected.size(), join);
    }
  }
}
