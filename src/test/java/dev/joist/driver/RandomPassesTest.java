package dev.joist.driver;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertIterableEquals;

import dev.joist.job.Input;
import dev.joist.job.Job;
import dev.joist.job.Output;
import dev.joist.job.Pass;
import dev.joist.job.Step;
import dev.joist.job.Strategy;
import dev.joist.report.JoinReport;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Holds passes, lists of keys and settling to plain loops, under every strategy and with little
 * memory.
 */
@Tag("slow")
class RandomPassesTest {
  private static final int DRAWS = 48;

  @TempDir Path folder;

  private record Item(int number, List<String> refs, String key, int day, int amount) {
    String text() {
      return number + "," + String.join(" ", refs) + "," + key + "," + day + "," + amount;
    }
  }

  private enum Kind {
    ALL,
    FIRST,
    PAIR,
    CLOSEST,
    SETTLE,
    ANY_REF,
    SETTLE_REFS
  }

  private record Match(Item left, Item right, int pass, int groupStart) {}

  private static List<Item> items(Random random) {
    return IntStream.range(0, random.nextInt(150))
        .mapToObj(
            number ->
                new Item(
                    number,
                    Stream.generate(() -> "R" + random.nextInt(250))
                        .limit(random.nextInt(3))
                        .toList(),
                    random.nextInt(9) == 0
                        ? ""
                        : "k" + random.nextInt(random.nextBoolean() ? 6 : 120),
                    random.nextInt(20),
                    1 + random.nextInt(3)))
        .toList();
  }

  private static Step rules(Step step, Kind kind) {
    return switch (kind) {
      case ALL -> step.on("key");
      case FIRST -> step.on("key").withFirstMatch(true);
      case PAIR -> step.on("key").withPair(true);
      case CLOSEST -> step.on("amount").withNear(List.of("day:1")).withPair(true);
      case SETTLE -> step.on("key").withSettle("amount:1");
      case ANY_REF -> step.on("refs");
      case SETTLE_REFS -> step.on("refs").withSettle("amount:1");
    };
  }

  private static boolean links(Kind kind, Item left, Item right) {
    return switch (kind) {
      case ALL, FIRST, PAIR, SETTLE -> !left.key().isEmpty() && left.key().equals(right.key());
      case CLOSEST -> left.amount() == right.amount() && Math.abs(left.day() - right.day()) <= 1;
      case ANY_REF, SETTLE_REFS -> !Collections.disjoint(left.refs(), right.refs());
    };
  }

  private static List<Match> select(Kind kind, List<Match> links) {
    List<Match> taken = new ArrayList<>();
    for (Match link :
        kind == Kind.CLOSEST
            ? links.stream()
                .sorted(
                    Comparator.comparing(each -> Math.abs(each.left().day() - each.right().day())))
                .toList()
            : links) {
      boolean hasLeft = taken.stream().anyMatch(each -> each.left() == link.left());
      boolean hasRight = taken.stream().anyMatch(each -> each.right() == link.right());
      if (kind == Kind.FIRST
          ? !hasLeft
          : (kind != Kind.PAIR && kind != Kind.CLOSEST) || !(hasLeft || hasRight)) {
        taken.add(link);
      }
    }
    return taken;
  }

  private static List<Match> settle(List<Match> links) {
    List<Match> taken = new ArrayList<>();
    for (List<Match> rest = new ArrayList<>(links); !rest.isEmpty(); ) {
      List<Match> group = new ArrayList<>(List.of(rest.remove(0)));
      for (int i = 0; i < group.size(); i++) {
        Match known = group.get(i);
        group.addAll(
            rest.stream()
                .filter(each -> each.left() == known.left() || each.right() == known.right())
                .toList());
        rest.removeIf(each -> each.left() == known.left() || each.right() == known.right());
      }
      if (Math.abs(
              group.stream().map(Match::left).distinct().mapToInt(Item::amount).sum()
                  - group.stream().map(Match::right).distinct().mapToInt(Item::amount).sum())
          <= 1) {
        group.forEach(
            each ->
                taken.add(
                    new Match(
                        each.left(), each.right(), each.pass(), group.get(0).left().number())));
      }
    }
    return taken;
  }

