package dev.joist.kernel.stats;

import static java.util.Objects.requireNonNull;

import dev.joist.kernel.key.KeyLabels;
import dev.joist.report.DiffReport;
import dev.joist.report.JoinReport;
import dev.joist.words.Phrases;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What a diff, or one task's part of it, finds in rows that both sides have. It keeps the examples
 * with the lowest labels, which are the same however rows were split.
 */
public final class DiffStats implements Serializable {
  private static final int MAX_SAMPLES = 10;

  private final TreeMap<Integer, ColumnChanges> columns = new TreeMap<>();
  private final ArrayList<Sample> samples = new ArrayList<>();
  private long changed;

  /** For each column, how many of its changes each option would remove. */
  private final TreeMap<Integer, TreeMap<String, Long>> advice = new TreeMap<>();

  /** One value that differs, by the number of its column among those that are compared. */
  public record Value(int column, @Nullable String before, @Nullable String after)
      implements Serializable {}

  @SuppressWarnings("ArrayRecordComponent") // Never changed, and never compared.
  private record Sample(byte[] label, List<Value> values) implements Serializable {
    boolean isAfter(byte[] other) {
      return Arrays.compareUnsigned(label, other) > 0;
    }

    List<DiffReport.Change> report(List<String> names) {
      return values.stream()
          .map(
              value ->
                  new DiffReport.Change(
                      KeyLabels.key(label),
                      names.get(value.column()),
                      value.before(),
                      value.after()))
          .toList();
    }
  }

  private static final class ColumnChanges implements Serializable {
    private long count;
    private Sample example;

    ColumnChanges(Sample example) {
      this.example = example;
    }
  }

  /**
   * Counts a row that differs in these columns. {@code values} is called only if the row is kept as
   * an example.
   */
  public void count(byte[] label, int[] changedColumns, int count, IntFunction<Value> values) {
    changed++;
    for (int i = 0; i < count; i++) {
      int column = changedColumns[i];
      count(column, 1, label, () -> new Sample(label, List.of(values.apply(column))));
    }
    offer(
        label,
        () -> new Sample(label, Arrays.stream(changedColumns, 0, count).mapToObj(values).toList()));
  }

  private void count(int column, long count, byte[] label, Supplier<Sample> example) {
    ColumnChanges changes =
        columns.computeIfAbsent(column, absent -> new ColumnChanges(example.get()));
    changes.count += count;
    if (changes.example.isAfter(label)) {
      changes.example = example.get();
    }
  }

  private void offer(byte[] label, Supplier<Sample> sample) {
    int place = samples.size();
    while (place > 0 && samples.get(place - 1).isAfter(label)) {
      place--;
    }
    if (place < MAX_SAMPLES) {
      samples.add(place, sample.get());
      samples.subList(Math.min(MAX_SAMPLES, samples.size()), samples.size()).clear();
    }
  }

  /** Counts a change that an option would remove. */
  public void countAdvice(int column, String option) {
    countAdvice(column, option, 1);
  }

  private void countAdvice(int column, String option, long count) {
    advice.computeIfAbsent(column, absent -> new TreeMap<>()).merge(option, count, Long::sum);
  }

  /**
   * Returns a sentence for each column of whose changes one option would remove at least half. Of
   * equally good ones, the shortest is the mildest.
   */
  private List<String> advice(List<String> names) {
    List<String> sentences = new ArrayList<>();
    advice.forEach(
        (column, options) -> {
          long all = requireNonNull(columns.get(column)).count;
          options.entrySet().stream()
              .filter(option -> 2 * option.getValue() >= all)
              .max(
                  Comparator.<Map.Entry<String, Long>>comparingLong(Map.Entry::getValue)
                      .thenComparingInt(option -> -option.getKey().length()))
              .ifPresent(
                  best ->
                      sentences.add(
                          "%s of %s in %s would go with %s."
                              .formatted(
                                  Phrases.number(best.getValue()),
                                  Phrases.count(all, "change"),
                                  Phrases.quoted(names.get(column)),
                                  best.getKey())));
        });
    return sentences;
  }

  void add(DiffStats other) {
    other.advice.forEach(
        (column, options) ->
            options.forEach((option, count) -> countAdvice(column, option, count)));
    changed += other.changed;
    other.columns.forEach(
        (column, changes) ->
            count(column, changes.count, changes.example.label(), () -> changes.example));
    other.samples.forEach(sample -> offer(sample.label(), () -> sample));
  }

  /**
   * Returns the report of a diff, given the report of its full join.
   *
   * @param names those of the compared columns
   */
  public DiffReport report(
      JoinReport join, List<String> names, List<String> added, List<String> removed) {
    List<DiffReport.Change> examples = new ArrayList<>();
    Map<String, Long> counts = new LinkedHashMap<>();
    for (ColumnChanges changes :
        columns.values().stream().sorted(Comparator.comparingLong(each -> -each.count)).toList()) {
      DiffReport.Change example = changes.example.report(names).get(0);
      examples.add(example);
      counts.put(example.column(), changes.count);
    }
    return new DiffReport(
        join.right().unmatched(),
        join.left().unmatched(),
        changed,
        join.left().matched() - changed,
        counts,
        added,
        removed,
        examples,
        samples.stream().map(sample -> sample.report(names)).toList(),
        advice(names));
  }
}
