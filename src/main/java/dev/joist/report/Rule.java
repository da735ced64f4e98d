package dev.joist.report;

import org.apache.beam.sdk.annotations.Internal;

/**
 * How a join matched its rows, or one pass of it. The sentences' wording may change.
 *
 * @param text as the options spell it
 * @param words for a reader who knows no options
 * @param usesRowsOnce whether a row that it matches is kept from other rows, and later passes
 * @param formsGroups whether it settles or combines
 */
@Internal
public record Rule(String text, String words, boolean usesRowsOnce, boolean formsGroups) {}
