package dev.joist.report;

import dev.joist.job.How;
import dev.joist.words.Phrases;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The sentences that the text and the page both say about a checked join. */
final class Findings {
  private static final String BEST = "best";

  /**
   * For a normalization, the milder ones that it includes. It is suggested only if it gains more
   * rows than they do together.
   */
  private static final Map<String, List<String>> MILDER =
      Map.of(
          "accents",
          List.of("unicode"),
          "punctuation",
          List.of("trim", "invisible"),
          "amount",
          List.of("number"));

  /**
   * Combinations of normalizations. They are never suggested by their own names, only as the best
   * set.
   */
  private static final Set<String> SETS = Set.of("all", "company", BEST);

  private Findings() {}

  /** The gains worth trying, largest first, and then the best set if that gains more. */
  static List<WouldMatch> worthTrying(JoinReport join) {
    Map<String, Long> rows =
        join.wouldMatch().stream().collect(Collectors.toMap(WouldMatch::name, WouldMatch::rows));
    List<WouldMatch> worth =
        join.wouldMatch().stream()
            .filter(
                gain ->
                    gain.advisable()
                        && !SETS.contains(gain.name())
                        && gain.rows()
                            > MILDER.getOrDefault(gain.name(), List.of()).stream()
                                .mapToLong(name -> rows.getOrDefault(name, 0L))
                                .sum())
            .sorted(
                Comparator.comparingLong(WouldMatch::rows)
                    .reversed()
                    .thenComparing(gain -> !isAdvised(gain, join)))
            .collect(Collectors.toCollection(ArrayList::new));
    long most = worth.isEmpty() ? 0 : worth.get(0).rows();
    for (WouldMatch best : join.wouldMatch()) {
      if (best.name().equals(BEST) && best.rows() > most) {
        // Examples that a single normalization explains are dropped, since they do not show why the
        // whole set is needed.
        List<WouldMatch.Example> news = new ArrayList<>(best.examples());
        worth.forEach(gain -> news.removeAll(gain.examples()));
        worth.add(new WouldMatch(BEST, best.rows(), best.normalize(), news, true));
      }
    }
    return worth;
  }

  /** Of two that gain as much, that is the milder: punctuation drops the sign that amount reads. */
  private static boolean isAdvised(WouldMatch gain, JoinReport join) {
    return join.wouldMatch().stream()
        .anyMatch(
            best -> best.name().equals(BEST) && best.normalize().containsAll(gain.normalize()));
  }

  /** The option that brings a gain. */
  static String option(WouldMatch gain) {
    return "--normalize "
        + gain.normalize().stream().map(Phrases::word).collect(Collectors.joining(","));
  }

  /** Returns the start of the sentence about a gain, which the caller ends with its option. */
  static String gain(JoinReport join, WouldMatch gain) {
    return Phrases.number(gain.rows())
        + " of "
        + Phrases.count(join.left().unmatched(), "unmatched row")
        + (join.condition() == null ? " would match with" : " would find their key with");
  }

  /**
   * Returns the findings other than gains from normalizing, each with the option that deals with
   * it.
   *
   * @param label what to call the side of this name
   */
  static List<String> others(JoinReport join, UnaryOperator<String> label) {
    // Several matches are what groups ask for, and a later pass may match a row that has no key.
    if (join.formsGroups() || !join.passes().isEmpty()) {
      return List.of();
    }
    List<String> findings = new ArrayList<>();
    SideReport left = join.left();
    boolean searched = !join.wouldMatch().isEmpty();
    boolean noGain = join.wouldMatch().stream().allMatch(gain -> gain.rows() == 0);
    boolean lacksKeys =
        join.condition() == null
            ? left.unmatched() > left.missingKey() + left.surplus()
            : left.noKey() > 0;
    if (searched && lacksKeys && noGain) {
      findings.add(
          "No --normalize would match any unmatched row of "
              + label.apply(left.name())
              + ". Other decimal marks were not tried. See the rows with --left-unmatched FILE.");
    }
    if (left.multiple() > 0 && join.how() != How.CROSS) {
      findings.add(
          rowsOf(label.apply(left.name()), left.multiple())
              + " matched more than one row"
              + Phrases.suchAs(left.multipleExamples(), 3)
              + (firstMatchWouldHelp(join)
                  ? ". Take one match with --first-match, or forbid"
                  : ". Forbid")
              + " this with --expect m:1.");
    }
    List<String> missing =
        Stream.of(left, join.right())
            .filter(side -> side.missingKey() > 0)
            .map(side -> rowsOf(label.apply(side.name()), side.missingKey()))
            .toList();
    if (!missing.isEmpty() && join.condition() == null) {
      findings.add(String.join(" and ", missing) + " had a missing key." + fateOfMissing(join));
    }
    return findings;
  }

