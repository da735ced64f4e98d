package dev.joist.plan;

import dev.joist.source.InputPlan;
import dev.joist.words.Phrases;

/** A plan in words, as {@code joist explain} prints it. */
public final class Explanation {
  private final Plan plan;
  private final StringBuilder text = new StringBuilder();

  private Explanation(Plan plan) {
    this.plan = plan;
  }

  public static String of(Plan plan) {
    Explanation explanation = new Explanation(plan);
    for (int number = 0; number < plan.inputs().size(); number++) {
      explanation.input(number);
    }
    plan.joins().forEach(explanation::join);
    return explanation.text.toString();
  }

  private void input(int number) {
    InputPlan input = plan.inputs().get(number);
    heading("Input " + input.input().name() + ": " + Phrases.list(input.input().paths(), 3));
    line(
        Phrases.size(input.size().apparentBytes())
            + ", about "
            + Phrases.count(input.size().rows(), "row")
            + ", read by "
            + Phrases.count(plan.tasks(number).size(), "task")
            + ".");
  }

  private void join(JoinPlan join) {
    heading(
        "Step "
            + (join.spec().number() + 1)
            + ": "
            + join.leftName()
            + " with "
            + join.step().input().name());
    join.decisions().forEach(decision -> line(decision.describe()));
  }

  private void heading(String heading) {
    text.append(text.isEmpty() ? "" : "\n").append(Phrases.visible(heading)).append('\n');
  }

  private void line(String line) {
    text.append("  ").append(Phrases.visible(line)).append('\n');
  }
}
