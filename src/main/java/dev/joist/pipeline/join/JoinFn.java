package dev.joist.pipeline.join;

import dev.joist.physical.JoinSpec;
import dev.joist.pipeline.task.LazySerialized;
import dev.joist.pipeline.task.RunContext;
import java.io.IOException;
import org.apache.beam.sdk.transforms.DoFn;

/**
 * A {@code DoFn} of one join. Runners copy it often, so the plan is deserialized only where it is
 * used.
 */
abstract class JoinFn<I, O> extends DoFn<I, O> {
  private static final long serialVersionUID = 1L;

  private final LazySerialized<RunContext> lazyRun;
  private final LazySerialized<JoinSpec> lazySpec;

  JoinFn(RunContext run, JoinSpec spec) {
    lazyRun = new LazySerialized<>(RunContext.class, run);
    lazySpec = new LazySerialized<>(JoinSpec.class, spec);
  }

  final RunContext run() throws IOException {
    return lazyRun.get();
  }

  final JoinSpec spec() throws IOException {
    return lazySpec.get();
  }
}
