package dev.joist.reconcile;

import static org.junit.jupiter.api.Assertions.assertEquals;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.joist.cli.Shell;
import dev.joist.example.Examples;
import java.io.IOException;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A task that cannot hold its rows gives the same rows, in the same order, as one that can. */
class LittleMemoryTest extends Examples {
  private static final String LITTLE = " --task-memory 200k --split-size 8k";

  @BeforeEach
  void writeInputs() throws IOException {
    shell.write("l.csv", rows("l", 1)).write("r.csv", rows("r", 2));
  }

  /** Half of the rows share the key g, and a few have no value. */
  private static String rows(String name, int seed) {
    Random random = new Random(seed);
    return IntStream.range(0, 3_000)
        .mapToObj(
            i ->
                "%s,%s,%s,%s,%s\n"
                    .formatted(
                        i,
                        random.nextInt(2_000),
                        random.nextBoolean() ? "hot" : name + random.nextInt(2),
                        i % 97 == 0 ? "" : random.nextInt(2_000),
                        random.nextInt(5)))
        .collect(Collectors.joining("", name + ",k,g,v,w\n", ""));
  }

  private List<Object> outcome(String command) throws IOException {
    Shell.Result result = shell.run(command + " --runner local --overwrite --report ~/r.json");
    assertEquals(0, result.exit(), result.err());
    JsonNode joins = new ObjectMapper().readTree(shell.read("r.json")).get("joins");
    String unmatched = command.contains("u.csv") ? shell.read("u.csv") : "";
    return List.of(result.out(), unmatched, joins);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "join --on k --pair --how full --right-unmatched ~/u.csv",
        "join --on k --pair --keep-order --left-unmatched ~/u.csv",
        "diff --on k --pair",
        "join --near v:1 --how full",
        "join --near v:2 --first-match",
        "join --near v:1 --how anti",
        "join --on g --near v:3 --pair --how full",
        "join --near w:1 --near v:2 --pair --how full",
        "join --near v:2 --near w:0 --how inner"
      })
  void pairsAndNearRowsKeepTheirOrder(String request) throws IOException {
    String command = request.replaceFirst(" ", " ~/l.csv ~/r.csv ");
    assertEquals(outcome(command + " --task-memory 1g"), outcome(command + LITTLE));
  }

  @Test
  void aChainKeepsTheOrderOfItsFirstInput() throws IOException {
    shell.write(
        "job.yaml",
        """
        inputs: {a: {path: l.csv}, b: {path: r.csv, keep: r}, c: {path: r.csv, keep: w}}
        joins:
          - {with: b, on: k, pair: true}
          - {with: c, on: k, first-match: true}
        output: {select: l}
        """);
    assertEquals(
        IntStream.range(0, 3_000)
            .mapToObj(i -> i + "\n")
            .collect(Collectors.joining("", "l\n", "")),
        outcome("run ~/job.yaml" + LITTLE).get(0));
  }

  @Test
  void tooManyCandidatesAreStillRefused() throws IOException {
    String rows = "v\n" + "1\n".repeat(7_100);
    assertSays(
        "With no key, the rows make 50,410,000 candidate pairs",
        shell.join(rows, rows, "--near v:1 --runner local" + LITTLE));
  }
}
