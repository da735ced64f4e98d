package dev.joist.expr.syntax;

import dev.joist.job.InvalidJobException;
import dev.joist.words.Phrases;
import java.io.Serializable;
import java.util.List;

/**
 * An expression, with what an error needs to show it.
 *
 * @param option the option that gave it
 * @param text that option's value
 * @param name the column that it makes, or empty for a condition
 */
public record Formula(String option, String text, String name, Expr tree) implements Serializable {
  private static final int SHOWN_AROUND = 50;

  /** Reads a condition. */
  public static Formula condition(String option, String text) {
    Parser parser = new Parser(option, text);
    return new Formula(option, text, "", parser.whole(parser.expression()));
  }

  /** Reads {@code NAME = EXPRESSION}. */
  public static Formula column(String option, String text) {
    Parser parser = new Parser(option, text);
    String name = parser.assignedName();
    return new Formula(option, text, name, parser.whole(parser.expression()));
  }

  /** Returns the exact conversion that {@code --type} asks for. */
  public static Formula typed(String column, String type) {
    String text = column + "=" + type;
    Parser parser = new Parser("--type", type);
    DeclaredType declared = parser.whole(parser.type());
    if (declared.name() == DeclaredType.Name.DECIMAL && declared.precision() == 0) {
      throw error(
          "--type", type, 0, "a decimal needs its digits and its places, as in decimal(12,2)");
    }
    return new Formula(
        "--type",
        text,
        column,
        new Expr.Cast(new Expr.Name(List.of(column), 0), declared, true, 0));
  }

  /** Translates {@code NAME=TEXT} or {@code NAME!=TEXT}, which compare a column's text. */
  public static Formula where(String condition) {
    int equals = condition.indexOf('=');
    boolean wantsEqual = condition.charAt(equals - 1) != '!';
    Expr column =
        new Expr.Name(List.of(condition.substring(0, wantsEqual ? equals : equals - 1).strip()), 0);
    return new Formula(
        "--where",
        condition,
        "",
        Expr.Call.of(
            wantsEqual ? "=" : "<>",
            equals,
            Expr.Call.of(Expr.Call.AS_WRITTEN, 0, column),
            new Expr.Literal(Expr.Literal.Kind.TEXT, condition.substring(equals + 1), equals + 1)));
  }

  public Formula withTree(Expr other) {
    return new Formula(option, text, name, other);
  }

  /** Returns the conditions that this one joins with {@code and}, or else itself. */
  public List<Formula> conjuncts() {
    return tree instanceof Expr.Call call && call.function().equals("and")
        ? call.arguments().stream().flatMap(part -> withTree(part).conjuncts().stream()).toList()
        : List.of(this);
  }

  /** Returns the option and its value, shortened for a sentence. */
  public String describe() {
    String line = Phrases.visible(text.strip().replaceAll("\\s+", " "));
    return option
        + " "
        + (line.length() > 2 * SHOWN_AROUND ? head(line, 2 * SHOWN_AROUND) + "..." : line);
  }

  /** Returns an error that shows the expression, and points at an index of it. */
  public InvalidJobException error(int at, String problem) {
    return error(option, text, at, problem);
  }

  static InvalidJobException error(String option, String text, int at, String problem) {
    String flat = text.replace('\n', ' ').replace('\r', ' ').replace('\t', ' ');
    int from = Math.max(0, at - SHOWN_AROUND);
    from += from > 0 && Character.isLowSurrogate(flat.charAt(from)) ? 1 : 0;
    String before = (from > 0 ? "..." : "") + Phrases.visible(flat.substring(from, at));
    String rest = flat.substring(at);
    String after =
        Phrases.visible(rest.length() > SHOWN_AROUND ? head(rest, SHOWN_AROUND) + "..." : rest);
    return InvalidJobException.pointingAt(
        option + ": " + problem + (problem.endsWith(".") ? "" : "."), before, after);
  }

  private static String head(String text, int length) {
    return text.substring(
        0, Character.isHighSurrogate(text.charAt(length - 1)) ? length - 1 : length);
  }
}
