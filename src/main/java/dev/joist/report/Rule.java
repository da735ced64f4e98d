package dev.joist.report;

import dev.joist.job.Side;
import org.apache.beam.sdk.annotations.Internal;

/**
 * How a join matched its rows, or one pass of it. The sentences' wording may change.
 *
 * @param text as the options spell it
 * @param words for a reader who knows no options
 * @param usesRowsOnce whether a row that it matches is kept from other rows, and later passes
 * @param formsGroups whether it settles or combines
 * @param listsEveryMatch whether each right row that it counts as matched is in one of its pairs
 */
@Internal
public record Rule(
    String text, String words, boolean usesRowsOnce, boolean formsGroups, boolean listsEveryMatch) {
  /** Returns what stands in its words for a side, which only a whole report can name well. */
  public static String placeOf(Side side) {
    return "\0" + side.ordinal();
  }

  String words(String left, String right) {
    return words.replace(placeOf(Side.LEFT), left).replace(placeOf(Side.RIGHT), right);
  }
}
