package dev.joist.logical;

import dev.joist.job.Input;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * How keys are found in the values of a column.
 *
 * @param takesAll whether each different match is a key. Otherwise there must be only one.
 */
public record Extraction(String pattern, boolean takesAll) {
  String option() {
    return takesAll ? "--extract-all" : "--extract";
  }

  /** Returns those that an input asks for, each with the name of its column. */
  static List<Map.Entry<String, Extraction>> of(Input input) {
    List<Map.Entry<String, Extraction>> all = new ArrayList<>();
    input
        .extract()
        .forEach((name, pattern) -> all.add(Map.entry(name, new Extraction(pattern, false))));
    input
        .extractAll()
        .forEach((name, pattern) -> all.add(Map.entry(name, new Extraction(pattern, true))));
    return all;
  }
}
