package dev.joist.table.audit;

import static java.util.Objects.requireNonNull;

import dev.joist.job.Input;
import dev.joist.kernel.stats.FileTotals;
import dev.joist.kernel.stats.NullCounts;
import dev.joist.report.InputReport;
import dev.joist.words.Phrases;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What became of the records of an input, or of one task's part of it. For one thread. */
public final class InputStats implements Serializable {
  private static final long serialVersionUID = 1L;
  public static final int MAX_EXAMPLES = 5;

  private final TreeSet<RowLocation> firstRejects = new TreeSet<>();
  private final Occurrences multiline = new Occurrences();

  private final TreeMap<Omission, Occurrences> omissions = new TreeMap<>();
  private final TreeMap<Integer, FileTotals> totals = new TreeMap<>();
  private final NullCounts nulls = new NullCounts();
  private final TreeMap<Integer, TreeSet<Integer>> currencies = new TreeMap<>();
  private long tasks;
  private long rows;
  private long rejected;
  private long blank;
  private long dropped;

  /** How many rows of a kind there are, and where the first is. */
  private static final class Occurrences implements Serializable {
    private static final long serialVersionUID = 1L;

    private long count;
    private @Nullable RowLocation first;

    void count(long more, Supplier<RowLocation> location) {
      if (count == 0) {
        first = location.get();
      }
      count += more;
    }

    void add(Occurrences other) {
      count += other.count;
      first = RowLocation.first(first, other.first);
    }

    RowLocation first() {
      return requireNonNull(first);
    }
  }

  public void countTask() {
    tasks++;
  }

  /** Counts rows that enter the join. */
  public void countRows(long count) {
    rows += count;
  }

  public void countBlank() {
    blank++;
  }

  /** Counts rows that are left out for their missing key. */
  public void countDropped(int count) {
    dropped += count;
  }

  /** Counts lines that an option left out. Only the first of a kind is asked for its place. */
  public void countOmitted(Omission why, long count, Supplier<RowLocation> location) {
    if (count > 0) {
      omissions.computeIfAbsent(why, absent -> new Occurrences()).count(count, location);
    }
  }

  /** Returns the rows for which a condition did not hold. */
  public long filtered() {
    return omitted(Omission.WHERE) + omitted(Omission.FILTER);
  }

  /** Returns the rows in which each computed column is null. */
  public NullCounts nulls() {
    return nulls;
  }

  /** Notes the marks that the amounts of a computation had, by its number. */
  public void noteCurrencies(int computation, Set<Integer> marks) {
    currencies.computeIfAbsent(computation, absent -> new TreeSet<>()).addAll(marks);
  }

  public Set<Integer> currencies(int computation) {
    return currencies.getOrDefault(computation, new TreeSet<>());
  }

  public long omitted(Omission why) {
    Occurrences found = omissions.get(why);
    return found == null ? 0 : found.count;
  }

  public void countReject(RowLocation location) {
    rejected++;
    keep(location);
  }

  private void keep(RowLocation reject) {
    firstRejects.add(reject);
    if (firstRejects.size() > MAX_EXAMPLES) {
      firstRejects.pollLast();
    }
  }

  /** Notes that a row spans several lines. The row is also counted under its outcome. */
  public void noteMultiline(Supplier<RowLocation> location) {
    multiline.count(1, location);
  }

  /** Adds the totals of a part of the file of this number. */
  public void addTotals(int file, FileTotals part) {
    totals.merge(file, part, FileTotals::plus);
  }

  /** Returns the totals of each file by its number, if any column is added up. */
  public SortedMap<Integer, FileTotals> totalsByFile() {
    return Collections.unmodifiableSortedMap(totals);
  }

  public void add(InputStats other) {
    other.totals.forEach(this::addTotals);
    nulls.add(other.nulls);
    other.currencies.forEach(this::noteCurrencies);
    tasks += other.tasks;
    rows += other.rows;
    rejected += other.rejected;
    blank += other.blank;
    dropped += other.dropped;
    multiline.add(other.multiline);
    other.omissions.forEach(
        (why, found) -> omissions.computeIfAbsent(why, absent -> new Occurrences()).add(found));

    other.firstRejects.forEach(this::keep);
  }

  /** Returns how many tasks these counts come from. */
  public long tasks() {
    return tasks;
  }

  public long rows() {
    return rows;
  }

  public long dropped() {
    return dropped;
  }

  public long rejected() {
    return rejected;
  }

  /**
   * Returns the report of an input.
   *
   * @param plannedBlank the blank rows that planning skipped
   * @param titles the titles that it skipped
   * @param plannedNotes what planning noticed
   */
  public InputReport report(
      Input input, int files, long plannedBlank, long titles, List<String> plannedNotes) {
    List<String> notes = new ArrayList<>(plannedNotes);
    omissions.forEach((why, found) -> notes.add(why.describe(found.count, found.first())));
    long omitted = omissions.values().stream().mapToLong(found -> found.count).sum();
    if (multiline.count > 0) {
      notes.add(
          Phrases.count(multiline.count, "row")
              + " over several lines, the first at "
              + multiline.first().text()
              + ".");
    }
    notes.addAll(nulls.describe());
    return new InputReport(
        rows,
        rejected,
        blank + plannedBlank,
        dropped,
        multiline.count,
        input.paths(),
        files,
        notes,
        firstRejects.stream().map(RowLocation::text).toList(),
        filtered(),
        titles + omitted - filtered(),
        null);
  }
}
