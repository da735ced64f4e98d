package dev.joist.expr;

import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Draws well-typed expressions that DuckDB reads too. Columns stand as {@code {i}}, and what is
 * special to one tool as {@code <<joist|duck>>}.
 */
final class RandomExpressions {
  enum Sort {
    INTEGER,
    DECIMAL,
    FLOAT,
    TEXT,
    BOOLEAN,
    DATE,
    TIMESTAMP
  }

  /**
   * In a form, a dollar sign and the first letters of a sort stand for an expression of that sort,
   * and $X for one sort throughout.
   */
  private static final Map<Sort, List<String>> FORMS =
      Map.of(
          Sort.INTEGER,
              List.of(
                  "($INT + $INT)",
                  "($INT - $INT)",
                  "($INT * $INT)",
                  "($INT % nullif($INT, 0))",
                  "(- $INT)",
                  "abs($INT)",
                  "length($TEX)",
                  "year($DAT)",
                  "month($TIM)",
                  "day($DAT)",
                  "($DAT - $DAT)",
                  "cast($DEC as integer)",
                  "cast($BOO as integer)",
                  "date_diff('day', $TIM, $TIM)",
                  "date_diff('month', $DAT, $DAT)",
                  "date_diff('year', $DAT, $TIM)",
                  "date_diff('quarter', $DAT, $DAT)",
                  "date_diff('week', $DAT, $DAT)",
                  "date_diff('hour', $TIM, $TIM)",
                  "(date_diff('minute', $DAT, $TIM) % 1000)",
                  "(date_diff('second', $TIM, $TIM) % 1000)",
                  "<<masklen({n})|cast(split_part({n}, '/', 2) as integer)>>"),
          Sort.DECIMAL,
              List.of(
                  "($DEC + $DEC)",
                  "($INT - $DEC)",
                  "($DEC * $DEC)",
                  "($DEC % nullif($DEC, 0))",
                  "abs($DEC)",
                  "round($DEC, 1)",
                  "round($DEC)",
                  // DuckDB gives 0 for null where the type has too few digits to round away.
                  "round($DEC::decimal(30,3), -1)",
                  "floor($DEC)",
                  "ceil($DEC)",
                  "cast($DEC as decimal(30,1))",
                  "$INT::decimal(30,2)",
                  "(cast($DEC as text)::decimal(30,3))"),
          Sort.FLOAT,
              List.of(
                  "($FLO + $FLO)",
                  "($FLO - $INT)",
                  "($FLO * $FLO)",
                  "($FLO / nullif($FLO, 0))",
                  "abs($FLO)",
                  "floor($FLO)",
                  "ceil($FLO)",
                  "cast($INT as double)"),
          Sort.TEXT,
              List.of(
                  "($TEX || $TEX)",
                  "($TEX || $INT)",
                  "($TEX || $DAT)",
                  "lower($TEX)",
                  "upper($TEX)",
                  "trim($TEX)",
                  "trim($TEX, 'ab')",
                  "substr($TEX, $INT % 5)",
                  // DuckDB has two answers for a start before the text: for ASCII, and for other
                  // text.
                  "substr('éab' || $TEX, $INT % 4, $INT % 4)",
                  "replace($TEX, $TEX, $TEX)",
                  "split_part($TEX, 'a', $INT % 3)",
                  "split_part($TEX, $TEX, 2)",
                  "lpad($TEX, cast($INT % 9 as int), 'xé')",
                  "regexp_extract($TEX, '[a-c]+')",
                  "regexp_extract($TEX, '(a)(b)?', 2)",
                  "regexp_replace($TEX, 'a(.)', '<\\1>')",
                  "regexp_replace($TEX, 'b*', '-', 'g')",
                  "regexp_replace($TEX, 'A', '', 'gi')",
                  "cast($BOO as text)"),
          Sort.BOOLEAN,
              List.of(
                  "($X = $X)",
                  "($X <> $X)",
                  "($O < $O)",
                  "($O <= $O)",
                  "($O > $O)",
                  "($O >= $O)",
                  "($INT < $DEC)",
                  "($DAT < $TIM)",
                  "($DAT = $TIM)",
                  "('x' || $TEX < 'x' || $TEX)",
                  "($BOO and $BOO)",
                  "($BOO or $BOO and not $BOO)",
                  "(not $BOO)",
                  "($X is null)",
                  "($X is not null)",
                  "($X is distinct from $X)",
                  "($X is not distinct from $X)",
                  "($BOO is not true)",
                  "($X in ($X, $X))",
                  "($X not in ($X, $X, null))",
                  "($TEX in ('a', 'ab', 'b', 'abc', 'B', 'c', 'é', 'aa'))",
                  "($O between $O and $O)",
                  "($O not between $O and $O)",
                  "($TEX like 'a%')",
                  "($TEX not like '%b_')",
                  "($TEX ilike '%É%')",
                  "($TEX like $TEX)",
                  "($TEX like '%!%%' escape '!')",
                  "starts_with($TEX, $TEX)",
                  "regexp_matches($TEX, '^a.*b')",
                  "($TIM - $TIM > interval '3 days')"),
          Sort.DATE,
              List.of(
                  "($DAT + cast($INT % 50 as int))",
                  "($DAT - 31)",
                  "cast($TIM as date)",
                  "cast(date_trunc('month', $TIM) as date)",
                  "cast(date_trunc('week', $DAT) as date)",
                  "cast(date_trunc('quarter', $DAT) as date)",
                  "cast(date_trunc('year', $TIM) as date)"),
          Sort.TIMESTAMP,
              List.of(
                  "($TIM + interval '1 month')",
                  "($TIM - interval '2 days 3 hours')",
                  "($DAT + interval '90 minutes')",
                  "(interval '1 year' + $TIM)",
                  "($TIM + ($INT % 7) * interval '5 hours')",
                  "date_trunc('hour', $TIM)",
                  "date_trunc('minute', $TIM)",
                  "cast($DAT as timestamp)"));

