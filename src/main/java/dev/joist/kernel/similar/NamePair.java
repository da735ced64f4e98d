package dev.joist.kernel.similar;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How a name compares with one of its candidates.
 *
 * @param left how far the right's words account for the left's
 * @param right the reverse
 * @param leftWords how many of the left's words were compared
 * @param firstWords how well the two first words are accounted for, from 0 to 1
 * @param lastWords the same for the last words
 * @param likeness by edits of the whole names
 * @param shorter the characters of the shorter name
 * @param sameStart how many characters both begin with
 * @param isMainEqual whether they are equal before any bracket
 * @param hasOtherLetter whether a short word has one letter in place of another, as "Joan" does
 * @param variant why they may be two things that belong together, in a list of any length
 * @param conflict why they are not accepted unasked, however alike they are
 */
record NamePair(
    double cosine,
    NameWords.Cover left,
    NameWords.Cover right,
    int leftWords,
    double firstWords,
    double lastWords,
    double likeness,
    int shorter,
    int sameStart,
    boolean isMainEqual,
    boolean hasOtherLetter,
    @Nullable String variant,
    @Nullable String conflict) {

  /** Compares names with their candidates. For one thread. */
  static final class Comparer {
    private final NameWords left;
    private final NameWords right;
    private final Distances distances = new Distances();

    Comparer(TermCounts counts) {
      left = new NameWords(counts);
      right = new NameWords(counts);
    }

    List<NamePair> compare(Inquiry inquiry) {
      Text name = inquiry.values.column(0);
      left.read(name);
      List<NamePair> pairs = new ArrayList<>(inquiry.candidates.size());
      for (Candidate candidate : inquiry.candidates) {
        pairs.add(compare(name, candidate.values().column(0), candidate.cosine()));
      }
      return pairs;
    }

    private NamePair compare(Text name, Text other, double cosine) {
      right.read(other);
      left.compare(right, distances);
      int shorter = Math.min(name.length(), other.length());
      int differsAt = Arrays.mismatch(name.chars(), 1, 1 + shorter, other.chars(), 1, 1 + shorter);
      return new NamePair(
          cosine,
          left.cover(),
          right.cover(),
          left.count(),
          (left.likeness(0) + right.likeness(0)) / 2,
          (left.likeness(left.count() - 1) + right.likeness(right.count() - 1)) / 2,
          distances.likeness(name, other),
          shorter,
          differsAt < 0 ? shorter : differsAt,
          Arrays.equals(
              name.chars(),
              1,
              name.end(name.mainWords() - 1),
              other.chars(),
              1,
              other.end(other.mainWords() - 1)),
          left.hasOtherLetter(right),
          variant(name, other),
          conflict(name, other));
    }

    private @Nullable String variant(Text name, Text other) {
      if (endsInOwnNumber(name, left) || endsInOwnNumber(other, right)) {
        return "only one ends in that number";
      }
      return (left.legalForms() != 0
              && right.legalForms() != 0
              && (left.legalForms() & right.legalForms()) == 0)
          ? "the legal forms differ"
          : null;
    }

    private static boolean endsInOwnNumber(Text name, NameWords words) {
      int last = Math.min(name.mainWords(), words.count()) - 1;
      return name.isNumber(last) && words.likeness(last) == 0;
    }

    private @Nullable String conflict(Text name, Text other) {
      if (name.isEqual(other)) {
        return null;
      }
      if (name.isCut()
          || other.isCut()
          || Math.max(name.words(), other.words()) > NameWords.MAX_WORDS) {
        return "it is too long to be compared whole";
      }
      if (NumberConflict.exists(name, other)) {
        return "the numbers differ";
      }

      return left.hasOwnLetter(right) && right.hasOwnLetter(left)
          ? "the single letters differ"
          : null;
    }
  }
}
