package dev.joist.report;

import dev.joist.job.Side;
import dev.joist.words.Phrases;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.LongStream;

/** The summary of a report, for a terminal. */
final class TextReport {
  private static final int EXAMPLES = 3;
  private static final int TOP_KEYS = 5;

  private final Report report;
  private final StringBuilder text = new StringBuilder();

  TextReport(Report report) {
    this.report = report;
  }

  String render() {
    for (int i = 0; i < report.joins().size(); i++) {
      JoinReport join = report.joins().get(i);
      line(Findings.title(join) + ": " + result(join, i == report.joins().size() - 1));
      table(join);
      if (!join.wouldMatch().isEmpty()) {
        findings(join);
      }
    }
    report.inputs().forEach(this::input);
    report.warnings().forEach(warning -> line("warning: " + warning));
    return text.toString();
  }

  private String result(JoinReport join, boolean last) {
    String rows = Phrases.count(join.outputRows(), "row");
    if (!last) {
      return rows;
    }
    if (!report.written()) {
      return rows + " would be written";
    }
    String where = report.output().equals("-") ? "" : " to " + report.output();
    return String.format(Locale.ROOT, "%s written%s in %.1f s", rows, where, report.seconds());
  }

  private void table(JoinReport join) {
    List<List<String>> rows = new ArrayList<>();
    rows.add(new ArrayList<>(List.of("", "rows", "matched", "unmatched")));
    List<String> remarks = new ArrayList<>(List.of(""));
    boolean checked = !join.wouldMatch().isEmpty();
    if (checked) {
      rows.get(0).addAll(List.of("distinct keys", "duplicate keys"));
    }
    for (Side which : Side.values()) {
      SideReport side = join.side(which);
      List<String> row = new ArrayList<>(List.of(Phrases.visible(side.name())));
      LongStream.of(side.rows(), side.matched(), side.unmatched())
          .forEach(count -> row.add(Phrases.number(count)));
      KeySpread keys = side.keys();
      if (keys != null) {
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

  private void findings(JoinReport join) {
    for (SideReport side : List.of(join.left(), join.right())) {
      if (side.unmatched() > 0) {
        line(side.name() + ", unmatched: " + Phrases.list(side.unmatchedExamples(), TOP_KEYS));
      }
      KeySpread keys = side.keys();
      if (keys != null && keys.duplicate() > 0) {
        List<String> top =
            keys.top().stream()
                .filter(key -> key.rows() > 1)
                .map(key -> key.key() + " on " + Phrases.count(key.rows(), "row"))
                .toList();
        line(side.name() + ", most frequent: " + Phrases.list(top, TOP_KEYS));
      }
    }
    for (WouldMatch gain : Findings.worthTrying(join)) {
      List<String> pairs =
          gain.examples().stream().map(pair -> pair.left() + " and " + pair.right()).toList();
      line(Findings.gain(join, gain) + " " + Findings.option(gain) + Phrases.suchAs(pairs, 1) + ".");
    }
    Findings.others(join, name -> name).forEach(finding -> line(finding.fact() + " " + finding.remedy()));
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
