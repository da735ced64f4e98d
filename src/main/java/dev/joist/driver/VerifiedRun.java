package dev.joist.driver;

import static java.util.Objects.requireNonNull;

import dev.joist.job.BadDataException;
import dev.joist.job.RunFailedException;
import dev.joist.job.Side;
import dev.joist.kernel.join.OutputKind;
import dev.joist.kernel.stats.JoinStats;
import dev.joist.logical.ComputedCurrencies;
import dev.joist.logical.DiffColumns;
import dev.joist.logical.Emit;
import dev.joist.logical.JoinNode;
import dev.joist.logical.Node;
import dev.joist.logical.Port;
import dev.joist.logical.ScanNode;
import dev.joist.physical.JoinPlan;
import dev.joist.physical.Plan;
import dev.joist.pipeline.task.ProgressMeter;
import dev.joist.pipeline.task.TaskResult;
import dev.joist.report.ApplyReport;
import dev.joist.report.DiffReport;
import dev.joist.report.InputReport;
import dev.joist.report.JoinReport;
import dev.joist.report.Progress;
import dev.joist.report.Report;
import dev.joist.report.Suggestion;
import dev.joist.source.spi.Source;
import dev.joist.table.Trait;
import dev.joist.table.audit.DataFault;
import dev.joist.words.Phrases;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.beam.sdk.options.PipelineOptions;
import org.jspecify.annotations.Nullable;

/** Reads a run's manifest: throws for bad data, verifies the counts, and applies the checks. */
final class VerifiedRun {
  private final Plan plan;
  private final TaskResult manifest;
  private final Map<String, InputReport> inputs = new LinkedHashMap<>();
  private final List<JoinReport> joins = new ArrayList<>();
  private final List<String> failures = new ArrayList<>();
  private final List<String> warnings = new ArrayList<>();

  /** The failure of --require-same, which does not keep the result from being published. */
  private final List<String> differences = new ArrayList<>();

  private final boolean mayPublish;
  private boolean lacksMatches;
  private boolean passedRowLimit;
  private @Nullable DiffReport diff;
  private @Nullable ApplyReport applied;
  private List<Suggestion> suggestions = List.of();

  VerifiedRun(Plan plan, TaskResult manifest) throws IOException {
    this.plan = plan;
    this.manifest = manifest;
    for (Source input : plan.sources()) {
      inputs.put(input.input().name(), input.report(manifest.counters().input(inputs.size())));
    }
    refuseBadData();
    for (int number = 0; number < inputs.size(); number++) {
      TotalRows.refuse(plan, number, manifest.counters().input(number));
    }
    List<InputReport> read = List.copyOf(inputs.values());
    plan.job()
        .inputs()
        .forEach(
            input ->
                Checks.ofInput(input, requireNonNull(inputs.get(input.name())))
                    .ifPresent(failures::add));
    for (JoinPlan planned : plan.joins()) {
      JoinReport join = check(planned, read);
      joins.add(join);
      if (join.outputRows() > planned.spec().maxOutputRows()) {
        // Its rows were never written, so later joins had nothing to count.
        passedRowLimit = true;
        break;
      }
    }
    mayPublish = failures.isEmpty();
    if (mayPublish) {
      failures.addAll(differences);
    }
  }

  private JoinReport check(JoinPlan planned, List<InputReport> read) throws IOException {
    JoinNode node = planned.node();
    ComputedCurrencies computed = new ComputedCurrencies(manifest.counters()::input);
    JoinStats stats = manifest.counters().join(node.number());
    boolean hasTotals = node.sums().checkCurrencies(stats, computed);
    for (int index = 0; index < node.passes().size(); index++) {
      computed.refuseMixed(
          node.passes().get(index), node.cascade().isPresent() ? stats.pass(index) : stats);
    }
    JoinReport join = JoinReports.of(plan, planned, manifest, hasTotals);
    for (Side side : Side.values()) {
      // Rows are counted where they are read or written, and again where they are joined.
      if (join.side(side).rows() != rowsOf(node.side(side).from(), read)) {
        throw inconsistent("the rows that were joined are not those that were read");
      }
      lacksMatches |= !Checks.ofMatches(node, join, side, read).isEmpty();
    }
    Checks.ofRowLimit(node, join, manifest.counters().join(node.number()).filteredRows())
        .ifPresent(failures::add);
    failures.addAll(Checks.failures(node, join, read));
    warnings.addAll(KeyWarnings.of(planned, join, manifest));
    warnings.addAll(PassWarnings.of(node, join, stats));
    if (join.like() != null) {
      Warnings.ofDecisions(node, join, stats).ifPresent(warnings::add);
    }
    warnings.addAll(Leads.of(node, join, plan.goal()));
    if (plan.goal() == Plan.Goal.CHECK) {
      NearMisses.of(node, join).ifPresent(warnings::add);
    }
    warnings.addAll(
        node.emit()
            .match(
                sideBySide -> checkJoin(node, join),
                totals -> checkJoin(node, join),
                emit -> checkDiff(emit, join, manifest.counters().join(node.number())),
                patch -> checkPatch(node, join)));
    return join;
  }

  /** Applies the checks of a join that is no diff, and returns its warnings. */
  private List<String> checkJoin(JoinNode node, JoinReport join) {
    Checks.ofTies(join, manifest.counters().join(node.number())).ifPresent(failures::add);
    return Warnings.ofJoin(join, node);
  }

