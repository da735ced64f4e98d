package dev.joist.job;

import static dev.joist.job.Arguments.require;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.beam.sdk.annotations.Internal;
import org.jspecify.annotations.Nullable;

/**
 * A chain of joins, its output, and what to do about bad rows and reports.
 *
 * <pre>{@code
 * Job.from(Input.of("orders", "orders.csv"))
 *     .join(Step.with(Input.of("customers", "customers.csv")).on("customer"))
 *     .withOutput(Output.to("out.csv"))
 * }</pre>
 */
public final class Job extends Value<Job> {
  private static final int LARGEST_RECORD = 256 << 20;
  private static final long LEAST_TASK_MEMORY = 1 << 10;

  private static final String ONLY_STEP =
      "Applying changes is the only step of its job. Run the others as a job of their own.";

  private final Input first;
  private List<Step> steps = List.of();
  private Purpose purpose = Purpose.JOIN;
  private Output output = Output.to("-");
  private @Nullable String rejects;
  private long maxRejects = 1_000;
  private List<String> reports = List.of();
  private int maxRecordSize = 16 << 20;
  private @Nullable Long splitSize;
  private @Nullable Long taskMemory;
  private @Nullable String tempDir;
  private @Nullable String command;

  private Map<String, String> parameters = Map.of();

  /** What the last step of a job does. Any before it are joins. */
  @Internal
  public enum Purpose {
    JOIN,
    DIFF,
    APPLY
  }

  private Job(Input first) {
    this.first = first;
  }

  /** A job whose first join has this input on the left. */
  public static Job from(Input left) {
    return new Job(left);
  }

  /** Joins the result so far with one more input. */
  public Job join(Step step) {
    require(purpose != Purpose.APPLY, ONLY_STEP);
    require(
        purpose != Purpose.DIFF,
        "A diff is the last step of a job. Give the joins before it, or run those after it as a job of their own.");
    return changed(copy -> copy.steps = Arguments.plus(steps, step));
  }

  /**
   * Ends the job with a comparison of the result so far, the old, with a step's input, the new.
   * With no key, all shared columns are the key and rows are paired.
   */
  public Job diff(Step step) {
    return join(step).changed(copy -> copy.purpose = Purpose.DIFF);
  }

  /**
   * Writes the first input, the base, with the changes that are a step's input. A change with a
   * known key updates its row, and any other is inserted. It is the job's only step.
   */
  public Job apply(Step step) {
    require(steps.isEmpty(), ONLY_STEP);
    return join(step).changed(copy -> copy.purpose = Purpose.APPLY);
  }

  /** Default: comma-separated rows on standard output. */
  public Job withOutput(Output given) {
    return changed(copy -> copy.output = given);
  }

  /** Sets bad rows aside in this file. Default: the first bad row stops the job. */
  public Job withRejects(String path) {
    return changed(copy -> copy.rejects = Arguments.path(path));
  }

  /** How many bad rows may be set aside. Default: 1,000. */
  public Job withMaxRejects(long rows) {
    require(rows >= 0, "The number of rejects cannot be negative.");
    return changed(copy -> copy.maxRejects = rows);
  }

  /**
   * Files to write the report to, each ending in {@code .json}, {@code .html} or {@code .xlsx}. A
   * page also holds the findings of a check, which cost a shuffle of the keys. A workbook lists all
   * the rows of the last join.
   */
  public Job withReports(List<String> paths) {
    for (String path : paths) {
      require(
          Arguments.path(path).toLowerCase(Locale.ROOT).matches("(?s).*\\.(json|html?|xlsx)"),
          "A report's name must end in .json, .html or .xlsx, unlike " + path + ".");
    }
    return changed(copy -> copy.reports = List.copyOf(paths));
  }

  /** The longest record, up to 256 MiB. Default: 16 MiB. A task holds a few copies of one. */
  public Job withMaxRecordSize(long bytes) {
    require(0 < bytes && bytes <= LARGEST_RECORD, "A record limit is from 1 byte to 256 MiB.");
    return changed(copy -> copy.maxRecordSize = (int) bytes);
  }

  /** How files are cut for parallel reading. Default: computed. It never changes the result. */
  public Job withSplitSize(long bytes) {
    require(bytes > 0, "The split size must be at least 1 byte.");
    return changed(copy -> copy.splitSize = bytes);
  }

  /**
   * The heap that one task has. Default: this JVM's share for one core; on a remote cluster, that
   * of Spark's executors, or else 512 MiB.
   */
  public Job withTaskMemory(long bytes) {
    require(bytes >= LEAST_TASK_MEMORY, "A task's memory must be at least 1 KiB.");
    return changed(copy -> copy.taskMemory = bytes);
  }

  /** An existing directory for scratch files. Default: the JVM's temporary directory. */
  public Job withTempDir(String path) {
    return changed(copy -> copy.tempDir = Arguments.path(path));
  }

  /** The command that asked for this job, for the report to show. */
  public Job withCommand(String text) {
    return changed(copy -> copy.command = text);
  }

  /** Names a value that this job was made with, for the report to show. */
  public Job withParameter(String name, String value) {
    return changed(copy -> copy.parameters = Arguments.plus(parameters, name, value));
  }

  /** The left input of the first join, then the right input of each. */
  public List<Input> inputs() {
    return Stream.concat(Stream.of(first), steps.stream().map(Step::input)).toList();
  }

  public List<Step> steps() {
    return steps;
  }

  /** Returns whether its last step is a diff. */
  public boolean isDiff() {
    return purpose == Purpose.DIFF;
  }

  @Internal
  public Purpose purpose() {
    return purpose;
  }

  public Output output() {
    return output;
  }

  public @Nullable String rejects() {
    return rejects;
  }

  public long maxRejects() {
    return maxRejects;
  }

  public List<String> reports() {
    return reports;
  }

  public int maxRecordSize() {
    return maxRecordSize;
  }

  public @Nullable Long splitSize() {
    return splitSize;
  }

  public @Nullable Long taskMemory() {
    return taskMemory;
  }

  public @Nullable String tempDir() {
    return tempDir;
  }

  public @Nullable String command() {
    return command;
  }

  public Map<String, String> parameters() {
    return parameters;
  }
}
