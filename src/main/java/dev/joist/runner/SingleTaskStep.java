package dev.joist.runner;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntSupplier;
import org.apache.beam.sdk.io.BoundedSource;
import org.apache.beam.sdk.transforms.Combine;

/** A step that only moves or adds up elements, which is too little work to share among threads. */
final class SingleTaskStep implements RunnerStep {
  private final Task task;
  private List<List<?>> inputs = List.of();
  private List<?> output = List.of();

  /** Makes a whole collection from whole collections. */
  interface Task {
    List<?> run(List<List<?>> inputs) throws Exception;
  }

  SingleTaskStep(Task task) {
    this.task = task;
  }

  static RunnerStep read(BoundedSource<?> source, LocalOptions options) {
    return new SingleTaskStep(
        none -> {
          List<Object> elements = new ArrayList<>();
          long splitBytes = source.getEstimatedSizeBytes(options) / options.threads() + 1;
          for (BoundedSource<?> split : source.split(splitBytes, options)) {
            readSplit(split, options, elements);
          }
          return elements;
        });
  }

  private static void readSplit(BoundedSource<?> split, LocalOptions options, List<Object> into)
      throws IOException {
    try (BoundedSource.BoundedReader<?> reader = split.createReader(options)) {
      for (boolean more = reader.start(); more; more = reader.advance()) {
        into.add(reader.getCurrent());
      }
    }
  }

  static RunnerStep flatten() {
    return new SingleTaskStep(
        inputs -> {
          List<Object> elements = new ArrayList<>();
          inputs.forEach(elements::addAll);
          return elements;
        });
  }

  /** Returns a step that combines all elements into one, or emits nothing if there are none. */
  static <I, A> RunnerStep combine(Combine.CombineFn<I, A, ?> function) {
    return new SingleTaskStep(
        inputs -> {
          @SuppressWarnings("unchecked") // The graph was typed when it was built.
          List<I> elements = (List<I>) inputs.get(0);
          if (elements.isEmpty()) {
            return List.of();
          }
          A sum = function.createAccumulator();
          for (I element : elements) {
            sum = function.addInput(sum, element);
          }
          return List.of(function.extractOutput(sum));
        });
  }

  @Override
  public int prepare(List<List<?>> given) {
    inputs = given;
    return 1;
  }

  @Override
  public void run(IntSupplier nextTask) throws Exception {
    if (nextTask.getAsInt() != NO_TASK) {
      output = task.run(inputs);
    }
  }

  @Override
  public List<?> finish() {
    List<?> finished = output;
    inputs = List.of();
    output = List.of();
    return finished;
  }
}
