package dev.joist.pipeline.task;

import dev.joist.kernel.sample.InputSample;
import dev.joist.kernel.stats.JoinStats;
import dev.joist.kernel.stats.KeyProfile;
import dev.joist.kernel.stats.LateFaults;
import dev.joist.table.audit.InputStats;
import java.io.Serializable;
import java.util.Collections;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/** What tasks counted, by the number of the input or the join. */
public final class Counters implements Serializable {
  private final TreeMap<Integer, InputStats> inputs = new TreeMap<>();
  private final TreeMap<Integer, JoinStats> joins = new TreeMap<>();
  private final TreeMap<Integer, KeyProfile> profiles = new TreeMap<>();
  private final TreeMap<Integer, ShuffleLoad> loads = new TreeMap<>();
  private final TreeMap<Integer, InputSample> samples = new TreeMap<>();
  private final LateFaults leftoverFaults = new LateFaults();

  public InputStats input(int number) {
    return inputs.computeIfAbsent(number, absent -> new InputStats());
  }

  public JoinStats join(int number) {
    return joins.computeIfAbsent(number, absent -> new JoinStats());
  }

  public KeyProfile profile(int join) {
    return profiles.computeIfAbsent(join, absent -> new KeyProfile());
  }

  /** Returns the sample of each input that was sampled, by its number. */
  public SortedMap<Integer, InputSample> samples() {
    return samples;
  }

  /** Returns the rows whose values proved bad as they entered a later pass. */
  public LateFaults leftoverFaults() {
    return leftoverFaults;
  }

  public void addLoad(int join, ShuffleLoad load) {
    ShuffleLoad earlier = loads.get(join);
    loads.put(join, earlier == null ? load : earlier.plus(load));
  }

  /** Returns the load of each join that was shuffled, by its number. */
  public SortedMap<Integer, ShuffleLoad> loads() {
    return Collections.unmodifiableSortedMap(loads);
  }

  void add(Counters other) {
    other.inputs.forEach((number, stats) -> input(number).add(stats));
    other.joins.forEach((number, stats) -> join(number).add(stats));
    other.loads.forEach(this::addLoad);
    for (Map.Entry<Integer, InputSample> sample : other.samples.entrySet()) {
      samples
          .computeIfAbsent(sample.getKey(), absent -> sample.getValue().emptyTwin())
          .add(sample.getValue());
    }
    leftoverFaults.add(other.leftoverFaults);
    addProfiles(other);
  }

  void addProfiles(Counters other) {
    other.profiles.forEach((join, profile) -> profile(join).add(profile));
  }
}
