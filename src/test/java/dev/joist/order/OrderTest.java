package dev.joist.order;

import static java.util.Objects.requireNonNullElse;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import dev.joist.cli.Shell;
import dev.joist.example.Examples;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class OrderTest extends Examples {
  private Shell.Result join(String left, String right, String options, String... more)
      throws IOException {
    return shell.join(left, right, "--runner local " + options, more);
  }

  private static void assertFails(int exit, String message, Shell.Result result) {
    assertEquals(exit, result.exit(), result.err());
    assertSays(message, result);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      9 | 10 |
      -0.11 | -.1 |
      0.3 | 0.30000000000000000001 |
      1700000000000000001 | 1700000000000000002 |
      2024-02-29 | 2024-02-29T00:00:00.000000001 |
      1969-12-31 23:59:59.5 | 1970-01-01t00:00 |
      2024-01-01T23:59:59 | 2024-01-01T24:00 |
      2024-01-01T01:00+02 | 2023-12-31 23:30:00 UTC |
      2024-01-01T00:00Z | 2023-12-31T23:00:00-0130 |
      09:30 | 09:30:00.1 |
      9.255.255.255 | 010.0.0.0 |
      255.255.255.255 | :: |
      ::1 | ::ffff:0.0.0.1 |
      0:1:: | 2001:db8:: |
      2001:db8::1:0 | 2001:DB8:0:0:0:1:0:0 |
      7fff:: | ffff:ffff:ffff:ffff:ffff:ffff:ffff:ffff |
      10 | 9 | --order-as text
      a long shared prefix z | a long shared prefix é | --order-as text
      31/01/2024 | 2024-02-01 | --date-format dd/MM/yyyy
      01.02.2024/09:00+02:00 | 01.02.2024/08:00Z | --date-format dd.MM.yyyy/HH:mmXXX
      999,5 | 1.000 | --decimal-comma
      2024-07-01T12:00 | 2024-07-01T10:30Z | --time-zone Europe/Paris
      """)
  void valuesAreOrderedByWhatTheyMean(String lower, String higher, String options)
      throws IOException {
    String values = "\"" + higher + "\",high\n\"" + lower + "\",low\n";

    Shell.Result result =
        join(
            "v,a\n" + values,
            "w,b\n" + values,
            "--as-of v>w --select a,b " + requireNonNullElse(options, ""));

    assertOutput("a,b\nhigh,low\nlow,\n", result);
    assertFalse(result.err().contains("time of day"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      1 | NaN | is not a number
      1 | 1e99999 | is not a number
      1 | 2024-01-01 | is a date or time with no zone, but the right's first value is a number
      2024-01-01 | 2023-02-29 | is not a date or time
      2024-01-01 | 2024-01-01T24:01 | is not a date or time
      2024-01-01 | 2024-01-01T10:00:6 | is not a date or time
      2024-01-01T00:00Z | 2024-01-01 | --time-zone
      ::1 | 1::2::3 | is not an IP address
      ::1 | 1:2:3:4:5:6:7 | is not an IP address
      ::1 | 1.2.3.256 | is not an IP address
      """)
  void anyOtherValueIsABadRow(String first, String bad, String message) throws IOException {
    Shell.Result result =
        join("v\n" + first + "\n" + bad + "\n", "w,b\n,empty\n" + first + ",x\n", "--as-of v>=w");

    assertFails(3, "l.csv, line 3: \"" + bad + "\" in column \"v\"", result);
    assertSays(message, result);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      csv | 3,"\"\"soon\"\" in column \"\"v\"\" is not a number","\"\"soon\"\",b"
      jsonl | 2,"\"\"soon\"\" in column \"\"v\"\" is not a number","{\"\"v\"\":\"\"soon\"\",\"\"a\"\":\"\"b\"\"}"
      parquet | 2,"\"\"soon\"\" in column \"\"v\"\" is not a number",v: soon; a: b
      xlsx | 3,"\"\"soon\"\" in column \"\"v\"\" is not a number",A3: soon; B3: b
      """)
  void aBadRowOfAnyFormatCanBeSetAside(String format, String reject) throws IOException {
    assertEquals(
        0,
        join(
                "v,a\n5,a\n\"soon\",b\n,c\n7,d\n",
                "w\n6\n",
                "--how cross --select v,a -o ~/in." + format)
            .exit());
    String name = format.equals("csv") ? "l.csv" : "in." + format;

    Shell.Result result =
        shell.run(
            "join ~/"
                + name
                + " ~/r.csv --runner local --as-of v>=w --drop-missing --rejects ~/bad.csv");

    assertOutput("v,a,w\n5,a,\n7,d,6\n", result);
    assertSays("1 bad row set aside, 1 row with a missing key dropped", result);
    assertThat(shell.read("bad.csv"), containsString(name + "," + reject + "\n"));
  }

  @Test
  void aNetworkHoldsOnlyAddressesOfItsOwnFamily() throws IOException {
    String networks = "net\n10.0.0.7/30\n0.0.0.0/0\n::/0\n2001:db8::/127\n10.0.0.8\n::1/128\n";

    assertOutput(
        "ip,net\n10.0.0.4,10.0.0.7/30\n10.0.0.4,0.0.0.0/0\n10.0.0.8,0.0.0.0/0\n10.0.0.8,10.0.0.8\n2001:db8::1,::/0\n2001:db8::1,2001:db8::/127\n2001:db8::2,::/0\n::1,::/0\n::1,::1/128\n",
        join(
            "ip\n10.0.0.4\n10.0.0.8\n2001:db8::1\n2001:db8::2\n::1\n",
            networks,
            "--between ip=net"));
    assertFails(
        3,
        "r.csv, line 2: \"10.0.0.0/33\"",
        join("ip\n::1\n", "net\n10.0.0.0/33\n", "--between ip=net"));
  }

  @Test
  void aNullValueIsAnOpenEndAndComparedColumnsAreKept() throws IOException {
    assertOutput(
        "v,lo,hi,b\n99,1,NULL,x\n",
        join(
            "v\n99\n",
            "lo,c,hi,b\n1,c,NULL,x\n",
            "--between v=lo..hi --null-value NULL --right-keep b"));
  }

  @Test
  void theSummaryAndThePageTellAMissingKeyFromAMissedBound() throws IOException {
    Shell.Result result =
        join("k,t\n1,5\n1,1\n2,5\n1,\n", "k,s\n1,3\n", "--on k --as-of t>=s --report ~/page.html");

    assertSays("left join on k and t>=s: 4 rows", result);
    assertSays(
        "Each row of left takes the last s at or before t.\nOf the unmatched, 1 found no such key in right; 1 found the key but nothing early enough; 1 had an empty key or value.",
        result);
    assertThat(
        shell.read("page.html"),
        containsString("1 found no such key in r.csv; 1 found the key but nothing early enough"));
  }

  @Test
  @Timeout(60)
  void aCheckCountsPairsThatCouldNeverBeWritten() throws IOException {
    shell
        .write("l.csv", "v\n" + "1\n".repeat(200_000))
        .write("r.csv", "lo,hi\n" + "0,\n".repeat(200_000));

    assertThat(
        shell.run("check ~/l.csv ~/r.csv --runner local --between v=lo..hi").out(),
        containsString("40,000,000,000 rows would be written"));
    assertThat(
        shell
            .run(
                "check ~/l.csv ~/r.csv --runner local --how cross --strategy shuffle --task-memory 40m")
            .out(),
        containsString("40,000,000,000 rows would be written"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      --on t>=s | use --as-of 'ts>=since'
      --on t=s..s | --between 'ts=from..to'
      --as-of t | is not of the form
      --as-of t=>s | has no column
      --as-of t>=s --within 3d | takes no unit
      --as-of t>=day --within 3 | needs a unit
      --as-of t>=s --within -1 | is not of the form
      --as-of t~s --order-as text | has no distance
      --as-of t>=s --between t=s..s | both --as-of and --between
      --on t=s --within 1 | which limits --as-of
      --on t=s --how cross | matches every row
      """)
  void optionsThatCannotWorkAreRefusedWithTheReason(String options, String message)
      throws IOException {
    assertFails(2, message, join("t\n1\n", "s,day\n1,2024-01-01\n", options));
  }

  @Tag("runners")
  @ParameterizedTest
  @ValueSource(strings = {"auto", "shuffle --task-memory 2k", "cogroup"})
  void thePricingJobGivesEachSaleThePriceOfItsTime(String strategy) throws IOException {
    assertLinesInAnyOrder(
        Files.readString(Path.of("data/prices/expected.txt")),
        shell.run("run pipelines/prices.yaml --strategy " + strategy));
  }

  @Test
  void aLaterJoinComparesAColumnOfAnyEarlierInputByItsOwnConventions() throws IOException {
    shell
        .write("a.csv", "k\n1\n2\n3\n")
        .write("b.csv", "k,day\n1,31/01/2024\n2,01/03/2024\n")
        .write("c.csv", "since,rate\n2024-02-01,x\n")
        .write("d.csv", "n\np\nq\n");
    shell.write(
        "job.yaml",
        """
        inputs: {a: {path: a.csv}, b: {path: b.csv, date-format: dd/MM/yyyy}, c: {path: c.csv}, d: {path: d.csv}}
        joins: [{with: b, on: k}, {with: c, as-of: day>=since}, {with: d, how: cross}]
        output: {select: [k, rate, n]}
        runner: local
        """);

    for (String options : List.of("", " --strategy shuffle --report ~/page.html")) {
      assertLinesInAnyOrder(
          "k,rate,n\n1,,p\n1,,q\n2,x,p\n2,x,q\n3,,p\n3,,q\n",
          shell.run("run ~/job.yaml" + options));
    }
    assertThat(
        shell.run("run ~/job.yaml --check").out(),
        containsString("cross join: 6 rows would be written"));
    shell.write("b.csv", "k,day\n1,31/01/2024\n2,32/01/2024\n");
    assertFails(3, "b.csv, line 3", shell.run("run ~/job.yaml"));
  }
}
