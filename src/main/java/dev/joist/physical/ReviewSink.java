package dev.joist.physical;

import dev.joist.kernel.row.CellEncoder;
import dev.joist.table.TableSink;
import java.io.Serializable;

/**
 * Where the doubtful pairs of a join by likeness go.
 *
 * @param cells encodes their values in the sink's format, so that a spreadsheet takes none for a
 *     formula
 */
public record ReviewSink(TableSink sink, CellEncoder cells) implements Serializable {}
