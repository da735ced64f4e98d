package dev.joist.expr.syntax;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joist.expr.syntax.Expr.Call;
import dev.joist.expr.syntax.Expr.Literal;
import dev.joist.expr.syntax.Lexer.Kind;
import dev.joist.expr.syntax.Lexer.Token;
import dev.joist.job.InvalidJobException;
import dev.joist.words.Phrases;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/**
 * Parses one expression by precedence climbing, with PostgreSQL's precedence. It never backs up, so
 * it takes linear time.
 */
final class Parser {
  private static final int MAX_BYTES = 64 << 10;
  private static final int MAX_LEVELS = 200;

  /**
   * Words that cannot be bare names. Others that SQL reserves, such as end and from, are common
   * names of columns.
   */
  private static final Set<String> RESERVED =
      Set.of("and", "or", "is", "in", "between", "like", "ilike", "when", "then", "else");

  private final Lexer lexer;

  /** The levels of each node that has arguments. Evaluation recurses through them all. */
  private final IdentityHashMap<Expr, Integer> heights = new IdentityHashMap<>();

  private Token token;
  private int depth;

  /** How tightly an operator binds, from the loosest on. */
  private enum Precedence {
    NONE,
    OR,
    AND,
    NOT,
    IS,
    COMPARISON,
    MEMBERSHIP,
    CONCATENATION,
    SUM,
    PRODUCT,
    SIGN,
    CAST;

    static Precedence of(Token token) {
      return switch (token.kind() == Kind.WORD || token.kind() == Kind.SYMBOL
          ? token.lowerCase()
          : "") {
        case "or" -> OR;
        case "and" -> AND;
        case "is" -> IS;
        case "=", "==", "<>", "!=", "<", "<=", ">", ">=" -> COMPARISON;
        case "not", "in", "between", "like", "ilike" -> MEMBERSHIP;
        case "||" -> CONCATENATION;
        case "+", "-" -> SUM;
        case "*", "/", "%" -> PRODUCT;
        case "::" -> CAST;
        default -> NONE;
      };
    }
  }

  Parser(String option, String text) {
    if (text.getBytes(UTF_8).length > MAX_BYTES) {
      throw new InvalidJobException(
          option
              + " is longer than the limit of 64 KiB. To test for one of many values, put them in a file and join it with --how semi.");
    }
    lexer = new Lexer(option, text);
    token = lexer.next();
  }

  /** Returns what was parsed, once it is sure that nothing follows. */
  <T> T whole(T parsed) {
    if (!isAtEnd()) {
      throw error(
          token.is(")")
              ? "this bracket was never opened"
              : "an operator or the end should follow here. A name with spaces needs \"double quotes\"");
    }
    return parsed;
  }

  /** Reads {@code NAME =}. */
  String assignedName() {
    Token name = take();
    if ((name.kind() != Kind.WORD && name.kind() != Kind.QUOTED_NAME)
        || name.text().isEmpty()
        || !accept("=")) {
      throw lexer.error(
          name.at(),
          "it should begin with the column's name and =, as in net = credit - debit. A name with spaces needs \"double quotes\"");
    }
    return name.text();
  }

  Expr expression() {
    return tighterThan(Precedence.NONE);
  }

  /** Reads an expression whose operators all bind more tightly than a given one. */
  private Expr tighterThan(Precedence outer) {
    if (depth++ > MAX_LEVELS) {
      throw tooDeep();
    }
    Expr left = prefixed();
    for (Precedence next = Precedence.of(token);
        next.compareTo(outer) > 0;
        next = Precedence.of(token)) {
      left = infix(left, next);
    }
    depth--;
    return left;
  }

  private Expr infix(Expr left, Precedence precedence) {
    Token operator = take();
    return switch (precedence) {
      case OR, AND, CONCATENATION -> chain(left, operator, precedence);
      case IS -> test(left, operator.at());
      case COMPARISON -> comparison(left, operator);
      case MEMBERSHIP ->
          operator.is("not")
              ? call("not", operator.at(), membership(left, take()))
              : membership(left, operator);
      case CAST -> measured(new Expr.Cast(left, type(), false, operator.at()));
      case SUM, PRODUCT, NONE, NOT, SIGN ->
          call(operator.text(), operator.at(), left, tighterThan(precedence));
    };
  }

