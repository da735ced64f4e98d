package dev.joist.kernel.stats;

import dev.joist.job.Side;
import dev.joist.kernel.row.Row;
import dev.joist.kernel.row.Span;
import dev.joist.report.Key;
import dev.joist.report.WouldMatch;
import java.io.Serializable;
import java.util.List;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The counts of a join, or of one task's part of it. */
public final class JoinStats implements Serializable {
  private static final long serialVersionUID = 1L;

  private final SideStats left = new SideStats();
  private final SideStats right = new SideStats();
  private final KeyExamples merged = new KeyExamples();
  private @Nullable DiffStats diff;
  private @Nullable PatchStats patch;
  private @Nullable LikeStats like;
  private final LateFaults faults = new LateFaults();
  private final NullCounts nulls = new NullCounts();
  private final KeyExamples tieExamples = new KeyExamples();
  private long ties;
  private final UnbalancedGroups unbalancedGroups = new UnbalancedGroups();
  private final TreeMap<Integer, JoinStats> passes = new TreeMap<>();
  private long passMatches;
  private long listedRows;
  private long equalled;
  private long rematched;
  private final KeyExamples rematchedExamples = new KeyExamples();
  private long outputRows;
  private long filteredRows;

  public SideStats side(Side side) {
    return side == Side.LEFT ? left : right;
  }

  /**
   * Returns the counts of one of its passes, in which a row that goes on to the next is unmatched.
   */
  public JoinStats pass(int index) {
    return passes.computeIfAbsent(index, absent -> new JoinStats());
  }

  /** Counts right rows that matched in this pass, whether they end here or not. */
  public void countPassMatches(long rows) {
    passMatches += rows;
  }

  public long passMatches() {
    return passMatches;
  }

  /** Counts matched rows that a report lists, or would if they were not too many. */
  public void countListed(long rows) {
    listedRows += rows;
  }

  public long listedRows() {
    return listedRows;
  }

  /** Counts left rows that were not combined, and have the amount of one candidate. */
  public void countEqualled(long rows) {
    equalled += rows;
  }

  public long equalled() {
    return equalled;
  }

  /**
   * Counts a row of an unbalanced group that a later pass has matched, by its key in that group.
   */
  public void countRematched(byte[] label) {
    rematched++;
    rematchedExamples.offer(label, 0, label.length);
  }

  public long rematched() {
    return rematched;
  }

  public List<Key> rematchedExamples() {
    return rematchedExamples.keys();
  }

  public UnbalancedGroups unbalancedGroups() {
    return unbalancedGroups;
  }

  /** Makes its own counts those of its passes together, once all their tasks have been added. */
  public void addUpPasses(int count) {
    for (int index = 0; index < count; index++) {
      JoinStats pass = pass(index);
      left.addPass(pass.left, index == 0, index == count - 1);
      right.addPass(pass.right, index == 0, index == count - 1);
      addAllButSides(pass);
    }
  }

  public DiffStats diff() {
    if (diff == null) {
      diff = new DiffStats();
    }
    return diff;
  }

  public LikeStats like() {
    if (like == null) {
      like = new LikeStats();
    }
    return like;
  }

  public PatchStats patch() {
    if (patch == null) {
      patch = new PatchStats();
    }
    return patch;
  }

  /**
   * Counts why left rows, which had all the values that they need to match, did not.
   *
   * @param noKey those whose key no right row has
   * @param outOfRange the others
   */
  public void countMisses(int noKey, int outOfRange) {
    left.countMisses(noKey, outOfRange);
  }

  public void countMiss(boolean keyIsThere) {
    countMisses(keyIsThere ? 0 : 1, keyIsThere ? 1 : 0);
  }

  /**
   * Counts a row of a paired join that is one too many for its key. It is still to be completed.
   */
  public void countSurplus(Side side, Row row) {
    side(side).countSurplus(row);
  }

  /** Notes two right rows that have one key, if it is written differently in them. */
  public void compareSpellings(Row first, Row later) {
    if (!later.isMissing()
        && !Span.haveSameBytes(
            first.bytes(), first.labelSpan(), later.bytes(), later.labelSpan())) {
      noteMergedKeys(first.label(), later.label());
    }
  }

  /** Notes two spellings that cleaning makes one key of the right. */
  public void noteMergedKeys(byte[] first, byte[] later) {
    merged.offerPair(first, later);
  }

  public void addMergedKeys(JoinStats other) {
    merged.add(other.merged);
  }

  /** Returns a few right keys that differ as they are written, and are equal once cleaned. */
  public List<WouldMatch.Example> mergedKeys() {
    return merged.pairs();
  }

  /** Counts a row whose best two matches cannot be told apart. */
  public void countTie(Row row) {
    ties++;
    tieExamples.offer(row);
  }

  public long ties() {
    return ties;
  }

  public List<Key> tieExamples() {
    return tieExamples.keys();
  }

  public LateFaults faults() {
    return faults;
  }

  /** Returns the rows in which each computed column of the result is null. */
  public NullCounts nulls() {
    return nulls;
  }

  /** Returns those of its rows that a filter of the result left out. */
  public long filteredRows() {
    return filteredRows;
  }

  public void countFiltered(long rows) {
    filteredRows += rows;
  }

  public long outputRows() {
    return outputRows;
  }

  public void countOutput(long rows) {
    outputRows = Math.addExact(outputRows, rows);
  }

  public void add(JoinStats other) {
    left.add(other.left);
    right.add(other.right);
    like = other.like == null ? like : other.like;
    other.passes.forEach((index, pass) -> pass(index).add(pass));
    addAllButSides(other);
  }

  private void addAllButSides(JoinStats other) {
    passMatches += other.passMatches;
    listedRows += other.listedRows;
    equalled += other.equalled;
    rematched += other.rematched;
    rematchedExamples.add(other.rematchedExamples);
    unbalancedGroups.add(other.unbalancedGroups);
    countOutput(other.outputRows);
    merged.add(other.merged);
    ties += other.ties;
    tieExamples.add(other.tieExamples);
    faults.add(other.faults);
    nulls.add(other.nulls);
    filteredRows += other.filteredRows;
    if (other.patch != null) {
      patch().add(other.patch);
    }
    if (other.diff != null) {
      diff().add(other.diff);
    }
  }
}
