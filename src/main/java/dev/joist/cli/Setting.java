package dev.joist.cli;

import dev.joist.job.InvalidJobException;
import dev.joist.words.Phrases;
import java.util.List;
import java.util.Locale;
import java.util.function.BiFunction;

/**
 * The one definition of an option. Flags, job files, help, completion and the job schema all come
 * from it.
 *
 * @param heading where help lists it
 * @param name its key in a job file and, after two dashes, its flag
 * @param form how it is written
 * @param label what its value is called in help; {@link #PATH} makes it relative to a job file
 * @param choices the values that completion offers. They are the only ones allowed, except among
 *     items.
 * @param help what it does
 * @param change applies its values
 * @param <T> what it is an option of
 */
record Setting<T>(
    Heading heading,
    String name,
    Form form,
    String label,
    List<String> choices,
    String help,
    BiFunction<T, List<String>, T> change) {

  static final String PATH = "PATH";

  enum Form {
    /** On or off. */
    FLAG,
    /** One value, which may be repeated but not contradicted. */
    VALUE,
    /** Items with commas between them, or a list in a job file. */
    ITEMS,
    /** Values taken literally, one to a flag, or a list in a job file. */
    REPEATED
  }

  static <T> Setting<T> flag(
      Heading heading, String name, String help, BiFunction<T, Boolean, T> change) {
    return new Setting<>(
        heading,
        name,
        Form.FLAG,
        "",
        List.of(),
        help,
        (target, values) ->
            change.apply(target, only(values.stream().map(Values::truth).toList())));
  }

  static <T> Setting<T> value(
      Heading heading, String name, String label, String help, BiFunction<T, String, T> change) {
    return new Setting<>(
        heading,
        name,
        Form.VALUE,
        label,
        List.of(),
        help,
        (target, values) -> change.apply(target, only(values)));
  }

  static <T> Setting<T> items(
      Heading heading,
      String name,
      String label,
      String help,
      BiFunction<T, List<String>, T> change) {
    return new Setting<>(heading, name, Form.ITEMS, label, List.of(), help, change);
  }

  static <T> Setting<T> repeated(
      Heading heading,
      String name,
      String label,
      String help,
      BiFunction<T, List<String>, T> change) {
    return new Setting<>(heading, name, Form.REPEATED, label, List.of(), help, change);
  }

  private static <V> V only(List<V> values) {
    values.forEach(value -> Values.refuseSecond("it", values.get(0), value));
    return values.get(0);
  }

  Setting<T> oneOf(List<String> allowed) {
    return new Setting<>(heading, name, form, label, allowed, help, change);
  }

  /** Its flag, in the form for both inputs or, with left- or right-, for one. */
  String flag(String side) {
    // Compare one component, because a record's generated equals is slow to link at start-up.
    return change.equals(Settings.OUTPUT_PATH.change()) ? "--output" : "--" + side + name;
  }

  /** The values that one flag, or one scalar of a job file, gives. */
  List<String> split(String text) {
    return form == Form.ITEMS ? List.of(text.split(",", -1)) : List.of(text);
  }

  /**
   * Applies values.
   *
   * @param where where they were given, for an error
   */
  T apply(T target, List<String> values, String where) {
    try {
      return change.apply(
          target,
          choices.isEmpty() || form == Form.ITEMS
              ? values
              : values.stream().map(this::choice).toList());
    } catch (InvalidJobException wrong) {
      throw new InvalidJobException(where + ": " + wrong.getMessage());
    }
  }

  private String choice(String given) {
    String word = given.strip().toLowerCase(Locale.ROOT);
    if (!choices.contains(word)) {
      throw new InvalidJobException(
          Phrases.quoted(given) + " is none of " + String.join(", ", choices) + ".");
    }
    return word;
  }

  boolean takesExpression() {
    return label.contains("EXPR");
  }
}
