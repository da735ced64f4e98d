package dev.joist;

import dev.joist.driver.Driver;
import dev.joist.driver.MethodNames;
import dev.joist.job.BadDataException;
import dev.joist.job.InvalidJobException;
import dev.joist.job.Job;
import dev.joist.job.JoistException;
import dev.joist.job.RunFailedException;
import dev.joist.physical.Plan;
import dev.joist.report.CheckFailedException;
import dev.joist.report.Inspection;
import dev.joist.report.KeySearch;
import dev.joist.report.Progress;
import dev.joist.report.Report;
import dev.joist.resources.Workers;
import dev.joist.storage.Storage;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.apache.beam.sdk.options.PipelineOptions;

/**
 * Runs a {@link Job}: plans it, runs it as one Beam pipeline, verifies the counts, and publishes
 * the result whole. It prints nothing and never exits, and several may be called at once in one
 * JVM, where large ones take turns at the heap.
 *
 * <pre>{@code
 * Job job =
 *     Job.from(Input.of("orders", "orders.csv"))
 *         .join(Step.with(Input.of("customers", "customers.csv")).on("customer"))
 *         .withOutput(Output.to("out.csv"));
 * Report report = FileJoin.of(job).run(PipelineOptionsFactory.create());
 * }</pre>
 *
 * <p>A job that does not succeed throws {@link InvalidJobException}, {@link BadDataException},
 * {@link CheckFailedException} or {@link RunFailedException}, and leaves any earlier output as it
 * was. The options are used as they are: the manual lists those worth setting on each runner.
 */
public final class FileJoin {
  private final Driver driver;

  private FileJoin(Driver driver) {
    this.driver = driver;
  }

  /** Returns a join that is ready to run or to check. */
  public static FileJoin of(Job job) {
    return new FileJoin(
        new Driver(job, Optional.empty(), UnaryOperator.identity(), UnaryOperator.identity()));
  }

  /**
   * Tells a listener of the progress, a few times a second and from another thread. If it throws,
   * the join goes on without it, and the report has a warning.
   */
  public FileJoin withProgress(Consumer<Progress> given) {
    return new FileJoin(
        new Driver(
            driver.job(),
            Optional.ofNullable(given),
            driver.storageLayer(),
            driver.workerLimits()));
  }

  /** Puts a layer over every file system, for tests to make it fail. */
  FileJoin withStorageLayer(UnaryOperator<Storage> layer) {
    return new FileJoin(new Driver(driver.job(), driver.listener(), layer, driver.workerLimits()));
  }

  /** Changes what is known of the workers, for tests to reach their limits with small files. */
  FileJoin withWorkers(UnaryOperator<Workers> change) {
    return new FileJoin(new Driver(driver.job(), driver.listener(), driver.storageLayer(), change));
  }

  /**
   * Joins, and publishes the result. Returns when that is done. Interrupting the calling thread
   * stops the workers, and ends the call with a {@link RunFailedException}.
   */
  public Report run(PipelineOptions options) {
    return namingMethods(() -> driver.run(Plan.Goal.JOIN, options));
  }

  /**
   * Says what {@link #run} would do, and why rows would not match, without building the last join's
   * product. It writes the rejects and the reports, but no rows.
   */
  public Report check(PipelineOptions options) {
    return namingMethods(() -> driver.run(Plan.Goal.CHECK, options));
  }

  /**
   * Says what an input holds, for a job that is only {@code Job.from(input)}. It reads the input
   * once, counts its bad rows, and writes the job's reports, which must be JSON.
   */
  public Inspection inspect(PipelineOptions options) {
    return namingMethods(() -> driver.inspect(options));
  }

  /**
   * Finds the keys by which the two inputs of a job link up, by their values. Its one step needs no
   * key. It reads each input once, and writes the job's reports, which must be JSON.
   */
  public KeySearch findKey(PipelineOptions options) {
    return namingMethods(() -> driver.findKey(options));
  }

  /**
   * Returns, in words, how {@link #run} would run the job: its inputs, each step's strategy, and
   * each optimisation with the reason why it applies or not. It plans as a run does, and throws for
   * a wrong request likewise. It joins no rows and writes no file. The text is for people, and its
   * wording may change.
   */
  public String explain(PipelineOptions options) {
    return namingMethods(() -> driver.explain(options));
  }

  private <T> T namingMethods(Supplier<T> work) {
    try {
      return work.get();
    } catch (JoistException failure) {
      // A job that was typed as a command was given flags.
      if (driver.job().command() == null) {
        failure.reword(MethodNames::in);
      }
      throw failure;
    }
  }
}
