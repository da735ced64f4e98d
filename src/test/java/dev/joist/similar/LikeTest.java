package dev.joist.similar;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.joist.cli.Shell;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Tag("slow")
class LikeTest {
  static final String VENDORS =
      """
      id,name,city,due
      1,Fjord Paper,Oslo,10
      2,Kestrel Logistics,York,20
      3,Depot 12 Storage,Hull,30
      4,Twin Oaks,Bath,40
      5,Twin Oaks,Rome,50
      6,Umber Ceramics,Lyon,60
      """;
  static final String PAYEES =
      """
      payee,town,paid
      FJORD paper,Oslo,10
      Kestrel Logistcs,Hull,21
      Depot 13 Storage,Hull,30
      Twin Oaks,Rome,50
      Glacier Insurance,Oslo,1
      ,Oslo,2
      """;
  private static final String PEOPLE =
      """
      first,last,born,city,id
      Maria,Okafor,1980-03-14,Leeds,1
      Peter,Lindqvist,1975-11-02,Bergen,2
      Sofia,Marchetti,1991-07-23,Turin,3
      Daniel,Weisz,1968-01-30,Graz,4
      Yuki,Tanabe,2000-09-09,Kobe,5
      """;

  private Shell shell;

  @BeforeEach
  void open(@TempDir Path folder) {
    shell = new Shell(folder);
  }

  private Shell.Result like(String options, String... more) throws IOException {
    return shell.join(PAYEES, VENDORS, "--like payee=name " + options, more);
  }

  @Test
  void everyRowIsAccountedFor() throws IOException {
    Shell.Result result = like("--how full --select payee,id,score --report ~/r.json");
    assertEquals(
        List.of(
            "payee,id,score",
            "FJORD paper,1,1.000",
            "Kestrel Logistcs,2,0.999",
            "Depot 13 Storage,,",
            "Twin Oaks,,",
            "Glacier Insurance,,",
            ",,",
            ",3,",
            ",4,",
            ",5,",
            ",6,"),
        result.lines());
    assertTrue(
        result.err().contains("1 equal, 1 similar, 0 decided, 2 to review, 2 without a candidate"),
        result.err());
    JsonNode join = new ObjectMapper().readTree(shell.read("r.json")).at("/joins/0");
    assertEquals(2, join.at("/left/to_review").asInt());
    assertEquals("Kestrel Logistcs", join.at("/like/weakest/0/left").asText());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      --on town=city | 1,5
      --near paid=due:0 | 1,5
      --and paid<>due | 2,4
      """)
  void aConditionIsHardAndBreaksATie(String condition, String ids) throws IOException {
    assertEquals(
        "id," + ids, String.join(",", like("--how inner --select id " + condition).lines()));
  }

  @Test
  void theScoreIsANumberUnderAnyName() throws IOException {
    assertEquals(
        List.of("{\"id\":\"2\",\"sure\":0.999,\"percent\":99.900}"),
        like("--score sure --output-format jsonl --select id,sure,percent --filter sure<1 --add percent=sure*100")
            .lines());
  }

  @Test
  void aLastPassScoresOnlyItsOwnRows() throws IOException {
    assertEquals(
        List.of(
            "id,score,matched_by",
            "1,,paid=due",
            "2,0.999,similar payee=name",
            "3,,paid=due",
            "5,,paid=due"),
        shell
            .join(
                PAYEES,
                VENDORS,
                "--on paid=due --else-like payee=name --pair --how inner --select id,score,matched_by")
            .lines());
  }

  @Test
  void aRightRowGoesToItsBestClaimant() throws IOException {
    Shell.Result result =
        shell.join(
            "name,n\nKestrel Logistcs,a\nKESTREL LOGISTICS,b\nKestrel Logistics,c\n",
            VENDORS,
            "--like name --pair --how inner --select n --review ~/v.csv");
    assertEquals(List.of("n", "b"), result.lines());
    assertEquals(
        2,
        shell
            .read("v.csv")
            .lines()
            .filter(line -> line.endsWith("another row has taken it,"))
            .count());
  }

  @Test
  void recordsMatchThroughSlipsGapsAndSwapsButRelativesDoNot() throws IOException {
    String left =
        """
        first,last,born,city
        Maria,Okaffor,1980-03-14,
        Lindqvist,Peter,1975-11-02,Bergen
        Luca,Marchetti,1963-12-05,Turin
        Hannah,Weisz,1968-01-30,Graz
        ,,,Kobe
        """;
    String options = "--like first,last,born,city --how inner --select id";
    assertEquals(List.of("id", "1", "2", "4"), shell.join(left, PEOPLE, options).lines());
    assertEquals(
        List.of("id", "1", "2"), shell.join(left, PEOPLE, options + " --must first").lines());
  }

  @Test
  void numbersConflictInRecordsToo() throws IOException {
    assertEquals(
        List.of("id"),
        shell
            .join(
                "name,city\nDepot 13 Storage,Hull\n",
                VENDORS,
                "--like name,city --how inner --select id")
            .lines());
  }

  @Test
  void emptySidesAndOneRepeatedValueMatchNothing() throws IOException {
    assertEquals(
        List.of("n,n_right,score", "a b,,"), shell.join("n\na b\n", "n\n", "--like n").lines());
    assertEquals(
        List.of("n,n_right,score", ",a b,"),
        shell.join("n\n", "n\na b\n", "--like n --how right").lines());
    assertEquals(
        List.of("n,n_right,score"),
        shell
            .join(
                "n\n" + "Acme\n".repeat(2_000),
                "n\n" + "Acme\n".repeat(2_000),
                "--like n --how inner")
            .lines());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      --like payee=name --min-score 0.5 | above 0.5
      --like payee=name --must town | no column of --like
      --like payee=name --first-match | --first-match
      --like payee=name --score id | Rename the --score
      --like payee=name,payee=city | twice
      --like payee=name --else town=city --review ~/v.csv | last pass
      --on payee=name --review ~/v.csv | is for --like
      --like paye=name | payee
      """)
  void aWrongRequestIsRefused(String options, String message) throws IOException {
    Shell.Result result = shell.join(PAYEES, VENDORS, options);
    assertEquals(2, result.exit(), result.err());
    assertTrue(result.err().contains(message), result.err());
  }

  @Test
  void checkNamesItForMisspelledKeysButNotForCodes() throws IOException {
    shell
        .write("r.csv", VENDORS)
        .write("l.csv", "name\nFjord Paper\nKestrel Logistcs\nUmber Ceramcs\n");
    assertTrue(
        shell
            .run("check ~/l.csv ~/r.csv --on name")
            .toString()
            .contains("\"Kestrel Logistcs\" and \"Kestrel Logistics\""));
    shell
        .write("r.csv", "name\nORDER-1001\nORDER-1002\n")
        .write("l.csv", "name\nORDER-1003\nORDER-1004\n");
    assertFalse(shell.run("check ~/l.csv ~/r.csv --on name").toString().contains("--like"));
  }
}
