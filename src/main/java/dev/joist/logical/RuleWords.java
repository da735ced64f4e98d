package dev.joist.logical;

import dev.joist.job.Normalization;
import dev.joist.job.Side;
import dev.joist.job.Step;
import dev.joist.report.Condition;
import dev.joist.report.Rule;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Describes how a pass matches, for a reader who knows no options. */
final class RuleWords {
  private final JoinRequest pass;
  private final JoinSides sides;
  private final List<String> sentences = new ArrayList<>();

  private RuleWords(JoinRequest pass, JoinSides sides) {
    this.pass = pass;
    this.sides = sides;
  }

  static String of(JoinRequest pass, JoinSides sides) {
    RuleWords words = new RuleWords(pass, sides);
    words.key();
    Condition besides = RuleText.condition(pass.candidates(), pass.conditions());
    if (besides != null) {
      words.sentences.add(
          "A row of "
              + words.name(Side.LEFT)
              + " takes "
              + withUnitsSpelled(besides.meaning())
              + ".");
    }
    pass.group().ifPresentOrElse(words::group, words::selection);
    if (pass.isDiff()) {
      words.comparison();
    }
    return String.join(" ", words.sentences);
  }

  private String name(Side side) {
    return Rule.placeOf(side);
  }

  private void key() {
    Step step = pass.step();
    if (step.leftOn().isEmpty()) {
      if (pass.isDiff()) {
        sentences.add("Whole rows are compared, since there is no key.");
      }
      return;
    }
    Map<Integer, Set<Normalization>> byPart = KeyCleaning.byPart(sides, step);
    List<String> parts = new ArrayList<>();
    for (int part = 0; part < step.leftOn().size(); part++) {
      Set<Normalization> overlooked = new TreeSet<>(step.normalize());
      overlooked.addAll(byPart.getOrDefault(part, Set.of()));
      parts.add(
          value(Side.LEFT, part) + " equals " + value(Side.RIGHT, part) + overlooking(overlooked));
    }
    sentences.add(
        (pass.group().isPresent() ? "Rows are linked if " : "Rows match if ")
            + String.join(", and ", parts)
            + ".");
    if (step.matchMissing() && !pass.isDiff()) {
      sentences.add("Empty values count as equal.");
    }
  }

  private String value(Side side, int part) {
    TableColumn column = sides.side(side).column(sides.side(side).keys().get(part));
    Extraction extraction = column.extraction();
    return (extraction == null
            ? ""
            : (extraction.takesAll() ? "any" : "the")
                + " reference "
                + form(extraction.pattern())
                + " in ")
        + column.name()
        + " of "
        + name(side);
  }

  /** A pattern of fixed text and digits is easier to read as an example. */
  private static String form(String pattern) {
    String example = pattern.replaceAll("(\\\\d|\\[0-9])\\+", "123");
    return example.matches("[\\p{L}\\d /_#-]+")
        ? "like " + example
        : "that fits the pattern " + pattern;
  }

  private static String overlooking(Set<Normalization> overlooked) {
    return overlooked.isEmpty()
        ? ""
        : overlooked.stream()
            .map(RuleWords::difference)
            .collect(Collectors.joining(", ", " (ignoring ", ")"));
  }

  private static String difference(Normalization overlooked) {
    return switch (overlooked) {
      case TRIM -> "spaces around it";
      case CASE -> "capital letters";
      case UNICODE -> "how accented letters are stored";
      case INVISIBLE -> "invisible characters";
      case ACCENTS -> "accents";
      case PUNCTUATION -> "punctuation and spaces";
      case COMPANY -> "how a company's name and legal form are written";
      case NUMBER -> "how the number is written";
      case AMOUNT -> "how the amount is written";
    };
  }

  private static String withUnitsSpelled(String meaning) {
    if (!meaning.contains("at most")) {
      return meaning;
    }
    Map<String, String> units =
        Map.of("ms", "millisecond", "s", "second", "m", "minute", "h", "hour", "d", "day");
    return Pattern.compile("(at most [\\d.]+) ?(ms|s|m|h|d)\\b")
        .matcher(meaning)
        .replaceAll(
            found ->
                found.group(1)
                    + " "
                    + units.get(found.group(2))
                    + (found.group(1).endsWith(" 1") ? "" : "s"));
  }

  private void group(GroupRequest group) {
    String left = group.left() + " of " + name(Side.LEFT);
    String right = group.right() + " of " + name(Side.RIGHT);
    String within =
        group.tolerance().signum() == 0 ? "" : ", within " + group.tolerance().toPlainString();
    sentences.add(
        group.combines()
            ? "One row matches 2 to "
                + pass.step().maxParts()
                + " such rows of the other side if "
                + left
                + " and "
                + right
                + " have the same total"
                + within
                + ". No other set of rows may fit, and chance must be an unlikely cause."
            : "Linked rows form a group, which matches only if "
                + left
                + " and "
                + right
                + " have the same total in it"
                + within
                + ".");
  }

  private void selection() {
    Step step = pass.step();
    if (!step.like().isEmpty()) {
      sentences.add("Ties, and names whose numbers differ, match only if a person has decided so.");
      if (!step.decisions().isEmpty()) {
        sentences.add("The decisions in " + String.join(", ", step.decisions()) + " were applied.");
      }
      if (step.pair()) {
        sentences.add("Each row is used once, by the row that is most like it.");
      }
    } else if (step.pair() && !pass.isDiff()) {
      sentences.add(
          "Each row is used once, "
              + (step.near().isEmpty()
                  ? "in the order of the files."
                  : "and the closest pairs are taken first."));
    } else if (!step.prefer().isEmpty()) {
      sentences.add(
          "Of several rows of "
              + name(Side.RIGHT)
              + ", the first in the order of "
              + String.join(", ", step.prefer())
              + " is taken.");
    } else if (step.firstMatch()) {
      sentences.add("Of several rows of " + name(Side.RIGHT) + ", the first in the file is taken.");
    }
  }

  private void comparison() {
    Step step = pass.step();
    if (step.pair() && !step.leftOn().isEmpty()) {
      sentences.add("Rows that have one key are compared in the order of the files.");
    }
    if (!step.ignore().isEmpty()) {
      sentences.add("These columns are not compared: " + String.join(", ", step.ignore()) + ".");
    }
    if (!step.normalize().isEmpty()) {
      sentences.add("All values are compared" + overlooking(new TreeSet<>(step.normalize())) + ".");
    }
    new TreeMap<>(step.columnNormalize())
        .forEach(
            (column, overlooked) ->
                sentences.add(
                    column + " is compared" + overlooking(new TreeSet<>(overlooked)) + "."));
    new TreeMap<>(step.tolerances())
        .forEach(
            (column, distance) ->
                sentences.add(
                    "Values of " + column + " count as the same within " + distance + "."));
    step.generalTolerances()
        .forEach(distance -> sentences.add("Values count as the same within " + distance + "."));
  }
}
