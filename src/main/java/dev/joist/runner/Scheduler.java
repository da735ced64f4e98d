package dev.joist.runner;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * Runs the steps of one pipeline on its own threads. A thread stays with a step until the step has
 * no task left to start, and takes the lock only to change steps.
 */
final class Scheduler {
  /** The stages that have not finished, in topological order. */
  private final List<Stage> unfinished = new ArrayList<>();

  private final List<Thread> threads = new ArrayList<>();
  private volatile @Nullable Throwable failure;

  /** A step, and how far it has come. */
  private final class Stage {
    final RunnerStep step;
    final List<RunnerStep> producers;
    final List<List<?>> inputs;
    final AtomicInteger startedTasks = new AtomicInteger();
    int missingInputs;
    int tasks;
    int activeThreads;

    Stage(RunnerStep step, List<RunnerStep> producers) {
      this.step = step;
      this.producers = producers;
      inputs = new ArrayList<>(Collections.nCopies(producers.size(), List.of()));
      missingInputs = producers.size();
    }

    void accept(RunnerStep producer, List<?> output) {
      for (int i = 0; i < producers.size(); i++) {
        if (producers.get(i) == producer) {
          inputs.set(i, output);
          missingInputs--;
        }
      }
    }

    boolean needsThread() {
      return startedTasks.get() < tasks && activeThreads < tasks;
    }

    /**
     * A stage with no more tasks than there are threads comes first, since they may be long, and
     * the tasks of others can fill the gaps at the end. Then comes the one with the fewest threads,
     * so that a long task of one input does not wait behind all the tasks of the other.
     */
    int urgency() {
      return (tasks <= threads.size() ? threads.size() : 0) - activeThreads;
    }

    int nextTask() {
      if (failure != null) {
        throw new CancellationException();
      }
      int task = startedTasks.getAndIncrement();
      return task < tasks ? task : RunnerStep.NO_TASK;
    }
  }

  Scheduler(Map<RunnerStep, List<RunnerStep>> inputsOfSteps) {
    inputsOfSteps.forEach((step, producers) -> unfinished.add(new Stage(step, producers)));
  }

  /** Runs the steps and waits for all threads to end. Returns the first failure, or null. */
  @Nullable Throwable run(int threadCount) {
    for (int i = 0; i < threadCount; i++) {
      threads.add(new Thread(this::work, "joist-worker-" + (i + 1)));
    }
    try {
      if (Thread.currentThread().isInterrupted()) {
        throw new InterruptedException();
      }
      start();
    } catch (InterruptedException | RuntimeException | Error notStarted) {
      fail(notStarted);
    }
    awaitThreads();
    return failure;
  }

  private synchronized void start() {
    advance();
    threads.forEach(Thread::start);
  }

  private void awaitThreads() {
    boolean interrupted = false;
    for (int i = 0; i < threads.size(); ) {
      try {
        threads.get(i).join();
        i++;
      } catch (InterruptedException interrupt) {
        interrupted = true;
        fail(interrupt);
      }
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  private void work() {
    try {
      for (Stage stage = enterStage(); stage != null; stage = enterStage()) {
        stage.step.run(stage::nextTask);
        leave(stage);
      }
    } catch (Exception | Error thrown) {
      fail(thrown);
    }
  }

  /** Waits for a stage that has a task to start, or returns null when the run is over. */
  private synchronized @Nullable Stage enterStage() throws InterruptedException {
    while (failure == null && !unfinished.isEmpty()) {
      Stage chosen = null;
      for (Stage stage : unfinished) {
        if (stage.needsThread() && (chosen == null || stage.urgency() > chosen.urgency())) {
          chosen = stage;
        }
      }
      if (chosen != null) {
        chosen.activeThreads++;
        return chosen;
      }
      wait();
    }
    return null;
  }

  private synchronized void leave(Stage stage) {
    if (--stage.activeThreads == 0 && failure == null) {
      finish(stage);
      advance();
      notifyAll();
    }
  }

  /** Prepares the stages whose inputs are complete. One without tasks is finished at once. */
  private void advance() {
    for (Stage stage : List.copyOf(unfinished)) {
      if (stage.missingInputs == 0 && stage.tasks == 0) {
        stage.tasks = stage.step.prepare(List.copyOf(stage.inputs));
        stage.inputs.clear();
        if (stage.tasks == 0) {
          finish(stage);
        }
      }
    }
  }

  private void finish(Stage stage) {
    unfinished.remove(stage);
    List<?> output = stage.step.finish();
    for (Stage consumer : unfinished) {
      consumer.accept(stage.step, output);
    }
  }

  /**
   * Records the first failure and interrupts the threads. It allocates nothing, since the failure
   * may be a full heap.
   */
  private synchronized void fail(Throwable thrown) {
    if (failure == null) {
      failure = thrown;
      unfinished.clear();
      for (int i = 0; i < threads.size(); i++) {
        threads.get(i).interrupt();
      }
    }
  }
}
