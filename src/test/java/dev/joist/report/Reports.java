package dev.joist.report;

import dev.joist.job.How;
import dev.joist.job.Normalization;
import dev.joist.job.Strategy;
import dev.joist.words.Phrases;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Reports to render, made without running a join. */
public final class Reports {
  static final Instant STARTED = Instant.parse("2026-03-31T06:00:00.25Z");

  private Reports() {}

  static Key key(String... parts) {
    return new Key(List.of(parts));
  }

  static List<Key> keys(String... texts) {
    return Stream.of(texts).map(Reports::key).toList();
  }

  static InputReport input(long rows, String path) {
    return new InputReport(rows, 0, 0, 0, 0, List.of(path), 1, List.of(), List.of(), 0, 0, null);
  }

  /** A side whose keys were not examined, with one unmatched row for each example. */
  static SideReport side(String name, long matched, String... unmatched) {
    return side(
        name,
        List.of("k"),
        matched + unmatched.length,
        matched,
        unmatched.length,
        0,
        0,
        keys(unmatched),
        List.of(),
        null);
  }

  /** A side of a join on equal keys, with no pairing and no totals. */
  static SideReport side(
      String name,
      List<String> on,
      long rows,
      long matched,
      long unmatched,
      long missingKey,
      long multiple,
      List<Key> unmatchedExamples,
      List<Key> multipleExamples,
      KeySpread keys) {
    return new SideReport(
        name,
        on,
        rows,
        matched,
        unmatched,
        missingKey,
        multiple,
        unmatchedExamples,
        multipleExamples,
        keys,
        List.of(),
        0,
        0,
        0,
        List.of(),
        Map.of(),
        new Tally(0, Map.of()),
        new Tally(0, Map.of()),
        0);
  }

  static JoinReport join(
      How how, long rows, SideReport left, SideReport right, WouldMatch... gains) {
    return new JoinReport(
        how,
        Strategy.BROADCAST,
        rows,
        left,
        right,
        List.of(gains),
        false,
        null,
        false,
        Map.of(),
        List.of(),
        List.of(),
        null,
        List.of(),
        Map.of());
  }

  /** Joins that ran without a warning, each input read from its name with {@code .csv}. */
  static Report written(JoinReport... joins) {
    Map<String, InputReport> inputs = new LinkedHashMap<>();
    Stream.concat(Stream.of(joins[0].left()), Stream.of(joins).map(JoinReport::right))
        .forEach(side -> inputs.put(side.name(), input(side.rows(), side.name() + ".csv")));
    return new Report(
        Report.Status.OK,
        true,
        "out.csv",
        joins[joins.length - 1].outputRows(),
        0,
        List.of(),
        inputs,
        List.of(joins),
        List.of(),
        List.of(),
        STARTED,
        3.14,
        null,
        null,
        null,
        Map.of(),
        List.of());
  }

  /** A check of orders against customers that has something to say in every field. */
  static Report full(String... failures) {
    SideReport left =
        side(
            "left",
            List.of("customer"),
            10_000,
            7_500,
            2_500,
            40,
            1_000,
            keys("C-1 ", "c-2"),
            keys("C-7"),
            new KeySpread(
                900,
                800,
                List.of(frequency("C-7", 1_000), frequency("C-8", 250), frequency("C-9", 1))));
    SideReport right =
        side(
            "right",
            List.of("id"),
            800,
            600,
            200,
            0,
            590,
            keys("C-404"),
            keys("C-8"),
            new KeySpread(799, 1, List.of(frequency("C-7", 2))));
    JoinReport join =
        join(
            How.LEFT,
            11_000,
            left,
            right,
            gain(Normalization.TRIM, 300, "C-1 ", "C-1"),
            gain(Normalization.CASE, 2_000, "c-2", "C-2"),
            new WouldMatch("unicode", 0, List.of(Normalization.UNICODE), List.of(), true),
            new WouldMatch("number", 0, List.of(Normalization.NUMBER), List.of(), true),
            new WouldMatch(
                "best",
                2_310,
                List.of(Normalization.TRIM, Normalization.CASE),
                List.of(pair("C-1 ", "C-1"), pair("c-3 ", "C-3")),
                true));
    Map<String, InputReport> inputs = new LinkedHashMap<>();
    inputs.put(
        "left",
        new InputReport(
            10_000,
            6,
            3,
            4,
            2,
            List.of("in/orders.csv"),
            1,
            List.of("1 title row skipped."),
            List.of("in/orders.csv, line 9: 4 fields"),
            0,
            0,
            null));
    inputs.put("right", input(800, "in/customers.csv"));
    return new Report(
        failures.length == 0 ? Report.Status.OK : Report.Status.CHECK_FAILED,
        false,
        "-",
        11_000,
        0,
        List.of(),
        inputs,
        List.of(join),
        List.of(failures),
        List.of("Keys repeat."),
        STARTED,
        1.5,
        "joist check in/orders.csv in/customers.csv --on customer=id",
        null,
        null,
        Map.of(),
        List.of());
  }

  /** A report with this text wherever a user's text can be. */
  static Report everywhere(String text) {
    SideReport side =
        side(
            text,
            List.of(text),
            4,
            2,
            2,
            1,
            2,
            keys(text),
            keys(text),
            new KeySpread(2, 1, List.of(frequency(text, 2))));
    InputReport input =
        new InputReport(4, 1, 0, 0, 0, List.of(text), 1, List.of(text), List.of(text), 0, 0, null);
    return new Report(
        Report.Status.OK,
        true,
        text,
        6,
        0,
        List.of(),
        Map.of(text, input, "other", input),
        List.of(join(How.LEFT, 6, side, side, gain(Normalization.TRIM, 1, text, text))),
        List.of(text),
        List.of(text),
        STARTED,
        1,
        text,
        null,
        null,
        Map.of(),
        List.of());
  }

  static WouldMatch gain(Normalization by, long rows, String left, String right) {
    return new WouldMatch(Phrases.word(by), rows, List.of(by), List.of(pair(left, right)), true);
  }

  private static WouldMatch.Example pair(String left, String right) {
    return new WouldMatch.Example(key(left), key(right));
  }

  private static KeySpread.Frequency frequency(String key, long rows) {
    return new KeySpread.Frequency(key(key), rows);
  }
}
