package dev.joist.expr.eval;

import dev.joist.expr.syntax.Expr;
import dev.joist.words.Phrases;
import java.math.RoundingMode;
import java.time.temporal.ChronoField;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;

/** Every operator and function, by its name. */
final class Functions {
  private static final int ANY_NUMBER = Integer.MAX_VALUE;
  private static final Set<String> AGGREGATES =
      Set.of("count", "sum", "avg", "min", "max", "string_agg");
  private static final Map<String, Signature> ALL = new LinkedHashMap<>();

  private record Signature(int least, int most, BiFunction<Site, List<Term>, Term> maker) {}

  static {
    for (String operator : List.of("=", "<>", "<", "<=", ">", ">=")) {
      define(
          operator,
          2,
          2,
          (site, terms) -> Comparisons.compare(site, operator, terms.get(0), terms.get(1)));
    }
    for (String operator : List.of("+", "-", "*", "/", "%")) {
      define(
          operator,
          1,
          2,
          (site, terms) ->
              terms.size() == 1
                  ? Arithmetic.signed(site, operator, terms.get(0))
                  : Arithmetic.of(site, operator, terms.get(0), terms.get(1)));
    }
    define("and", 2, ANY_NUMBER, Logic::and);
    define("or", 2, ANY_NUMBER, Logic::or);
    define("not", 1, 1, (site, terms) -> Logic.not(site, terms.get(0)));
    define("is null", 1, 1, (site, terms) -> Logic.isNull(site, terms.get(0)));
    define("is distinct from", 2, 2, Comparisons::isDistinct);
    define("in", 2, ANY_NUMBER, Comparisons::isAmong);
    define("between", 3, 3, Comparisons::between);
    define(Expr.Call.WITHIN, 3, 3, Comparisons::within);
    define(
        Expr.Call.SORT_KEY, 1, 1, (site, terms) -> Comparisons.sortKey(site, terms.get(0), true));
    define(
        Expr.Call.SORT_KEY_AS_TEXT,
        1,
        1,
        (site, terms) -> Comparisons.sortKey(site, terms.get(0), false));
    define("case when", 3, ANY_NUMBER, Choices::caseWhen);
    define("case of", 4, ANY_NUMBER, Choices::caseOf);
    define("coalesce", 1, ANY_NUMBER, Choices::coalesce);
    define("nullif", 2, 2, Choices::nullIf);
    define("least", 1, ANY_NUMBER, (site, terms) -> Choices.extreme(site, terms, "<"));
    define("greatest", 1, ANY_NUMBER, (site, terms) -> Choices.extreme(site, terms, ">"));
    define("abs", 1, 1, Arithmetic::abs);
    define("round", 1, 2, (site, terms) -> Arithmetic.round(site, terms, RoundingMode.HALF_UP));
    define("floor", 1, 1, (site, terms) -> Arithmetic.round(site, terms, RoundingMode.FLOOR));
    define("ceil", 1, 1, (site, terms) -> Arithmetic.round(site, terms, RoundingMode.CEILING));
    define(
        Expr.Call.AS_WRITTEN,
        1,
        1,
        (site, terms) ->
            Choices.coalesce(
                site, List.of(Coercions.toText(terms.get(0)), Constant.ofText(site, ""))));
    define("||", 2, ANY_NUMBER, TextFunctions::concatenate);
    define(
        "lower",
        1,
        1,
        (site, terms) -> TextFunctions.mapCodePoints(site, terms, Character::toLowerCase));
    define(
        "upper",
        1,
        1,
        (site, terms) -> TextFunctions.mapCodePoints(site, terms, Character::toUpperCase));
    define("trim", 1, 2, TextFunctions::trim);
    define("length", 1, 1, TextFunctions::length);
    define("substr", 2, 3, TextFunctions::substring);
    define("replace", 3, 3, TextFunctions::replace);
    define("split_part", 3, 3, TextFunctions::splitPart);
    define("lpad", 2, 3, TextFunctions::padLeft);
    define("starts_with", 2, 2, TextFunctions::startsWith);
    define("masklen", 1, 1, TextFunctions::prefixLength);
    define("like", 2, 3, (site, terms) -> LikePattern.test(site, terms, false));
    define("ilike", 2, 3, (site, terms) -> LikePattern.test(site, terms, true));
    define("regexp_matches", 2, 3, RegexFunctions::matches);
    define("regexp_extract", 2, 3, RegexFunctions::extract);
    define("regexp_replace", 3, 4, RegexFunctions::replace);
    define("date_trunc", 2, 2, TimeFunctions::truncate);
    define("date_diff", 3, 3, TimeFunctions::difference);
    define("year", 1, 1, (site, terms) -> TimeFunctions.field(site, terms, ChronoField.YEAR));
    define(
        "month",
        1,
        1,
        (site, terms) -> TimeFunctions.field(site, terms, ChronoField.MONTH_OF_YEAR));
    define(
        "day", 1, 1, (site, terms) -> TimeFunctions.field(site, terms, ChronoField.DAY_OF_MONTH));
  }

  private Functions() {}

  private static void define(
      String name, int least, int most, BiFunction<Site, List<Term>, Term> maker) {
    ALL.put(name, new Signature(least, most, maker));
  }

  static Term call(Site site, String name, List<Term> arguments) {
    Signature signature = ALL.get(name);
    if (signature == null) {
      throw site.error(unknown(name));
    }
    if (arguments.size() < signature.least() || arguments.size() > signature.most()) {
      String count =
          signature.most() == ANY_NUMBER
              ? "at least " + Phrases.count(signature.least(), "argument")
              : (signature.least() == signature.most() ? "" : signature.least() + " or ")
                  + Phrases.count(signature.most(), "argument");
      throw site.error(name + "() takes " + count + ", not " + arguments.size());
    }
    return signature.maker().apply(site, arguments);
  }

  private static String unknown(String name) {
    if (AGGREGATES.contains(name)) {
      return name
          + "() works on many rows, but this expression sees one at a time"
          + (name.startsWith("m") ? ". For one row's values, use least() or greatest()" : "")
          + ". For a row's matches, use --aggregate";
    }
    List<String> names = List.copyOf(ALL.keySet());
    List<String> functions =
        names.subList(names.indexOf("coalesce"), names.size()).stream()
            .filter(each -> each.matches("\\w+") && !each.endsWith("like"))
            .toList();
    return "there is no function "
        + Phrases.quoted(name)
        + ". "
        + Phrases.near(name, functions)
            .map(near -> "The nearest is " + near + "()")
            .orElse("The functions are " + String.join(", ", functions));
  }
}
