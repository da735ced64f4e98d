package dev.joist.report;

import dev.joist.job.Side;
import dev.joist.words.Phrases;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** The summary of a report, for a terminal. */
final class TextReport {
  private static final int EXAMPLES = 3;
  private static final int KEYS = 5;
  private static final int COLUMNS = 8;

  private final Report report;
  private final StringBuilder text = new StringBuilder();

  TextReport(Report report) {
    this.report = report;
  }

  String render() {
    for (int i = 0; i < report.joins().size(); i++) {
      JoinReport join = report.joins().get(i);
      DiffReport diff = report.diff();
      boolean last = i == report.joins().size() - 1;
      if (diff != null && last) {
        diff(
            join,
            DiffSection.of(
                join,
                diff,
                name -> Map.of("left", "OLD", "right", "NEW").getOrDefault(name, name)));
        continue;
      }
      ApplyReport apply = report.apply();
      if (apply != null) {
        apply(join, apply);
        continue;
      }
      // An HTML report also profiles the keys, but the text summary of a join that wrote rows
      // leaves the profile out.
      boolean checked =
          join.left().keys() != null
              && !report.written()
              && (!join.wouldMatch().isEmpty() || !join.passes().isEmpty());
      line(Findings.title(join) + ": " + result(join, last));
      table(join, checked);
      passes(join);
      GroupFindings.of(join, name -> name).forEach(this::line);
      LikeFindings.of(join).forEach(this::line);
      Findings.ofOrder(join, name -> name).forEach(this::line);
      Findings.ofSurplus(join, name -> name).forEach(this::line);
      if (!join.left().sums().isEmpty() || !join.right().sums().isEmpty()) {
        balances(Balance.of(join, name -> name));
      }
      if (checked) {
        examples("unmatched keys", join, SideReport::unmatchedExamples);
        examples("most frequent keys", join, TextReport::frequent);
        line("");
        gains(join);
        Findings.others(join, name -> name).forEach(this::line);
        line("");
      } else {
        gains(join);
      }
    }
    report.inputs().forEach(this::input);
    Findings.ofResult(report).forEach(note -> line("result: " + note));
    report.warnings().forEach(warning -> line("warning: " + warning));
    // An empty section must not leave two blank lines.
    return text.toString().replace("\n\n\n", "\n\n").stripTrailing() + "\n";
  }

  private String result(JoinReport join, boolean last) {
    String rows = Phrases.count(last ? report.outputRows() : join.outputRows(), "row");
    if (!last) {
      return rows;
    }
    if (!report.written()) {
      return rows + " would be written";
    }
    String where = report.output().equals("-") ? "" : " to " + report.output();
    // String.format would load locale data, which takes as long as a small join.
    long tenths = Math.round(report.seconds() * 10);
    return rows + " written" + where + " in " + tenths / 10 + "." + tenths % 10 + " s";
  }

  private void table(JoinReport join, boolean checked) {
    List<List<String>> rows = new ArrayList<>();
    rows.add(new ArrayList<>(List.of("", "rows", "matched", "unmatched")));
    List<String> remarks = new ArrayList<>(List.of(""));
    if (checked) {
      rows.get(0).addAll(List.of("distinct keys", "duplicate keys"));
    }
    for (Side which : Side.values()) {
      SideReport side = join.side(which);
      List<String> row = new ArrayList<>(List.of(Phrases.visible(side.name())));
      LongStream.of(side.rows(), side.matched(), side.unmatched())
          .forEach(count -> row.add(Phrases.number(count)));
      KeySpread keys = side.keys();
      if (checked && keys != null) {
        row.addAll(List.of(Phrases.number(keys.distinct()), Phrases.number(keys.duplicate())));
      }
      rows.add(row);
      boolean examples = !checked && which == Side.LEFT && side.unmatched() > 0;
      remarks.add(examples ? "   such as " + Phrases.list(side.unmatchedExamples(), EXAMPLES) : "");
    }
    for (int i = 0; i < rows.size(); i++) {
      line(aligned(rows, rows.get(i)) + remarks.get(i));
    }
  }

  private void passes(JoinReport join) {
    List<List<String>> rows =
        new ArrayList<>(
            List.of(
                List.of(
                    "matched by",
                    Phrases.visible(join.left().name()),
                    Phrases.visible(join.right().name()))));
    join.passes()
        .forEach(
            pass ->
                rows.add(
                    List.of(
                        "  " + Phrases.visible(pass.name()),
                        Phrases.number(pass.leftMatched()),
                        Phrases.number(pass.rightMatched()))));
    for (int i = 0; i < rows.size() && rows.size() > 1; i++) {
      line(aligned(rows, rows.get(i)) + (i == 0 ? "" : "   " + join.rules().get(i - 1).text()));
    }
  }

