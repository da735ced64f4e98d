package dev.joist.kernel.similar;

import java.util.Arrays;

/** The first words of a name, and how well another name accounts for each. For one thread. */
final class NameWords {
  static final int MAX_WORDS = 32;
  private static final double MINOR_WEIGHT = 0.15;
  private static final double LEAST_LIKENESS = 0.7;
  private static final int MAX_SHORT_LETTERS = 6;

  /** Three syllables, which is a whole Korean name. */
  private static final int MAX_SHORT_KOREAN_LETTERS = 9;

  /** For a Chinese character that both names have, but beside other characters. */
  private static final double OUT_OF_PLACE = 0.4;

  private final TermCounts counts;
  private final Terms terms;
  private final double greatestWeight;
  private final double[] weights = new double[MAX_WORDS];
  private final boolean[] onRight = new boolean[MAX_WORDS];
  private final boolean[] numbers = new boolean[MAX_WORDS];
  private final double[] likeness = new double[MAX_WORDS];
  private Text text = new Text();
  private int count;
  private long legalForms;

  NameWords(TermCounts counts) {
    this.counts = counts;
    terms = counts.newTerms();
    greatestWeight = counts.greatestWeight();
  }

  void read(Text name) {
    text = name;
    legalForms = 0;
    count = Math.min(MAX_WORDS, name.words());
    for (int word = 0; word < count; word++) {
      int term = terms.ofWord(name, word);
      int minor = MinorWords.find(name, word);
      boolean isMinor = minor >= 0;
      legalForms |= isMinor && word > 0 ? MinorWords.legalForm(minor) : 0;
      weights[word] = Math.min(counts.weight(term) / greatestWeight, isMinor ? MINOR_WEIGHT : 1);
      onRight[word] = counts.onRight(term) > 0;
      numbers[word] = name.isNumber(word);
    }
  }

  /** Gives each word of both names its likeness to the most similar of the other's. */
  void compare(NameWords other, Distances distances) {
    Arrays.fill(likeness, 0);
    Arrays.fill(other.likeness, 0);
    for (int word = 0; word < count; word++) {
      for (int theirs = 0; theirs < other.count; theirs++) {
        double alike = likeness(word, other, theirs, distances);
        likeness[word] = Math.max(likeness[word], alike);
        other.likeness[theirs] = Math.max(other.likeness[theirs], alike);
      }
    }
    findInside(other);
    other.findInside(this);
  }

  private double likeness(int word, NameWords other, int theirs, Distances distances) {
    char[] own = text.chars();
    char[] others = other.text.chars();
    int from = text.start(word);
    int otherFrom = other.text.start(theirs);
    int length = Math.min(text.length(word), Distances.MAX_CHARS);
    int otherLength = Math.min(other.text.length(theirs), Distances.MAX_CHARS);
    int shorter = Math.min(length, otherLength);
    boolean begins =
        own[from] == others[otherFrom]
            && Arrays.equals(own, from, from + shorter, others, otherFrom, otherFrom + shorter);
    if (begins && length == otherLength) {
      return Character.isIdeographic(own[from]) && !hasSameNeighbour(word, other.text, theirs)
          ? OUT_OF_PLACE
          : 1;
    }
    if (numbers[word] || other.numbers[theirs]) {
      return 0;
    }
    double shortened = !begins ? 0 : shorter >= 3 ? 0.8 : 0.5;
    if (2 * shorter < LEAST_LIKENESS * (length + otherLength)) {
      return shortened;
    }
    double alike =
        2.0
            * distances.common(own, from, from + length, others, otherFrom, otherFrom + otherLength)
            / (length + otherLength);
    return Math.max(shortened, alike >= LEAST_LIKENESS ? alike : 0);
  }

  private boolean hasSameNeighbour(int word, Text other, int theirs) {
    return (word > 0 && theirs > 0 && text.isEqual(word - 1, other, theirs - 1))
        || (word + 1 < text.words()
            && theirs + 1 < other.words()
            && text.isEqual(word + 1, other, theirs + 1));
  }

  /** A word may be part of a compound in the other name, or be several words or their initials. */
  private void findInside(NameWords other) {
    for (int word = 0; word < count; word++) {
      if (likeness[word] < 0.9
          && !numbers[word]
          && text.length(word) >= 4
          && other.text.contains(text, word)) {
        likeness[word] = 0.9;
      } else if (likeness[word] == 0 && text.length(word) >= 2) {
        findInitials(word, other);
      }
    }
  }

