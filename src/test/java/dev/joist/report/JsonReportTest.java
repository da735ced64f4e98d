package dev.joist.report;

import static dev.joist.report.Reports.join;
import static dev.joist.report.Reports.side;
import static org.junit.jupiter.api.Assertions.assertEquals;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.joist.job.How;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;

class JsonReportTest {
  private static final ObjectMapper JSON = new ObjectMapper();

  @Test
  void everyFieldHasItsNameAndValue() throws IOException {
    assertEquals(
        JSON.readTree(
            """
            {"status": "check_failed", "output_rows": 11000, "written": false, "output": "-",
             "output_filtered": 0, "output_notes": [],
             "inputs": {
               "left": {"rows": 10000, "rejected": 6, "blank": 3, "dropped": 4, "filtered": 0,
                         "skipped": 0, "multiline": 2,
                        "files": 1, "paths": ["in/orders.csv"], "notes": ["1 title row skipped."],
                        "reject_examples": ["in/orders.csv, line 9: 4 fields"]},
               "right": {"rows": 800, "rejected": 0, "blank": 0, "dropped": 0, "filtered": 0,
                          "skipped": 0, "multiline": 0,
                         "files": 1, "paths": ["in/customers.csv"], "notes": [],
                         "reject_examples": []}},
             "joins": [{
               "how": "left", "strategy": "broadcast", "output_rows": 11000,
               "left": {"name": "left", "on": ["customer"], "rows": 10000, "matched": 7500,
                        "unmatched": 2500, "missing_key": 40, "multiple": 1000,
                        "unmatched_examples": ["C-1 ", "c-2"], "multiple_examples": ["C-7"],
                        "distinct_keys": 900, "duplicate_keys": 800,
                        "top_keys": [{"key": "C-7", "rows": 1000}, {"key": "C-8", "rows": 250},
                                     {"key": "C-9", "rows": 1}]},
               "right": {"name": "right", "on": ["id"], "rows": 800, "matched": 600,
                         "unmatched": 200, "missing_key": 0, "multiple": 590,
                         "unmatched_examples": ["C-404"], "multiple_examples": ["C-8"],
                         "distinct_keys": 799, "duplicate_keys": 1,
                         "top_keys": [{"key": "C-7", "rows": 2}]},
               "advice": ["trim", "case"],
               "would_match": {"trim": 300, "case": 2000, "unicode": 0, "number": 0, "best": 2310},
               "would_match_examples": {
                 "trim": [{"left": "C-1 ", "right": "C-1"}],
                 "case": [{"left": "c-2", "right": "C-2"}], "unicode": [], "number": [],
                 "best": [{"left": "C-1 ", "right": "C-1"}, {"left": "c-3 ", "right": "C-3"}]}}],
             "failures": ["It failed."], "warnings": ["Keys repeat."], "started": "2026-03-31T06:00:00Z", "seconds": 1.5,
             "command": "joist check in/orders.csv in/customers.csv --on customer=id"}
            """),
        parse(Reports.full("It failed.")));
  }

  @Test
  void whatWasNotExaminedIsAbsentRatherThanZero() throws IOException {
    Set<String> absent = names(parse(Reports.full()));
    absent.removeAll(
        names(parse(Reports.written(join(How.LEFT, 1, side("left", 1), side("right", 1))))));

    assertEquals(
        Set.of(
            "advice",
            "command",
            "distinct_keys",
            "duplicate_keys",
            "top_keys",
            "key",
            "would_match",
            "would_match_examples",
            "trim",
            "case",
            "unicode",
            "number",
            "best"),
        absent);
  }

  @Test
  void keysAreAsWrittenAndThoseOfSeveralColumnsAreArrays() throws IOException {
    List<Key> keys = List.of(Reports.key("\u00A0\"\n"), Reports.key("a", "b"));
    SideReport left = side("a", List.of("k"), 2, 0, 2, 0, 0, keys, List.of(), null);

    assertEquals(
        JSON.valueToTree(List.of("\u00A0\"\n", List.of("a", "b"))),
        parse(Reports.written(join(How.LEFT, 2, left, side("b", 0))))
            .at("/joins/0/left/unmatched_examples"));
  }

  @Test
  void theManualNamesEveryField() throws IOException {
    String manual = Files.readString(Path.of("docs/reports.md"));
    String reference = manual.substring(manual.indexOf("## The JSON report"));

    assertEquals(
        List.of(),
        names(parse(Reports.full())).stream()
            .filter(name -> !reference.contains("`" + name + "`"))
            .toList());
  }

  private static JsonNode parse(Report report) throws IOException {
    return JSON.readTree(report.toJson());
  }

  private static Set<String> names(JsonNode node) {
    Set<String> names = new TreeSet<>();
    node.fieldNames().forEachRemaining(names::add);
    node.forEach(child -> names.addAll(names(child)));
    return names;
  }
}
