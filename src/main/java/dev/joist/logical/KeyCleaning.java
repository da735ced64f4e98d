package dev.joist.logical;

import dev.joist.job.Input;
import dev.joist.job.InvalidJobException;
import dev.joist.job.Job;
import dev.joist.job.Normalization;
import dev.joist.job.Side;
import dev.joist.job.Step;
import dev.joist.kernel.key.Extractor;
import dev.joist.kernel.key.KeyVariants;
import dev.joist.table.ColumnNames;
import dev.joist.words.Phrases;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Finds the key columns that {@code --extract} and {@code --normalize NAME=...} are for. */
final class KeyCleaning {
  private KeyCleaning() {}

  /**
   * Returns what {@code --normalize NAME=...} asks for, by the place of its column in the key. In a
   * diff it may name other columns.
   */
  static Map<Integer, Set<Normalization>> byPart(JoinSides join, Step step) {
    Map<Integer, Set<Normalization>> normalize = new HashMap<>();
    step.columnNormalize()
        .forEach(
            (name, set) -> {
              if (!ColumnNames.candidates(join.left().keyNames(), name).isEmpty()) {
                normalize.merge(part(join, name), set, KeyVariants::union);
              }
            });
    return normalize;
  }

  /** Refuses a name in {@code --normalize} that is no key column. */
  static void checkNames(JoinSides join, Step step) {
    step.columnNormalize().keySet().forEach(name -> part(join, name));
  }

  private static int part(JoinSides join, String name) {
    return ColumnNames.find(join.left().keyNames(), name, "For --normalize, the left's key");
  }

  /** Refuses a pattern that is malformed. */
  static void checkPatterns(Job job) {
    for (Input input : job.inputs()) {
      for (Map.Entry<String, Extraction> named : Extraction.of(input)) {
        try {
          Extractor unused = new Extractor(named.getValue().pattern());
        } catch (IllegalArgumentException malformed) {
          throw new InvalidJobException(
              "%s %s is no pattern: %s. Patterns are RE2's, with no back-references or look-arounds."
                  .formatted(
                      named.getValue().option(),
                      Phrases.quoted(named.getValue().pattern()),
                      malformed.getMessage()));
        }
      }
    }
  }

  /**
   * Refuses a pattern that no key uses. One may be given for both inputs, where only one has its
   * column.
   */
  static void checkPatternsAreUsed(Job job, List<JoinNode> joins) {
    for (Input input : job.inputs()) {
      for (Map.Entry<String, Extraction> named : Extraction.of(input)) {
        if (joins.stream()
            .flatMap(join -> join.passes().stream())
            .flatMap(pass -> Stream.of(Side.values()).map(pass::side))
            .noneMatch(
                side ->
                    side.keys().stream()
                        .anyMatch(key -> named.getValue().equals(side.column(key).extraction())))) {
          throw new InvalidJobException(
              named.getValue().option()
                  + " names "
                  + Phrases.quoted(named.getKey())
                  + ", which is no key column. Name it in --on too.");
        }
      }
    }
  }
}
