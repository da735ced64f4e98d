package dev.joist.logical;

import dev.joist.expr.syntax.Expr;
import dev.joist.expr.syntax.Formula;
import dev.joist.logical.match.Candidates;
import dev.joist.report.Condition;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Describes how a pass matches, as the options spell it. */
final class RuleText {
  private RuleText() {}

  /** Returns what is matched on besides a key, or null if there is nothing. */
  static @Nullable Condition condition(Candidates candidates, List<Formula> conditions) {
    Condition kind = candidates.describe();
    if (conditions.isEmpty()) {
      return kind;
    }
    String text =
        conditions.stream()
            .map(
                each ->
                    each.tree() instanceof Expr.Call call && call.function().equals("or")
                        ? "(" + each.text().strip() + ")"
                        : each.text().strip())
            .collect(Collectors.joining(" and "));
    return kind == null || kind.text().isEmpty()
        ? new Condition(text, "only a row for which " + text, "no row for which that holds")
        : new Condition(
            kind.text() + " and " + text,
            kind.meaning() + ", among those for which " + text,
            kind.miss() + " for which that holds");
  }

  /** Returns the name of a pass that was given none. */
  static String name(JoinRequest pass) {
    Condition besides = condition(pass.candidates(), pass.conditions());
    return pass.step().leftOn().isEmpty()
        ? pass.group().map(GroupRequest::columns).orElse(besides == null ? "" : besides.text())
        : key(pass.step().leftOn(), pass.step().rightOn());
  }

  private static String key(List<String> lefts, List<String> rights) {
    return IntStream.range(0, lefts.size())
        .mapToObj(
            part ->
                lefts.get(part).equals(rights.get(part))
                    ? lefts.get(part)
                    : lefts.get(part) + "=" + rights.get(part))
        .collect(Collectors.joining(","));
  }

  /** Returns such as {@code on Amount and Date within 3d, paired}. */
  static String of(JoinRequest pass, JoinSides sides) {
    Condition besides = condition(pass.candidates(), pass.conditions());
    String on =
        Stream.of(
                key(sides.left().keyNames(), sides.right().keyNames()),
                besides == null ? "" : besides.text())
            .filter(part -> !part.isEmpty())
            .collect(Collectors.joining(" and "));
    return (on.isEmpty() ? "" : "on " + on)
        + pass.group()
            .map(
                group ->
                    (group.combines() ? ", combining " : ", settling ")
                        + group.columns()
                        + (group.tolerance().signum() == 0
                            ? ""
                            : " within " + group.tolerance().toPlainString()))
            .orElse(pass.step().pair() ? ", paired" : "");
  }
}
