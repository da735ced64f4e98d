package dev.joist.expr.syntax;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;

/** One expression of an order, such as {@code updated desc}. */
public record SortTerm(Formula value, boolean descending, boolean nullsFirst)
    implements Serializable {
  /** Reads a list of them, with commas between. */
  public static List<SortTerm> parse(String option, String text) {
    Parser parser = new Parser(option, text);
    List<SortTerm> terms = new ArrayList<>();
    do {
      Formula value = new Formula(option, text, "", parser.expression());
      boolean descending = !parser.accept("asc") && parser.accept("desc");
      boolean nullsFirst = parser.accept("nulls") && !parser.accept("last");
      if (nullsFirst) {
        parser.expect("first");
      }
      terms.add(new SortTerm(value, descending, nullsFirst));
    } while (parser.accept(","));
    return parser.whole(List.copyOf(terms));
  }
}
