package dev.joist.pipeline.task;

import static java.util.Objects.requireNonNullElse;

import dev.joist.kernel.join.JoinMatcher;
import dev.joist.storage.blob.Blob;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * The {@link JoinMatcher#findings} of tasks that probed copies of one table, on their way to the
 * step that completes its rows.
 */
public final class ProbeFindings implements Serializable {
  private final TreeMap<Integer, List<Blob>> ofBroadcasts = new TreeMap<>();
  private final ArrayList<OfShare> ofShares = new ArrayList<>();
  private int tasks;

  /** Those of the task that joined one share of a hot partition. */
  public record OfShare(HotBuildSide build, Blob findings) implements Serializable {}

  /** Adds those of one bundle of a broadcast. */
  public void addOfBroadcast(int join, Blob ofBundle) {
    ofBroadcasts.computeIfAbsent(join, absent -> new ArrayList<>()).add(ofBundle);
  }

  /** Returns each bundle's, and forgets them. */
  public List<Blob> takeOfBroadcast(int join) {
    return requireNonNullElse(ofBroadcasts.remove(join), List.of());
  }

  /** Counts a task that has taken its turn at a broadcast's output. */
  public void countTask() {
    tasks++;
  }

  /** Returns how many have, and forgets them. */
  public int takeTasks() {
    int counted = tasks;
    tasks = 0;
    return counted;
  }

  public void addOfShare(OfShare share) {
    ofShares.add(share);
  }

  /** Returns those of all shares, by their partition, and forgets them. */
  public Collection<List<OfShare>> takeOfShares() {
    Map<Integer, List<OfShare>> byPartition =
        ofShares.stream()
            .collect(
                Collectors.groupingBy(
                    one -> one.build().partition(), TreeMap::new, Collectors.toList()));
    ofShares.clear();
    return byPartition.values();
  }

  void add(ProbeFindings other) {
    tasks += other.tasks;
    ofShares.addAll(other.ofShares);
    other.ofBroadcasts.forEach((join, all) -> all.forEach(blob -> addOfBroadcast(join, blob)));
  }
}
