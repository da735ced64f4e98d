package dev.joist.logical;

import dev.joist.job.Job;
import dev.joist.job.Side;
import dev.joist.job.Step;
import dev.joist.output.JobOutputs;
import dev.joist.output.ReportForm;
import dev.joist.output.ReviewFiles;
import dev.joist.source.spi.Source;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Turns a job into a logical plan. It is the only code that knows a job to be a chain, in which
 * each step joins the result so far with one more input.
 */
public final class Binder {
  private final Job job;
  private final JobFormulas formulas;
  private final List<Passes> steps = new ArrayList<>();

  /** Refuses a job whose options contradict each other, before any file is opened. */
  public Binder(Job job) {
    this.job = job;
    JobRules.check(job);
    KeyCleaning.checkPatterns(job);
    formulas = new JobFormulas(job);
    for (Step step : job.steps()) {
      Passes passes =
          Passes.of(
              step, steps.size() == job.steps().size() - 1 ? job.purpose() : Job.Purpose.JOIN);
      // A selection that its kind of match cannot make is refused here, before any file is opened.
      passes.all().forEach(JoinRequest::algorithm);
      steps.add(passes);
    }
  }

  /** Returns the names by which an input enters its join. Its header is found by them. */
  public List<String> matchedNames(int input) {
    return input == 0
        ? steps.get(0).matchedNames(Side.LEFT)
        : steps.get(input - 1).matchedNames(Side.RIGHT);
  }

  /** Returns the names that joins add up on an input's side. It need not have them all. */
  public List<String> summedNames(int input) {
    List<String> names = new ArrayList<>();
    if (input > 0) {
      names.addAll(Sums.names(job.steps().get(input - 1), Side.RIGHT));
    }
    job.steps().stream().skip(input).forEach(later -> names.addAll(Sums.names(later, Side.LEFT)));
    return names;
  }

  /**
   * Returns the names in the expressions of the joins and of the result. Any input may have them.
   */
  public List<String> mentionedNames() {
    return JobFormulas.names(
        Stream.concat(
                Stream.of(formulas.adds(), formulas.filters()),
                steps.stream().flatMap(step -> step.all().stream()).map(JoinRequest::formulas))
            .flatMap(List::stream));
  }

  /** Binds the inputs, and returns what binds each step to them. */
  public JoinBinder bindInputs(List<Source> sources, List<List<ReviewFiles.Decided>> decisions) {
    return new JoinBinder(
        steps,
        formulas,
        ReportForm.WORKBOOK.isWanted(job),
        IntStream.range(0, sources.size())
            .mapToObj(input -> ScanNode.of(input, sources.get(input), matchedNames(input)))
            .toList(),
        decisions);
  }

  public LogicalPlan bind(
      List<Source> sources, List<List<ReviewFiles.Decided>> decisions, JobOutputs outputs)
      throws IOException {
    JoinBinder binder = bindInputs(sources, decisions);
    List<JoinNode> joins = new ArrayList<>();
    List<WriteNode> writes = new ArrayList<>();
    Node soFar = binder.scans().get(0);
    for (ScanNode next : binder.scans().subList(1, sources.size())) {
      JoinNode join = binder.join(joins.size(), soFar, next);
      outputs
          .unmatched(join.number())
          .forEach(
              (side, file) ->
                  writes.add(WriteNode.whole(join.port(Port.Rows.unmatched(side)), file)));
      outputs
          .changes()
          .ifPresent(file -> writes.add(WriteNode.whole(join.port(Port.Rows.CHANGES), file)));
      joins.add(join);
      soFar = join.port(Port.Rows.RESULT);
    }
    Port result = (Port) soFar;
    writes.add(
        formulas.adds().isEmpty() && formulas.filters().isEmpty()
            ? WriteNode.selected(result, outputs.result())
            : WriteNode.computed(
                result,
                ComputedResult.of(result, formulas, steps.get(steps.size() - 1).step()),
                outputs.result()));
    KeyCleaning.checkPatternsAreUsed(job, joins);
    return new LogicalPlan(
        binder.scans(), List.copyOf(joins), List.copyOf(writes), lists(binder, joins));
  }

  /** A lookup may follow a reconciliation, but the reconciliation is what gets signed. */
  private List<ReportLists> lists(JoinBinder binder, List<JoinNode> joins) {
    JoinNode last = joins.get(joins.size() - 1);
    JoinNode listed =
        job.purpose() != Job.Purpose.JOIN
            ? last
            : joins.stream()
                .filter(JoinNode::reconciles)
                .reduce((earlier, later) -> later)
                .orElse(last);
    List<ReportLists> lists = new ArrayList<>();
    if (ReportForm.WORKBOOK.isWanted(job)) {
      lists.add(ReportLists.ofWorkbook(listed, binder.listedPairs(listed)));
    }
    if (ReportForm.PAGE.isWanted(job)) {
      ReportLists.ofPage(listed, steps.get(listed.number())).ifPresent(lists::add);
    }
    return lists;
  }
}
