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
        "  b   2   such as \"p\" to \"<P>\" for \"1\"\n  a   1   such as \"y\" to \"Y\" for \"2\"\n"
            + "1 of 1 change in \"a\" would go with --normalize a=case.\n"
            + "1 of 2 changes in \"b\" would go with --normalize b=case.\n"
            + "Only OLD has the column \"gone\"",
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
  void columnsWhoseNamesDifferInCaseOrSpacesAreCompared() throws IOException {
    assertOutput(
        HEADER + "changed,a,cost,1,2\nchanged,a,n,3,4\n",
        diff("k,cost,n,a\na,1,3,\n", "K,COST,\"n \",b\na,2,4,\n", "--on k"));
  }

  @Test
  void aDiffThatWouldCompareNothingIsRefused() throws IOException {
    String before = "k,price\n1,5\n";
    String after = "k,cost\n1,6\n";
    assertWrongRequest(
        "The two inputs share no column to compare: only OLD has \"price\", and only NEW has \"cost\". List NEW's columns with OLD's names for them, as in --right-keep \"cost=price\". To compare only the keys, --ignore the others.",
        diff(before, after, "--on k"));
    assertOutput(
        HEADER + "changed,1,price,5,6\n", diff(before, after, "--on k --right-keep cost=price"));
    assertOutput(HEADER, diff(before, after, "--on k --ignore price,cost"));
  }

  @Test
  void aKeyInAnotherCurrencyIsAChange() throws IOException {
    assertOutput(
        HEADER + "changed,$5,k,$5,5 €\n",
        diff("k\n$5\n€7\n", "k\n5 €\n7.00 EUR\n", "--on k --normalize amount"));
  }

  @Test
  void aDialectWithNullsKeepsThemApartFromEmptyStrings() throws IOException {
    String before = "k,v\n1,\"\"\n";
    String after = "k,v\n1,\n";
    assertOutput(
        HEADER + "changed,1,v,\"\",-\n",
        diff(before, after, "--on k --dialect postgres-csv --output-null -"));
    assertEquals(4, diff(before, after, "--dialect postgres-csv --require-same").exit());
    assertOutput(HEADER, diff(before, after, "--on k --left-dialect postgres-csv"));
  }

  private Shell.Result diffJson(String before, String after, String options) throws IOException {
    return shell
        .write("old.jsonl", before.replace('\'', '"'))
        .write("new.jsonl", after.replace('\'', '"'))
        .run("diff ~/old.jsonl ~/new.jsonl --runner local " + options);
  }

  @Test
  void nestedValuesAreComparedAsJson() throws IOException {
    String before = "{'k':1,'o':{'a':[1.0,{'y':1,'x':2}],'b':'\\u00e9'}}\n{'k':2,'o':[1,2]}\n";
    String after = "{'k':1,'o':{'b':'é','\\u0061':[1e0,{'x':2,'y':1}]}}\n{'k':2,'o':[2,1]}\n";
    assertOutput(HEADER + "changed,2,o,\"[1,2]\",\"[2,1]\"\n", diffJson(before, after, "--on k"));
    assertOutput("change,k\nremoved,2\nadded,2\n", diffJson(before, after, "--select change,k"));
    shell.write(
        "new.csv",
        "k,o\n1,\"{\"\"b\"\": \"\"é\"\", \"\"a\"\": [1, {\"\"x\"\": 2, \"\"y\"\": 1}]}\"\n2,\"[1, 2]\"\n");
    assertOutput(HEADER, shell.run("diff ~/old.jsonl ~/new.csv --on k"));
  }

  @Test
  void inAColumnOfMixedKindsAStringIsNoNumber() throws IOException {
    String before = "{'k':1,'v':'1'}\n{'k':2,'v':2.0}\n";
    assertOutput(
        HEADER + "changed,1,v,\"\"\"1\"\"\",1\n",
        diffJson(before, "{'k':1,'v':1}\n{'k':2,'v':2}\n", "--on k"));
    shell.write("new.csv", "k,v\n1,1\n2,2.0\n");
    assertOutput(HEADER, shell.run("diff ~/old.jsonl ~/new.csv --on k"));
  }

  @Test
  void anOptionForAmountsIsRefusedOnOtherTypes() throws IOException {
    String rows = "{'k':1,'paid':true}\n";
    String reason = ", but the column \"paid\" is a boolean. Name a column of numbers";
    assertWrongRequest(
        "--tolerance is for amounts here" + reason + ", times or text.",
        diffJson(rows, rows, "--on k --tolerance paid=1"));
    assertWrongRequest(
        "--sum is for amounts" + reason + " or text.",
        shell.run("join ~/old.jsonl ~/new.jsonl --on k --sum paid"));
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
