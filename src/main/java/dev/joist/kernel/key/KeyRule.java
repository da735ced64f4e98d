package dev.joist.kernel.key;

import dev.joist.job.Input;
import dev.joist.job.Normalization;
import dev.joist.kernel.type.ColumnType;
import dev.joist.kernel.type.ValueForm;
import java.io.Serializable;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * How one side's key is made.
 *
 * @param columns the key columns
 * @param forms how the values of each become text
 * @param normalize the differences to overlook
 * @param conventions those of each {@link #origin}
 * @param matchMissing whether missing parts match each other
 * @param labelOnly whether the join has no key, and these columns only name its rows in a report
 * @param cleaning the extra cleaning of each column, or an empty list if no column has any
 */
public record KeyRule(
    List<Integer> columns,
    List<ValueForm> forms,
    Set<Normalization> normalize,
    List<Conventions> conventions,
    boolean matchMissing,
    boolean labelOnly,
    List<Cleaning> cleaning)
    implements Serializable {
  /**
   * What is done to one column alone.
   *
   * @param normalize more differences to overlook
   * @param extract the pattern of the part that is its key, or null if the whole value is
   * @param times how its dates keep their time of day; null if they match by day
   * @param respelling how its text is read as the other side's type, if it is
   */
  public record Cleaning(
      Set<Normalization> normalize,
      @Nullable String extract,
      @Nullable TimeKeys times,
      @Nullable Respelling respelling)
      implements Serializable {
    public static final Cleaning NONE = new Cleaning(Set.of(), null, null, null);
  }

  /**
   * Says that the dates of a key column are compared with their times.
   *
   * @param zone where times with no zone are, if they are compared with instants
   */
  public record TimeKeys(@Nullable ZoneId zone) implements Serializable {}

  /**
   * Returns whether keys that are written differently may be equal, by more than their input's
   * conventions.
   */
  public boolean cleans() {
    return !normalize.isEmpty()
        || cleaning.stream().anyMatch(own -> !own.normalize().isEmpty() || own.extract() != null);
  }

  /** Returns one column's own cleaning, merged with the normalizations of the whole key. */
  public Cleaning cleaningOf(int part) {
    Cleaning own = cleaning.isEmpty() ? Cleaning.NONE : cleaning.get(part);
    Set<Normalization> both = new HashSet<>(normalize);
    both.addAll(own.normalize());
    return new Cleaning(both, own.extract(), own.times(), own.respelling());
  }

  /** Returns the rule of a join that has no key, in a job of so many origins. */
  public static KeyRule label(List<Integer> columns, List<ValueForm> forms, int origins) {
    return new KeyRule(
        columns,
        forms,
        Set.of(),
        Collections.nCopies(origins, Conventions.NONE),
        false,
        true,
        List.of());
  }

  /** Which values do not mean what they say. */
  public enum Suspects {
    /** Blanks, numbers that a spreadsheet has rounded, and a database's mark for null. */
    ALL,
    /** The input's dialect has already decoded its null marks, so any that remains is real text. */
    ALL_BUT_NULL_MARK,
    /** Every value is taken literally. This is for typed numbers, and for a diff with no key. */
    NONE
  }

  /**
   * How one input writes its keys.
   *
   * @param input its name, for advice
   * @param nullValues texts that stand for no value
   * @param dateFormat the pattern of its dates
   * @param decimalComma whether its numbers have a decimal comma
   * @param suspects which of its values are no usable keys
   */
  public record Conventions(
      String input,
      List<String> nullValues,
      @Nullable String dateFormat,
      boolean decimalComma,
      Suspects suspects)
      implements Serializable {
    public static final Conventions NONE =
        new Conventions("", List.of(), null, false, Suspects.ALL);

    private static Conventions of(Input input, boolean decimalComma, Suspects suspects) {
      return new Conventions(
          input.name(), input.nullValues(), input.dateFormat(), decimalComma, suspects);
    }

    /** Returns these conventions for values that are compared as they stand, blank or not. */
    public Conventions withBlanksAsValues() {
      return new Conventions(input, nullValues, dateFormat, decimalComma, Suspects.NONE);
    }
  }

  /**
   * Returns the conventions of a job's origins: those of each input's text, and then those of its
   * typed numbers, whose decimal mark is always a point.
   */
  public static List<Conventions> conventionsOf(List<Input> inputs) {
    List<Conventions> all = new ArrayList<>();
    for (Input input : inputs) {
      Suspects suspects = input.dialect() == null ? Suspects.ALL : Suspects.ALL_BUT_NULL_MARK;
      all.add(Conventions.of(input, input.decimalComma(), suspects));
    }
    inputs.forEach(input -> all.add(Conventions.of(input, false, Suspects.NONE)));
    return List.copyOf(all);
  }

  /** Returns the {@link dev.joist.kernel.row.Fields#origin} of one input's values of a type. */
  public int origin(int input, ColumnType type) {
    return origin(conventions, input, type);
  }

  public static int origin(List<Conventions> conventions, int input, ColumnType type) {
    return type.isNumber() ? conventions.size() / 2 + input : input;
  }

  /** Returns the rule for a row that has only the key's values. */
  public KeyRule ofKeyValues() {
    return withColumns(IntStream.range(0, columns.size()).boxed().toList());
  }

  KeyRule withColumns(List<Integer> others) {
    return new KeyRule(others, forms, normalize, conventions, matchMissing, labelOnly, cleaning);
  }

  public KeyRule withLabelOnly(boolean only) {
    return new KeyRule(columns, forms, normalize, conventions, matchMissing, only, cleaning);
  }

  KeyRule withNormalize(Set<Normalization> other) {
    return new KeyRule(columns, forms, other, conventions, matchMissing, labelOnly, cleaning);
  }
}
