package dev.joist.reconcile;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.stringContainsInOrder;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.joist.cli.Shell;
import dev.joist.example.Examples;
import dev.joist.format.DuckDb;
import java.io.IOException;
import org.junit.jupiter.api.Test;

class DiffTest extends Examples {
  private static final String HEADER = "change,k,column,old,new\n";

  private Shell.Result diff(String before, String after, String options) throws IOException {
    return shell
        .write("old.csv", before)
        .write("new.csv", after)
        .run("diff ~/old.csv ~/new.csv " + options);
  }

  @Test
  void theSummaryAndThePageNameTheColumnsThatChangedMost() throws IOException {
    Shell.Result result =
        diff(
            "k,a,b,gone\n1,x,p,\n2,y,q,\n3,z,r,\n",
            "b,k,a\n<P>,1,x\nQ,2,Y\ns,4,w\n",
            "--on k --report ~/d.html");
    assertOutput(
        HEADER + "changed,1,b,p,<P>\nchanged,2,a,y,Y\nchanged,2,b,q,Q\nremoved,3,,,\nadded,4,,,\n",
        result);
    assertSays(
        "  b   2   such as \"p\" to \"<P>\" for \"1\"\n  a   1   such as \"y\" to \"Y\" for \"2\"\nOnly OLD has the column \"gone\"",
        result);
    assertThat(
        shell.read("d.html"),
        stringContainsInOrder(
            "1 row added, 1 removed, 2 changed",
            "width: 100.00%",
            "width: 50.00%",
            "&quot;p&quot;",
            "&lt;P&gt;"));
  }

  @Test
  void aToleranceIsExactAndLeavesOtherValuesText() throws IOException {
    assertOutput(
        HEADER + "changed,2,v,1.0,1.11\nchanged,3,v,n/a,N/A\nchanged,4,v,$5,€5\nchanged,5,v,,0\n",
        diff(
            "k,v\n1,1.0\n2,1.0\n3,n/a\n4,$5\n5,\n",
            "k,v\n1,1.1\n2,1.11\n3,N/A\n4,€5\n5,0\n",
            "--on k --tolerance v=0.1"));
  }

  @Test
  void aColumnOfOneSideIsADifferenceUnlessItIsIgnored() throws IOException {
    assertEquals(4, diff("k\n1\n", "k,x\n1,2\n", "--on k --require-same").exit());
    assertOutput(HEADER, diff("k\n1\n", "k,x\n1,2\n", "--on k --require-same --ignore x"));
  }

  @Test
  void aHeaderInAnotherCaseGetsAWarning() throws IOException {
    assertSays(
        "Changes in \"cost\" were not sought",
        diff("k,cost,a\na,1,\n", "K,COST,b\na,2,\n", "--on k"));
  }

  @Test
  void keysAndColumnsMayHaveOtherNames() throws IOException {
    assertOutput(
        "k,new\na,2\n",
        diff(
            "k,v\na,1\n",
            "id,w\nA,2\n",
            "--on k=id --normalize case --right-keep w=v --select k,new"));
  }

  @Test
  void typedValuesAreComparedByValueAndKeepTheirTypes() throws Exception {
    try (DuckDb duck = new DuckDb(shell.path(""))) {
      duck.run(
          """
    COPY (FROM (VALUES (1, 1.50::DECIMAL(5,2), DATE '2024-01-31', NULL, [1]), (2, 2.25, DATE '2024-01-31', 'x', [2])) t(k, n, d, s, l)) TO '~/old.parquet';
    COPY (FROM (VALUES (1::BIGINT, 1.5::DECIMAL(9,4), TIMESTAMP '2024-01-31', '', [1]), (2, 2.26, TIMESTAMP '2024-01-31', 'x', [3])) t(k, n, d, s, l)) TO '~/new.parquet'""");
      assertOutput(
          HEADER + "changed,1,s,NULL,\nchanged,2,n,2.25,2.2600\nchanged,2,l,[2],[3]\n",
          shell.run("diff ~/old.parquet ~/new.parquet --on k --output-null NULL"));
      assertOutput(
          "", shell.run("diff ~/old.parquet ~/new.parquet --whole-rows --ignore s -o ~/d.parquet"));
      assertEquals(
          duck.rows("VALUES ('added', 2.26::DECIMAL(9,4), [3]), ('removed', 2.25, [2])"),
          duck.rows("SELECT change, n, l FROM '~/d.parquet' ORDER BY 1"));
      shell.write("new.csv", "k,n,d,s,l\n1,1.50,2024-01-31,,[1]\n2,2.25,2024-01-31,x,[2]\n");
      assertOutput(HEADER, shell.run("diff ~/old.parquet ~/new.csv --on k --require-same"));
    }
  }

  @Test
  void aJobFileHasADiffInPlaceOfJoins() throws IOException {
    shell
        .write("new.csv", "k,name\n1,one\n2,zwei\n")
        .write(
            "job.yaml",
            "inputs: {old: {path: r.csv}, new: {path: new.csv}}\ndiff: {with: new, on: k, whole-rows: true}\noutput: {output-format: jsonl}\n");
    assertOutput(
        "{\"change\":\"before\",\"k\":\"2\",\"name\":\"two\"}\n{\"change\":\"after\",\"k\":\"2\",\"name\":\"zwei\"}\n",
        shell.run("run ~/job.yaml"));
  }
}
