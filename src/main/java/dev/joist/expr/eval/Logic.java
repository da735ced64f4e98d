package dev.joist.expr.eval;

import dev.joist.expr.value.BooleanValues;
import dev.joist.expr.value.Type;
import java.util.List;

/**
 * SQL's logic of three values. A later operand is evaluated only for the rows that the earlier ones
 * leave undecided.
 */
final class Logic {
  private Logic() {}

  static Term and(Site site, List<Term> terms) {
    return connective(site, terms, false);
  }

  static Term or(Site site, List<Term> terms) {
    return connective(site, terms, true);
  }

  /** Returns a term that has the decisive value wherever any operand has it. */
  private static Term connective(Site site, List<Term> terms, boolean decisive) {
    return new Term(
        site,
        Type.BOOLEAN,
        new BooleanValues(),
        terms.stream().map(Coercions::toBoolean).toList()) {
      @Override
      void compute(long rows) {
        long undecided = rows;
        long unknown = 0;
        for (int i = 0; i < arguments.size() && undecided != 0; i++) {
          Term operand = arguments.get(i);
          unknown |= undecided & ~operand.evaluate(undecided);
          undecided &= ~operand.booleans().rowsThatAre(decisive);
        }
        booleans().setAll(rows, decisive ? ~undecided : undecided);
        values.addNulls(undecided & unknown);
      }
    };
  }

  static Term not(Site site, Term term) {
    Term operand = Coercions.toBoolean(term);
    return site.test(row -> !operand.booleans().get(row), operand);
  }

  static Term isNull(Site site, Term term) {
    return new Term(site, Type.BOOLEAN, new BooleanValues(), List.of(term)) {
      @Override
      void compute(long rows) {
        booleans().setAll(rows, ~term.evaluate(rows));
      }
    };
  }
}
