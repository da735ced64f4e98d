package dev.joist.reconcile;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.joist.cli.Shell;
import dev.joist.example.Examples;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Pairing, nearness, totals and diffs against their definitions, with many ties and tiny
 * partitions.
 */
@Tag("slow")
class RandomReconcileTest extends Examples {
  private static final List<String> KEYS = List.of("a", "", "b", "c", "d", "e", "f", "g");
  private static final List<String> AMOUNTS =
      List.of(
          "",
          "1",
          "1.0",
          "1.01",
          "1.02",
          "0.99",
          "-1",
          "1.03",
          "2",
          "1.0100000000000000000001",
          "999999999999999999",
          "1e2");
  private static final BigDecimal CENTS = new BigDecimal("0.02");

  private record Line(int number, String key, String amount, int day) {
    String csv() {
      return number + "," + key + "," + amount + ",2024-01-0" + day + "\n";
    }
  }

  private record Pair(Line left, Line right) {
    BigDecimal gap() {
      return new BigDecimal(left.amount()).subtract(new BigDecimal(right.amount())).abs();
    }

    int days() {
      return Math.abs(left.day() - right.day());
    }
  }

  private static List<Line> lines(Random random, int keys) {
    return IntStream.range(0, random.nextInt(1 << random.nextInt(8)))
        .mapToObj(
            i ->
                new Line(
                    i,
                    KEYS.get(random.nextInt(keys)),
                    AMOUNTS.get(random.nextInt(AMOUNTS.size())),
                    1 + random.nextInt(6)))
        .toList();
  }

  private static List<String> runs(String command, Random random) {
    return Stream.of(
            "auto",
            "broadcast",
            "cogroup",
            "shuffle --task-memory " + (1 << (10 + random.nextInt(4))))
        .map(
            strategy ->
                command
                    + " --runner local --report ~/r.json --no-output-header --split-size "
                    + (50 + random.nextInt(999))
                    + " --strategy "
                    + strategy)
        .toList();
  }

