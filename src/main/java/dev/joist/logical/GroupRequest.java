package dev.joist.logical;

import static java.util.Objects.requireNonNullElse;

import dev.joist.job.InvalidJobException;
import dev.joist.job.Side;
import dev.joist.job.Step;
import dev.joist.kernel.key.KeyRule;
import dev.joist.kernel.settle.Grouping;
import dev.joist.words.Phrases;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What {@code --settle} or {@code --combine} asks for.
 *
 * @param combines whether sets are searched for. Otherwise keys link the rows of a group.
 * @param left the name of the left's amounts
 * @param right that of the right's
 * @param tolerance how far apart the two totals may be
 */
record GroupRequest(boolean combines, String left, String right, BigDecimal tolerance) {
  private static final String FORM = "(?s)([^=]+?)(?:=([^=]+?))?(?::\\s*([-+.,\\d][^:]*))?";

  /** Reads a step's, and refuses options that contradict it. */
  static Optional<GroupRequest> of(Step step) {
    String text = step.settle() != null ? step.settle() : step.combine();
    String join = "The join with " + step.input().name();
    if (step.combine() == null && step.maxParts() != Step.DEFAULT_MAX_PARTS) {
      throw new InvalidJobException(
          join + " has --max-parts, which is for --combine. Add that, or drop it.");
    }
    if (text == null) {
      return Optional.empty();
    }
    String option = step.settle() != null ? "--settle" : "--combine";
    String other =
        step.settle() != null && step.combine() != null
            ? "--combine"
            : step.firstMatch()
                ? "--first-match"
                : !step.prefer().isEmpty()
                    ? "--prefer"
                    : !step.aggregate().isEmpty() ? "--aggregate" : null;
    if (other != null) {
      throw new InvalidJobException(
          join
              + " has both "
              + option
              + " and "
              + other
              + ". Drop one of them, or give each a pass in a job file.");
    }
    Matcher parts = Pattern.compile(FORM).matcher(text.strip());
    if (!parts.matches()
        || (parts.group(3) != null && !parts.group(3).matches("\\d{1,30}(\\.\\d{1,30})?"))) {
      throw new InvalidJobException(
          option
              + " "
              + Phrases.quoted(text)
              + " is not of the form NAME or LEFT=RIGHT, with or without a tolerance, as in Paid=Total:0.02.");
    }
    return Optional.of(
        new GroupRequest(
            step.combine() != null,
            parts.group(1).strip(),
            requireNonNullElse(parts.group(2), parts.group(1)).strip(),
            new BigDecimal(requireNonNullElse(parts.group(3), "0"))));
  }

  String name(Side side) {
    return side == Side.LEFT ? left : right;
  }

  /** Returns its columns as {@code --sum} takes them. */
  String columns() {
    return left.equals(right) ? left : left + "=" + right;
  }

  Grouping bind(JoinSides sides, List<KeyRule.Conventions> conventions) {
    String option = combines ? "--combine" : "--settle";
    return new Grouping(
        Sums.cell(option, sides.left(), left, conventions),
        Sums.cell(option, sides.right(), right, conventions),
        tolerance);
  }
}
