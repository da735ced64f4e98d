package dev.joist.format.delimited.header;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** Spells options for one input so that they can be pasted into a command, or into a job file. */
final class PastableOptions {
  private final String input;
  private final List<String> options = new ArrayList<>();

  PastableOptions(String input) {
    this.input = input;
  }

  /**
   * Returns whether options are spelled as flags. They are if the input is named left or right, as
   * on the command line.
   */
  private boolean areFlags() {
    return input.equals("left") || input.equals("right");
  }

  PastableOptions with(String option, String value) {
    options.add(
        areFlags()
            ? "--" + input + "-" + option + " " + shell(value)
            : option + ": " + yaml(value));
    return this;
  }

  PastableOptions with(String option, List<String> items) {
    if (areFlags()) {
      // A flag's item cannot hold a comma.
      return with(
          option,
          items.stream().map(item -> item.replace(',', ' ')).collect(Collectors.joining(",")));
    }
    options.add(
        items.stream()
            .map(PastableOptions::yaml)
            .collect(Collectors.joining(", ", option + ": [", "]")));
    return this;
  }

  private static String shell(String value) {
    return value.matches("[\\w,]+") ? value : "'" + value.replace("'", "'\\''") + "'";
  }

  private static String yaml(String value) {
    return value.matches("\\w+") ? value : "'" + value.replace("'", "''") + "'";
  }

  /** Returns one option, and after it the flag that says the same of both inputs. */
  String orForBoth() {
    String shared = options.get(0).replace("--" + input + "-", "--");
    return this + (areFlags() ? " (or " + shared + ", which is for both inputs)" : "");
  }

  @Override
  public String toString() {
    return areFlags()
        ? String.join(" ", options)
        : "{" + String.join(", ", options) + "} in input " + input;
  }
}
