package dev.joist;

import static dev.joist.Jobs.rows;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.closeTo;
import static org.hamcrest.Matchers.containsString;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.joist.cli.ProfileOptions;
import dev.joist.cli.Shell;
import dev.joist.job.Input;
import dev.joist.job.Job;
import dev.joist.job.Step;
import dev.joist.report.Inspection;
import dev.joist.report.Suggestion;
import java.io.IOException;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Inspecting an input, and finding the key of two. */
class DiscoveryTest {
  private final Random random = new Random(5);
  @TempDir Path folder;
  private Shell shell;

  @BeforeEach
  void open() {
    shell = new Shell(folder);
  }

  @Test
  void anInspectionCountsBadRowsAndGoesOn() throws IOException {
    shell.write(
        "a.csv", "Export of May\n\nid,city,age\n1,Oslo,30\n2,,31\n3,Rome,32,x\n4,Oslo,30\n");
    Inspection found = inspect("a.csv");
    assertEquals(
        List.of("id 0 3", "city 1 1", "age 0 2"),
        found.columns().stream()
            .map(c -> c.name() + " " + c.empty() + " " + c.distinct())
            .toList());
    assertEquals(List.of("id"), found.keys());
    assertEquals(1, found.input().rejected());
    assertTrue(found.exact());
  }

  @Test
  void anInspectionSaysWhichAmountsNeedADecimalComma() throws IOException {
    shell.write("a.csv", "de;us;n\n1.100,61;1,100.61;1\n12,50;12.50;2.5\n7;7;3\n");
    assertEquals(
        List.of("amount, given --decimal-comma", "amount", "number"),
        inspect("a.csv").columns().stream().map(Inspection.Column::kind).toList());
  }

  @Test
  void anInspectionThatCannotReadToTheEndSaysSo() throws IOException {
    shell.write(
        "a.csv", "id,city,age\n" + rows(0, 500, "%d,Oslo,3\n") + "501,\"Rome,4\n502,Bern,5\n");
    Inspection found = inspect("a.csv");
    assertThat(found.unreadable(), containsString("quote"));
    assertFalse(found.exact());
  }

  @Test
  void aNumberedTableIsLinkedByItsReferenceAndNotByItsOwnNumbers() throws IOException {
    table("people.csv", "id,name,age", 300, n -> n + "," + word() + "," + (18 + pick(60)));
    table("sales.csv", "nr,buyer,qty", 1500, n -> n + "," + pick(320) + "," + pick(9));
    Suggestion best = suggestions("sales.csv", "people.csv").get(0);
    assertEquals("buyer=id", best.on());
    assertTrue(best.exact());
    assertEquals(matchedBy(best, "sales.csv", "people.csv"), best.matched());
  }

  @Test
  void aKeyIsFoundInsideAJsonObject() throws IOException {
    table("meters.csv", "serial,site", 50, n -> "SN" + 37 * n + "," + word());
    shell.write(
        "events.jsonl",
        "{\"device\":{\"note\":\"%s\"}}\n{\"device\":7}\n".formatted("x".repeat(5000))
            + IntStream.rangeClosed(1, 40)
                .mapToObj(n -> "{\"device\":{\"of\":{\"no\":\"SN" + 37 * n + "\"}}}\n")
                .collect(Collectors.joining()));
    assertEquals("device.of.no=serial", suggestions("events.jsonl", "meters.csv").get(0).on());
  }

  @Test
  void unrelatedTablesGetNoKey() throws IOException {
    table("pupils.csv", "id,name,score", 300, n -> n + "," + word() + "," + pick(100));
    table("weather.csv", "n,station,wind", 800, n -> n + "," + word() + "," + pick(60));
    assertEquals(List.of(), suggestions("pupils.csv", "weather.csv"));
  }

  @Test
  @Tag("runners")
  void aKeyOfTwoColumnsIsFoundWithItsCleaning() throws IOException {
    LocalDate start = LocalDate.of(2026, 1, 1);
    table(
        "sales.csv",
        "store,day,units",
        1000,
        n -> "S" + pick(22) + "," + start.plusDays(pick(30)) + "," + pick(99));
    table(
        "plan.csv",
        "shop,date,target",
        600,
        n -> "s" + (1 + n % 20) + "," + start.plusDays(1 + (n - 1) / 20) + "," + (100 + pick(400)));
    Suggestion best = suggestions("sales.csv", "plan.csv").get(0);
    assertEquals("--on store=shop,day=date --normalize case", best.options());
    assertEquals(matchedBy(best, "sales.csv", "plan.csv"), best.matched());
  }

  @Test
  void aCheckWhoseKeyMatchesNothingOffersABetterOne() throws IOException {
    table("people.csv", "code,name", 50, n -> "C-" + n + "," + word());
    table("sales.csv", "nr,buyer", 200, n -> n + ",C-" + pick(50));
    Shell.Result result = shell.run("check ~/sales.csv ~/people.csv --on nr=code");
    assertThat(
        result.out() + result.err(),
        containsString("Another key matches 200 rows of the left. Try --on buyer=code."));
  }

  @Test
  @Tag("slow")
  void aLargeInputIsEstimatedAndItsFewListedRowsAreFound() throws IOException {
    table("all.csv", "code,kind", 2_000_000, n -> "K" + n + "," + n % 7);
    table("few.csv", "wanted,why", 40, n -> "K" + n * 49_999 + "," + word());
    Inspection found = inspect("all.csv");
    assertFalse(found.exact());
    assertThat((double) found.columns().get(0).distinct(), closeTo(2e6, 5e4));
    assertEquals(List.of("code"), found.keys());

    Suggestion best = suggestions("few.csv", "all.csv").get(0);
    assertEquals("wanted=code", best.on());
    assertEquals(40, best.matched());
    assertFalse(best.exact());
  }

  private void table(String name, String header, int rows, IntFunction<String> row)
      throws IOException {
    shell.write(
        name,
        IntStream.rangeClosed(1, rows)
            .mapToObj(row)
            .collect(Collectors.joining("\n", header + "\n", "\n")));
  }

  private int pick(int most) {
    return 1 + random.nextInt(most);
  }

  private String word() {
    return random.ints(7, 'a', 'z').mapToObj(Character::toString).collect(Collectors.joining());
  }

  private Input input(String side, String file) {
    return Input.of(side, shell.path(file).toString());
  }

  private Inspection inspect(String file) {
    return FileJoin.of(Job.from(input("input", file))).inspect(ProfileOptions.create());
  }

  private List<Suggestion> suggestions(String left, String right) {
    return FileJoin.of(Job.from(input("left", left)).join(Step.with(input("right", right))))
        .findKey(ProfileOptions.create())
        .suggestions();
  }

  private long matchedBy(Suggestion key, String left, String right) throws IOException {
    return shell
            .run("join ~/%s ~/%s --how semi %s".formatted(left, right, key.options()))
            .out()
            .lines()
            .count()
        - 1;
  }
}
