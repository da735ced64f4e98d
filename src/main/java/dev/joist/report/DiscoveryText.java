package dev.joist.report;

import dev.joist.job.Side;
import dev.joist.words.Phrases;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** An {@link Inspection} or a {@link KeySearch}, for a terminal. */
final class DiscoveryText {
  private static final int MAX_TABLES = 50;
  private static final int MAX_EXAMPLE_CHARS = 44;

  private final List<String> lines = new ArrayList<>();

  private DiscoveryText() {}

  static String of(Inspection found) {
    DiscoveryText text = new DiscoveryText();
    InputReport input = found.input();
    String name = Phrases.visible(String.join(", ", input.paths()));
    String tables =
        Phrases.count(found.tables().size(), found.tableKind())
            + ": "
            + Phrases.list(found.tables().stream().map(Phrases::quoted).toList(), MAX_TABLES)
            + (found.tables().size() > MAX_TABLES ? " and more." : ".");
    if (found.format() == null) {
      return "%s has %s\nTo see one, add --%s %s.\n"
          .formatted(
              name,
              tables,
              found.tableKind(),
              Phrases.visible(Phrases.forShell(found.tables().get(0))));
    }
    text.lines.add(
        "%s: %s%s, with %s and %s."
            .formatted(
                name,
                found.format(),
                input.files() > 1 ? " in " + Phrases.count(input.files(), "file") : "",
                Phrases.count(input.rows(), "row"),
                Phrases.count(found.columns().size(), "column")));
    if (found.unreadable() != null) {
      text.lines.add("That is only a part, since the rest cannot be read as it stands:");
      text.lines.add("  " + Phrases.visible(found.unreadable()));
    }
    if (found.tables().size() > 1) {
      text.lines.add("It has " + tables);
    }
    text.table(
        List.of("column", "kind", "empty", "different", "such as"),
        Set.of(2, 3),
        found.columns().stream()
            .map(
                column ->
                    List.of(
                        Phrases.visible(column.name()),
                        (column.others().isEmpty() ? "" : "mostly ")
                            + Phrases.visible(column.kind()),
                        Phrases.number(column.empty()),
                        count(column.distinct(), found.exact()),
                        examples(column.examples())
                            + (column.others().isEmpty()
                                ? ""
                                : ", but also " + examples(column.others()))))
            .toList());
    text.lines.add(
        found.keys().isEmpty()
            ? "No column has a different value in every row."
            : (found.exact()
                    ? "Could be a key: "
                    : "Could be a key, as far as the estimates show: ")
                + Phrases.visible(String.join(", ", found.keys()))
                + ".");
    if (!found.exact()) {
      text.lines.add("~ marks an estimate. The kinds and the examples are those of a sample.");
    }
    text.notes("", input);
    return text.toString();
  }

  static String of(KeySearch found, String joinCommand) {
    DiscoveryText text = new DiscoveryText();
    List<String> names = found.inputs().keySet().stream().map(Phrases::visible).toList();
    List<InputReport> inputs = List.copyOf(found.inputs().values());
    text.lines.add(
        "%s has %s, and %s %s."
            .formatted(
                names.get(0),
                Phrases.count(inputs.get(0).rows(), "row"),
                names.get(1),
                Phrases.number(inputs.get(1).rows())));
    for (int side = 0; side < inputs.size(); side++) {
      text.notes(names.get(side) + ": ", inputs.get(side));
    }
    if (found.suggestions().isEmpty()) {
      text.lines.add(
          "Nothing links them by whole values: no column of one, and no two together, tell rows of the other apart.");
      text.lines.add("Row numbers are not taken for a key. If you know the key, give --on.");
      text.lines.add(
          "For a reference inside a memo, try --extract-all (joist help keys). For names that are spelled differently, try --like.");
      return text.toString();
    }
    text.table(
        List.of("key", "normalize", names.get(0) + " matched", names.get(1) + " matched", ""),
        Set.of(2, 3),
        found.suggestions().stream()
            .map(
                key ->
                    List.of(
                        Phrases.visible(key.on()),
                        key.normalize().stream()
                            .map(Phrases::word)
                            .collect(Collectors.joining(",")),
                        count(key.matched(), key.exact()),
                        count(key.rightMatched(), key.exact()),
                        (key.unique().contains(Side.LEFT) ? "one" : "many")
                            + " to "
                            + (key.unique().contains(Side.RIGHT) ? "one" : "many")
                            + (key.doubtful() ? ", but such values can overlap by chance" : "")))
            .toList());
    if (found.suggestions().stream().anyMatch(key -> !key.exact())) {
      text.lines.add("~ marks an estimate. A check with that key counts exactly.");
    }
    text.lines.add("To join on the first:");
    text.lines.add(
        "  " + Phrases.visible(joinCommand + " " + found.suggestions().get(0).options()));
    return text.toString();
  }

  private static String count(long count, boolean exact) {
    return (exact ? "" : "~") + Phrases.number(count);
  }

  /** Returns as many as fit a line, and at least the start of one. */
  private static String examples(List<String> values) {
    StringJoiner shown = new StringJoiner(", ");
    for (String value : values) {
      if (shown.length() == 0 || shown.length() + value.length() <= MAX_EXAMPLE_CHARS) {
        shown.add(Phrases.quoted(value));
      }
    }
    return shown.toString();
  }

  private void notes(String prefix, InputReport input) {
    if (input.rejected() > 0) {
      lines.add(
          prefix
              + Phrases.count(input.rejected(), "bad row")
              + " passed over, which would stop a join:");
      input.rejectExamples().stream()
          .limit(3)
          .forEach(example -> lines.add("  " + Phrases.visible(example)));
    }
    if (input.blank() > 0) {
      lines.add(prefix + Phrases.count(input.blank(), "blank row") + " skipped.");
    }
    input
        .notes()
        .forEach(note -> lines.add((prefix.isEmpty() ? "note: " : prefix) + Phrases.visible(note)));
  }

  /** Adds a table whose columns of numbers are aligned on the right. */
  private void table(List<String> header, Set<Integer> numbers, List<List<String>> body) {
    List<List<String>> rows = Stream.concat(Stream.of(header), body.stream()).toList();
    int[] widths =
        IntStream.range(0, header.size())
            .map(
                column ->
                    rows.stream()
                        .mapToInt(row -> Phrases.width(row.get(column)))
                        .max()
                        .orElseThrow())
            .toArray();
    for (List<String> row : rows) {
      lines.add(
          IntStream.range(0, row.size())
              .mapToObj(
                  column -> {
                    String padding = " ".repeat(widths[column] - Phrases.width(row.get(column)));
                    return numbers.contains(column)
                        ? padding + row.get(column)
                        : row.get(column) + padding;
                  })
              .collect(Collectors.joining("   "))
              .stripTrailing());
    }
  }

  @Override
  public String toString() {
    return String.join("\n", lines) + "\n";
  }
}
