package dev.joist.table.audit;

import dev.joist.job.BadDataException;
import dev.joist.kernel.row.BadValueException;
import dev.joist.kernel.stats.RowAddress;
import java.io.IOException;
import java.util.Map;
import java.util.function.Supplier;

/** Decides what becomes of a row that cannot be joined. */
public interface BadRows {
  /** Ends the run at the first, for a file that the driver reads itself. */
  BadRows STRICT =
      new BadRows() {
        @Override
        public boolean setsAside() {
          return false;
        }

        @Override
        public void reject(BadRow row) {
          throw new BadDataException(row.location().text() + ": " + row.reason() + ".");
        }
      };

  /**
   * A row that cannot be joined.
   *
   * @param location its place, with the text that names it, such as {@code a.csv, line 7}
   * @param file the name of its file
   * @param reason what is wrong with it
   * @param wayOut the sentence that an error ends with
   * @param source the row as it stands in the file
   */
  record BadRow(
      RowLocation location, String file, String reason, String wayOut, Supplier<String> source) {}

  /** Returns the rows that an earlier pipeline of this run found bad once they were in a join. */
  default Map<RowAddress, BadValueException> foundEarlier() {
    return Map.of();
  }

  /** Returns whether bad rows are set aside, rather than ending the run. */
  boolean setsAside();

  /** Returns whether the next bad row's way out will be shown, and so is worth working out. */
  default boolean showsWayOut() {
    return !setsAside();
  }

  /**
   * Sets a row aside.
   *
   * @throws DataFaultException if it ends the run instead
   */
  void reject(BadRow row) throws IOException;

  /**
   * Sets aside the row of a bad value. The other parameters are those of a {@link BadRow}.
   *
   * @throws DataFaultException if it ends the run instead
   */
  default void reject(
      BadValueException bad, RowLocation location, String file, Supplier<String> source)
      throws IOException {
    if (bad.endsRun()) {
      throw new DataFaultException(location.followedBy(": " + bad.reason() + ". " + bad.wayOut()));
    }
    reject(new BadRow(location, file, bad.reason(), bad.wayOut(), source));
  }
}
