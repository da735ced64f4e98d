package dev.joist.source.spi;

import dev.joist.job.Input;
import dev.joist.kernel.row.ReversibleCellEncoder;
import dev.joist.report.InputReport;
import dev.joist.table.FileColumns;
import dev.joist.table.RowGroup;
import dev.joist.table.SizeEstimate;
import dev.joist.table.Split;
import dev.joist.table.TableSchema;
import dev.joist.table.Trait;
import dev.joist.table.audit.InputStats;
import dev.joist.table.audit.Omission;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.LongFunction;

/**
 * One input of a job, opened: a table whose columns and size are known, and which tasks can read in
 * splits. It lives on the driver, and holds nothing open.
 */
public interface Source {
  /**
   * A stretch of its rows that have one layout, such as a file.
   *
   * @param name what to call it in messages
   * @param traits what holds of its values
   * @param columns where it has each of the source's columns
   * @param splitter cuts it into splits of about a given size, in the order of their rows
   * @param lines gives what a message calls one of its lines
   */
  record Part(
      String name,
      Set<Trait> traits,
      FileColumns columns,
      LongFunction<List<Split>> splitter,
      LongFunction<String> lines) {
    public List<Split> splits(long targetBytes) {
      return splitter.apply(targetBytes);
    }

    public boolean has(Trait trait) {
      return traits.contains(trait);
    }
  }

  /** Tells, by its bounds, whether a row group can hold a row that is wanted. */
  interface RowGroupFilter {
    /** Returns what its rows are counted as, if it can hold none. */
    Optional<Omission> rejects(RowGroup group, FileColumns file);
  }

  /** What its filters have ruled out before any row is read. */
  record Skipped(long files, long rowGroups) {
    public static final Skipped NOTHING = new Skipped(0, 0);
  }

  /** Returns what was asked for. */
  Input input();

  /** Returns what to call it in a message about its columns. */
  String describe();

  /** Returns what kind of input it is, such as "Parquet". */
  String format();

  TableSchema schema();

  SizeEstimate size();

  /** Returns those that hold anything, in the order of their rows. */
  List<Part> parts();

  /** Returns about what fraction of its data these sorted columns hold. */
  double shareOf(List<Integer> columns) throws IOException;

  /** Returns whether some of it cannot tell null from the empty string. */
  boolean lacksNulls();

  /** Returns whether an empty value of one column stands for null. */
  default boolean lacksNulls(int column) {
    return lacksNulls();
  }

  /**
   * Returns how many of its first columns its rows hold themselves, and do not take from a folder's
   * or a file's name.
   */
  default int ownWidth() {
    return schema().width();
  }

  /**
   * Returns it without the row groups that a filter rules out. Their rows are counted as filtered.
   */
  default Source withoutRowGroups(RowGroupFilter filter) {
    return this;
  }

  default Skipped skipped() {
    return Skipped.NOTHING;
  }

  /**
   * Returns whether no split can be read before {@link #fetch}. Until then, its size and the types
   * of its columns are guesses.
   */
  default boolean awaitsFetch() {
    return false;
  }

  /**
   * Returns it ready for tasks that read only these sorted columns. The job is then bound again.
   */
  default Source fetch(List<Integer> columns) throws IOException {
    return this;
  }

  /** Returns the encoder whose cells its own bytes mostly are already, if there is one. */
  default Optional<ReversibleCellEncoder> verbatimEncoder() {
    return Optional.empty();
  }

  /** Returns sentences for the summary, on what opening it noticed. */
  List<String> notes();

  /** Returns its report, of what the tasks counted and what opening it passed over. */
  InputReport report(InputStats read);

  /** Fails unless the rows that tasks have read since it was opened are of one version of it. */
  void checkUnchanged() throws IOException;
}
