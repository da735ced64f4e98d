package dev.joist.pipeline.join;

import dev.joist.job.Side;
import dev.joist.pipeline.read.TableScan;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.values.PInput;
import org.apache.beam.sdk.values.POutput;
import org.apache.beam.sdk.values.PValue;
import org.apache.beam.sdk.values.TupleTag;

/** The inputs of a fusion: the left side of its first join, and the right side of every join. */
public record JoinInputs(TableScan left, List<TableScan> rights) implements PInput {
  /** Returns a side of the first join. */
  TableScan side(Side side) {
    return side == Side.LEFT ? left : rights.get(0);
  }

  TableScan right() {
    return side(Side.RIGHT);
  }

  public <T extends POutput> T apply(String name, PTransform<JoinInputs, T> transform) {
    return Pipeline.applyTransform(name, this, transform);
  }

  @Override
  public Pipeline getPipeline() {
    return left.getPipeline();
  }

  @Override
  public Map<TupleTag<?>, PValue> expand() {
    Map<TupleTag<?>, PValue> all = new LinkedHashMap<>();
    all.put(new TupleTag<>("left"), left.tasks());
    for (TableScan right : rights) {
      all.put(new TupleTag<>("right " + all.size()), right.tasks());
    }
    return all;
  }
}
