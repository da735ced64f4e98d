package dev.joist.table;

import dev.joist.kernel.type.ColumnType;
import java.io.Serializable;
import java.util.List;
import java.util.Map;

/**
 * Maps the columns of an input to their positions in one file. Columns that the file lacks are
 * numbered after its own.
 *
 * @param places the place of each
 * @param types the type of each, in all the input's files together
 * @param constants by place, the text of columns that the file lacks; any other that it lacks is
 *     null
 * @param filters the predicates that a row must satisfy
 */
public record FileColumns(
    List<Integer> places,
    List<ColumnType> types,
    Map<Integer, String> constants,
    List<RowFilter.Placed> filters)
    implements Serializable {}
