package dev.joist.plan;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.joist.job.How;
import dev.joist.job.InvalidJobException;
import dev.joist.job.OrderAs;
import dev.joist.job.Side;
import dev.joist.job.Step;
import dev.joist.kernel.compare.RangeCondition;
import dev.joist.kernel.compare.SortValueEncoder.Shape;
import dev.joist.kernel.compare.ValueKind;
import dev.joist.report.Condition;
import dev.joist.words.Phrases;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a join on order compares, as its options spell it. A cross join is one whose ranges hold
 * everything.
 *
 * @param order which rows match
 * @param left the left's column, or none for a cross join
 * @param right the right's columns
 * @param hasUnit whether a distance was given, as a length of time
 * @param near its distance as it was given, if it is one of several that all must be near
 */
record Comparison(
    RangeCondition order,
    List<String> left,
    List<String> right,
    boolean hasUnit,
    @Nullable String near) {
  private static final String NEAR = "(?s)([^=]+?)(?:=([^=]+))?:([^:]*)";
  private static final String DISTANCES = "5, 0.25 or 31d, with ms, s, m, h or d for times";
  private static final String AS_OF = "(?s)(.+?)(>=|<=|>|<|~)([^=<>].*)";
  private static final String BETWEEN = "(?s)([^=]+)=(.+?)(?:(\\.\\.<?)(.*))?";
  private static final String WITHIN = "(\\d{1,100}(?:\\.\\d{1,100})?) ?(ms|s|m|h|d)?";

  /** Returns nothing for a join on equal keys alone. Refuses options that contradict each other. */
  static Optional<Comparison> of(Step step) {
    String asOf = step.asOf();
    String between = step.between();
    boolean cross = step.how() == How.CROSS;
    refuseIf(
        cross
            && (asOf != null
                || between != null
                || !step.leftOn().isEmpty()
                || !step.rightOn().isEmpty()),
        step,
        "is a cross join, which matches every row. Drop its key and conditions, or choose another --how");
    refuseIf(
        asOf != null && between != null, step, "has both --as-of and --between. Drop one of them");
    refuseIf(
        asOf == null && step.within() != null,
        step,
        "has --within, which limits --as-of. Add that, or drop it");
    refuseIf(
        asOf == null && between == null && step.orderAs() != OrderAs.VALUE,
        step,
        "has --order-as, which is for --as-of and --between. Add one, or drop it");
    refuseIf(
        (step.pair() || !step.near().isEmpty()) && (asOf != null || between != null || cross),
        step,
        "has "
            + (step.pair() ? "--pair" : "--near")
            + ", which is for equal keys, not for --as-of, --between or a cross join. To use each row once and take the closest first, give --near with --pair");
    if (asOf != null) {
      return Optional.of(asOf(asOf, step.within()));
    }
    if (between != null) {
      return Optional.of(between(between));
    }
    return cross
        ? Optional.of(
            new Comparison(new RangeCondition.Between(true), List.of(), List.of(), false, null))
        : Optional.empty();
  }

  private static void refuseIf(boolean wrong, Step step, String problem) {
    if (wrong) {
      throw new InvalidJobException("The join with " + step.input().name() + " " + problem + ".");
    }
  }

  private static Matcher match(String option, String text, String pattern, String example) {
    Matcher parts = Pattern.compile(pattern).matcher(text.strip());
    if (!parts.matches()) {
      throw new InvalidJobException(
          option + " " + Phrases.quoted(text) + " is not of the form " + example + ".");
    }
    return parts;
  }

  private static Comparison asOf(String text, @Nullable String within) {
    Matcher parts =
        match(
            "--as-of",
            text,
            AS_OF,
            "'LEFT>=RIGHT', with >=, >, <=, < or ~. In a shell it needs its quotes");
    RangeCondition.Direction direction =
        Stream.of(RangeCondition.Direction.values())
            .filter(each -> each.operator().equals(parts.group(2)))
            .findFirst()
            .orElseThrow();
    BigDecimal distance = null;
    String unit = null;
    if (within != null) {
      Matcher amount = match("--within", within, WITHIN, DISTANCES);
      unit = amount.group(2);
      distance = distance(amount);
    }
    return new Comparison(
        new RangeCondition.AsOf(direction, distance),
        List.of(parts.group(1).strip()),
        List.of(parts.group(3).strip()),
        unit != null,
        null);
  }

  /** Returns the one of a join on order, or else each {@code --near}. */
  static List<Comparison> all(Step step) {
    return of(step)
        .map(List::of)
        .orElseGet(() -> step.near().stream().map(Comparison::near).toList());
  }

  private static Comparison near(String text) {
    Matcher parts =
        match(
            "--near",
            text,
            NEAR,
            "NAME:DISTANCE or LEFT=RIGHT:DISTANCE, such as Amount:0.02 or Date:3d");
    Matcher amount = match("The distance of --near", parts.group(3), WITHIN, DISTANCES);
    return new Comparison(
        new RangeCondition.AsOf(RangeCondition.Direction.NEAREST, distance(amount)),
        List.of(parts.group(1).strip()),
        List.of(requireNonNullElse(parts.group(2), parts.group(1)).strip()),
        amount.group(2) != null,
        amount.group());
  }

  private static BigDecimal distance(Matcher amount) {
    return new BigDecimal(amount.group(1))
        .multiply(new BigDecimal(secondsOf(requireNonNullElse(amount.group(2), "s"))));
  }

  /** Returns how far apart the values of a {@code --near} may be. */
  BigDecimal distance() {
    return requireNonNull(((RangeCondition.AsOf) order).within());
  }

  /** Returns how a report describes all of a join's {@code --near}. */
  static Condition describe(List<Comparison> all) {
    List<String> texts = new ArrayList<>();
    List<String> meanings = new ArrayList<>();
    for (Comparison each : all) {
      String left = each.left().get(0);
      String right = each.right().get(0);
      texts.add((left.equals(right) ? left : left + "=" + right) + " within " + each.near());
      meanings.add(
          right
              + " is at most "
              + each.near()
              + " from its "
              + (left.equals(right) ? "own" : left));
    }
    return new Condition(
        String.join(" and ", texts),
        "only a row whose " + String.join(", and whose ", meanings),
        "nothing near enough");
  }

  private static String secondsOf(String unit) {
    return switch (unit) {
      case "ms" -> "0.001";
      case "m" -> "60";
      case "h" -> "3600";
      case "d" -> "86400";
      default -> "1";
    };
  }

  private static Comparison between(String text) {
    Matcher parts =
        match(
            "--between", text, BETWEEN, "'VALUE=FROM..TO', 'VALUE=FROM..<TO' or 'ADDRESS=NETWORK'");
    List<String> right =
        Stream.of(parts.group(2), parts.group(4))
            .filter(Objects::nonNull)
            .map(String::strip)
            .toList();
    return new Comparison(
        new RangeCondition.Between(!"..<".equals(parts.group(3))),
        List.of(parts.group(1).strip()),
        right,
        false,
        null);
  }

  /** Returns the option that asks for it. */
  String option() {
    return near != null ? "--near" : order instanceof RangeCondition.AsOf ? "--as-of" : "--between";
  }

  List<String> columns(Side side) {
    return side == Side.LEFT ? left : right;
  }

  Shape shape(Side side) {
    if (near != null) {
      return Shape.AMOUNT_POINT;
    }
    if (left.isEmpty()) {
      return side == Side.LEFT ? Shape.ANY_POINT : Shape.EVERY_POINT;
    }
    if (side == Side.LEFT || !(order instanceof RangeCondition.Between range)) {
      return Shape.POINT;
    }
    return right.size() == 1
        ? Shape.NETWORK
        : range.includesEnd() ? Shape.CLOSED_RANGE : Shape.RANGE;
  }

  /** Refuses a distance that values of this kind do not have. */
  void checkDistance(ValueKind kind, Step step) {
    if (!(order instanceof RangeCondition.AsOf asOf)) {
      return;
    }
    BigDecimal within = asOf.within();
    String option = near == null ? "--within" : "--near";
    String values = "compares " + kind.describe() + " in " + Phrases.quoted(right.get(0));
    refuseIf(
        (kind == ValueKind.TEXT || kind == ValueKind.ADDRESS)
            && (within != null || asOf.direction() == RangeCondition.Direction.NEAREST),
        step,
        values + ", which has no distance. Drop --within, and use >= or <= for ~");
    refuseIf(
        kind == ValueKind.NUMBER && hasUnit,
        step,
        values + ", so " + option + " takes no unit. Give it in that column's own");
    refuseIf(
        kind.isTime() && within != null && within.signum() > 0 && !hasUnit,
        step,
        values + ", so " + option + " needs a unit: ms, s, m, h or d");
  }

  /** Returns how a report describes it. */
  Condition describe(Step step) {
    if (order instanceof RangeCondition.AsOf asOf) {
      String within = step.within() == null ? "" : " within " + step.within();
      String operator = asOf.direction().operator();
      String meaning =
          switch (asOf.direction()) {
            case AT_OR_BEFORE -> "the last %2$s at or before %1$s";
            case BEFORE -> "the last %2$s before %1$s";
            case AT_OR_AFTER -> "the first %2$s at or after %1$s";
            case AFTER -> "the first %2$s after %1$s";
            case NEAREST -> "the %2$s nearest to %1$s";
          };
      String lack = operator.startsWith(">") ? "nothing early enough" : "nothing late enough";
      return new Condition(
          left.get(0) + operator + right.get(0) + within,
          meaning.formatted(left.get(0), right.get(0)) + (within.isEmpty() ? "" : ", if" + within),
          !within.isEmpty() || operator.equals("~") ? "nothing near enough" : lack);
    }
    if (left.isEmpty()) {
      return new Condition("", "every row", "no row");
    }
    boolean includesEnd = ((RangeCondition.Between) order).includesEnd();
    return new Condition(
        left.get(0) + "=" + String.join(includesEnd ? ".." : "..<", right),
        right.size() == 1
            ? "every %s that holds %s".formatted(right.get(0), left.get(0))
            : "every range with %s <= %s %s %s"
                .formatted(right.get(0), left.get(0), includesEnd ? "<=" : "<", right.get(1)),
        "no range that holds the value");
  }
}
