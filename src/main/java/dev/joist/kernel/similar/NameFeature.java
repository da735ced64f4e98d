package dev.joist.kernel.similar;

import java.util.List;
import java.util.stream.IntStream;

/**
 * The terms whose weighted sum is the evidence for a pair of names. A name is <em>inside</em> the
 * other if none of its words is missed. The <em>rival</em> has the best value among the row's other
 * candidates. The size is the logarithm of the right's rows.
 */
enum NameFeature {
  CONSTANT,
  COSINE,
  COSINE_SQUARED,
  LIKENESS,
  SHORTER,
  SAME_START,
  ONE_BEGINS_OTHER,
  MAIN_EQUAL,
  CONFLICT,
  FIRST_WORDS,
  LAST_WORDS,
  BOTH_ENDS,
  LEFT_WORDS,
  FOUND,
  LEFT_SHARE,
  RIGHT_SHARE,
  BOTH_SHARES,
  LEFT_MAIN_SHARE,
  RIGHT_MAIN_SHARE,
  LEFT_WORST,
  RIGHT_WORST,
  RIGHT_MAIN_WORST,
  KNOWN_WORST,
  REPLACED,
  KNOWN_REPLACED,
  LOOKALIKE,
  LEFT_MISSED,
  RIGHT_MISSED,
  LEFT_INSIDE,
  LEFT_INSIDE_FOUND,
  LEFT_INSIDE_REST,
  RIGHT_INSIDE,
  RIGHT_INSIDE_FOUND,
  RIGHT_INSIDE_REST,
  SAME_WORDS,
  SAME_WORDS_LOOKALIKE,
  SAME_WORDS_SIZE,
  SIZE,
  IS_NEAREST,
  CANDIDATES,
  RIVAL_COSINE,
  RIVAL_COSINE_SQUARED,
  BOTH_COSINES,
  RIVAL_LIKENESS,
  RIVAL_SHARE,
  RIVAL_SHARE_LEFT_INSIDE,
  RIVAL_MAIN_SHARE,
  RIVAL_MAIN_EQUAL,
  BOTH_MAIN_EQUAL;

  static final int COUNT = values().length;

  private static final double[] LOGARITHMS =
      IntStream.rangeClosed(0, 2 * Text.MAX_CHARS).mapToDouble(StrictMath::log).toArray();

  /** A row that has one candidate had others, whose cosines were under this part of that one's. */
  private static final double UNLISTED_SHARE = 0.1;

  private static final class Rival {
    double cosine;
    double likeness;
    double share;
    double mainShare;
    double mainEqual;

    Rival(List<NamePair> pairs, int place) {
      cosine = UNLISTED_SHARE * pairs.get(0).cosine();
      for (int other = 0; other < pairs.size(); other++) {
        if (other != place) {
          NamePair pair = pairs.get(other);
          cosine = Math.max(cosine, pair.cosine());
          likeness = Math.max(likeness, pair.likeness());
          share = Math.max(share, pair.left().share());
          mainShare = Math.max(mainShare, pair.left().mainShare());
          mainEqual = Math.max(mainEqual, flag(pair.isMainEqual()));
        }
      }
    }
  }

  /** Sets the value of each feature, by its ordinal, for one of a row's pairs. */
  static void measure(List<NamePair> pairs, int place, double size, double[] values) {
    NamePair pair = pairs.get(place);
    NameWords.Cover left = pair.left();
    NameWords.Cover right = pair.right();
    Rival rival = new Rival(pairs, place);
    double found = Math.sqrt(left.found());
    double leftInside = flag(left.missed() == 0);
    double rightInside = flag(right.missed() == 0);
    values[CONSTANT.ordinal()] = 1;
    values[COSINE.ordinal()] = pair.cosine();
    values[COSINE_SQUARED.ordinal()] = pair.cosine() * pair.cosine();
    values[LIKENESS.ordinal()] = pair.likeness();
    values[SHORTER.ordinal()] = log(1 + pair.shorter());
    values[SAME_START.ordinal()] = (double) pair.sameStart() / pair.shorter();
    values[ONE_BEGINS_OTHER.ordinal()] = flag(pair.sameStart() == pair.shorter());
    values[MAIN_EQUAL.ordinal()] = flag(pair.isMainEqual());
    values[CONFLICT.ordinal()] = flag(pair.conflict() != null);
    values[FIRST_WORDS.ordinal()] = pair.firstWords();
    values[LAST_WORDS.ordinal()] = pair.lastWords();
    values[BOTH_ENDS.ordinal()] = pair.firstWords() * pair.lastWords();
    values[LEFT_WORDS.ordinal()] = log(pair.leftWords());
    values[FOUND.ordinal()] = found;
    values[LEFT_SHARE.ordinal()] = left.share();
    values[RIGHT_SHARE.ordinal()] = right.share();
    values[BOTH_SHARES.ordinal()] = left.share() * right.share();
    values[LEFT_MAIN_SHARE.ordinal()] = left.mainShare();
    values[RIGHT_MAIN_SHARE.ordinal()] = right.mainShare();
    values[LEFT_WORST.ordinal()] = left.worst();
    values[RIGHT_WORST.ordinal()] = right.worst();
    values[RIGHT_MAIN_WORST.ordinal()] = right.mainWorst();
    values[KNOWN_WORST.ordinal()] = left.knownWorst();
    values[REPLACED.ordinal()] = Math.min(left.worst(), right.worst());
    values[KNOWN_REPLACED.ordinal()] = Math.min(left.knownWorst(), right.worst());
    values[LOOKALIKE.ordinal()] = left.lookalike();
    values[LEFT_MISSED.ordinal()] = log(1 + left.missed());
    values[RIGHT_MISSED.ordinal()] = log(1 + right.missed());
    values[LEFT_INSIDE.ordinal()] = leftInside;
    values[LEFT_INSIDE_FOUND.ordinal()] = leftInside * found;
    values[LEFT_INSIDE_REST.ordinal()] = leftInside * right.worst();
    values[RIGHT_INSIDE.ordinal()] = rightInside;
    values[RIGHT_INSIDE_FOUND.ordinal()] = rightInside * found;
    values[RIGHT_INSIDE_REST.ordinal()] = rightInside * left.worst();
    values[SAME_WORDS.ordinal()] = leftInside * rightInside;
    values[SAME_WORDS_LOOKALIKE.ordinal()] = leftInside * rightInside * left.lookalike();
    values[SAME_WORDS_SIZE.ordinal()] = leftInside * rightInside * size;
    values[SIZE.ordinal()] = size;
    values[IS_NEAREST.ordinal()] = flag(place == 0);
    values[CANDIDATES.ordinal()] = log(pairs.size());
    values[RIVAL_COSINE.ordinal()] = rival.cosine;
    values[RIVAL_COSINE_SQUARED.ordinal()] = rival.cosine * rival.cosine;
    values[BOTH_COSINES.ordinal()] = rival.cosine * pair.cosine();
    values[RIVAL_LIKENESS.ordinal()] = rival.likeness;
    values[RIVAL_SHARE.ordinal()] = rival.share;
    values[RIVAL_SHARE_LEFT_INSIDE.ordinal()] = rival.share * leftInside;
    values[RIVAL_MAIN_SHARE.ordinal()] = rival.mainShare;
    values[RIVAL_MAIN_EQUAL.ordinal()] = rival.mainEqual;
    values[BOTH_MAIN_EQUAL.ordinal()] = rival.mainEqual * flag(pair.isMainEqual());
  }

  private static double flag(boolean holds) {
    return holds ? 1 : 0;
  }

  private static double log(int count) {
    return LOGARITHMS[count];
  }
}
