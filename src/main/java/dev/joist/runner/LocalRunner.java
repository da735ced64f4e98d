package dev.joist.runner;

import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.PipelineResult;
import org.apache.beam.sdk.PipelineRunner;
import org.apache.beam.sdk.metrics.MetricResults;
import org.apache.beam.sdk.options.PipelineOptions;
import org.joda.time.Duration;

/**
 * Runs a bounded pipeline on a few threads of this JVM. It knows only the transforms that {@link
 * Translator} lists, and refuses any other before it runs anything.
 *
 * <p>Beyond Beam's model, it guarantees this:
 *
 * <ul>
 *   <li>A step starts when its inputs and side inputs are complete. Steps that are ready together
 *       share the threads.
 *   <li>The elements of a step are started in their order, and each runs to its end on one thread.
 *       So one may wait until all earlier elements of its step have finished.
 *   <li>Collections have an order. A source gives its splits in order. A {@code ParDo} gives what
 *       each element emitted, in the order of the elements, and then what its bundles emitted as
 *       they finished. {@code Reshuffle}, {@code Flatten}, side inputs and the values of a group
 *       keep the order, and {@code Combine} adds in it. Groups are in the order of their keys.
 *   <li>Each thread has its own instance of a step's {@code DoFn}, and at most one bundle, which is
 *       never empty. The instances share only what is {@link Shareable}. Nothing is retried.
 *   <li>Elements are passed by reference, and never encoded. A collection is let go of once its
 *       consumers are done.
 *   <li>On the first failure, or an interrupt of the caller, the threads are interrupted and
 *       awaited. A bundle that is cut short is torn down, but not finished.
 * </ul>
 */
public final class LocalRunner extends PipelineRunner<PipelineResult> {
  private final LocalOptions options;

  private LocalRunner(LocalOptions options) {
    this.options = options;
  }

  /**
   * Returns an empty pipeline that runs on this runner. {@link Pipeline#create} would register
   * Beam's file systems first, which loads Hadoop and every kind of option.
   */
  public static Pipeline newPipeline(LocalOptions options) {
    Preloader.await();
    return new Pipeline(options) {
      @Override
      public PipelineResult run(PipelineOptions unused) {
        return new LocalRunner(options).run(this);
      }
    };
  }

  /**
   * Blocks until the pipeline is done. If the calling thread is interrupted, its interrupt flag
   * stays set.
   *
   * @throws Pipeline.PipelineExecutionException whose cause is the first failure, or the interrupt
   */
  @Override
  public PipelineResult run(Pipeline pipeline) {
    Throwable failure =
        new Scheduler(Translator.translate(pipeline, options)).run(options.threads());
    if (failure != null) {
      throw new Pipeline.PipelineExecutionException(failure);
    }
    return new Done();
  }

  private static final class Done implements PipelineResult {
    @Override
    public State getState() {
      return State.DONE;
    }

    @Override
    public State cancel() {
      return State.DONE;
    }

    @Override
    public State waitUntilFinish(Duration duration) {
      return State.DONE;
    }

    @Override
    public State waitUntilFinish() {
      return State.DONE;
    }

    @Override
    public MetricResults metrics() {
      throw new UnsupportedOperationException("The local runner keeps no metrics");
    }
  }
}