  /** Returns the lines of a left join, and then the matched rows of each side. */
  private static List<String> expected(List<Item> lefts, List<Item> rights, List<Kind> kinds) {
    List<Match> matches = new ArrayList<>();
    List<Item> openLefts = new ArrayList<>(lefts);
    List<Item> freeRights = new ArrayList<>(rights);
    Set<Item> matchedRights = new HashSet<>();
    for (int pass = 0; pass < kinds.size(); pass++) {
      Kind kind = kinds.get(pass);
      List<Match> links = new ArrayList<>();
      for (Item left : openLefts) {
        for (Item right : freeRights) {
          if (links(kind, left, right)) {
            links.add(new Match(left, right, pass, -1));
          }
        }
      }
      List<Match> taken =
          (kind == Kind.SETTLE || kind == Kind.SETTLE_REFS) ? settle(links) : select(kind, links);
      matches.addAll(taken);
      (kind == Kind.FIRST ? links : taken).forEach(each -> matchedRights.add(each.right()));
      openLefts.removeAll(taken.stream().map(Match::left).toList());
      if (kind != Kind.ALL && kind != Kind.FIRST && kind != Kind.ANY_REF) {
        freeRights.removeAll(taken.stream().map(Match::right).toList());
      }
    }
    List<Integer> starts =
        matches.stream()
            .map(Match::groupStart)
            .filter(start -> start >= 0)
            .distinct()
            .sorted()
            .toList();
    List<String> lines = new ArrayList<>();
    for (Item left : lefts) {
      matches.stream()
          .filter(each -> each.left() == left)
          .sorted(Comparator.comparing(each -> each.right().number()))
          .forEach(
              each ->
                  lines.add(
                      left.number()
                          + ","
                          + each.right().number()
                          + ","
                          + (each.groupStart() < 0 ? "" : starts.indexOf(each.groupStart()) + 1)
                          + ",p"
                          + each.pass()));
      if (openLefts.contains(left)) {
        lines.add(left.number() + ",,,");
      }
    }
    lines.add(List.of(lefts.size() - openLefts.size(), matchedRights.size()).toString());
    return lines;
  }

  private Input write(String name, List<Item> items, boolean hasLists) throws IOException {
    Path file =
        Files.writeString(
            folder.resolve(name + ".csv"),
            items.stream()
                .map(item -> item.text() + "\n")
                .collect(Collectors.joining("", name + ",refs,key,day,amount\n", "")));
    Input input = Input.of(name, file.toString());
    return hasLists ? input.withExtractAll("refs", "R\\d+") : input;
  }

  @Test
  void theRowsGroupsAndCountsAreThoseOfPlainLoops() throws Exception {
    WatchedRun run = new WatchedRun("RowSpool");
    for (int seed = 0; seed < DRAWS; seed++) {
      Random random = new Random(seed * 7919L);
      List<Item> lefts = items(random);
      List<Item> rights = items(random);
      List<Kind> kinds =
          new ArrayList<>(List.of(random.nextBoolean() ? Kind.SETTLE : Kind.SETTLE_REFS));
      random
          .ints(random.nextInt(4), 0, Kind.values().length)
          .forEach(kind -> kinds.add(Kind.values()[kind]));
      Collections.shuffle(kinds, random);
      boolean hasLists = kinds.contains(Kind.ANY_REF) || kinds.contains(Kind.SETTLE_REFS);
      Step step = Step.with(write("r", rights, hasLists));
      List<Pass> passes =
          IntStream.range(0, kinds.size())
              .mapToObj(pass -> Pass.of(rules(step, kinds.get(pass))).withName("p" + pass))
              .toList();
      boolean keepsOrder = random.nextBoolean();
      Job job =
          Job.from(write("l", lefts, hasLists))
              .join(
                  step.withPasses(passes)
                      .withSum(List.of("amount"))
                      .withStrategy(Strategy.values()[seed % Strategy.values().length]))
              .withOutput(
                  Output.to(folder + "/out.csv")
                      .withOverwrite(true)
                      .withHeader(false)
                      .withKeepOrder(keepsOrder))
              .withSplitSize(500)
              .withTempDir(folder.toString());

      JoinReport done = run.run(job, random.nextBoolean() ? 8_000 : 1 << 24).joins().get(0);

      List<String> actual =
          Files.readAllLines(folder.resolve("out.csv")).stream()
              .map(line -> line.split(",", -1))
              .map(values -> String.join(",", values[0], values[5], values[10], values[11]))
              .collect(Collectors.toCollection(ArrayList::new));
      actual.add(List.of(done.left().matched(), done.right().matched()).toString());
      List<String> expected = expected(lefts, rights, kinds);
      assertIterableEquals(
          keepsOrder ? expected : expected.stream().sorted().toList(),
          keepsOrder ? actual : actual.stream().sorted().toList(),
          "seed " + seed + ", " + kinds);
      assertEquals(
          rights.stream().mapToInt(Item::amount).sum(),
          done.right().sums().get("amount").all().intValueExact(),
          "seed " + seed);
    }
    assertEquals(Set.of("RowSpool"), run.reached());
  }
}