  /** Scripts write long chains of these operators, so a chain is one level. */
  private Expr chain(Expr first, Token operator, Precedence precedence) {
    List<Expr> parts = new ArrayList<>(List.of(first));
    do {
      parts.add(tighterThan(precedence));
    } while (accept(operator.lowerCase()));
    return call(operator.lowerCase(), operator.at(), parts);
  }

  private Expr comparison(Expr left, Token operator) {
    String symbol = operator.is("==") ? "=" : operator.is("!=") ? "<>" : operator.text();
    Expr right = tighterThan(Precedence.COMPARISON);
    if (Precedence.of(token) == Precedence.COMPARISON) {
      throw error("comparisons cannot be chained. Use between, or join them with and");
    }
    return call(symbol, operator.at(), left, right);
  }

  private Expr test(Expr left, int at) {
    boolean negated = accept("not");
    Expr test;
    if (accept("null")) {
      test = call("is null", at, left);
    } else if (token.is("true") || token.is("false")) {
      test = call("not", at, call("is distinct from", at, left, primary()));
    } else if (accept("distinct")) {
      expect("from");
      test = call("is distinct from", at, left, tighterThan(Precedence.IS));
    } else {
      throw error("null or distinct from should follow is");
    }
    return negated ? call("not", at, test) : test;
  }

  private Expr membership(Expr left, Token operator) {
    List<Expr> parts = new ArrayList<>(List.of(left));
    if (operator.is("in")) {
      expect("(");
      parts.addAll(list());
    } else if (operator.is("between")) {
      parts.add(tighterThan(Precedence.MEMBERSHIP));
      expect("and");
      parts.add(tighterThan(Precedence.MEMBERSHIP));
    } else if (operator.is("like") || operator.is("ilike")) {
      parts.add(tighterThan(Precedence.MEMBERSHIP));
      if (accept("escape")) {
        parts.add(tighterThan(Precedence.MEMBERSHIP));
      }
    } else {
      throw lexer.error(
          operator.at(),
          "in, between, like or ilike should follow not. For a null, write is not null");
    }
    return call(operator.lowerCase(), operator.at(), parts);
  }

  /** Reads expressions with commas between them, and the closing bracket. */
  private List<Expr> list() {
    List<Expr> items = new ArrayList<>();
    do {
      items.add(expression());
    } while (accept(","));
    expect(")");
    return items;
  }

  private Expr prefixed() {
    int at = token.at();
    if (accept("not")) {
      return call("not", at, tighterThan(Precedence.NOT));
    }
    if (!token.is("-") && !token.is("+")) {
      return primary();
    }
    String sign = take().text();
    Expr value = tighterThan(Precedence.SIGN);
    return value instanceof Literal number
            && number.kind() == Literal.Kind.NUMBER
            && !number.text().matches("[-+].*")
        ? new Literal(number.kind(), sign + number.text(), at)
        : call(sign, at, value);
  }

  private Expr primary() {
    Token first = take();
    if (first.is("(")) {
      Expr inner = expression();
      expect(")");
      return inner;
    }
    return switch (first.kind()) {
      case NUMBER -> new Literal(Literal.Kind.NUMBER, first.text(), first.at());
      case TEXT -> new Literal(Literal.Kind.TEXT, first.text(), first.at());
      case QUOTED_NAME -> name(first);
      case WORD -> word(first);
      case SYMBOL, END -> throw lexer.error(first.at(), "a value or a column should stand here");
    };
  }

  private Expr word(Token word) {
    String lower = word.lowerCase();
    if (RESERVED.contains(lower)) {
      throw lexer.error(
          word.at(),
          "a value or a column should stand here. If that is a column, write "
              + Phrases.quoted(word.text()));
    }
    if (word.is("select")
        && (token.is("*") || (token.kind() != Kind.SYMBOL && token.kind() != Kind.END))
        && !RESERVED.contains(token.lowerCase())) {
      throw lexer.error(
          word.at(),
          "an expression has no subqueries. Join the other table instead, with --how semi or anti");
    }
    if (token.kind() == Kind.TEXT
        && Set.of("date", "time", "timestamp", "timestamptz", "interval").contains(lower)) {
      return typedLiteral(word);
    }
    return switch (lower) {
      case "null" -> new Literal(Literal.Kind.NULL, lower, word.at());
      case "true", "false" -> new Literal(Literal.Kind.BOOLEAN, lower, word.at());
      case "case" -> choice(word.at());
      default -> accept("(") ? function(word) : name(word);
    };
  }

