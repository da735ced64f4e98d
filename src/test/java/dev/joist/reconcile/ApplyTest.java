package dev.joist.reconcile;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.not;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import dev.joist.cli.Shell;
import dev.joist.example.Examples;
import dev.joist.format.DuckDb;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Objects;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ApplyTest extends Examples {
  private static final String BASE = "k,a,b\n1,p,x\n2,q,y\n3,r,\n";

  private Shell.Result apply(String changes, String options, String... more) throws IOException {
    String name = changes.startsWith("{") ? "changes.jsonl" : "changes.csv";
    return shell
        .write("base.csv", BASE)
        .write(name, changes)
        .run(("apply ~/base.csv ~/" + name + " --on k " + options).strip(), more);
  }

  @Test
  void everyRowOfBothInputsIsAccountedFor() throws IOException {
    Shell.Result result =
        apply(
            "k,b,op,lsn\n4,new,c,1\n1,old,u,2\n1,X,u,10\n2,,d,3\n9,,d,4\n3,,u,5\n",
            "--changes ~/log.csv --report ~/r.json --report ~/r.html",
            "--prefer",
            "lsn desc",
            "--delete-when",
            "op = 'd'");

    assertOutput("k,a,b\n1,p,X\n3,r,\n4,,new\n", result);
    assertEquals(
        "change,k,column,old,new\nchanged,1,b,x,X\nremoved,2,,,\nadded,4,,,\n",
        shell.read("log.csv"));
    assertSays(
        "inserted    1\nupdated     1\ndeleted     1\nunchanged   1\nOf the changes, 1 had the values of the base; 1 would delete a key that the base lacks; 1 gave way to another of the same key.",
        result);
    assertThat(shell.read("r.json"), containsString("\"deleted_unknown\" : 1"));
    assertThat(shell.read("r.html"), containsString("1 row inserted, 1 updated, 1 deleted"));
    assertThat(shell.read("r.html"), not(containsString("--expect")));
  }

  @Test
  void anEmptyCellThatWouldClearAValueNeedsADecisionEvenWithRejectsOrAType() throws IOException {
    for (String options : List.of("", "--rejects ~/bad.csv", "--right-type a=text")) {
      Shell.Result result = apply("k,a\n1,\n", options);

      assertEquals(3, result.exit());
      assertSays(
          "changes.csv, line 2, of input right: the column \"a\" is empty, where the base has a value",
          result);
    }
    assertOutput(BASE, apply("k,a\n1,\n", "--empty keep"));
    assertOutput(BASE.replace("p", ""), apply("k,a\n1,\n", "--empty clear"));
    assertOutput(
        BASE.replace("x", ""), apply("k,a,b\n1,,NULL\n", "--empty keep --right-null-value NULL"));
  }

  @Test
  void aNullClearsAValueAndAMemberThatIsAbsentKeepsIt() throws IOException {
    assertOutput(
        "k,a,b\n1,,x\n2,q,Y\n3,r,\n", apply("{\"k\":1,\"a\":null}\n{\"k\":2,\"b\":\"Y\"}\n", ""));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      k,b/7,X/7,Y   |              | 4 | Some keys have more than one change, such as "7"
      k,b,v/1,X,1/1,Y,1 | --prefer v | 4 | the best two changes of some keys tie, such as "1"
      k,c/1,X       |              | 2 | The changes have the column "c", which the base lacks
      k,b/,X        |              | 3 | line 2, of input right: the change has no key
      k,b/1,X       | -o ~/base.csv --overwrite | 2 | base.csv
      """)
  void whatIsInDoubtIsRefusedAndNothingIsPublished(
      String changes, String options, int exit, String reason) throws IOException {
    Shell.Result result =
        apply(
            changes.replace('/', '\n') + "\n",
            Objects.toString(options, "") + " --changes ~/log.csv");

    assertEquals(exit, result.exit(), result.err());
    assertSays(reason, result);
    assertEquals("", result.out());
    assertEquals(BASE, shell.read("base.csv"));
    assertFalse(Files.exists(shell.path("log.csv")));
  }

  @Test
  void aKeyMayRepeatInTheBaseOnlyIfItIsNotChanged() throws IOException {
    shell
        .write("base.csv", "k,a\n1,p\n1,q\n2,r\n")
        .write("one.csv", "k,a\n1,x\n")
        .write("two.csv", "k,a\n2,x\n");

    assertEquals(4, shell.run("apply ~/base.csv ~/one.csv --on k").exit());
    assertOutput("k,a\n1,p\n1,q\n2,x\n", shell.run("apply ~/base.csv ~/two.csv --on k"));
  }

  @Test
  void theResultCanBeComputedOnAndAJobFileCanAskForIt() throws IOException {
    shell
        .write("base.csv", BASE)
        .write("changes.csv", "id,b\n5,n\n2,Y\n")
        .write(
            "job.yaml",
            """
        inputs: {base: {path: base.csv}, changes: {path: changes.csv}}
        apply: {with: changes, on: k=id}
        output: {add: c = upper(b) || k, filter: k > 1, select: [c, k]}
        """);

    assertOutput("c,k\nY2,2\n,3\nN5,5\n", shell.run("run ~/job.yaml"));
  }

  @Test
  void textGoesIntoEveryScalarTypeOfTheBaseOrItsRowIsBad() throws Exception {
    String columns = "k,i,u,d,f,p,day,at,utc,clock,id,s";
    try (DuckDb duck = new DuckDb(shell.path(""))) {
      duck.run(
          """
          COPY (SELECT 1 AS k, 1::SMALLINT AS i, 1::UBIGINT AS u, 1::DECIMAL(4,2) AS d, 1::FLOAT AS f, false AS p, DATE '2020-01-01' AS day,
            TIMESTAMP_MS '2020-01-01' AS "at", TIMESTAMPTZ '2020-01-01 00:00:00+00' AS utc, TIME '00:00' AS clock, uuid() AS id, 'a' AS s) TO '~/base.parquet'
          """);
      String good =
          "1,-300,18446744073709551615,12.5,0.1,yes,2026-03-01,2026-03-01 09:30:00.25,2026-03-01T09:30:00+01:00,09:30,A0EEBC99-9C0B-4EF8-BB6D-6BB9BD380A11,b";
      shell.write("changes.csv", columns + "\n" + good + "\n");

      assertEquals(
          0, shell.run("apply ~/base.parquet ~/changes.csv --on k -o ~/new.parquet").exit());

      assertEquals(
          duck.values("DESCRIBE FROM '~/base.parquet'"),
          duck.values("DESCRIBE FROM '~/new.parquet'"));
      assertOutput(
          columns
              + "\n1,-300,18446744073709551615,12.50,0.1,true,2026-03-01,2026-03-01T09:30:00.250,2026-03-01T08:30:00Z,09:30:00,a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11,b\n",
          shell.run("apply ~/new.parquet ~/changes.csv --on k"));
      assertSays("unchanged   1", shell.run("apply ~/new.parquet ~/changes.csv --on k"));
    }
    for (String unfit :
        List.of(
            "i=40000",
            "i=1.5",
            "u=-1",
            "d=100",
            "d=1.234",
            "f=16777217",
            "f=1234567.89",
            "f=1e-400",
            "p=maybe",
            "day=2026-03-01 09:30",
            "at=2026-03-01 09:30:00.0001",
            "utc=2026-03-01 09:30",
            "id=7")) {
      String[] parts = unfit.split("=", -1);
      Shell.Result result =
          shell
              .write("changes.csv", "k," + parts[0] + "\n1," + parts[1] + "\n")
              .run("apply ~/base.parquet ~/changes.csv --on k");

      assertEquals(3, result.exit(), unfit);
      assertSays(
          "line 2, of input right: \""
              + parts[1]
              + "\" in column \""
              + parts[0]
              + "\" does not fit",
          result);
    }
    shell.write("changes.csv", "k,s\n01,twin\n1,a\n");
    assertSays(
        "\"01\" in column \"k\" would be inserted as 1",
        shell.run("apply ~/base.parquet ~/changes.csv --on k"));
    assertOutput(
        "k,s\n1,a\n",
        shell.run("apply ~/base.parquet ~/changes.csv --on k --select k,s --rejects ~/bad.csv"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
    1;1.250      | --right-decimal-comma          | number | a=decimal(18,2) | 1,1250.00,x
    1;1.5        | --left-decimal-comma           | number | a=decimal(18,2) | 1,"1,50",x
    1;02/03/2026 | --right-date-format dd/MM/yyyy | date   | a=date          | 1,2026-03-02,x
    """)
  void aTextThatTheBaseWouldReadOtherwiseMustBeConverted(
      String change, String option, String kind, String type, String row) throws IOException {
    Shell.Result result = apply("k;a\n" + change + "\n", option);

    assertEquals(3, result.exit());
    assertSays("would not be the same " + kind + " in the base", result);
    assertSays("--right-type \"" + type + "\"", result);
    assertOutput(
        BASE.replace("1,p,x", row),
        apply("k;a\n" + change + "\n", option + " --right-type " + type));
    assertOutput(BASE.replace("p", "12"), apply("k;a\n1;12\n", option));
  }

  @Test
  void aColumnOrAKeyThatIsInDoubtIsRefused() throws IOException {
    assertSays(
        "An inserted row would have all of \"k\" as its key",
        apply("k,a\n#7,x\n", "--right-extract k=\\d+"));
    assertSays(
        "column \"A\" would be lost, since the base's column of that name takes another",
        apply("k,a,A\n1,x,y\n", ""));
    assertSays(
        "The base has more columns named \"a\"",
        shell
            .write("base.csv", "k,a,a\n1,p,q\n")
            .write("c.csv", "k,a\n1,z\n")
            .run("apply ~/base.csv ~/c.csv --on k"));
  }

  @Test
  void aNestedValueStaysOneThroughText() throws IOException {
    assertOutput(
        "{\"k\":1,\"tags\":[\"q\"]}\n{\"k\":2,\"tags\":\"[none\"}\n",
        shell
            .write("base.jsonl", "{\"k\":1,\"tags\":[\"a\"]}\n{\"k\":2,\"tags\":[]}\n")
            .write("c.csv", "k,tags\n1,\"[\"\"q\"\"]\"\n2,[none\n")
            .run("apply ~/base.jsonl ~/c.csv --on k --output-format jsonl"));
  }
}
