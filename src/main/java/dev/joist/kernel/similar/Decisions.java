package dev.joist.kernel.similar;

import dev.joist.job.InvalidJobException;
import dev.joist.kernel.key.Words;
import dev.joist.kernel.row.Row;
import dev.joist.report.Key;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** What people have decided about pairs of values. */
public final class Decisions implements Serializable {
  private static final long serialVersionUID = 1L;

  public static final Decisions NONE = new Decisions(Map.of());

  private final Map<Long, Ruling> bySubject;

  /**
   * The left rows that a decision is about.
   *
   * @param key the values of their key. With none, it is about the rows of every key.
   */
  public record Subject(List<String> key, List<String> values) {
    long identity() {
      return Table.identity(Decisions.identity(key), Decisions.identity(values));
    }

    @Override
    public String toString() {
      return new Key(values) + (key.isEmpty() ? "" : " under the key " + new Key(key));
    }
  }

  /**
   * All that was decided about one subject.
   *
   * @param forced the right values that it is, as they were written
   * @param forbidden the {@link #identity} of each that it is not
   * @param matchesNone whether it is none of the right's
   * @param takesTwin whether it is the second of two right rows that are spelled alike
   * @param isFinal whether one of the forced values must be there. If not, they may be those of
   *     rows that have another key, or fail a condition.
   */
  record Ruling(
      List<List<String>> forced,
      Set<Long> forbidden,
      boolean matchesNone,
      boolean takesTwin,
      boolean isFinal)
      implements Serializable {
    static final Ruling EMPTY = new Ruling(List.of(), Set.of(), false, false, false);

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

  private Decisions(Map<Long, Ruling> bySubject) {
    this.bySubject = bySubject;
  }

  /** A decision under a row's own key goes before one for every key. */
  Ruling of(Table left, Row row, Values values) {
    if (bySubject.isEmpty()) {
      return Ruling.EMPTY;
    }
    List<String> written = values.written();
    return bySubject.getOrDefault(
        new Subject(left.key(row), written).identity(),
        bySubject.getOrDefault(new Subject(List.of(), written).identity(), Ruling.EMPTY));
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
    private final Predicate<Subject> mayHaveSeveral;
    private final Map<Long, List<Decision>> bySubject = new HashMap<>();

    /** With no right values, it is about all of them. */
    private record Decision(
        Subject subject, boolean matches, List<String> right, boolean takesTwin, String file) {
      String describe() {
        return file
            + " says that it is "
            + (right.isEmpty()
                ? "none of the right's"
                : (matches ? "" : "not ") + (takesTwin ? "the second " : "") + new Key(right));
      }
    }

    /**
     * Takes what tells whether a subject's rows may have different partners, as under a condition.
     */
    public Builder(Predicate<Subject> mayHaveSeveral) {
      this.mayHaveSeveral = mayHaveSeveral;
    }

    public void force(Subject left, List<String> right, boolean takesTwin, String file) {
      add(new Decision(left, true, right, takesTwin, file));
    }

    public void forbid(Subject left, List<String> right, String file) {
      add(new Decision(left, false, right, false, file));
    }

    public void forbidAll(Subject left, String file) {
      add(new Decision(left, false, List.of(), false, file));
    }

    private void add(Decision decision) {
      List<Decision> earlier =
          bySubject.computeIfAbsent(decision.subject().identity(), absent -> new ArrayList<>());
      for (Decision other : earlier) {
        if (contradict(other, decision)) {
          throw new InvalidJobException(
              "The decisions on %s contradict each other: %s, but %s. Clear one of them."
                  .formatted(decision.subject(), other.describe(), decision.describe()));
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
      if (one.matches() && other.matches()) {
        return isSamePair
            ? one.takesTwin() != other.takesTwin()
            : !mayHaveSeveral.test(one.subject());
      }
      return one.matches() != other.matches()
          && (isSamePair || one.right().isEmpty() || other.right().isEmpty());
    }

    public Decisions build() {
      Map<Long, Ruling> rulings = new HashMap<>();
      bySubject.forEach(
          (subject, all) ->
              rulings.put(
                  subject,
                  new Ruling(
                      all.stream().filter(Decision::matches).map(Decision::right).toList(),
                      all.stream()
                          .filter(each -> !each.matches())
                          .map(each -> identity(each.right()))
                          .collect(Collectors.toSet()),
                      all.stream().anyMatch(each -> each.right().isEmpty()),
                      all.stream().anyMatch(Decision::takesTwin),
                      all.stream().anyMatch(Decision::matches)
                          && !mayHaveSeveral.test(all.get(0).subject()))));
      return new Decisions(rulings);
    }
  }
}
