package dev.joist.expr.eval;

import dev.joist.expr.value.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * The functions whose value is one of their arguments. Each evaluates only the branch that a row
 * takes.
 */
final class Choices {
  private Choices() {}

  private static void copy(Term from, long rows, Term to) {
    long present = from.evaluate(rows);
    to.values.addNulls(rows & ~present);
    for (long rest = present; rest != 0; rest &= rest - 1) {
      int row = Long.numberOfTrailingZeros(rest);
      to.values.copy(row, from.values, row);
    }
  }

  /** Takes conditions and results in turn, and then the default. */
  static Term caseWhen(Site site, List<Term> terms) {
    List<Term> conditions = new ArrayList<>();
    List<Term> results = new ArrayList<>();
    for (int i = 0; i + 1 < terms.size(); i += 2) {
      conditions.add(Coercions.toBoolean(terms.get(i)));
      results.add(terms.get(i + 1));
    }
    results.add(terms.get(terms.size() - 1));
    List<Term> branches = Coercions.unified(results);
    Type type = branches.get(0).type;
    return new Term(
        site,
        type,
        type.newValues(),
        Stream.concat(conditions.stream(), branches.stream()).toList()) {
      @Override
      void compute(long rows) {
        long open = rows;
        for (int i = 0; i < conditions.size() && open != 0; i++) {
          Term condition = conditions.get(i);
          long taken = condition.evaluate(open) & condition.booleans().rowsThatAre(true);
          copy(branches.get(i), taken, this);
          open &= ~taken;
        }
        copy(branches.get(conditions.size()), open, this);
      }
    };
  }

  /** Takes a value, then what it is compared with and the results in turn, and then the default. */
  static Term caseOf(Site site, List<Term> terms) {
    List<Term> parts = new ArrayList<>(terms.subList(1, terms.size()));
    for (int i = 0; i + 1 < parts.size(); i += 2) {
      parts.set(i, Comparisons.compare(parts.get(i).site, "=", terms.get(0), parts.get(i)));
    }
    return caseWhen(site, parts);
  }

  static Term coalesce(Site site, List<Term> terms) {
    List<Term> branches = Coercions.unified(terms);
    Type type = branches.get(0).type;
    return new Term(site, type, type.newValues(), branches) {
      @Override
      void compute(long rows) {
        long open = rows;
        for (int i = 0; i < arguments.size() && open != 0; i++) {
          long taken = arguments.get(i).evaluate(open);
          copy(arguments.get(i), taken, this);
          open &= ~taken;
        }
        values.addNulls(open);
      }
    };
  }

  static Term nullIf(Site site, List<Term> terms) {
    Term value = terms.get(0);
    return caseWhen(
        site,
        List.of(
            Comparisons.compare(site, "=", value, terms.get(1)),
            Constant.ofNull(site, Type.NULL),
            value));
  }

  /**
   * Returns the value, of those that are not null, that is on this side of all others. Of equal
   * ones it takes the first.
   */
  static Term extreme(Site site, List<Term> terms, String operator) {
    List<Term> level = Coercions.unified(terms);
    // Pairs are merged round by round, so that a long list makes a shallow tree.
    while (level.size() > 1) {
      List<Term> next = new ArrayList<>();
      for (int i = 0; i < level.size(); i += 2) {
        Term first = level.get(i);
        Term second = i + 1 < level.size() ? level.get(i + 1) : null;
        next.add(
            second == null
                ? first
                : caseWhen(
                    site,
                    List.of(
                        Comparisons.compare(site, operator, second, first),
                        second,
                        coalesce(site, List.of(first, second)))));
      }
      level = next;
    }
    return level.get(0);
  }
}
