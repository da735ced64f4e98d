package dev.joist.kernel.similar;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Fellegi and Sunter's model of records. Each column's {@link Levels level} is evidence, by how
 * much more often true pairs reach it than pairs that are drawn at random.
 *
 * @param ofMatches for each column, the share of true pairs at each level
 * @param ofChance likewise, of random pairs
 * @param matchedShare the share of left rows that have a match
 * @param rules what the user asked for
 */
@SuppressWarnings("ArrayRecordComponent") // Never changed, and never compared.
record RecordModel(double[][] ofMatches, double[][] ofChance, double matchedShare, LikeRules rules)
    implements Model {
  // The shares to begin with, which count as so many pairs. They were set by judgement, not fitted.
  private static final double[] USUAL_OF_MATCHES = {0.05, 0.03, 0.05, 0.08, 0.08, 0.01, 0.70};
  private static final double[] USUAL_OF_CHANCE = {0.88, 0.08, 0.02, 0.006, 0.002, 0.002, 0.01};
  private static final int USUAL_MATCHES = 10;
  private static final int USUAL_CHANCES = 200;

  /** A value that one row of a short list has is taken to be on one of so many more rows. */
  private static final int UNSEEN_ROWS = 100;

  private static final int ROUNDS = 10;
  private static final int MAX_RANDOM_LEFTS = 80;

  /**
   * Fits the shares by expectation-maximization.
   *
   * @param rights some right rows, chosen with no regard to the sample
   */
  static RecordModel fit(
      List<Inquiry> sample, List<Values> rights, TermCounts counts, LikeRules rules) {
    Levels levels = new Levels(counts);
    int columns = rules.names().size();
    double[][] ofChance = usual(columns, USUAL_OF_CHANCE, USUAL_CHANCES);
    for (Inquiry left : sample.subList(0, Math.min(sample.size(), MAX_RANDOM_LEFTS))) {
      for (Values right : rights) {
        // In short lists, true pairs would be a large part of all.
        if (left.candidates.isEmpty() || left.candidates.get(0).values().hash() != right.hash()) {
          add(levels.of(left.values, right), 1, ofChance);
        }
      }
    }
    Terms terms = counts.newTerms();
    List<List<Comparison>> compared =
        sample.stream().map(inquiry -> compare(inquiry, levels, terms, counts)).toList();
    RecordModel model =
        new RecordModel(usual(columns, USUAL_OF_MATCHES, 1), shares(ofChance), 0.5, rules);
    for (int round = 0; round < ROUNDS; round++) {
      model = model.improved(compared, counts);
    }
    return model;
  }

  /**
   * How one pair compares.
   *
   * @param rarity the evidence of its equal values, from how few right rows have each
   */
  @SuppressWarnings("ArrayRecordComponent") // Never changed, and never compared.
  private record Comparison(int[] levels, double rarity) {}

  private static List<Comparison> compare(
      Inquiry inquiry, Levels grader, Terms terms, TermCounts counts) {
    List<Comparison> all = new ArrayList<>(inquiry.candidates.size());
    for (Candidate candidate : inquiry.candidates) {
      int[] levels = grader.of(inquiry.values, candidate.values());
      double chance = 1;
      for (int column = 0; column < levels.length; column++) {
        if (levels[column] == Levels.EQUAL) {
          int others = counts.onRight(terms.ofValue(candidate.values(), column)) - 1;
          chance *=
              Math.min(
                  1,
                  others / Math.max(1, counts.rightRows() - 1.0)
                      + 1.0 / (counts.rightRows() + UNSEEN_ROWS));
        }
      }
      all.add(new Comparison(levels, -StrictMath.log(chance)));
    }
    return all;
  }

  private RecordModel improved(List<List<Comparison>> compared, TermCounts counts) {
    double[][] weights = weights();
    double prior = prior(counts);
    double[][] seen = usual(weights.length, USUAL_OF_MATCHES, USUAL_MATCHES);
    double matched = 0;
    for (List<Comparison> row : compared) {
      double[] logOdds = new double[row.size()];
      Arrays.setAll(logOdds, i -> logOdds(row.get(i), weights));
      double[] scores = Model.scores(logOdds, prior);
      for (int i = 0; i < scores.length; i++) {
        add(row.get(i).levels(), scores[i], seen);
        matched += scores[i];
      }
    }
    return new RecordModel(
        shares(seen),
        ofChance,
        Math.max(0.01, Math.min(0.9, (matched + 1) / (compared.size() + 2))),
        rules);
  }

  private double prior(TermCounts counts) {
    return Model.logit(matchedShare) - StrictMath.log(Math.max(1, counts.rightRows()));
  }

  private double[][] weights() {
    double[][] weights = new double[ofMatches.length][Levels.COUNT];
    for (int column = 0; column < weights.length; column++) {
      for (int level = 0; level < Levels.COUNT; level++) {
        double chance = level == Levels.EQUAL ? 1 : ofChance[column][level];
        weights[column][level] = StrictMath.log(ofMatches[column][level] / chance);
      }
    }
    return weights;
  }

  private static double logOdds(Comparison pair, double[][] weights) {
    double sum = pair.rarity();
    for (int column = 0; column < weights.length; column++) {
      int level = pair.levels()[column];
      sum += level == Levels.UNKNOWN ? 0 : weights[column][level];
    }
    return sum;
  }

  private static double[][] usual(int columns, double[] shares, int pairs) {
    double[][] counts = new double[columns][];
    Arrays.setAll(counts, column -> Arrays.stream(shares).map(share -> share * pairs).toArray());
    return counts;
  }

  private static void add(int[] levels, double weight, double[][] counts) {
    for (int column = 0; column < levels.length; column++) {
      if (levels[column] != Levels.UNKNOWN) {
        counts[column][levels[column]] += weight;
      }
    }
  }

  private static double[][] shares(double[][] counts) {
    for (double[] column : counts) {
      double sum = Arrays.stream(column).sum();
      Arrays.setAll(column, level -> column[level] / sum);
    }
    return counts;
  }

  @Override
  public Scale newScale(TermCounts counts) {
    Levels levels = new Levels(counts);
    Terms terms = counts.newTerms();
    double[][] weights = weights();
    double prior = prior(counts);
    return inquiry -> {
      List<Evidence> all = new ArrayList<>(inquiry.candidates.size());
      for (Comparison pair : compare(inquiry, levels, terms, counts)) {
        Values right = inquiry.candidates.get(all.size()).values();
        double logOdds = prior + logOdds(pair, weights);
        // A pair that is less likely than no match is never accepted, and needs no further reason.
        String doubt = logOdds < 0 ? null : doubt(inquiry.values, right, pair.levels(), levels);
        all.add(new Evidence(logOdds, doubt == null ? null : new Doubt(doubt, 1, true)));
      }
      return all;
    };
  }

  /**
   * The model takes columns to be independent. Relatives, however, share a surname and a whole
   * address, and so outweigh a different first name and birthday.
   */
  private @Nullable String doubt(Values left, Values right, int[] levels, Levels grader) {
    String gap = gap(left, levels);
    if (gap != null) {
      return gap;
    }
    List<String> differing = new ArrayList<>(0);
    for (int column = 0; column < levels.length; column++) {
      int level = levels[column];
      if (level == Levels.UNKNOWN || level == Levels.EQUAL || level == Levels.MISPLACED) {
        continue;
      }
      String name = rules.names().get(column);
      boolean isRequired = rules.required().contains(column);
      if (isRequired && level < Levels.ALIKE) {
        return name + " differs";
      }
      if (NumberConflict.exists(left.column(column), right.column(column))
          && (isRequired || (level >= Levels.HALF_ALIKE && isNumberedName(left, column)))) {
        return "the numbers in " + name + " differ";
      }
      if (grader.disagree(left, right, column, level)) {
        differing.add(name);
      }
    }
    if (differing.size() != 1) {
      return differing.isEmpty() ? null : String.join(" and ", differing) + " differ";
    }
    // A relative's second difference may be hidden by a gap on the right.
    for (int column = 0;
        column < levels.length
            && levels[rules.names().indexOf(differing.get(0))] < Levels.HALF_ALIKE;
        column++) {
      if (right.column(column).isEmpty() && !left.column(column).isEmpty()) {
        return differing.get(0) + " differs, and the right has no " + rules.names().get(column);
      }
    }
    return null;
  }

  /** A surname or a postcode by itself is no person, however rare it is. */
  private @Nullable String gap(Values left, int[] levels) {
    int known = 0;
    int words = 0;
    for (int column = 0; column < levels.length; column++) {
      if (levels[column] != Levels.UNKNOWN) {
        known++;
        words += left.column(column).words();
      } else if (rules.required().contains(column)) {
        return rules.names().get(column) + " is empty";
      }
    }
    return (known < 2 && words < 2) ? "too little is filled in" : null;
  }

  /** A digit that is wrong in a date, a code or an email address is only a misspelling. */
  private static boolean isNumberedName(Values values, int column) {
    Text text = values.column(column);
    return IntStream.range(0, text.words())
            .anyMatch(
                word ->
                    (!text.isDigits(word) && text.length(word) > 3)
                        || Character.isIdeographic(text.chars()[text.start(word)]))
        && !values.written().get(column).contains("@");
  }
}
