package dev.joist.physical;

import dev.joist.kernel.join.Emitter;
import dev.joist.kernel.join.OutputTemplates;
import dev.joist.table.StoredSink;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * How tasks write the rows that a report lists, as a second set of a join's outputs.
 *
 * @param sink takes all of them, as {@link dev.joist.kernel.pass.GroupedRow}s
 * @param templates those of its lists
 * @param diff what makes the rows of a diff's changes, if they are listed
 * @param maxMatchedRows with more matched rows than this, they are only counted
 */
public record ListSpec(
    StoredSink sink, OutputTemplates templates, @Nullable Emitter diff, long maxMatchedRows)
    implements Serializable {}
