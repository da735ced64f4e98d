package dev.joist.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.joist.example.Examples;
import java.io.IOException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ParametersTest extends Examples {
  private static final String JOB =
      """
    inputs:
      l: {path: "${day}.csv"}
      r: {path: r.csv}
    joins: [{with: r, on: k}]
    output: {fill: "$$${fill}"}
    """;

  @BeforeEach
  void writeDays() throws IOException {
    shell
        .write("mon.csv", "k\n1\n")
        .write("tue.csv", "k\n3\n")
        .write("job.yaml", "params: {day: mon, fill: x}\n" + JOB);
  }

  @Test
  void aValueStaysOneValueAndIsReported() throws IOException {
    assertOutput("k,name\n1,one\n", shell.run("run ~/job.yaml"));
    assertOutput(
        "k,name\n3,$a}: ${day} #\n",
        shell.run("run ~/job.yaml --report ~/r.json --set day=tue --set", "fill=a}: ${day} #"));
    assertEquals(
        "tue", new ObjectMapper().readTree(shell.read("r.json")).at("/params/day").asText());
  }

  @Test
  void aValueStaysOneValueInAnExpression() throws IOException {
    shell.write(
        "job.yaml",
        """
  params: {text: a, column: k, number: 1}
  inputs: {l: {path: mon.csv}, r: {path: r.csv}}
  joins: [{with: r, on: k}]
  output:
    add:
      - t = '${text}'
      - n = "${column}" -${number}
  """);
    assertOutput(
        "k,name,t,n\n1,one,' || name || ',3\n",
        shell.run("run ~/job.yaml --set number=-2 --set", "text=' || name || '"));
    assertSays("is no number", shell.run("run ~/job.yaml --set number=k"));
    assertSays("has no column", shell.run("run ~/job.yaml --set", "column=k\" + \"k"));
  }

  @Test
  void unknownAndUnsetNamesAreWrongRequests() throws IOException {
    assertSays("there is no parameter \"dya\"", shell.run("run ~/job.yaml --set dya=tue"));
    Shell.Result unset =
        shell.write("job.yaml", "params: [day, fill]\n" + JOB).run("run ~/job.yaml --set day=mon");
    assertEquals(2, unset.exit());
    assertSays("Give it with --set fill=VALUE.", unset);
  }

  @Test
  void aJobWithNoParamsIsReadLiterally() throws IOException {
    Shell.Result result =
        shell.write("job.yaml", JOB).write("${day}.csv", "k\n3\n").run("run ~/job.yaml");
    assertOutput("k,name\n3,$$${fill}\n", result);
    assertSays("params", result);
  }

  @Test
  void inputReplacesTheFilesOfOne() {
    assertOutput("k,name\n3,$x\n", shell.run("run ~/job.yaml --input l=" + shell.path("tue.csv")));
    assertEquals(2, shell.run("run ~/job.yaml --input nobody=x").exit());
  }

  @Test
  void theCommandLineAddsToAJobsExpressions() throws IOException {
    shell.write(
        "job.yaml",
        """
  inputs: {l: {path: r.csv}, r: {path: r.csv, keep: [name=other]}}
  joins: [{with: r, on: k}]
  output: {add: a = k * 2, filter: k > 1}
  """);
    assertOutput("k,b\n2,5\n", shell.run("run ~/job.yaml --add b=a+1 --filter k>0 --select k,b"));
  }
}
