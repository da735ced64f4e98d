package dev.joist.kernel.key;

import static dev.joist.job.Normalization.ACCENTS;
import static dev.joist.job.Normalization.AMOUNT;
import static dev.joist.job.Normalization.CASE;
import static dev.joist.job.Normalization.COMPANY;
import static dev.joist.job.Normalization.INVISIBLE;
import static dev.joist.job.Normalization.NUMBER;
import static dev.joist.job.Normalization.PUNCTUATION;
import static dev.joist.job.Normalization.TRIM;
import static dev.joist.job.Normalization.UNICODE;

import dev.joist.job.Normalization;
import dev.joist.kernel.row.Row;
import dev.joist.kernel.row.Span;
import dev.joist.kernel.row.Swar;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/**
 * The sets of normalizations that a check tries beside the join's own. A long has a bit for each of
 * them.
 */
public final class KeyVariants {
  /** The bit of the empty set, which is the key as the join makes it. */
  public static final long ACTUAL = 1;

  /** The four that the report calls {@code all}. */
  public static final Set<Normalization> BASIC = Set.of(TRIM, CASE, UNICODE, NUMBER);

  /**
   * Every variant. No set holds two normalizations of which one covers the other, such as accents
   * and unicode.
   */
  public static final List<Set<Normalization>> ALL = all();

  private KeyVariants() {}

  private static List<Set<Normalization>> all() {
    List<List<Normalization>> cases = List.of(List.of(), List.of(CASE));
    List<Set<Normalization>> all =
        new ArrayList<>(
            product(
                List.of(
                    List.of(
                        List.of(),
                        List.of(TRIM),
                        List.of(INVISIBLE),
                        List.of(TRIM, INVISIBLE),
                        List.of(PUNCTUATION)),
                    cases,
                    List.of(List.of(), List.of(UNICODE), List.of(ACCENTS)))));
    all.addAll(
        product(
            List.of(
                List.of(List.of(), List.of(TRIM), List.of(TRIM, INVISIBLE), List.of(PUNCTUATION)),
                cases,
                List.of(List.of(), List.of(ACCENTS)),
                List.of(List.of(NUMBER), List.of(AMOUNT)))));
    all.addAll(List.of(BASIC, Set.of(COMPANY)));
    return List.copyOf(all);
  }

  private static List<Set<Normalization>> product(List<List<List<Normalization>>> choices) {
    List<Set<Normalization>> sets = List.of(Set.of());
    for (List<List<Normalization>> choice : choices) {
      sets = sets.stream().flatMap(set -> choice.stream().map(more -> union(set, more))).toList();
    }
    return sets;
  }

  public static Set<Normalization> union(
      Collection<Normalization> one, Collection<Normalization> other) {
    Set<Normalization> both = EnumSet.noneOf(Normalization.class);
    both.addAll(one);
    both.addAll(other);
    return both;
  }

  /**
   * Returns how aggressive a set is. If two sets gain the same matches, the report recommends the
   * lighter.
   */
  public static int weight(Set<Normalization> set) {
    return set.stream()
        .mapToInt(
            each ->
                switch (each) {
                  case TRIM, CASE, UNICODE, NUMBER, INVISIBLE -> 2;
                  case ACCENTS, AMOUNT -> 3;
                  case PUNCTUATION -> 5;
                  case COMPANY -> 20;
                })
        .sum();
  }

  /** Returns the variants for which a row of a {@link VariantEncoder} stands. */
  public static long of(Row row) {
    return Span.length(row.cell(0)) == 0 ? -1L : Swar.word(row.bytes(), Span.start(row.cell(0)));
  }
}
