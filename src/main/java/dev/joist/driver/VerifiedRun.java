package dev.joist.driver;

import static java.util.Objects.requireNonNull;

import dev.joist.job.BadDataException;
import dev.joist.job.Format;
import dev.joist.job.RunFailedException;
import dev.joist.job.Side;
import dev.joist.job.Step;
import dev.joist.kernel.join.OutputKind;
import dev.joist.kernel.stats.JoinStats;
import dev.joist.kernel.stats.KeyProfile;
import dev.joist.pipeline.task.TaskResult;
import dev.joist.plan.DiffColumns;
import dev.joist.plan.JoinPlan;
import dev.joist.plan.Plan;
import dev.joist.report.DiffReport;
import dev.joist.report.InputReport;
import dev.joist.report.JoinReport;
import dev.joist.report.KeySpread;
import dev.joist.report.Progress;
import dev.joist.report.Report;
import dev.joist.source.InputPlan;
import dev.joist.table.audit.DataFault;
import dev.joist.table.audit.InputStats;
import dev.joist.words.Phrases;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads a run's manifest: throws for bad data, verifies the counts, and applies the checks. */
final class VerifiedRun {
  private final Plan plan;
  private final TaskResult manifest;
  private final Map<String, InputReport> inputs = new LinkedHashMap<>();
  private final List<JoinReport> joins = new ArrayList<>();
  private final List<String> failures = new ArrayList<>();
  private final List<String> warnings = new ArrayList<>();
  private final boolean mayPublish;
  private boolean lacksMatches;
  private boolean passedRowLimit;
  private @Nullable DiffReport diff;

  VerifiedRun(Plan plan, TaskResult manifest) throws IOException {
    this.plan = plan;
    this.manifest = manifest;
    for (InputPlan input : plan.inputs()) {
      InputStats stats = new InputStats();
      stats.add(input.omitted());
      stats.add(manifest.input(inputs.size()));
      inputs.put(
          input.input().name(),
          stats.report(
              input.input(),
              input.files().size(),
              input.blankRows(),
              input.titleRows(),
              input.notes()));
    }
    refuseBadData();
    for (int number = 0; number < inputs.size(); number++) {
      TotalRows.refuse(plan, number, manifest.input(number));
    }
    List<InputReport> read = List.copyOf(inputs.values());
    plan.job()
        .inputs()
        .forEach(
            input ->
                Checks.ofInput(input, requireNonNull(inputs.get(input.name())))
                    .ifPresent(failures::add));
    for (JoinPlan planned : plan.joins()) {
      int number = joins.size();
      planned
          .sums()
          .refuseMixedCurrencies(
              manifest.join(number), planned.leftName(), planned.step().input().name());
      JoinReport join = report(planned, number);
      verify(
          join,
          number == 0 ? read.get(0).rows() : joins.get(number - 1).outputRows(),
          read.get(number + 1).rows());
      joins.add(join);
      failures.addAll(Checks.failures(planned.step(), join, read.subList(0, number + 2)));
      for (Side side : Side.values()) {
        lacksMatches |=
            !Checks.ofMatches(planned.step(), join, side, read.subList(0, number + 2)).isEmpty();
      }
      DiffColumns columns = planned.diff();
      if (columns != null) {
        diff =
            manifest
                .join(number)
                .diff()
                .report(join, columns.compared(), columns.added(), columns.removed());
        failures.addAll(Checks.ofDiffKeys(join));
      }
      warnings.addAll(KeyWarnings.of(plan, planned, join, manifest));
      warnings.addAll(
          columns == null
              ? Warnings.ofJoin(join, planned.step())
              : Warnings.ofDiff(join, planned.step(), columns));
      if (join.outputRows() > planned.step().maxOutputRows()) {
        // Its rows were never written, so later joins had nothing to count.
        passedRowLimit = true;
        break;
      }
    }
    mayPublish = failures.isEmpty();
    if (diff != null && mayPublish && plan.job().steps().get(0).requireSame()) {
      Checks.ofDifferences(diff).ifPresent(failures::add);
    }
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
                  plan.inputs().stream()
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
          || manifest.input(number).tasks() != plan.tasks(number).size()) {
        throw inconsistent("a task's work is missing or counted twice");
      }
    }
    for (InputPlan input : plan.inputs()) {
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

  private InputReport read(InputPlan input) {
    return requireNonNull(inputs.get(input.input().name()));
  }

  private boolean hasOnlyBadRows(InputPlan input) {
    InputReport read = read(input);
    return read.rejected() > 0 && read.rows() + read.dropped() + read.filtered() == 0;
  }

  private static String adviceForAllRows(InputPlan input) {
    return "Mend that fault, or the options by which the input is read"
        + (input.files().stream().allMatch(file -> file.format() == Format.CSV)
            ? ", such as --delimiter, --quote and --encoding."
            : ".");
  }

  private JoinReport report(JoinPlan planned, int number) {
    JoinStats stats = manifest.join(number);
    KeyProfile profile = plan.profilesKeys(planned.spec()) ? manifest.profile(number) : null;
    Function<Side, @Nullable KeySpread> keys =
        side -> profile == null ? null : profile.keys(side).report();
    Step step = planned.step();
    return new JoinReport(
        step.how(),
        planned.spec().distribution().strategy(),
        stats.outputRows(),
        stats
            .side(Side.LEFT)
            .report(
                planned.leftName(),
                planned.leftOn(),
                planned.sums().names(Side.LEFT),
                keys.apply(Side.LEFT)),
        stats
            .side(Side.RIGHT)
            .report(
                step.input().name(),
                planned.rightOn(),
                planned.sums().names(Side.RIGHT),
                keys.apply(Side.RIGHT)),
        profile == null ? List.of() : profile.wouldMatch(step.normalize()),
        step.matchMissing(),
        planned.condition(),
        step.pair(),
        planned.sums().counterparts());
  }

  /** Rows are counted where they are read and again where they are joined. */
  private static void verify(JoinReport join, long leftRows, long rightRows) {
    if (join.left().rows() != leftRows || join.right().rows() != rightRows) {
      throw inconsistent("the rows that were joined are not those that were read");
    }
  }

  private static RunFailedException inconsistent(String what) {
    return new RunFailedException(
        "Nothing was published, since " + what + ". Check that no input changed, and run it again.",
        null);
  }

  /**
   * Returns whether an output is to be published. A result needs every check to hold, except that a
   * diff finds no differences. Unmatched rows are also what one needs when too few rows matched,
   * unless a row limit has cut them short.
   */
  boolean mayPublish(OutputKind kind) {
    return mayPublish || (kind != OutputKind.RESULT && lacksMatches && !passedRowLimit);
  }

  Report report(boolean written, Progress progress) {
    return new Report(
        failures.isEmpty() ? Report.Status.OK : Report.Status.CHECK_FAILED,
        written,
        plan.job().output().path(),
        joins.get(joins.size() - 1).outputRows(),
        inputs,
        joins,
        failures,
        Stream.concat(progress.warnings().stream(), warnings.stream()).distinct().toList(),
        Instant.now().minus(progress.elapsed()),
        progress.elapsed().toMillis() / 1000.0,
        plan.job().command(),
        diff,
        plan.job().parameters());
  }
}
