package dev.joist.report;

/**
 * How an as-of, a range or a cross join matched, besides any key. The sentences' wording may
 * change.
 *
 * @param text as the options spell it, such as {@code ts>=since within 31d}; empty for a cross join
 * @param meaning what a left row takes, in words
 * @param miss what to say of a left row whose key exists but that has no match, such as "nothing
 *     early enough"
 */
public record Condition(String text, String meaning, String miss) {}
