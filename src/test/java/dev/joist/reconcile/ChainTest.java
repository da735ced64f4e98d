package dev.joist.reconcile;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.stringContainsInOrder;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.joist.cli.Shell;
import dev.joist.job.Input;
import dev.joist.job.InvalidJobException;
import dev.joist.job.Job;
import dev.joist.job.Step;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Pairing and diffs whose left side is the result of earlier joins. */
class ChainTest {
  private Shell shell;

  @BeforeEach
  void writeInputs(@TempDir Path folder) throws IOException {
    shell =
        new Shell(folder)
            .write(
                "orders.csv", "order,customer,name\no1,c2,tea\no2,c1,tea\no3,c9,jam\no4,c2,jam\n")
            .write("customers.csv", "customer,name,city\nc1,Ana,Oslo\nc2,Bo,Oslo\nc3,Cy,Rome\n");
  }

  private Shell.Result run(String third, String steps, String strategy) throws IOException {
    shell
        .write("third.csv", third)
        .write(
            "job.yaml",
            "inputs: {orders: {path: orders.csv}, customers: {path: customers.csv}, third: {path: third.csv}}\n"
                + steps);
    return shell.run("run ~/job.yaml --keep-order --strategy " + strategy);
  }

  @ParameterizedTest
  @ValueSource(strings = {"auto", "shuffle"})
  @Tag("runners")
  void aLaterJoinPairsRowsInTheOrderOfTheEarlierResult(String strategy) throws IOException {
    Shell.Result result =
        run(
            "city,van\nOslo,v1\nRome,v2\nOslo,v3\n",
            "joins: [{with: customers, on: customer, how: full}, {with: third, on: city, pair: true}]\noutput: {select: [order, customer, van]}",
            strategy);
    assertEquals(
        "order,customer,van\no1,c2,v1\no2,c1,v3\no3,c9,\no4,c2,\n,c3,v2\n",
        result.out(),
        result.err());
  }

  @ParameterizedTest
  @ValueSource(strings = {"auto", "shuffle", "cogroup"})
  void aDiffComparesTheResultOfJoinsWithTheirEarlierOutput(String strategy) throws IOException {
    String earlier =
        "order,customer,name,name_customers,city\no1,c2,tea,Bo,Oslo\no2,c1,tea,Ann,Oslo\no3,c9,jam,,\no5,c1,jam,Ana,Oslo\n";
    Shell.Result result =
        run(
            earlier,
            "joins: [{with: customers, on: customer}]\ndiff: {with: third, on: order}",
            strategy);
    assertEquals(
        "change,order,column,old,new\nchanged,o2,name_customers,Ana,Ann\nremoved,o4,,,\nadded,o5,,,\n",
        result.out(),
        result.err());
  }

  @Test
  void aDiffWithNoKeyComparesWholeRowsOfTheResult() throws IOException {
    Shell.Result result =
        run(
            "order,city\no1,Oslo\no2,Oslo\no3,\no4,Rome\n",
            "joins: [{with: customers, on: customer}]\ndiff: {with: third, whole-rows: true, require-same: true}",
            "auto");
    assertEquals("change,order,city\nremoved,o4,Oslo\nadded,o4,Rome\n", result.out(), result.err());
    assertEquals(4, result.exit());
  }

  @ParameterizedTest
  @ValueSource(strings = {"{with: new, on: id}", "{with: new}"})
  void aTextInputHidesNoNullInTheColumnsOfOthers(String diff) throws IOException {
    shell
        .write("old.jsonl", "{\"id\":\"1\",\"typed\":null}\n")
        .write("text.csv", "id,text\n1,\n")
        .write(
            "job.yaml",
            "inputs: {old: {path: old.jsonl}, text: {path: text.csv}, new: {path: new.jsonl}}\njoins: [{with: text, on: id}]\ndiff: "
                + diff.replace("}", ", require-same: true}"));
    shell.write("new.jsonl", "{\"id\":\"1\",\"typed\":null,\"text\":null}\n");
    assertEquals(0, shell.run("run ~/job.yaml").exit());
    shell.write("new.jsonl", "{\"id\":\"1\",\"typed\":\"\",\"text\":null}\n");
    assertEquals(4, shell.run("run ~/job.yaml").exit());
  }

  @Test
  void aToleranceIsRefusedForAColumnWithBothDecimalMarks() throws IOException {
    shell
        .write("a.csv", "name;price\ntea;1,50\n")
        .write("b.csv", "price,id\n1.5,1\n2.500,2\n")
        .write("new.csv", "id,price\n1,1.5\n2,2500\n")
        .write(
            "job.yaml",
            "inputs: {a: {path: a.csv, decimal-comma: true}, b: {path: b.csv}, new: {path: new.csv}}\njoins: [{with: b, on: price, normalize: number, how: full}]\ndiff: {with: new, on: id, tolerance: price=0.01}");
    Shell.Result refused = shell.run("run ~/job.yaml");
    assertEquals(2, refused.exit());
    assertThat(refused.err(), containsString("with the same decimal mark"));
  }

  @Test
  void reportsShowTheJoinsAndThenTheDiff() throws IOException {
    Shell.Result result =
        run(
            "order,city\no1,Oslo\no2,Rome\n",
            "joins: [{with: customers, on: customer}]\ndiff: {with: third, on: order}\nreport: page.html",
            "auto");
    assertThat(
        result.err(),
        stringContainsInOrder(
            "left join on customer: 4 rows\n", "such as \"c9\"", "diff on order: 3 rows written"));
    assertThat(
        shell.read("page.html"),
        stringContainsInOrder(
            "3 of 4 rows of orders (75.0%) found a match in customers.",
            "From orders+customers, with 4 rows, to third, with 2 rows.",
            "on customer",
            "on order"));
  }

  @Test
  void nothingFollowsADiff() {
    Job diff = Job.from(Input.of("old")).diff(Step.with(Input.of("new")));
    assertThrows(InvalidJobException.class, () -> diff.join(Step.with(Input.of("more")).on("k")));
  }
}
