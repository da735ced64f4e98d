package dev.joist.expr.syntax;

import dev.joist.job.InvalidJobException;
import java.util.Locale;
import java.util.stream.Stream;

/**
 * One {@code NAME = FUNCTION(ARGUMENT)} of {@code --aggregate}.
 *
 * @param argument has the name too. That of {@code count(*)} is a constant.
 * @param separator what {@code string_agg} puts between its values
 */
public record AggregateCall(Kind kind, Formula argument, String separator) {
  private static final String OPTION = "--aggregate";

  /** The functions. */
  public enum Kind {
    COUNT_ROWS,
    COUNT,
    COUNT_DISTINCT,
    SUM,
    AVG,
    MIN,
    MAX,
    STRING_AGG;

    /** Returns whether its value for no matches is zero, and not null. */
    public boolean counts() {
      return this == COUNT_ROWS || this == COUNT || this == COUNT_DISTINCT;
    }
  }

  public static AggregateCall parse(String text) {
    Parser parser = new Parser(OPTION, text);
    String name = parser.assignedName();
    int at = parser.at();
    Kind kind =
        Stream.of(Kind.COUNT, Kind.SUM, Kind.AVG, Kind.MIN, Kind.MAX, Kind.STRING_AGG)
            .filter(each -> parser.accept(each.name().toLowerCase(Locale.ROOT)))
            .findFirst()
            .orElse(null);
    if (kind == null || !parser.accept("(")) {
      throw notOneCall(text, at);
    }
    if (kind == Kind.COUNT) {
      kind =
          parser.accept("*")
              ? Kind.COUNT_ROWS
              : parser.accept("distinct") ? Kind.COUNT_DISTINCT : kind;
    }
    if (parser.accept("distinct")) {
      throw Formula.error(OPTION, text, at, "only count() takes distinct");
    }
    Expr argument =
        kind == Kind.COUNT_ROWS
            ? new Expr.Literal(Expr.Literal.Kind.BOOLEAN, "true", at)
            : parser.expression();
    String separator =
        kind == Kind.STRING_AGG && parser.accept(",") ? separator(parser.expression(), text) : ",";
    parser.expect(")");
    if (!parser.isAtEnd()) {
      throw notOneCall(text, parser.at());
    }
    return new AggregateCall(kind, new Formula(OPTION, text, name, argument), separator);
  }

  private static String separator(Expr given, String text) {
    if (given instanceof Expr.Literal literal && literal.kind() == Expr.Literal.Kind.TEXT) {
      return literal.text();
    }
    throw Formula.error(
        OPTION, text, given.at(), "a separator in 'single quotes' should stand here");
  }

  private static InvalidJobException notOneCall(String text, int at) {
    return Formula.error(
        OPTION,
        text,
        at,
        "it should be just one call of count, sum, avg, min, max or string_agg. To compute on with it, use --add, as in --add 'mean = round(mean, 2)'");
  }
}
