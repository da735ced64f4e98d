package dev.joist.physical;

import dev.joist.logical.Port;
import dev.joist.logical.ReportLists;
import dev.joist.table.TableSchema;
import java.util.Map;

/**
 * What the driver needs in order to read back the rows that a report lists.
 *
 * @param lists which they are
 * @param schemas that of each list
 */
public record ListPlan(ReportLists lists, Map<Port.Rows, TableSchema> schemas) {
  /** The most rows that a sheet holds under its header. */
  public static final int MAX_ROWS = (1 << 20) - 1;
}