  /** Returns the pairs that match, in the order in which they are taken. */
  private static List<Pair> candidates(List<Line> lefts, List<Line> rights, String options) {
    boolean near = options.contains("near");
    return lefts.stream()
        .flatMap(left -> rights.stream().map(right -> new Pair(left, right)))
        .filter(
            pair ->
                !options.contains("--on")
                    || (!pair.left().key().isEmpty()
                        && pair.left().key().equals(pair.right().key())))
        .filter(
            pair ->
                !near
                    || (!pair.left().amount().isEmpty()
                        && !pair.right().amount().isEmpty()
                        && pair.gap().compareTo(CENTS) <= 0
                        && pair.days() <= 2))
        .sorted(near ? Comparator.comparing(Pair::gap).thenComparing(Pair::days) : (a, b) -> 0)
        .toList();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "--on k --pair",
        "--on k --pair --near v:0.02 --near d:2d",
        "--pair --near v:0.02 --near d:48h",
        "--on k --near v:0.02 --near d:2d"
      })
  void everyStrategyGivesThePairsAndTotalsOfTheDefinition(String options) throws IOException {
    Random random = new Random(options.hashCode());
    for (int i = 0; i < 12; i++) {
      int keys = 1 + random.nextInt(KEYS.size());
      List<Line> lefts = lines(random, keys);
      List<Line> rights = lines(random, keys);
      shell.write(
          "l.csv", lefts.stream().map(Line::csv).collect(Collectors.joining("", "l,k,v,d\n", "")));
      shell.write(
          "r.csv", rights.stream().map(Line::csv).collect(Collectors.joining("", "r,k,v,d\n", "")));
      List<Pair> candidates = candidates(lefts, rights, options);
      Set<Line> openLefts = new HashSet<>(lefts);
      Set<Line> openRights = new HashSet<>(rights);
      List<String> rows = new ArrayList<>();
      for (Pair pair : candidates) {
        if (!options.contains("--pair")
            || (openLefts.contains(pair.left()) && openRights.contains(pair.right()))) {
          openLefts.remove(pair.left());
          openRights.remove(pair.right());
          rows.add(pair.left().number() + "," + pair.right().number());
        }
      }
      openLefts.forEach(line -> rows.add(line.number() + ","));
      openRights.forEach(line -> rows.add("," + line.number()));
      for (String command :
          runs(
              "join ~/l.csv ~/r.csv --how full --select l,r --sum v --skip-footer 0 " + options,
              random)) {
        Shell.Result result = shell.run(command);
        assertEquals(
            rows.stream().sorted().toList(),
            result.lines().stream().sorted().toList(),
            () -> command + lefts + rights + result.err());
        JsonNode join = new ObjectMapper().readTree(shell.read("r.json")).at("/joins/0");
        assertSide(join.get("left"), lefts, openLefts, candidates.stream().map(Pair::left));
        assertSide(join.get("right"), rights, openRights, candidates.stream().map(Pair::right));
      }
    }
  }

  private static void assertSide(
      JsonNode side, List<Line> all, Set<Line> open, Stream<Line> candidates) {
    assertEquals(open.size(), side.get("unmatched").asInt());
    assertEquals(
        candidates.distinct().filter(open::contains).count(), side.path("surplus").asLong());
    BigDecimal total = total(all);
    assertEquals(
        total(open).setScale(total.scale()).toPlainString(), side.at("/sums/v/unmatched").asText());
    assertEquals(total.subtract(total(open)).toPlainString(), side.at("/sums/v/matched").asText());
  }

  private static BigDecimal total(Collection<Line> lines) {
    return lines.stream()
        .map(Line::amount)
        .filter(text -> !text.isEmpty())
        .map(BigDecimal::new)
        .reduce(BigDecimal.ZERO, BigDecimal::add);
  }

  @ParameterizedTest
  @ValueSource(strings = {"--on k", "--on k --pair", ""})
  void applyingADiffToTheOldRowsGivesTheNew(String options) throws IOException {
    Random random = new Random(options.length());
    for (int i = 0; i < 10; i++) {
      List<String> olds = versions(random, options.equals("--on k"));
      List<String> news = versions(random, options.equals("--on k"));
      shell.write("old.csv", "k,a,b\n" + String.join("\n", olds));
      shell.write(
          "new.csv",
          news.stream()
              .map(row -> row.replaceAll("(.*),(.*)", "$2,$1\n"))
              .collect(Collectors.joining("", "b,k,a\n", "")));
      for (String command : runs("diff ~/old.csv ~/new.csv --whole-rows " + options, random)) {
        Shell.Result result = shell.run(command);
        assertEquals(0, result.exit(), result.err());
        List<String> applied = new ArrayList<>(olds);
        for (String line : result.lines()) {
          String[] parts = line.split(",", 2);
          assertTrue(
              parts[0].matches("added|after") ? applied.add(parts[1]) : applied.remove(parts[1]),
              line);
        }
        assertEquals(news.stream().sorted().toList(), applied.stream().sorted().toList(), command);
        List<String> common = new ArrayList<>(news);
        long same = olds.stream().filter(common::remove).count();
        long reported = new ObjectMapper().readTree(shell.read("r.json")).at("/diff/same").asLong();
        assertTrue(options.contains("--pair") ? reported <= same : reported == same, command);
      }
    }
  }

  @Test
  void filesOfOneDialectDifferAsFilesOfTwoDo() throws IOException {
    List<String> values =
        List.of("", "a", "\"", "\"\"", ",", ";", "a\",\"b", "x\ny", " ", "é".repeat(150));
    Random random = new Random(7);
    for (int round = 0; round < 10; round++) {
      Map<String, StringBuilder> files =
          Map.of(
              "old",
              new StringBuilder("k,a,b,c\n"),
              "new",
              new StringBuilder("k,a,b,c\n"),
              "other",
              new StringBuilder("k;a;b;c\n"));
      int changes = 0;
      for (int key = 0; key < 100; key++) {
        for (StringBuilder file : files.values()) {
          file.append(key);
        }
        for (int column = 0; column < 3; column++) {
          String before = values.get(random.nextInt(values.size()));
          String after =
              random.nextInt(4) == 0 ? values.get(random.nextInt(values.size())) : before;
          changes += before.equals(after) ? 0 : 1;
          files.get("old").append(',').append(field(before, random));
          files.get("new").append(',').append(field(after, random));
          files.get("other").append(';').append(field(after, random));
        }
        files.values().forEach(file -> file.append('\n'));
      }
      for (String name : files.keySet()) {
        shell.write(name + ".csv", files.get(name).toString());
      }
      String options = " --on k --runner local --output-format jsonl";
      List<String> same = shell.run("diff ~/old.csv ~/new.csv" + options).lines();
      assertEquals(changes, same.size());
      assertEquals(shell.run("diff ~/old.csv ~/other.csv" + options).lines(), same);
    }
  }

  private static String field(String value, Random random) {
    return value.matches("[aé]*") && random.nextBoolean()
        ? value
        : '"' + value.replace("\"", "\"\"") + '"';
  }

  @ParameterizedTest
  @ValueSource(strings = {"old", "new"})
  void aRepeatedKeyIsFoundWhetherItMatchesOrNot(String side) throws IOException {
    Random random = new Random(side.hashCode());
    for (int repeated : new int[] {5, 150}) {
      String rows =
          IntStream.range(0, 100)
              .mapToObj(i -> i + ",x\n")
              .collect(Collectors.joining("", "k,v\n", ""));
      shell
          .write("old.csv", rows)
          .write("new.csv", rows)
          .write(side + ".csv", rows + (repeated + ",y\n").repeat(repeated));
      for (String command : runs("diff ~/old.csv ~/new.csv --on k", random)) {
        Shell.Result result = shell.run(command);
        assertEquals(List.of(4, ""), List.of(result.exit(), result.out()));
        assertSays(
            "repeated on " + (repeated == 5 ? 5 : 149) + " rows, such as \"" + repeated + "\"",
            result);
      }
    }
  }

  private static List<String> versions(Random random, boolean unique) {
    List<String> values = List.of("", " ", "x", "\"q\"\"\"");
    List<String> rows = new ArrayList<>();
    for (int key = 0; key < 40; key++) {
      for (int copies = random.nextInt(unique ? 2 : 3); copies > 0; copies--) {
        rows.add(
            (key == 0 ? "" : key) + "," + values.get(random.nextInt(4)) + "," + random.nextInt(2));
      }
    }
    Collections.shuffle(rows, random);
    return rows;
  }
}
