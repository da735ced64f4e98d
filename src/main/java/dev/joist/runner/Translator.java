package dev.joist.runner;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.coders.KvCoder;
import org.apache.beam.sdk.io.Read;
import org.apache.beam.sdk.runners.TransformHierarchy;
import org.apache.beam.sdk.transforms.Combine;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.Flatten;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.Reshuffle;
import org.apache.beam.sdk.transforms.View;
import org.apache.beam.sdk.transforms.join.CoGroupByKey;
import org.apache.beam.sdk.util.SerializableUtils;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.TupleTag;

/**
 * Turns a pipeline's graph into steps. It knows a bounded {@code Read}, a {@code ParDo} with one
 * output, {@code View.asIterable}, {@code Reshuffle.viaRandomKey}, {@code Flatten}, {@code
 * CoGroupByKey} on integers or bytes, and {@code Combine.globally} without defaults. It runs each
 * as a whole, and not what Beam expands it to.
 */
final class Translator extends Pipeline.PipelineVisitor.Defaults {
  private final LocalOptions options;
  private final Map<RunnerStep, List<RunnerStep>> inputsOfSteps = new LinkedHashMap<>();
  private final Map<PCollection<?>, RunnerStep> producers = new HashMap<>();
  private final Set<DoFn<?, ?>> functions = Collections.newSetFromMap(new IdentityHashMap<>());

  private Translator(LocalOptions options) {
    this.options = options;
  }

  /** Returns the steps in topological order, each mapped to the steps that produce its inputs. */
  static Map<RunnerStep, List<RunnerStep>> translate(Pipeline pipeline, LocalOptions options) {
    Translator translator = new Translator(options);
    pipeline.traverseTopologically(translator);
    return translator.inputsOfSteps;
  }

  static UnsupportedOperationException unsupported(String what) {
    return new UnsupportedOperationException("The local runner does not support " + what);
  }

  @Override
  public CompositeBehavior enterCompositeTransform(TransformHierarchy.Node node) {
    return !node.isRootNode() && translate(node)
        ? CompositeBehavior.DO_NOT_ENTER_TRANSFORM
        : CompositeBehavior.ENTER_TRANSFORM;
  }

  @Override
  public void visitPrimitiveTransform(TransformHierarchy.Node node) {
    if (!translate(node)) {
      throw unsupported(node.getFullName());
    }
  }

  /** Translates a transform, or returns false if this runner does not know it. */
  private boolean translate(TransformHierarchy.Node node) {
    PTransform<?, ?> transform = node.getTransform();
    Collection<PCollection<?>> inputs = node.getInputs().values();
    if (transform instanceof ParDo.SingleOutput<?, ?> parDo) {
      addParDo(node, parDo);
    } else if (transform instanceof Read.Bounded<?> read) {
      add(node, SingleTaskStep.read(read.getSource(), options), inputs);
    } else if (transform instanceof Primitive<?, ?> primitive) {
      add(node, primitive.step(options), inputs);
    } else if (transform instanceof View.AsIterable
        || transform instanceof Reshuffle.ViaRandomKey) {
      // Every collection is a list that all threads can reach, so these have nothing to do.
      producers.put(output(node), producer(inputs.iterator().next()));
    } else if (transform instanceof Combine.Globally<?, ?> combine
        && !combine.isInsertDefault()
        && combine.getFn() instanceof Combine.CombineFn<?, ?, ?> function) {
      add(node, SingleTaskStep.combine(function), inputs);
    } else if (transform instanceof Flatten.PCollections) {
      add(node, SingleTaskStep.flatten(), inputs);
    } else if (transform instanceof CoGroupByKey
        && Grouping.canOrder(((KvCoder<?, ?>) output(node).getCoder()).getKeyCoder())) {
      add(node, new SingleTaskStep(new Grouping(List.copyOf(node.getInputs().keySet()))), inputs);
    } else {
      return false;
    }
    return true;
  }

  private void addParDo(TransformHierarchy.Node node, ParDo.SingleOutput<?, ?> parDo) {
    List<TupleTag<?>> sideInputTags = new ArrayList<>();
    List<PCollection<?>> inputs = new ArrayList<>();
    Set<TupleTag<?>> additional = parDo.getAdditionalInputs().keySet();
    for (Map.Entry<TupleTag<?>, PCollection<?>> input : node.getInputs().entrySet()) {
      if (additional.contains(input.getKey())) {
        sideInputTags.add(input.getKey());
        inputs.add(input.getValue());
      } else {
        inputs.add(0, input.getValue());
      }
    }
    // Steps can run at the same time, so a DoFn that is applied twice is cloned.
    DoFn<?, ?> function =
        functions.add(parDo.getFn()) ? parDo.getFn() : SerializableUtils.clone(parDo.getFn());
    add(node, new ParDoStep<>(function, sideInputTags, options), inputs);
  }

  private void add(
      TransformHierarchy.Node node, RunnerStep step, Collection<PCollection<?>> inputs) {
    inputsOfSteps.put(step, inputs.stream().map(this::producer).toList());
    producers.put(output(node), step);
  }

  private RunnerStep producer(PCollection<?> collection) {
    return requireNonNull(producers.get(collection));
  }

  private static PCollection<?> output(TransformHierarchy.Node node) {
    return node.getOutputs().values().iterator().next();
  }
}
