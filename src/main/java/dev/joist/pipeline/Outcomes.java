package dev.joist.pipeline;

import java.util.Iterator;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.coders.CoderRegistry;
import org.apache.beam.sdk.transforms.Combine;
import org.apache.beam.sdk.values.PCollection;

/** Adds outcomes up. */
final class Outcomes extends Combine.CombineFn<Outcome, Outcome, Outcome> {
  private static final long serialVersionUID = 1L;

  static final Coder<Outcome> CODER = new SerializedCoder<>(Outcome.class);

  /** The sum, as one element. Every input has a task, so there is always something to add. */
  static PCollection<Outcome> sum(String name, PCollection<Outcome> outcomes) {
    return outcomes.setCoder(CODER).apply(name, Combine.globally(new Outcomes()).withoutDefaults());
  }

  @Override
  public Outcome createAccumulator() {
    return new Outcome();
  }

  @Override
  public Outcome addInput(Outcome sum, Outcome input) {
    return sum.add(input);
  }

  @Override
  public Outcome mergeAccumulators(Iterable<Outcome> sums) {
    // Runners merge two at a time, and copying the larger each time would take quadratic time.
    Iterator<Outcome> each = sums.iterator();
    Outcome total = each.hasNext() ? each.next() : new Outcome();
    each.forEachRemaining(total::add);
    return total;
  }

  @Override
  public Outcome extractOutput(Outcome sum) {
    return sum;
  }

  @Override
  public Coder<Outcome> getAccumulatorCoder(CoderRegistry registry, Coder<Outcome> input) {
    return CODER;
  }

  @Override
  public Coder<Outcome> getDefaultOutputCoder(CoderRegistry registry, Coder<Outcome> input) {
    return CODER;
  }
}
