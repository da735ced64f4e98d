package dev.joist.report;

import dev.joist.job.How;
import dev.joist.job.Side;
import dev.joist.words.Phrases;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * What the page says of one join.
 *
 * @param position such as {@code Join 2 of 3}; empty for a job's only join
 * @param advice the normalizations worth trying
 */
record JoinSection(
    String position,
    String title,
    String result,
    List<Flow> flows,
    List<Pass> passes,
    List<Sentence> groups,
    List<OpenRows> open,
    List<Balance> balances,
    List<Advice> advice,
    List<Sentence> findings,
    List<Chart> charts) {
  private static final int PAIRS = 3;

  /** Where the rows of one side went. */
  record Flow(
      String side,
      String label,
      String rows,
      List<Share> shares,
      List<Key> unmatched,
      List<Key> surplus) {
    boolean hasSurplus() {
      return !surplus.isEmpty();
    }

    boolean hasUnmatched() {
      return !unmatched.isEmpty();
    }
  }

  /**
   * One part of a flow.
   *
   * @param kind its style
   * @param width its percentage of the bar
   */
  record Share(
      String kind, String rows, String percent, String meaning, String width, boolean drawn) {}

  /** One line of the table of passes. */
  record Pass(String name, String rule, String left, String right) {}

  /** The first unmatched rows of one side. */
  record OpenRows(String label, String count, List<String> columns, List<List<String>> rows) {}

  /** A gain, the option that brings it, and keys that would then match. */
  record Advice(
      String gain, String option, String left, String right, List<WouldMatch.Example> pairs) {
    boolean hasPairs() {
      return !pairs.isEmpty();
    }
  }

  /** The keys of one side that are on several rows. */
  record Chart(String label, String spread, List<Bar> bars) {}

  /** One key of a chart, its width a percentage of the longest bar. */
  record Bar(Key key, String rows, String width) {}

  static JoinSection of(Report report, int number) {
    JoinReport join = report.joins().get(number);
    int joins = report.inputs().size() - (report.diff() == null ? 1 : 2);
    String left = Page.label(report, join.left().name());
    String right = Page.label(report, join.right().name());
    // The findings advise options that only a join has.
    boolean isJoin = report.apply() == null;
    String title = isJoin ? Findings.title(join) : "changes applied on " + Findings.keys(join);
    List<Chart> charts = new ArrayList<>();
    for (SideReport side : List.of(join.left(), join.right())) {
      if (side.keys() != null) {
        charts.add(chart(Page.label(report, side.name()), side.keys()));
      }
    }
    return new JoinSection(
        joins == 1 ? "" : "Join " + (number + 1) + " of " + joins,
        Character.toUpperCase(title.charAt(0)) + title.substring(1),
        Phrases.count(join.outputRows(), "row"),
        List.of(flow(join, Side.LEFT, left), flow(join, Side.RIGHT, right)),
        IntStream.range(0, join.passes().size())
            .mapToObj(pass -> pass(join, pass, left, right))
            .toList(),
        Stream.concat(
                GroupFindings.of(join, name -> Page.label(report, name)).stream(),
                LikeFindings.of(join).stream())
            .map(Sentence::of)
            .toList(),
        Stream.of(Side.values())
            .flatMap(side -> open(join, side, side == Side.LEFT ? left : right))
            .toList(),
        Balance.of(join, name -> Page.label(report, name)),
        Findings.worthTrying(join).stream()
            .map(
                gain ->
                    new Advice(
                        Findings.gain(join, gain),
                        Findings.option(gain),
                        left,
                        right,
                        gain.examples().stream().limit(PAIRS).toList()))
            .toList(),
        isJoin
            ? Findings.others(join, name -> Page.label(report, name)).stream()
                .map(Sentence::of)
                .toList()
            : List.of(),
        charts);
  }

  private static Pass pass(JoinReport join, int number, String left, String right) {
    PassReport pass = join.passes().get(number);
    return new Pass(
        Phrases.visible(pass.name()),
        Phrases.visible(join.rules().get(number).words(left, right)),
        Phrases.number(pass.leftMatched()),
        Phrases.number(pass.rightMatched()));
  }

  private static Stream<OpenRows> open(JoinReport join, Side side, String label) {
    long all = join.side(side).unmatched();
    return Stream.ofNullable(join.firstOpen().get(side))
        .filter(first -> !first.rows().isEmpty())
        .map(
            first ->
                new OpenRows(
                    label,
                    (first.rows().size() < all ? "the first " + first.rows().size() + " of " : "")
                        + Phrases.count(all, "row"),
                    first.columns().stream().map(Phrases::visible).toList(),
                    first.rows().stream()
                        .map(row -> row.stream().map(Phrases::visible).toList())
                        .toList()));
  }

  boolean hasPasses() {
    return !passes.isEmpty();
  }

  boolean hasFindings() {
    return !advice.isEmpty() || !findings.isEmpty();
  }

  boolean hasBalances() {
    return !balances.isEmpty();
  }

  boolean hasCharts() {
    return !charts.isEmpty();
  }

  private static Flow flow(JoinReport join, Side which, String label) {
    SideReport side = join.side(which);
    String fate = keepsUnmatched(join.how(), which) ? "kept" : "left out";
    return new Flow(
        Phrases.word(which),
        label,
        Phrases.count(side.rows(), "row"),
        join.formsGroups()
            ? List.of(
                share("once", side.matched(), side, "matched"),
                share(
                    "several",
                    side.unbalanced().rows() + side.ambiguous().rows(),
                    side,
                    "unbalanced or ambiguous"),
                share("none", side.open().rows(), side, "open with no match"))
            : join.paired()
                ? List.of(
                    share("once", side.matched(), side, "paired"),
                    share("several", side.surplus(), side, "open as surplus duplicates"),
                    share("none", side.unmatched() - side.surplus(), side, "open with no match"))
                : List.of(
                    share("once", side.matched() - side.multiple(), side, "matched one row"),
                    share("several", side.multiple(), side, "matched several"),
                    share("none", side.unmatched(), side, "unmatched, " + fate)),
        side.unmatchedExamples(),
        side.surplusExamples());
  }

  private static boolean keepsUnmatched(How how, Side side) {
    return switch (how) {
      case FULL -> true;
      case LEFT, ANTI -> side == Side.LEFT;
      case RIGHT -> side == Side.RIGHT;
      case INNER, SEMI, CROSS -> false;
    };
  }

  private static Share share(String kind, long rows, SideReport side, String meaning) {
    return new Share(
        kind,
        Phrases.number(rows),
        Phrases.percent(rows, side.rows()),
        meaning,
        width(rows, side.rows()),
        rows > 0);
  }

  private static Chart chart(String label, KeySpread keys) {
    return new Chart(
        label,
        Phrases.count(keys.distinct(), "distinct key")
            + ", "
            + (keys.duplicate() == 0 ? "none" : Phrases.number(keys.duplicate()))
            + " on more than one row",
        keys.top().stream()
            .filter(key -> key.rows() > 1)
            .map(
                key ->
                    new Bar(
                        key.key(),
                        Phrases.number(key.rows()),
                        width(key.rows(), keys.top().get(0).rows())))
            .toList());
  }

  static String width(long part, long whole) {
    return String.format(Locale.ROOT, "%.2f", 100.0 * part / Math.max(1, whole));
  }
}
