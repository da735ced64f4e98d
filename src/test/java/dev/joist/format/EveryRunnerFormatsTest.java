package dev.joist.format;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Splits, encoders and sinks of every format reach the workers of each runner. */
@Tag("runners")
@Tag("slow")
class EveryRunnerFormatsTest extends FormatExamples {
  @ParameterizedTest
  @CsvSource({"broadcast, parquet", "shuffle, xlsx", "cogroup, jsonl"})
  void aChainOfAllFormatsIsPartitioned(String strategy, String format) throws Exception {
    duck.run(
        "COPY (SELECT i AS id, i % 3 AS customer, (i % 2)::DECIMAL(4,2) AS grade, {tags: [i]} AS extra FROM range(5000) r(i)) TO '~/orders.parquet' (ROW_GROUP_SIZE 2048)");
    shell.write(
        "customers.zip",
        zip(
            Map.of(
                "c.jsonl",
                "{\"customer\":1.0,\"day\":\"mon\"}\n{\"customer\":2,\"day\":\"tue\"}\n"
                    .getBytes(UTF_8))));
    Poi.write(
        shell.path("grades.xlsx"),
        book ->
            Poi.addSheet(book, "Grades", List.of(List.of("grade", "label"), List.of(1, "good"))));
    shell.write(
        "job.yaml",
        """
        inputs:
          orders: {path: orders.parquet}
          customers: {path: customers.zip}
          grades: {path: grades.xlsx}
        joins:
          - {with: customers, on: customer, how: inner, left-unmatched: lost.parquet}
          - {with: grades, on: grade}
        output: {path: out, partition-by: day, select: [id, label, day]}
        report: [report.html]
        split-size: 10
        """);

    assertOutput(
        "", shell.run("run ~/job.yaml --strategy " + strategy + " --output-format " + format));

    assertOutput("", join("out", "r.csv", "--on day=k --how anti -o ~/back.csv"));
    assertEquals(
        List.of(),
        duck.differences(
            "SELECT i, CASE i % 2 WHEN 1 THEN 'good' END, ['mon', 'tue'][i % 3] FROM range(5000) r(i) WHERE i % 3 > 0",
            "FROM '~/back.csv'"));
    assertEquals(
        List.of(),
        duck.differences("FROM '~/orders.parquet' WHERE customer = 0", "FROM '~/lost.parquet'"));
    assertThat(shell.run("run ~/job.yaml --check").out(), containsString("3,333"));
  }
}