  private static final List<String> CHOICES =
      List.of(
          "coalesce($X, $X)",
          "nullif($X, $X)",
          "case when $BOO then $X when $BOO then $X end",
          "case $INT when 1 then $X when $INT then null else $X end",
          "least($X, $X, $X)",
          "greatest($X, $X)");

  private static final Map<Sort, List<String>> LEAVES =
      Map.of(
          Sort.INTEGER, List.of("{i}", "{j}", "{i}", "0", "1", "7", "(-3)"),
          Sort.DECIMAL, List.of("{a}", "{b}", "{a}", "2.5", "(-0.05)"),
          Sort.FLOAT, List.of("{f}", "cast(0.25 as double)"),
          Sort.TEXT, List.of("{s}", "{t}", "{s}", "'a'", "''", "'b''%'"),
          Sort.BOOLEAN, List.of("{p}", "true", "false"),
          Sort.DATE, List.of("{d}", "{d}", "date '2024-01-31'"),
          Sort.TIMESTAMP, List.of("{ts}", "{ts}", "timestamp '2024-02-29 23:59:59.5'"));

  private static final Pattern SLOT = Pattern.compile("\\$(X|O|[A-Z]{3})");

  private final Random random;
  private final Set<String> unused = new HashSet<>(CHOICES);

  RandomExpressions(long seed) {
    random = new Random(seed);
    FORMS.values().forEach(unused::addAll);
  }

  /** Returns the forms that no expression has had yet. */
  Set<String> unused() {
    return unused;
  }

  private <T> T of(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  String draw(Sort sort, int depth) {
    if (depth == 0) {
      return of(LEAVES.get(sort));
    }
    boolean chooses = random.nextInt(5) == 0;
    // Texts are ordered by the numbers that they spell, which SQL does not do.
    String form =
        chooses ? of(sort == Sort.TEXT ? CHOICES.subList(0, 4) : CHOICES) : of(FORMS.get(sort));
    unused.remove(form);
    Sort any = chooses ? sort : of(List.of(Sort.values()));
    Sort ordered = any == Sort.TEXT ? Sort.DECIMAL : any;
    return SLOT.matcher(form)
        .replaceAll(
            slot ->
                Matcher.quoteReplacement(
                    draw(
                        slot.group(1).equals("X")
                            ? any
                            : slot.group(1).equals("O")
                                ? ordered
                                : Stream.of(Sort.values())
                                    .filter(each -> each.name().startsWith(slot.group(1)))
                                    .findFirst()
                                    .orElseThrow(),
                        random.nextInt(depth))));
  }
}
