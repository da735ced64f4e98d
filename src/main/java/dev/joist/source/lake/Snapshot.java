package dev.joist.source.lake;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One version of a table.
 *
 * @param format what kind of table it is
 * @param number its version or id, or null for a table that nothing was ever written to
 * @param files in the order in which their rows are read
 * @param notes sentences for the summary
 */
public record Snapshot(
    String format,
    @Nullable Long number,
    List<TableField> fields,
    List<DataFile> files,
    List<String> notes) {}
