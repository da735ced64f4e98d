package dev.joist.source.database.spool;

import dev.joist.storage.Location;
import dev.joist.table.TableSchema;
import java.io.Serializable;
import java.util.List;

/**
 * What the splits of a {@link Spool} know of their table. It says nothing of how to connect.
 *
 * @param name what messages call it
 * @param folder where its files are
 * @param schema all its columns
 * @param fetched the numbers of the columns that the files hold
 */
public record SpooledTable(String name, Location folder, TableSchema schema, List<Integer> fetched)
    implements Serializable {
  /** Returns what a message calls the row of this number, from 1. */
  public static String describeRow(String table, long row) {
    return table + ", row " + row;
  }
}
