package dev.joist.logical;

import static java.util.Objects.requireNonNull;

import dev.joist.job.InvalidJobException;
import dev.joist.kernel.key.Spaces;
import dev.joist.kernel.similar.Decisions;
import dev.joist.output.ReviewFiles;
import dev.joist.table.ColumnNames;
import dev.joist.words.Phrases;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Reads what people have written in files for review.
 *
 * @param keys the names of the left's key columns
 * @param lefts the names of the left's compared columns
 * @param rights those of the right's
 */
record DecisionRows(List<String> keys, List<String> lefts, List<String> rights) {
  /** Refuses a word that is no decision, and decisions that contradict each other. */
  Decisions of(List<ReviewFiles.Decided> files, boolean hasConditions) {
    Decisions.Builder decisions =
        new Decisions.Builder(subject -> hasConditions || subject.key().size() < keys.size());
    for (ReviewFiles.Decided file : files) {
      for (Map<String, String> row : file.rows()) {
        add(row, file.path(), decisions);
      }
    }
    return decisions.build();
  }

  private void add(Map<String, String> row, String path, Decisions.Builder decisions) {
    boolean hasKey =
        row.keySet().stream().anyMatch(name -> ReviewFiles.begins(name, ReviewFiles.KEY));
    Decisions.Subject left =
        new Decisions.Subject(
            hasKey ? values(row, ReviewFiles.KEY, keys, path) : List.of(),
            values(row, ReviewFiles.LEFT, lefts, path));
    String word = Spaces.strip(requireNonNull(row.get(ReviewFiles.DECISION)));
    switch (word.toLowerCase(Locale.ROOT)) {
      case "yes" -> decisions.force(left, partner(row, ReviewFiles.BEST, left, path), false, path);
      case "next" -> {
        List<String> next = partner(row, ReviewFiles.NEXT, left, path);
        decisions.force(
            left,
            next,
            next.equals(rights.stream().map(name -> value(row, ReviewFiles.BEST + name)).toList()),
            path);
      }
      case "no" -> decisions.forbid(left, partner(row, ReviewFiles.BEST, left, path), path);
      case "none" -> decisions.forbidAll(left, path);
      default ->
          throw new InvalidJobException(
              "%s: the decision on %s is %s. Write one of %s, or leave it empty."
                  .formatted(
                      path, left, Phrases.quoted(word), String.join(", ", ReviewFiles.CHOICES)));
    }
  }

  private List<String> partner(
      Map<String, String> row, String prefix, Decisions.Subject left, String path) {
    List<String> values = values(row, prefix, rights, path);
    if (values.stream().allMatch(String::isBlank)) {
      throw new InvalidJobException(
          "%s: the decision on %s is about %s, which is empty. Fill that in, or change the decision."
              .formatted(path, left, prefix + rights.get(0)));
    }
    return values;
  }

  private static List<String> values(
      Map<String, String> row, String prefix, List<String> names, String path) {
    List<String> values = new ArrayList<>();
    for (String name : names) {
      String value = value(row, prefix + name);
      if (value == null) {
        throw new InvalidJobException(
            "%s has no column %s, so its decisions are about other columns than this join. Give a file that --review wrote for these."
                .formatted(path, Phrases.quoted(prefix + name)));
      }
      values.add(value);
    }
    // Decisions on records of more columns would be applied to all that share the remaining ones.
    if (row.keySet().stream()
            .filter(
                name ->
                    ReviewFiles.begins(name, prefix)
                        && !name.equalsIgnoreCase(ReviewFiles.NEXT + "score"))
            .count()
        > names.size()) {
      throw new InvalidJobException(
          "%s has more %s columns than this join compares. Give a file that --review wrote for these."
              .formatted(path, prefix));
    }
    return values;
  }

  /** Finds a column as an option finds one of an input. */
  private static @Nullable String value(Map<String, String> row, String name) {
    if (row.containsKey(name)) {
      return row.get(name);
    }
    List<String> names = List.copyOf(row.keySet());
    List<Integer> found = ColumnNames.candidates(names, name);
    return found.size() == 1 ? row.get(names.get(found.get(0))) : null;
  }
}
