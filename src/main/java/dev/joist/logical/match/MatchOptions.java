package dev.joist.logical.match;

import dev.joist.job.InvalidJobException;
import dev.joist.kernel.join.Selection;
import dev.joist.words.Phrases;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What the kinds of match share in reading their options. */
final class MatchOptions {
  private MatchOptions() {}

  /** Returns the parts of an option's text. Refuses one of another form, with an example. */
  static Matcher parse(String option, String text, String pattern, String example) {
    Matcher parts = Pattern.compile(pattern).matcher(text.strip());
    if (!parts.matches()) {
      throw new InvalidJobException(
          option + " " + Phrases.quoted(text) + " is not of the form " + example + ".");
    }
    return parts;
  }

  static InvalidJobException refusal(String rightInput, String problem) {
    return new InvalidJobException("The join with " + rightInput + " " + problem + ".");
  }

  /** A kind that searches sorted values cannot use each row once. */
  static void refusePairing(Selection selection) {
    if (selection instanceof Selection.OneToOne) {
      throw new InvalidJobException(
          "--pair is for equal keys, not for --as-of, --between, --overlap or a cross join. To use each row once and take the closest first, give --near with --pair.");
    }
  }
}
