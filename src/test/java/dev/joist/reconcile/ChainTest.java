package dev.joist.reconcile;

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

  @Test
  void nothingFollowsADiff() {
    Job diff = Job.from(Input.of("old")).diff(Step.with(Input.of("new")));
    assertThrows(InvalidJobException.class, () -> diff.join(Step.with(Input.of("more")).on("k")));
  }
}
