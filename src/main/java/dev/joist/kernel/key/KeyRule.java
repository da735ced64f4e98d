package dev.joist.kernel.key;

import dev.joist.job.Input;
import dev.joist.job.Normalization;
import dev.joist.kernel.type.ColumnType;
import dev.joist.kernel.type.ValueForm;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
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
 * @param cleaning what else is done to each column; empty if nothing is to any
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
   * @param extract the pattern of the part that is its key, if not all is
   */
  public record Cleaning(Set<Normalization> normalize, @Nullable String extract)
      implements Serializable {}

  /**
   * Returns whether keys that are written differently may be equal, by more than their input's
   * conventions.
   */
  public boolean cleans() {
    return !normalize.isEmpty() || !cleaning.isEmpty();
  }

  public KeyRule(
      List<Integer> columns,
      List<ValueForm> forms,
      Set<Normalization> normalize,
      List<Conventions> conventions,
      boolean matchMissing) {
    this(columns, forms, normalize, conventions, matchMissing, false, List.of());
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

  /**
   * How one input writes its keys.
   *
   * @param nullValues texts that stand for no value
   * @param dateFormat the pattern of its dates
   * @param decimalComma whether its numbers have a decimal comma
   * @param blanksAreValues whether only an empty value is missing, and one of spaces is not
   */
  public record Conventions(
      List<String> nullValues,
      @Nullable String dateFormat,
      boolean decimalComma,
      boolean blanksAreValues)
      implements Serializable {
    public static final Conventions NONE = new Conventions(List.of(), null, false);

    public Conventions(List<String> nullValues, @Nullable String dateFormat, boolean decimalComma) {
      this(nullValues, dateFormat, decimalComma, false);
    }

    public Conventions withBlanksAsValues() {
      return new Conventions(nullValues, dateFormat, decimalComma, true);
    }
  }

  /**
   * Returns the conventions of a job's origins: those of each input's text, and then those of its
   * typed numbers, whose decimal mark is always a point.
   */
  public static List<Conventions> conventionsOf(List<Input> inputs) {
    List<Conventions> all = new ArrayList<>();
    inputs.forEach(
        in -> all.add(new Conventions(in.nullValues(), in.dateFormat(), in.decimalComma())));
    inputs.forEach(in -> all.add(new Conventions(in.nullValues(), in.dateFormat(), false)));
    return List.copyOf(all);
  }

  /** Returns the {@link Fields#origin} of one input's values of a type. */
  public int origin(int input, ColumnType type) {
    return type.isNumber() ? conventions.size() / 2 + input : input;
  }

  /** Returns the rule for a row that has only the key's values. */
  public KeyRule ofKeyValues() {
    return withColumns(IntStream.range(0, columns.size()).boxed().toList());
  }

  KeyRule withColumns(List<Integer> others) {
    return new KeyRule(others, forms, normalize, conventions, matchMissing, labelOnly, cleaning);
  }

  KeyRule withNormalize(Set<Normalization> other) {
    return new KeyRule(columns, forms, other, conventions, matchMissing, labelOnly, cleaning);
  }
}