  private long rowsOf(Node node, List<InputReport> read) {
    if (node instanceof ScanNode scan) {
      return read.get(scan.number()).rows();
    }
    Port port = (Port) node;
    JoinReport earlier = joins.get(port.join().number());
    return switch (port.rows()) {
      case RESULT -> earlier.outputRows();
      case LEFT_ONLY -> earlier.left().unmatched();
      case RIGHT_ONLY -> earlier.right().unmatched();
      case CHANGES -> throw new IllegalStateException("No join reads the file of changes");
    };
  }

  /** Makes the report of a diff, applies its checks, and returns its warnings. */
  private List<String> checkDiff(Emit.Diff emit, JoinReport join, JoinStats stats) {
    if (join.left().matched() != join.right().matched()) {
      throw new IllegalStateException(
          "A diff paired %d old rows with %d new ones"
              .formatted(join.left().matched(), join.right().matched()));
    }
    DiffColumns columns = emit.compared();
    diff = stats.diff().report(join, columns.compared(), columns.added(), columns.removed());
    failures.addAll(Checks.ofDiffKeys(join));
    if (emit.requireSame()) {
      Checks.ofDifferences(diff).ifPresent(differences::add);
    }
    return Warnings.ofDiff(join, columns);
  }

  /** Makes the report of applied changes, applies their checks, and returns their warnings. */
  private List<String> checkPatch(JoinNode node, JoinReport join) {
    JoinStats stats = manifest.counters().join(node.number());
    applied = stats.patch().report(join);
    long kept = applied.updated() + applied.unchanged();
    if (kept + applied.deleted() != join.left().rows()
        || kept + applied.inserted() != join.outputRows()) {
      throw inconsistent("the rows that were kept and changed do not add up");
    }
    failures.addAll(
        Checks.ofChangedKeys(
            join, stats, !plan.job().steps().get(node.number()).prefer().isEmpty()));
    return Warnings.ofPatch(join);
  }

  private void refuseBadData() throws IOException {
    DataFault first = manifest.fault().orElse(null);
    if (first != null && first.kind() == DataFault.Kind.BAD_DATA) {
      throw new BadDataException(RejectsAdvice.checked(plan, first.location()));
    }
    long maxRejects = plan.job().maxRejects();
    if (inputs.values().stream().mapToLong(InputReport::rejected).sum() > maxRejects) {
      String example =
          inputs.values().stream()
              .flatMap(input -> input.rejectExamples().stream())
              .findFirst()
              .orElseThrow();
      throw new BadDataException(
          "There is more than the limit of %s, beginning at %s. %s"
              .formatted(
                  Phrases.count(maxRejects, "bad row"),
                  example,
                  plan.sources().stream()
                      .filter(this::hasOnlyBadRows)
                      .findFirst()
                      .map(
                          input ->
                              "No row of input "
                                  + input.input().name()
                                  + " was good. "
                                  + adviceForAllRows(input))
                      .orElse("If that is expected, raise --max-rejects.")));
    }
    for (int number = 0; number < inputs.size(); number++) {
      if (manifest.hasSkippedWork()
          || manifest.counters().input(number).tasks() != plan.scans().get(number).tasks().size()) {
        throw inconsistent("a task's work is missing or counted twice");
      }
    }
    for (Source input : plan.sources()) {
      if (hasOnlyBadRows(input)) {
        throw new BadDataException(
            "Every row of input %s is bad, beginning at %s. %s"
                .formatted(
                    input.input().name(),
                    read(input).rejectExamples().get(0),
                    adviceForAllRows(input)));
      }
    }
  }

  private InputReport read(Source input) {
    return requireNonNull(inputs.get(input.input().name()));
  }

  private boolean hasOnlyBadRows(Source input) {
    InputReport read = read(input);
    return read.rejected() > 0 && read.rows() + read.dropped() + read.filtered() == 0;
  }

  private static String adviceForAllRows(Source input) {
    return "Mend that fault, or the options by which the input is read"
        + (input.parts().stream().allMatch(part -> part.has(Trait.DELIMITED))
            ? ", such as --delimiter, --quote and --encoding."
            : ".");
  }

  private static RunFailedException inconsistent(String what) {
    return new RunFailedException(
        "Nothing was published, since " + what + ". Check that no input changed, and run it again.",
        null);
  }

  /**
   * Returns whether an output is to be published. The result needs every check to pass except
   * {@code --require-same}. Unmatched rows are published even if {@code --require-match} failed,
   * because they show why, unless a row limit has cut them short.
   */
  boolean mayPublish(OutputKind kind) {
    return mayPublish
        || (kind != OutputKind.RESULT
            && kind != OutputKind.CHANGES
            && lacksMatches
            && !passedRowLimit);
  }

  /** Looks for a better key, if that of a check has matched almost nothing. */
  void seekBetterKey(PipelineOptions options, ProgressMeter meter) throws IOException {
    suggestions = BetterKeys.of(plan, joins.get(0), options, meter);
    suggestions.stream().findFirst().map(BetterKeys::warning).ifPresent(warnings::add);
  }

  Report report(boolean written, Progress progress) {
    JoinStats last = manifest.counters().join(joins.size() - 1);
    return new Report(
        failures.isEmpty() ? Report.Status.OK : Report.Status.CHECK_FAILED,
        written,
        plan.job().output().path(),
        last.outputRows() - last.filteredRows(),
        last.filteredRows(),
        last.nulls().describe(),
        inputs,
        joins,
        failures,
        Stream.concat(progress.warnings().stream(), warnings.stream()).distinct().toList(),
        Instant.now().minus(progress.elapsed()),
        progress.elapsed().toMillis() / 1000.0,
        plan.job().command(),
        diff,
        applied,
        plan.job().parameters(),
        suggestions);
  }
}
