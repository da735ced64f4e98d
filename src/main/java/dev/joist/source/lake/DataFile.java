package dev.joist.source.lake;

import dev.joist.storage.Location;
import dev.joist.table.RowGroup;
import java.io.IOException;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.LongConsumer;

/**
 * A file of a snapshot, as the log describes it.
 *
 * @param partition the values that all its rows have, by the names of their fields
 * @param bounds of other columns, likewise. A log may state none.
 * @param storedRows how many it holds, if the log says so
 * @param deletedRows how many of those are deleted, if the log says so
 * @param deletions reads which those are. Several threads may call those of different files at
 *     once.
 */
public record DataFile(
    Location location,
    Map<String, Constant> partition,
    Map<String, RowGroup.Bounds> bounds,
    OptionalLong storedRows,
    OptionalLong deletedRows,
    Deletions deletions) {
  /** The deleted rows of one file. */
  public interface Deletions {
    /** Passes on their positions, from 0, in any order and perhaps repeatedly. */
    void forEach(LongConsumer positions) throws IOException;
  }
}
