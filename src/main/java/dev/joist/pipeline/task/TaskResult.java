package dev.joist.pipeline.task;

import static java.util.Objects.requireNonNullElse;

import dev.joist.kernel.join.JoinMatcher;
import dev.joist.kernel.join.OutputKind;
import dev.joist.kernel.stats.JoinStats;
import dev.joist.kernel.stats.KeyProfile;
import dev.joist.storage.blob.Blob;
import dev.joist.table.Fragment;
import dev.joist.table.audit.DataFault;
import dev.joist.table.audit.InputStats;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.apache.beam.sdk.coders.Coder;
import org.jspecify.annotations.Nullable;

/**
 * What tasks did: their counts, the fragments that they staged, and any bad data. Results are
 * elements, so the runner sees to it that each task's is added exactly once, whatever was retried.
 * The sum of them all is the run's manifest.
 */
public final class TaskResult implements Serializable {
  private static final long serialVersionUID = 1L;

  public static final Coder<TaskResult> CODER = new SerializedCoder<>(TaskResult.class);

  /** Rejects belong to no join, and are all filed under the first. */
  public static final int JOIN_OF_REJECTS = 0;

  private final TreeMap<Integer, InputStats> inputs = new TreeMap<>();
  private final TreeMap<Integer, JoinStats> joins = new TreeMap<>();
  private final TreeMap<Integer, KeyProfile> profiles = new TreeMap<>();
  private final ArrayList<Staged> fragments = new ArrayList<>();
  private final TreeMap<Integer, List<Blob>> matchCounts = new TreeMap<>();
  private final TreeSet<Integer> oversizedTables = new TreeSet<>();
  private final TreeMap<Integer, ShuffleLoad> loads = new TreeMap<>();
  private final ArrayList<ShareCounts> shareCounts = new ArrayList<>();

  private @Nullable DataFault fault;
  private boolean skippedWork;
  private boolean wrongGuess;

  private record Staged(int join, OutputKind kind, long order, Fragment fragment)
      implements Serializable {}

  /** The {@link JoinMatcher#findings} of the task that joined one share of a hot partition. */
  public record ShareCounts(HotBuildSide build, Blob counts) implements Serializable {}

  public InputStats input(int number) {
    return inputs.computeIfAbsent(number, absent -> new InputStats());
  }

  public JoinStats join(int number) {
    return joins.computeIfAbsent(number, absent -> new JoinStats());
  }

  public KeyProfile profile(int join) {
    return profiles.computeIfAbsent(join, absent -> new KeyProfile());
  }

  /** Returns the fragments of one output of one join, in order. */
  public List<Fragment> fragments(int join, OutputKind kind) {
    return fragments.stream()
        .filter(staged -> staged.join() == join && staged.kind() == kind)
        .sorted(Comparator.comparingLong(Staged::order))
        .map(Staged::fragment)
        .toList();
  }

  /** Adds a fragment, which takes this place among those of other tasks. */
  public void addFragment(int join, OutputKind kind, long order, Fragment fragment) {
    fragments.add(new Staged(join, kind, order, fragment));
  }

  /** Returns the first data that ends the run, by file and line. */
  public Optional<DataFault> fault() {
    return Optional.ofNullable(fault);
  }

  public void addFault(DataFault found) {
    if (fault == null || found.location().compareTo(fault.location()) < 0) {
      fault = found;
    }
  }

  /** Returns whether a task left work undone, knowing that nothing would be published. */
  public boolean hasSkippedWork() {
    return skippedWork;
  }

  public void skipWork() {
    skippedWork = true;
  }

  /** Returns whether a split did not begin where it guessed. Then nothing else here is true. */
  public boolean hasWrongGuess() {
    return wrongGuess;
  }

  public void addWrongGuess() {
    wrongGuess = true;
    skipWork();
  }

  /** Returns the joins that did nothing, since their broadcast side did not fit in memory. */
  public Set<Integer> oversizedTables() {
    return Set.copyOf(oversizedTables);
  }

  public void addOversizedTable(int join) {
    oversizedTables.add(join);
    skipWork();
  }

  /** Adds one bundle's {@link JoinMatcher#findings} of a join's broadcast side. */
  public void addMatchCounts(int join, Blob ofBundle) {
    matchCounts.computeIfAbsent(join, absent -> new ArrayList<>()).add(ofBundle);
  }

  /** Returns each bundle's match counts, and forgets them. */
  public List<Blob> takeMatchCounts(int join) {
    return requireNonNullElse(matchCounts.remove(join), List.of());
  }

  public void addShareCounts(ShareCounts ofTask) {
    shareCounts.add(ofTask);
  }

  /** Returns the counts of all shares, by their partition, and forgets them. */
  public Collection<List<ShareCounts>> takeShareCounts() {
    Map<Integer, List<ShareCounts>> byPartition =
        shareCounts.stream()
            .collect(
                Collectors.groupingBy(
                    one -> one.build().partition(), TreeMap::new, Collectors.toList()));
    shareCounts.clear();
    return byPartition.values();
  }

  public void addLoad(int join, ShuffleLoad load) {
    ShuffleLoad earlier = loads.get(join);
    loads.put(join, earlier == null ? load : earlier.plus(load));
  }

  /** Returns the load of each join that was shuffled, by its number. */
  public SortedMap<Integer, ShuffleLoad> loads() {
    return Collections.unmodifiableSortedMap(loads);
  }

  /** Adds another result, which stays as it is. */
  public TaskResult add(TaskResult other) {
    other.inputs.forEach((number, stats) -> input(number).add(stats));
    other.joins.forEach((number, stats) -> join(number).add(stats));
    fragments.addAll(other.fragments);
    shareCounts.addAll(other.shareCounts);

    other.loads.forEach(this::addLoad);
    other.matchCounts.forEach((join, all) -> all.forEach(counts -> addMatchCounts(join, counts)));
    return addFindings(other);
  }

  /** Adds only what a second pass over the same rows does not count again. */
  public TaskResult addFindings(TaskResult other) {
    other.profiles.forEach((join, profile) -> profile(join).add(profile));
    other.fault().ifPresent(this::addFault);
    oversizedTables.addAll(other.oversizedTables);
    skippedWork |= other.skippedWork;
    wrongGuess |= other.wrongGuess;
    return this;
  }
}
