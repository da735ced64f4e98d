package dev.joist.expr;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.junit.jupiter.api.Assertions.assertEquals;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.joist.cli.Shell;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A value that proves bad in an expression on a pair or on the result is traced to its row. */
@Tag("runners")
class LateBadRowsTest {
  private static final String ORDERS = "k,amount\n1,10\n2,n/a\n3,30\n4,40\n";
  private static final String RATES = "k,rate\n1,2\n2,4\n3,0\n";

  @TempDir Path folder;

  private JsonNode report() throws IOException {
    return new ObjectMapper().readTree(folder.resolve("r.json").toFile());
  }

  @ParameterizedTest
  @ValueSource(strings = {"broadcast", "shuffle"})
  void itsRowIsSetAsideAsIfItHadBeenFoundInReading(String strategy) throws IOException {
    Shell shell = new Shell(folder);

    Shell.Result result =
        shell.join(
            ORDERS,
            RATES,
            "--on k --add x=amount/rate --filter k<>4 --keep-order --rejects ~/bad.csv --report ~/r.json --strategy "
                + strategy);

    assertEquals(List.of("k,amount,rate,x", "1,10,2,5", "3,30,,"), result.lines(), result.err());
    List<String> rejects =
        shell
            .read("bad.csv")
            .lines()
            .skip(1)
            .map(line -> line.replaceAll(",/.*?,(\\d+),.*,(\"[^\"]*\")$", " $1 $2"))
            .toList();
    assertEquals(List.of("left 3 \"2,n/a\"", "right 4 \"3,0\""), rejects);
    assertEquals(
        List.of(3, 1, 2, 1, 3, 2, 1),
        Stream.of(
                "/inputs/left/rows",
                "/inputs/left/rejected",
                "/inputs/right/rows",
                "/inputs/right/rejected",
                "/joins/0/output_rows",
                "/output_rows",
                "/output_filtered")
            .map(report()::at)
            .map(JsonNode::asInt)
            .toList());
  }

  @Test
  void inAChainItNamesTheInputThatItCameFrom() throws IOException {
    Shell shell =
        new Shell(folder)
            .write("o.csv", "k,c\n1,a\n2,b\n")
            .write("p.json", "[{\"k\":1,\"price\":\"5\"},{\"k\":2,\"price\":\"?\"}]")
            .write("c.csv", "c,most\na,9\nb,9\n");
    String job =
        """
        inputs: {orders: {path: o.csv}, prices: {path: p.json}, limits: {path: c.csv}}
        joins:
          - {with: prices, on: k}
          - {with: limits, on: c, how: inner, and: prices.price * 1 < most}
        """;

    assertThat(
        shell.write("job.yaml", job).run("run ~/job.yaml").err(),
        containsString("p.json, line 1, of input prices: \"?\" in column \"price\""));
    assertEquals(
        List.of("k,c,price,most", "1,a,5,9"),
        shell.run("run ~/job.yaml --rejects ~/bad.csv").lines());
    assertEquals(2, shell.read("bad.csv").lines().count());
  }

  @Test
  void aCheckCountsTheRowsThatTheFilterWouldLeave() throws IOException {
    new Shell(folder)
        .write("l.csv", "k\n1\n2\n3\n")
        .write("r.csv", RATES)
        .run("check ~/l.csv ~/r.csv --on k --filter rate>0 --report ~/r.json");
    assertEquals(2, report().get("output_rows").asInt());
  }

  @Test
  void theRowsOfADiffCanBeComputedToo() throws IOException {
    Shell.Result result =
        new Shell(folder)
            .write("l.csv", "k,v,w\n1,5,a\n2,1,b\n")
            .write("r.csv", "k,v,w\n1,7.5,c\n3,1,d\n")
            .run(
                "diff ~/l.csv ~/r.csv --on k --add by=new-old --select change,k,by",
                "--filter",
                "\"column\" is distinct from 'w'");
    assertEquals(
        List.of("change,k,by", "changed,1,2.5", "removed,2,", "added,3,"),
        result.lines(),
        result.err());
  }

  @Test
  void aFaultOfBothSidesSetsAsideTheLeftRowAndSparesTheLookup() throws IOException {
    Shell shell = new Shell(folder);
    Shell.Result result =
        shell.join(
            "k,qty\nA,2\nA,0\nA,5\n",
            "k,cost\nA,10\n",
            "--on k --add r=100/(qty*cost) --keep-order --rejects ~/bad.csv");
    assertEquals(List.of("k,qty,cost,r", "A,2,10,5", "A,5,10,2"), result.lines(), result.err());
    assertThat(shell.read("bad.csv"), containsString("l.csv,3,\"division by zero, for"));
  }
}
