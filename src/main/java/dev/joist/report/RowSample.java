package dev.joist.report;

import java.util.List;
import org.apache.beam.sdk.annotations.Internal;

/**
 * The first unmatched rows of one side of a reconciliation, for its page.
 *
 * @param columns the names of those that the job names
 * @param rows their values as text
 */
@Internal
public record RowSample(List<String> columns, List<List<String>> rows) {}
