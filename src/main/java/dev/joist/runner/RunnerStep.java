package dev.joist.runner;

import java.util.List;
import java.util.function.IntSupplier;

/** One transform as it is run: a number of tasks, which together make one collection. */
interface RunnerStep {
  /** Stands for the next task when none is left. */
  int NO_TASK = -1;

  /**
   * Receives the complete inputs, and returns the number of tasks. It is called before {@link
   * #run}, under the scheduler's lock, so it must be quick.
   */
  int prepare(List<List<?>> inputs);

  /**
   * Runs tasks on the calling thread until none is left. Called at most once on each thread, and on
   * no more threads than there are tasks.
   *
   * @param nextTask gives each task's number to one thread, in order
   */
  void run(IntSupplier nextTask) throws Exception;

  /** Returns the output once every call of {@link #run} has returned, and releases the inputs. */
  List<?> finish();
}