  private static String fateOfMissing(JoinReport join) {
    if (join.matchMissing()) {
      return "";
    }
    return join.left().missingKey() > 0 && join.right().missingKey() > 0
        ? " Such keys match nothing; if they should all match each other, use --match-missing."
        : " Such keys match nothing.";
  }

  /**
   * Returns whether {@code --first-match} applies to this kind of join, and some left row gave
   * several output rows.
   */
  private static boolean firstMatchWouldHelp(JoinReport join) {
    return switch (join.how()) {
      case LEFT -> join.outputRows() > join.left().rows();
      case INNER -> join.outputRows() > join.left().matched();
      case RIGHT, FULL, SEMI, ANTI, CROSS -> false;
    };
  }

  private static String rowsOf(String side, long rows) {
    return Phrases.count(rows, "row") + " of " + side;
  }

  /** The key of a join, as {@code --on} takes it. */
  static String keys(JoinReport join) {
    List<String> keys = new ArrayList<>();
    for (int i = 0; i < join.left().on().size(); i++) {
      String left = join.left().on().get(i);
      String right = join.right().on().get(i);
      keys.add(Phrases.visible(left.equals(right) ? left : left + "=" + right));
    }
    return String.join(",", keys);
  }

  /** The kind and key of a join: {@code left join on country=code}. */
  static String title(JoinReport join) {
    if (join.passes().size() > 1) {
      return Phrases.word(join.how()) + " join in " + join.passes().size() + " passes";
    }
    Condition condition = join.condition();
    if (condition == null && !join.paired() && join.rules().size() == 1) {
      return Phrases.word(join.how()) + " join " + Phrases.visible(join.rules().get(0).text());
    }
    String on =
        Stream.of(keys(join), condition == null ? "" : Phrases.visible(condition.text()))
            .filter(part -> !part.isEmpty())
            .collect(Collectors.joining(" and "));
    return Phrases.word(join.how())
        + " join"
        + (on.isEmpty() ? "" : " on " + on)
        + (join.paired() ? ", paired" : "");
  }

  /**
   * Returns sentences that explain the condition of an as-of or range join, and why left rows found
   * no match.
   *
   * @param label what to call the side of this name
   */
  static List<String> ofOrder(JoinReport join, UnaryOperator<String> label) {
    Condition condition = join.condition();
    if (condition == null || join.how() == How.CROSS || join.like() != null) {
      return List.of();
    }
    SideReport left = join.left();
    List<String> misses = new ArrayList<>();
    if (left.noKey() > 0) {
      misses.add(
          Phrases.number(left.noKey())
              + " found no such key in "
              + label.apply(join.right().name()));
    }
    if (left.outOfRange() > 0) {
      misses.add(
          Phrases.number(left.outOfRange())
              + " found "
              + (left.on().isEmpty() ? "" : "the key but ")
              + condition.miss());
    }
    if (left.surplus() > 0) {
      misses.add(Phrases.number(left.surplus()) + " found every match taken");
    }
    long empty = left.unmatched() - left.noKey() - left.outOfRange() - left.surplus();
    if (empty > 0) {
      misses.add(
          Phrases.number(empty)
              + " had an empty "
              + (left.on().isEmpty() ? "value" : "key or value")
              + (left.roundedExamples().isEmpty() ? "" : ", or a rounded key"));
    }
    String meaning =
        "Each row of "
            + label.apply(left.name())
            + " takes "
            + Phrases.visible(condition.meaning())
            + ".";
    return misses.isEmpty()
        ? List.of(meaning)
        : List.of(meaning, "Of the unmatched, " + String.join("; ", misses) + ".");
  }

  /**
   * Returns a sentence for each side of a paired join that has surplus rows, whose matches were all
   * taken by other rows.
   */
  static List<String> ofSurplus(JoinReport join, UnaryOperator<String> label) {
    return Stream.of(join.left(), join.right())
        .filter(side -> join.paired() && side.surplus() > 0)
        .map(
            side ->
                "Surplus: "
                    + rowsOf(label.apply(side.name()), side.surplus())
                    + " would match only rows that are paired already"
                    + Phrases.suchAs(side.surplusExamples(), 3)
                    + ".")
        .toList();
  }

  /**
   * Returns what the filter and the computed columns of the result did, as clauses in lower case.
   */
  static List<String> ofResult(Report report) {
    List<String> notes = new ArrayList<>(report.outputNotes());
    if (report.outputFiltered() > 0) {
      notes.add(0, "the filter left out " + Phrases.count(report.outputFiltered(), "row") + ".");
    }
    return notes;
  }
}