  private void findInitials(int word, NameWords other) {
    int length = text.length(word);
    for (int first = 0; first + length <= other.count; first++) {
      int same = 0;
      while (same < length
          && other.text.chars()[other.text.start(first + same)]
              == text.chars()[text.start(word) + same]) {
        same++;
      }
      for (int theirs = first; same == length && theirs < first + length; theirs++) {
        likeness[word] = LEAST_LIKENESS;
        other.likeness[theirs] = Math.max(other.likeness[theirs], LEAST_LIKENESS);
      }
    }
  }

  /**
   * How much of a name the other accounts for. A word weighs from 0 to 1, by its rarity, and loses
   * that weight as far as no word of the other is like it.
   *
   * @param found the weight that is not lost
   * @param share that, as a part of all the weight
   * @param mainShare the same for the words before any bracket
   * @param worst the most that one word loses
   * @param mainWorst the same for the words before any bracket
   * @param knownWorst the same for the words that some right row has, and so are no misspellings
   * @param lookalike the weight of such a word that only resembles one of the other name
   * @param missed how many words of any weight are like none of the other's
   */
  record Cover(
      double found,
      double share,
      double mainShare,
      double worst,
      double mainWorst,
      double knownWorst,
      double lookalike,
      int missed) {}

  /** Returns that of the last comparison. */
  Cover cover() {
    double all = 0;
    double found = 0;
    double mainShare = 0;
    double worst = 0;
    double mainWorst = 0;
    double knownWorst = 0;
    double lookalike = 0;
    int missed = 0;
    for (int word = 0; word < count; word++) {
      double lost = weights[word] * (1 - likeness[word]);
      all += weights[word];
      found += weights[word] - lost;
      worst = Math.max(worst, lost);
      if (word < text.mainWords()) {
        mainShare = found / all;
        mainWorst = worst;
      }
      if (onRight[word] && likeness[word] < 1) {
        knownWorst = Math.max(knownWorst, lost);
        lookalike = Math.max(lookalike, likeness[word] >= 0.5 ? weights[word] : 0);
      }
      missed += likeness[word] < 0.5 && weights[word] > MINOR_WEIGHT ? 1 : 0;
    }
    return new Cover(
        found, found / all, mainShare, worst, mainWorst, knownWorst, lookalike, missed);
  }

  int count() {
    return count;
  }

  double likeness(int word) {
    return likeness[word];
  }

  /**
   * Returns whether a single letter is not in the other name, nor begins a word that is left over
   * there.
   */
  boolean hasOwnLetter(NameWords other) {
    for (int word = 0; word < count; word++) {
      boolean isOwn =
          text.length(word) == 1 && likeness[word] < LEAST_LIKENESS && !text.isDigits(word);
      for (int theirs = 0; theirs < other.count && isOwn; theirs++) {
        isOwn =
            other.likeness[theirs] == 1
                || other.text.chars()[other.text.start(theirs)] != text.chars()[text.start(word)];
      }
      if (isOwn) {
        return true;
      }
    }
    return false;
  }

  /** Returns a bit for each kind of legal form that the name has. */
  long legalForms() {
    return legalForms;
  }

  /**
   * Returns whether a short word that the other name lacks differs from one of its words in one
   * place.
   */
  boolean hasOtherLetter(NameWords other) {
    for (int word = 0; word < count; word++) {
      int from = text.start(word);
      boolean isKorean =
          Character.UnicodeBlock.HANGUL_JAMO.equals(
              text.chars()[from] < 0x80 ? null : Character.UnicodeBlock.of(text.chars()[from]));
      boolean isShort =
          text.length(word) <= (isKorean ? MAX_SHORT_KOREAN_LETTERS : MAX_SHORT_LETTERS);
      for (int theirs = 0;
          theirs < other.count && isShort && likeness[word] < 1 && weights[word] > MINOR_WEIGHT;
          theirs++) {
        if (text.length(word) == other.text.length(theirs)
            && text.differences(word, other.text, theirs) == 1) {
          return true;
        }
      }
    }
    return false;
  }
}
