package dev.joist.property;

import dev.joist.job.How;
import dev.joist.job.Input;
import dev.joist.job.Job;
import dev.joist.job.Output;
import dev.joist.job.Step;
import dev.joist.job.Strategy;
import dev.joist.kernel.key.KeyVariants;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Draws tables and options from a seed. A run is too slow to shrink, so one number stands for it.
 */
final class Draw {
  /** The kinds of join that have a key. */
  static final List<How> KINDS = List.copyOf(EnumSet.range(How.LEFT, How.ANTI));

  static final String NULL_VALUE = "NULL";

  private static final List<String> MISSING_KEYS = List.of("", " ", "\u00A0\t", NULL_VALUE);

  /** Keys that each normalization, or only several together, would make equal. */
  private static final List<List<String>> ALIKE_KEYS =
      List.of(
          List.of("a", "A", "a ", "\u3000A", " NULL"),
          List.of("7", "007", "7.0", "7e0", " 07", "70E-1"),
          List.of("\u00E9", "e\u0301", "\u00C9", "E\u0301 "),
          List.of("Жук", "жук", "项目", "😀"),
          List.of("a,b", "a\"b", "a\nb", "a\r\nb", "\"", "ab", "b"),
          List.of("NA", "null", "-0", "0", "k".repeat(300), "k".repeat(300) + "K"));

  private static final List<String> PIECES =
      List.of(
          "a",
          "Z",
          "0",
          " ",
          ",",
          ";",
          "|",
          ":",
          "\t",
          "\"",
          "\"\"",
          "'",
          "\\",
          "\n",
          "\r",
          "\r\n",
          "#",
          "=",
          "é",
          "ß",
          "ж",
          "項",
          "ع",
          "😀",
          "\u00A0",
          "\u2028",
          "plain text");

  private final Random random;

  Draw(long seed) {
    random = new Random(seed);
  }

  int below(int bound) {
    return random.nextInt(bound);
  }

  boolean oneIn(int cases) {
    return below(cases) == 0;
  }

  <T> T of(List<T> choices) {
    return choices.get(below(choices.size()));
  }

  String text() {
    String text = Stream.generate(() -> of(PIECES)).limit(below(5)).collect(Collectors.joining());
    return oneIn(30) ? text.repeat(100) : text;
  }

  /** A few keys, so that tables which share them have duplicates, matches and near misses. */
  List<String> keys() {
    List<String> keys = new ArrayList<>(List.of(of(MISSING_KEYS), of(MISSING_KEYS)));
    Stream.generate(() -> of(ALIKE_KEYS)).limit(1 + below(4)).forEach(keys::addAll);
    return keys;
  }

  /** A table with the keys {@code <name>1} and {@code <name>2}, among other columns. */
  Table table(String name, List<String> allKeys, int mostRows) {
    List<String> keys = allKeys.stream().filter(key -> !oneIn(3)).toList();
    List<String> seconds = List.of(of(allKeys), allKeys.get(0), allKeys.get(2), allKeys.get(2));
    List<List<String>> rows = new ArrayList<>();
    int count = keys.isEmpty() || oneIn(20) ? 0 : 1 + below(mostRows);
    for (int row = 0; row < count; row++) {
      rows.add(List.of(of(keys), name + row, of(seconds), text()));
    }
    return new Table(List.of(name + "1", name + "_row", name + "2", name + "_text"), rows);
  }

  static Input saved(Table table, String name, Path folder) throws IOException {
    Path file = folder.resolve(name + ".csv");
    table.write(file);
    return Input.of(name, file.toString()).withNullValues(List.of(NULL_VALUE));
  }

  /** A join with this input, on the key columns of the table of that name. */
  Step step(String left, Input right, How how, Strategy strategy) {
    Step step = Step.with(right).on(left + "1", right.name() + "1");
    return (oneIn(3) ? step.on(left + "2", right.name() + "2") : step)
        .withHow(how)
        .withStrategy(strategy)
        .withMatchMissing(oneIn(3))
        .withNormalize(
            KeyVariants.BASIC.stream()
                .sorted()
                .filter(one -> oneIn(4))
                .collect(Collectors.toSet()));
  }

  /** The job, at times cut into tiny ranges or short of memory, with its result in this file. */
  Job strained(Job job, Path result) {
    Job written = job.withOutput(Output.to(result.toString()).withFill(Table.ABSENT));
    Job split = oneIn(2) ? written.withSplitSize(40 + below(300)) : written;
    return oneIn(2) ? split.withTaskMemory(1024 << below(5)) : split;
  }
}
