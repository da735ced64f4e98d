package dev.joist.kernel.row;

/**
 * Consecutive rows of a text file, each of one line.
 *
 * @param offset where the first begins
 * @param bytes the length of all, with their line ends
 * @param line the number that the split's scanner gives the first
 * @param rows how many there are
 */
public record LineRange(long offset, long bytes, long line, long rows) {}
