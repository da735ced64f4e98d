package dev.joist.source.database;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.joist.pipeline.task.SerializedCoder;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.PipelineResult;
import org.apache.beam.sdk.PipelineRunner;
import org.apache.beam.sdk.io.BoundedSource;
import org.apache.beam.sdk.io.Read;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.runners.TransformHierarchy;
import org.apache.beam.sdk.testing.SourceTestUtils;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.util.construction.PipelineOptionsTranslation;

/**
 * Stands for a cluster, and keeps all that would be sent to it: the options, the steps and the
 * tasks.
 */
public final class GraphRecorder extends PipelineRunner<PipelineResult> {
  private static String graph = "";

  private GraphRecorder() {}

  public static GraphRecorder fromOptions(PipelineOptions options) {
    return new GraphRecorder();
  }

  /** Returns the last pipeline's bytes, uncompressed, as ISO 8859-1. */
  static String graph() {
    return graph;
  }

  @Override
  public PipelineResult run(Pipeline pipeline) {
    List<Object> sent =
        new ArrayList<>(List.of(PipelineOptionsTranslation.toJson(pipeline.getOptions())));
    pipeline.traverseTopologically(
        new Pipeline.PipelineVisitor.Defaults() {
          @Override
          public CompositeBehavior enterCompositeTransform(TransformHierarchy.Node node) {
            sent.add(node.getFullName());
            if (node.getTransform() instanceof Read.Bounded<?> read) {
              sent.addAll(elements(read.getSource(), pipeline.getOptions()));
            }
            return CompositeBehavior.ENTER_TRANSFORM;
          }

          @Override
          public void visitPrimitiveTransform(TransformHierarchy.Node node) {
            if (node.getTransform() instanceof ParDo.MultiOutput<?, ?> step) {
              sent.add(step.getFn());
            }
          }
        });
    graph = new String(SerializedCoder.serialize(sent.toArray()), ISO_8859_1);
    throw new IllegalStateException("The graph is recorded");
  }

  private static List<?> elements(BoundedSource<?> source, PipelineOptions options) {
    try {
      return SourceTestUtils.readFromSource(source, options);
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }
}
