package dev.joist.runner;

import java.util.function.Function;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.io.BoundedSource;
import org.apache.beam.sdk.transforms.Combine;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.values.PBegin;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PInput;
import org.apache.beam.sdk.values.WindowingStrategy;

/**
 * Stands in for one of Beam's composite transforms on the local runner. Beam expands a composite as
 * soon as it is applied, which for these loads a native library and inspects several {@code DoFn}s.
 * The local runner ignores the expansion, so this class skips it.
 */
public final class Primitive<I extends PInput, O> extends PTransform<I, PCollection<O>> {
  private static final long serialVersionUID = 1L;

  private final transient Function<LocalOptions, RunnerStep> step;
  private final Coder<O> coder;

  private Primitive(Function<LocalOptions, RunnerStep> step, Coder<O> coder) {
    this.step = step;
    this.coder = coder;
  }

  /** Returns whether this input's pipeline can run primitives. */
  public static boolean appliesTo(PInput input) {
    return input.getPipeline().getOptions() instanceof LocalOptions;
  }

  /** Returns {@code Read.from(source)}. */
  public static <T> Primitive<PBegin, T> read(BoundedSource<T> source) {
    return new Primitive<>(
        options -> SingleTaskStep.read(source, options), source.getOutputCoder());
  }

  /** Returns {@code Combine.globally(function).withoutDefaults()}. */
  public static <I, O> Primitive<PCollection<I>, O> combine(
      Combine.CombineFn<I, ?, O> function, Coder<O> coder) {
    return new Primitive<>(options -> SingleTaskStep.combine(function), coder);
  }

  RunnerStep step(LocalOptions options) {
    return step.apply(options);
  }

  @Override
  public PCollection<O> expand(I input) {
    return PCollection.createPrimitiveOutputInternal(
        input.getPipeline(),
        WindowingStrategy.globalDefault(),
        PCollection.IsBounded.BOUNDED,
        coder);
  }
}
