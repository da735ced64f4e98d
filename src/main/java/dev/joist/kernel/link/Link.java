package dev.joist.kernel.link;

import dev.joist.job.Normalization;
import dev.joist.job.Side;
import java.util.List;
import java.util.Set;

/**
 * A key by which two inputs may link up.
 *
 * @param lefts its left columns
 * @param rights its right columns
 * @param leftRows about how many left rows match on it, or just so many if both samples are whole
 * @param rightRows likewise
 * @param unique the sides on which no two rows seem to share it
 * @param isDoubtful whether unrelated inputs could well overlap like this
 * @param score orders the links of two inputs, and means nothing else
 */
public record Link(
    List<LinkColumn> lefts,
    List<LinkColumn> rights,
    Set<Normalization> normalize,
    long leftRows,
    long rightRows,
    Set<Side> unique,
    boolean isDoubtful,
    double score) {}
