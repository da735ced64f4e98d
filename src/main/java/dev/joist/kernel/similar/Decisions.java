package dev.joist.kernel.similar;

import dev.joist.job.InvalidJobException;
import dev.joist.kernel.key.Words;
import dev.joist.report.Key;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** What people have decided about pairs of values. */
public final class Decisions implements Serializable {
  private static final long serialVersionUID = 1L;

  public static final Decisions NONE = new Decisions(Map.of());

  private final Map<Long, Ruling> byLeft;

  /**
   * All that was decided about one left value.
   *
   * @param forced the right values that it is, as they were written
   * @param forbidden the {@link #identity} of each that it is not
   * @param matchesNone whether it is none of the right's
   */
  record Ruling(List<List<String>> forced, Set<Long> forbidden, boolean matchesNone)
      implements Serializable {
    static final Ruling EMPTY = new Ruling(List.of(), Set.of(), false);

    boolean isEmpty() {
      return forced.isEmpty() && forbidden.isEmpty() && !matchesNone;
    }

    boolean forces(Values right) {
      return !forced.isEmpty()
          && forced.stream().map(Decisions::identity).toList().contains(identity(right.written()));
    }

    boolean forbids(Values right) {
      return !forbidden.isEmpty() && forbidden.contains(identity(right.written()));
    }
  }

  private Decisions(Map<Long, Ruling> byLeft) {
    this.byLeft = byLeft;
  }

  Ruling of(Values left) {
    return byLeft.isEmpty()
        ? Ruling.EMPTY
        : byLeft.getOrDefault(identity(left.written()), Ruling.EMPTY);
  }

  /** Returns a hash of values once cleaned, less the leading zeros that a spreadsheet drops. */
  static long identity(List<String> values) {
    long hash = 0;
    for (String value : values) {
      String words = Words.of(value);
      int start = 0;
      if (words.chars().allMatch(Character::isDigit)) {
        while (start + 1 < words.length() && words.charAt(start) == '0') {
          start++;
        }
      }
      hash = Text.hash(words.substring(start), hash);
    }
    return hash;
  }

  /** Collects decisions, and refuses any that contradicts an earlier one. */
  public static final class Builder {
    private final boolean allowsSeveral;
    private final Map<Long, List<Decision>> byLeft = new HashMap<>();

    /** With no right values, it is about all of them. */
    private record Decision(boolean matches, List<String> right, String place) {
      String describe() {
        return place
            + " says that it is "
            + (right.isEmpty() ? "none of the right's" : (matches ? "" : "not ") + new Key(right));
      }
    }

    /** Under a key or a condition, the rows of one left value may have different partners. */
    public Builder(boolean allowsSeveral) {
      this.allowsSeveral = allowsSeveral;
    }

    public void force(List<String> left, List<String> right, String place) {
      add(left, new Decision(true, right, place));
    }

    public void forbid(List<String> left, List<String> right, String place) {
      add(left, new Decision(false, right, place));
    }

    public void forbidAll(List<String> left, String place) {
      add(left, new Decision(false, List.of(), place));
    }

    private void add(List<String> left, Decision decision) {
      List<Decision> earlier = byLeft.computeIfAbsent(identity(left), absent -> new ArrayList<>());
      for (Decision other : earlier) {
        if (contradict(other, decision)) {
          throw new InvalidJobException(
              "The decisions on %s contradict each other: %s, but %s. Clear one of them."
                  .formatted(new Key(left), other.describe(), decision.describe()));
        }
      }
      if (earlier.stream()
          .noneMatch(
              other ->
                  other.matches() == decision.matches()
                      && other.right().equals(decision.right()))) {
        earlier.add(decision);
      }
    }

    private boolean contradict(Decision one, Decision other) {
      boolean isSamePair = identity(one.right()) == identity(other.right());
      return (one.matches() && other.matches())
          ? !isSamePair && !allowsSeveral
          : one.matches() != other.matches()
              && (isSamePair || one.right().isEmpty() || other.right().isEmpty());
    }

    public Decisions build() {
      Map<Long, Ruling> rulings = new HashMap<>();
      byLeft.forEach(
          (left, all) ->
              rulings.put(
                  left,
                  new Ruling(
                      all.stream().filter(Decision::matches).map(Decision::right).toList(),
                      all.stream()
                          .filter(each -> !each.matches())
                          .map(each -> identity(each.right()))
                          .collect(Collectors.toSet()),
                      all.stream().anyMatch(each -> each.right().isEmpty()))));
      return new Decisions(rulings);
    }
  }
}