  private Expr typedLiteral(Token type) {
    Token text = take();
    if (type.is("timestamptz")) {
      return measured(
          new Expr.Cast(
              new Literal(Literal.Kind.TEXT, text.text(), text.at()),
              DeclaredType.of(DeclaredType.Name.INSTANT),
              true,
              text.at()));
    }
    return new Literal(
        Literal.Kind.valueOf(type.lowerCase().toUpperCase(Locale.ROOT)), text.text(), text.at());
  }

  private Expr function(Token name) {
    if (name.is("cast")) {
      Expr value = expression();
      expect("as");
      Expr cast = measured(new Expr.Cast(value, type(), false, name.at()));
      expect(")");
      return cast;
    }
    return call(name.lowerCase(), name.at(), accept(")") ? List.of() : list());
  }

  /**
   * Gives {@code case} its conditions and results in turn, and then the default. The form that
   * compares one value begins with that.
   */
  private Expr choice(int at) {
    boolean compares = !token.is("when");
    List<Expr> parts = new ArrayList<>(compares ? List.of(expression()) : List.of());
    do {
      expect("when");
      parts.add(expression());
      expect("then");
      parts.add(expression());
    } while (token.is("when"));
    parts.add(accept("else") ? expression() : new Literal(Literal.Kind.NULL, "null", at));
    expect("end");
    return call(compares ? "case of" : "case when", at, parts);
  }

  private Expr name(Token first) {
    List<String> parts = new ArrayList<>(List.of(first.text()));
    while (accept(".")) {
      if (token.kind() != Kind.WORD && token.kind() != Kind.QUOTED_NAME) {
        throw error("a name should follow the dot");
      }
      parts.add(take().text());
    }
    return new Expr.Name(List.copyOf(parts), first.at());
  }

  DeclaredType type() {
    Token first = take();
    String word =
        first.is("epoch") && accept("-") ? "epoch-" + take().lowerCase() : first.lowerCase();
    DeclaredType.Name name =
        DeclaredType.Name.of(word)
            .orElseThrow(
                () ->
                    lexer.error(
                        first.at(),
                        "a type should stand here. The types are " + DeclaredType.CHOICES));
    if (name == DeclaredType.Name.FLOAT) {
      accept("precision");
    }
    if (name != DeclaredType.Name.DECIMAL || !accept("(")) {
      return DeclaredType.of(name);
    }
    int precision = digits(1, DeclaredType.MAX_PRECISION);
    int scale = accept(",") ? digits(0, precision) : 0;
    expect(")");
    return new DeclaredType(name, precision, scale);
  }

  private int digits(int least, int most) {
    int count =
        token.kind() == Kind.NUMBER && token.text().matches("\\d{1,2}")
            ? Integer.parseInt(token.text())
            : -1;
    if (count < least || count > most) {
      throw error("a number from " + least + " to " + most + " should stand here");
    }
    take();
    return count;
  }

  private Expr call(String function, int at, Expr... arguments) {
    return call(function, at, List.of(arguments));
  }

  private Expr call(String function, int at, List<Expr> arguments) {
    return measured(new Call(function, List.copyOf(arguments), at));
  }

  private Expr measured(Expr node) {
    int height =
        1
            + node.arguments().stream()
                .mapToInt(each -> heights.getOrDefault(each, 0))
                .max()
                .orElse(0);
    if (height > MAX_LEVELS) {
      throw tooDeep();
    }
    heights.put(node, height);
    return node;
  }

  private InvalidJobException tooDeep() {
    return error(
        "it has more than the limit of "
            + MAX_LEVELS
            + " levels. Compute a part of it as a column of its own");
  }

  private Token take() {
    Token taken = token;
    token = lexer.next();
    return taken;
  }

  /** Returns where the next token stands. */
  int at() {
    return token.at();
  }

  boolean isAtEnd() {
    return token.kind() == Kind.END;
  }

  boolean accept(String spelling) {
    boolean found = token.is(spelling);
    if (found) {
      take();
    }
    return found;
  }

  void expect(String spelling) {
    if (!accept(spelling)) {
      throw error(Phrases.quoted(spelling) + " should stand here");
    }
  }

  private InvalidJobException error(String problem) {
    return lexer.error(token.at(), problem);
  }
}
