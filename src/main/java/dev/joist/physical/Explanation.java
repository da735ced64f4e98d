package dev.joist.physical;

import dev.joist.grouping.JoinKinds;
import dev.joist.job.Side;
import dev.joist.kernel.join.OutputKind;
import dev.joist.logical.JoinNode;
import dev.joist.report.Condition;
import dev.joist.source.spi.Source;
import dev.joist.words.Phrases;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A plan in words, as {@code joist explain} prints it. */
public final class Explanation {
  private static final int MAX_PATHS = 3;

  private final StringBuilder text = new StringBuilder();

  private Explanation() {}

  public static String of(Plan plan) {
    Explanation explanation = new Explanation();
    plan.scans().forEach(explanation::input);
    plan.joins().forEach(explanation::join);
    explanation.heading("The whole job");
    explanation.decisions(plan.decisions());
    return explanation.text.toString();
  }

  private void input(ScanPlan scan) {
    Source source = scan.node().source();
    List<String> paths = source.input().paths();
    heading(
        "Input "
            + scan.node().name()
            + ": "
            + Phrases.list(paths, MAX_PATHS)
            + (paths.size() > MAX_PATHS ? " and more" : ""));
    line(
        Phrases.size(source.size().apparentBytes())
            + " in about "
            + Phrases.count(source.size().rows(), "row")
            + ", read by "
            + Phrases.count(scan.tasks().size(), "task")
            + ".");
    source.notes().forEach(note -> line("Note: " + note));
    decisions(scan.decisions());
  }

  private void join(JoinPlan join) {
    JoinNode node = join.node();
    heading(
        "Step "
            + (node.number() + 1)
            + ": "
            + node.emit().describe()
            + " of "
            + node.side(Side.LEFT).from().name()
            + " with "
            + node.side(Side.RIGHT).from().name()
            + (join.passes().size() == 1
                ? condition(node)
                : ", in " + join.passes().size() + " passes"));
    for (int index = 0; index < join.passes().size(); index++) {
      JoinPlan pass = join.passes().get(index);
      if (join.passes().size() > 1) {
        line("Pass " + (index + 1) + ", " + pass.node().rule().text() + ":");
      }
      matching(pass, join.passes().size() > 1 ? "  " : "");
    }
    join.outputs()
        .forEach(
            (kind, output) ->
                line(
                    "Writes the "
                        + rows(kind)
                        + " to "
                        + (output.destination().name().equals("-")
                            ? "standard output"
                            : output.destination().name())
                        + "."));
  }

  private void matching(JoinPlan pass, String indent) {
    line(
        indent
            + "Algorithm: "
            + pass.spec().condition().algorithm().name()
            + (JoinKinds.emitsPairs(pass.node().emit().how())
                ? ". A left row takes " + pass.node().selection().describe() + "."
                : "."));
    pass.decisions().forEach(decision -> line(indent + decision.describe()));
  }

  private static String rows(OutputKind kind) {
    return (kind == OutputKind.RESULT || kind == OutputKind.CHANGES)
        ? Phrases.word(kind)
        : (kind == OutputKind.LEFT_UNMATCHED ? "left" : "right") + "'s unmatched rows";
  }

  private static String condition(JoinNode node) {
    List<String> lefts = node.side(Side.LEFT).keyNames();
    List<String> rights = node.side(Side.RIGHT).keyNames();
    String keys =
        IntStream.range(0, lefts.size())
            .mapToObj(
                part ->
                    lefts.get(part).equals(rights.get(part))
                        ? lefts.get(part)
                        : lefts.get(part) + "=" + rights.get(part))
            .collect(Collectors.joining(", "));
    Condition besides = node.describe();
    String both =
        Stream.of(keys, besides == null ? "" : besides.text())
            .filter(part -> !part.isEmpty())
            .collect(Collectors.joining(" and "));
    return both.isEmpty() ? "" : " on " + both;
  }

  private void decisions(List<Decision> decisions) {
    decisions.forEach(decision -> line(decision.describe()));
  }

  private void heading(String heading) {
    text.append(text.isEmpty() ? "" : "\n").append(Phrases.visible(heading)).append('\n');
  }

  private void line(String line) {
    text.append("  ").append(Phrases.visible(line)).append('\n');
  }
}