  private void apply(JoinReport join, ApplyReport apply) {
    line("apply on " + Findings.keys(join) + ": " + result(join, true));
    List<List<String>> counts =
        apply.rows().entrySet().stream()
            .map(count -> List.of(count.getKey(), Phrases.number(count.getValue())))
            .toList();
    counts.forEach(count -> line(aligned(counts, count)));
    apply.idleChanges().ifPresent(this::line);
    balances(
        Balance.of(
            join, name -> Map.of("left", "BASE", "right", "CHANGES").getOrDefault(name, name)));
  }

  private void diff(JoinReport join, DiffSection diff) {
    line(diff.title() + ": " + result(join, true));
    List<List<String>> counts =
        diff.counts().stream().map(count -> List.of(count.kind(), count.rows())).toList();
    for (int i = 0; i < counts.size(); i++) {
      List<Key> examples = diff.counts().get(i).examples();
      line(
          aligned(counts, counts.get(i))
              + (examples.isEmpty() ? "" : "   such as " + Phrases.list(examples, EXAMPLES)));
    }
    if (diff.hasChanges()) {
      line(
          diff.columns().size() > COLUMNS
              ? "columns that changed most, of " + diff.columns().size()
              : "columns that changed");
      List<List<String>> columns =
          diff.columns().stream()
              .limit(COLUMNS)
              .map(bar -> List.of("  " + bar.example().column(), bar.rows()))
              .toList();
      for (int i = 0; i < columns.size(); i++) {
        DiffSection.Change example = diff.columns().get(i).example();
        line(
            aligned(columns, columns.get(i))
                + "   such as "
                + example.before()
                + " to "
                + example.after()
                + " for "
                + example.key());
      }
    }
    diff.columnNotes().forEach(this::line);
    balances(diff.balances());
  }

  private void balances(List<Balance> balances) {
    for (Balance balance : balances) {
      List<List<String>> rows =
          new ArrayList<>(List.of(List.of("", "total", "matched", "unmatched")));
      balance
          .lines()
          .forEach(
              each ->
                  rows.add(List.of(each.label(), each.all(), each.matched(), each.unmatched())));
      rows.forEach(row -> line(aligned(rows, row)));
    }
  }

  private static String aligned(List<List<String>> rows, List<String> row) {
    StringBuilder line = new StringBuilder();
    for (int column = 0; column < row.size(); column++) {
      int width = 0;
      for (List<String> other : rows) {
        width = Math.max(width, Phrases.width(other.get(column)));
      }
      String cell = row.get(column);
      String padding = " ".repeat(width - Phrases.width(cell));
      line.append(column == 0 ? cell + padding : "   " + padding + cell);
    }
    return line.toString();
  }

  /** A heading, and under it a line for each side that has any examples. */
  private void examples(String heading, JoinReport join, Function<SideReport, List<?>> examples) {
    List<SideReport> sides =
        Stream.of(join.left(), join.right())
            .filter(side -> !examples.apply(side).isEmpty())
            .toList();
    if (!sides.isEmpty()) {
      line("");
      line(heading);
    }
    int width = Math.max(nameWidth(join.left()), nameWidth(join.right()));
    for (SideReport side : sides) {
      String gap = " ".repeat(width - nameWidth(side) + 3);
      line("  " + side.name() + gap + Phrases.list(examples.apply(side), KEYS));
    }
  }

  private static int nameWidth(SideReport side) {
    return Phrases.width(Phrases.visible(side.name()));
  }

  private static List<String> frequent(SideReport side) {
    KeySpread keys = side.keys();
    return keys == null
        ? List.of()
        : keys.top().stream()
            .filter(key -> key.rows() > 1)
            .limit(EXAMPLES)
            .map(key -> key.key() + " on " + Phrases.count(key.rows(), "row"))
            .toList();
  }

  private void gains(JoinReport join) {
    for (WouldMatch gain : Findings.worthTrying(join)) {
      List<String> pairs =
          gain.examples().stream().map(pair -> pair.left() + " and " + pair.right()).toList();
      line(
          Findings.gain(join, gain) + " " + Findings.option(gain) + Phrases.suchAs(pairs, 1) + ".");
    }
  }

  private void input(String name, InputReport input) {
    List<String> counts = new ArrayList<>();
    if (input.rejected() > 0) {
      counts.add(Phrases.count(input.rejected(), "bad row") + " set aside");
    }
    if (input.dropped() > 0) {
      counts.add(Phrases.count(input.dropped(), "row") + " with a missing key dropped");
    }
    if (input.blank() > 0) {
      counts.add(Phrases.count(input.blank(), "blank row") + " skipped");
    }
    if (!counts.isEmpty()) {
      line(name + ": " + String.join(", ", counts) + ".");
    }
    input.notes().forEach(note -> line(name + ": " + note));
  }

  private void line(String line) {
    text.append(Phrases.visible(line)).append('\n');
  }
}
