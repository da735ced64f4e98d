package dev.joist.kernel.similar;

import dev.joist.kernel.key.Words;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The words that say little of which thing a name means: legal forms, and a few others. */
final class MinorWords {
  private static final Set<String> OTHERS = Set.of("the", "and", "of");

  /** People write these for one another. Each other form is a kind of its own. */
  private static final Set<String> ENGLISH_FORMS =
      Set.of(
          "co company corp corporation inc incorporated limited llc llp lp ltd plc pte pty pvt"
              .split(" "));

  private static final List<String> ALL =
      Stream.concat(Words.legalForms().stream(), OTHERS.stream())
          .sorted(Comparator.comparingLong(word -> Text.hash(word, 0)))
          .toList();
  private static final long[] HASHES = ALL.stream().mapToLong(word -> Text.hash(word, 0)).toArray();
  private static final long[] KINDS =
      ALL.stream()
          .mapToLong(
              word ->
                  OTHERS.contains(word)
                      ? 0
                      : 1L << ALL.indexOf(ENGLISH_FORMS.contains(word) ? "ltd" : word))
          .toArray();

  private MinorWords() {}

  /** Returns the number of a text's word among them, or a negative one if it is none. */
  static int find(Text text, int word) {
    return Arrays.binarySearch(HASHES, text.hash(text.start(word), text.end(word), 0));
  }

  /** Returns the bit of its kind of legal form, or 0 if it is none. */
  static long legalForm(int number) {
    return KINDS[number];
  }
}
