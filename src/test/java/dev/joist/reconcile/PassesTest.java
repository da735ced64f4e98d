package dev.joist.reconcile;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.stringContainsInOrder;
import static org.junit.jupiter.api.Assertions.assertEquals;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.joist.cli.Shell;
import dev.joist.example.Examples;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class PassesTest extends Examples {
  private static final String CRM = "id,mail,a\n1,m1,p\n9,m2,q\n,m1,r\n8,m8,s\n";
  private static final String BILLING = "id,mail,b\n1,m1,x\n2,m2,y\n3,m3,z\n";

  private Shell.Result job(String left, String right, String join, String options)
      throws IOException {
    return shell
        .write("l.csv", left)
        .write("r.csv", right)
        .write(
            "job.yaml",
            "inputs: {bank: {path: l.csv}, books: {path: r.csv}}\njoins:\n  - {with: books, "
                + join
                + "}\n")
        .run("run ~/job.yaml " + options);
  }

  @Test
  void aRightRowThatNoPassUsesUpMatchesAgainAndIsCountedOnce() throws IOException {
    Shell.Result result =
        shell.join(
            CRM,
            BILLING,
            "--on id --else mail --how full --right-unmatched ~/u.csv --report ~/r.json");
    assertOutput(
        "id,mail,a,id_right,mail_right,b,matched_by\n1,m1,p,1,m1,x,id\n9,m2,q,2,m2,y,mail\n,m1,r,1,m1,x,mail\n8,m8,s,,,,\n,,,3,m3,z,\n",
        result);
    assertEquals("id,mail,b\n3,m3,z\n", shell.read("u.csv"));
    JsonNode join = new ObjectMapper().readTree(shell.read("r.json")).at("/joins/0");
    assertEquals(
        "[{\"name\":\"id\",\"left_matched\":1,\"right_matched\":1},{\"name\":\"mail\",\"left_matched\":2,\"right_matched\":2}]",
        join.get("passes").toString());
    assertEquals(
        List.of(2, 1, 1),
        Stream.of("/right/matched", "/right/multiple", "/left/missing_key")
            .map(path -> join.at(path).asInt())
            .toList());
    assertEquals("[\"8\"]", join.at("/left/unmatched_examples").toString());
  }

  @Test
  void checksAreOfAllThePassesTogether() throws IOException {
    assertSays(
        "1 row of right matched more than one row of left",
        shell.join(CRM, BILLING, "--on id --else mail --expect 1:1"));
    assertThat(
        shell.run("check ~/l.csv ~/r.csv --on id --else mail --how inner").out(),
        stringContainsInOrder("3 rows would be written", "matched by", "mail"));
  }

  @Test
  void aPassTakesItsJoinsRulesUnlessItSaysTheSameInItsOwnWay() throws IOException {
    assertOutput(
        "a,b,matched_by\np,x,k\nq,z,best\n",
        job(
            "k,g,v,a\n1,1,5,p\n2,1,5,q\n", "k,g,v,b\n1,1,5,x\n7,1,9,y\n8,1,1,z\n",
            "on: k, pair: true, near: 'v:0', passes: [{}, {name: best, on: g, near: [], prefer: right.v}]",
                "--select a,b,matched_by"));
  }

  @Test
  void aBadValueCountsOnlyInARowThatReachesItsPass() throws IOException {
    String passes = "pair: true, passes: [{on: k}, {on: g, near: 'day:1d'}]";
    String right = "k,g,day\n1,a,2026-01-01\n5,a,2026-01-02\n";
    assertOutput(
        "k,k_books\n1,1\n2,5\n",
        job("k,g,day\n1,a,soon\n2,a,2026-01-01\n", right, passes, "--select k,k_books"));

    String left = "k,g,day\n1,a,2026-01-01\n3,a,soon\n2,a,2026-01-01\n";
    Shell.Result refused = job(left, right, passes, "");
    assertEquals(3, refused.exit());
    assertThat(refused.err(), stringContainsInOrder("l.csv, line 3", "\"soon\""));
    assertOutput(
        "k,k_books\n1,1\n2,5\n",
        job(left, right, passes, "--select k,k_books --rejects ~/bad.csv"));
    assertThat(shell.read("bad.csv"), containsString("3,a,soon"));
  }

  @Test
  void aLaterPassReadsQuotedValuesAsTheyWereWritten() throws IOException {
    assertOutput(
        "a,b\np,y\nq,x\n",
        shell.join(
            "k,n,a\n1,\"say \"\"hi\"\", bye\",p\n2,\"two\nlines\",q\n",
            "k,n,b\n8,\"two\nlines\",x\n9,\"say \"\"hi\"\", bye\",y\n",
            "--on k --else n --select a,b"));
    assertOutput(
        "k,n,a,k_right,n_right,b,matched_by\n1,\"say \"\"hi\"\", bye\",p,9,\"say \"\"hi\"\", bye\",y,n\n2,\"two\nlines\",q,8,\"two\nlines\",x,n\n",
        shell.run("join ~/l.csv ~/r.csv --on k --else n"));
  }

  @Test
  void passesMayFollowAJoinAndFeedAnother() throws IOException {
    shell
        .write("a.csv", "id,n\n1,p\n2,q\n")
        .write("b.csv", "id,mail\n2,m2\n3,m3\n")
        .write("c.csv", "id,mail,c\n1,x,u\n7,m2,v\n8,m3,w\n")
        .write("d.csv", "matched_by,trust\nid,high\nmail,low\n")
        .write(
            "job.yaml",
            """
            inputs: {a: {path: a.csv}, b: {path: b.csv}, c: {path: c.csv}, d: {path: d.csv}}
            joins:
              - {with: b, on: id, how: full}
              - {with: c, on: id, else: mail}
              - {with: d, on: matched_by}
            """);
    assertOutput(
        "id,c,trust\n1,u,high\n2,v,low\n3,w,low\n",
        shell.run("run ~/job.yaml --select id,c,trust"));
  }

  @Test
  void aRowThatIsUsedTwiceOrMatchedAgainstItsReferenceIsNamed() throws IOException {
    assertSays(
        "Rows of books matched in more than one pass",
        job(
            "ref,c,paid\nB,c,82.19\n,c,102.57\n",
            "ref,c,total\nB,c,82.19\nC,c,20.38\n",
            "passes: [{on: ref}, {on: c, combine: paid=total}]",
            ""));
    assertSays(
        "A later pass matched 1 row whose group did not add up, such as \"A\"",
        job(
            "ref,paid\nA,50\n",
            "ref,total\nA,55\nB,50\n",
            "passes: [{on: ref, settle: paid=total}, {on: paid=total, pair: true}]",
            ""));
  }

  @Test
  void optionsThatContradictPassesAreRefused() throws IOException {
    assertWrongRequest(
        "--else \"a=b=c\" is no key. Give NAME or LEFT=RIGHT, with commas between several.",
        shell.join(CRM, BILLING, "--on id --else a=b=c"));
    assertSays(
        "has passes, which write the right's columns, and --aggregate",
        shell.join(CRM, BILLING, "--on id --else mail --aggregate n=count(*)"));
    assertSays(
        "the key \"on\" is missing", job(CRM, BILLING, "passes: [{on: id}, {name: none}]", ""));
  }
}
