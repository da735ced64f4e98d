package dev.joist.runner;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntSupplier;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.values.TupleTag;
import org.jspecify.annotations.Nullable;

/** A {@code ParDo}, with one task for each element and one bundle for each thread. */
final class ParDoStep<I, O> implements RunnerStep {
  private final DoFn<I, O> original;
  private final DoFnMethods methods;
  private final List<TupleTag<?>> sideInputTags;
  private final LocalOptions options;
  private final Map<TupleTag<?>, Iterable<?>> sideInputs = new HashMap<>();
  private final List<O> outputOfBundles = Collections.synchronizedList(new ArrayList<>());

  private List<I> elements = List.of();

  /**
   * The output of each task, by its number. A task sets only its own entry, so no lock is needed.
   */
  private List<List<O>> outputOfTasks = List.of();

  private @Nullable Snapshot<DoFn<I, O>> snapshot;

  /** A step whose inputs are the main input, followed by one side input for each of these tags. */
  ParDoStep(DoFn<I, O> function, List<TupleTag<?>> sideInputTags, LocalOptions options) {
    original = function;
    methods = new DoFnMethods(function);
    this.sideInputTags = sideInputTags;
    this.options = options;
  }

  @Override
  @SuppressWarnings("unchecked") // The graph was typed when it was built.
  public int prepare(List<List<?>> inputs) {
    elements = (List<I>) inputs.get(0);
    outputOfTasks = new ArrayList<>(Collections.nCopies(elements.size(), List.of()));
    for (int i = 0; i < sideInputTags.size(); i++) {
      sideInputs.put(sideInputTags.get(i), Collections.unmodifiableList(inputs.get(i + 1)));
    }
    return elements.size();
  }

  @Override
  public void run(IntSupplier nextTask) throws Exception {
    DoFn<I, O> function = functionForThread();
    int task = nextTask.getAsInt();
    if (task == NO_TASK) {
      return;
    }
    AutoCloseable teardown = () -> methods.tearDown(function);
    try (teardown) {
      methods.start(function);
      for (; task != NO_TASK; task = nextTask.getAsInt()) {
        process(function, task);
      }
      Contexts.OfFinish<I, O> context = new Contexts.OfFinish<>(function, options);
      methods.finish(function, context);
      outputOfBundles.addAll(context.output);
    }
  }

  private void process(DoFn<I, O> function, int task) throws Exception {
    Contexts.OfElement<I, O> context =
        new Contexts.OfElement<>(function, elements.get(task), sideInputs, options);
    methods.process(function, context);
    if (!context.output.isEmpty()) {
      outputOfTasks.set(task, context.output);
    }
  }

  /**
   * Returns a {@code DoFn} instance for the calling thread. The first thread gets the original and
   * the others get copies, so a step with one task serializes nothing.
   */
  private synchronized DoFn<I, O> functionForThread() throws IOException, ClassNotFoundException {
    if (snapshot != null) {
      return snapshot.copy();
    }
    if (elements.size() > 1 && options.threads() > 1) {
      snapshot = new Snapshot<>(original);
    }
    return original;
  }

  @Override
  public List<?> finish() {
    List<Object> output = new ArrayList<>();
    outputOfTasks.forEach(output::addAll);
    output.addAll(outputOfBundles);
    elements = List.of();
    outputOfTasks = List.of();
    sideInputs.clear();
    outputOfBundles.clear();
    return output;
  }
}
