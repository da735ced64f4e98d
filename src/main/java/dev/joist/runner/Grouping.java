package dev.joist.runner;

import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.beam.sdk.coders.ByteArrayCoder;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.coders.VarIntCoder;
import org.apache.beam.sdk.transforms.join.CoGbkResult;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.TupleTag;

/** A {@code CoGroupByKey} in the heap. Its groups are in the order of their keys. */
final class Grouping implements SingleTaskStep.Task {
  private final List<TupleTag<?>> tags;

  /** Groups inputs that have these tags, in this order. */
  Grouping(List<TupleTag<?>> tags) {
    this.tags = tags;
  }

  static boolean canOrder(Coder<?> keyCoder) {
    return keyCoder instanceof VarIntCoder || keyCoder instanceof ByteArrayCoder;
  }

  private static int compare(Object key, Object other) {
    return key instanceof Integer number
        ? number.compareTo((Integer) other)
        : Arrays.compareUnsigned((byte[]) key, (byte[]) other);
  }

  @Override
  public List<?> run(List<List<?>> inputs) throws InterruptedException {
    Map<Object, List<List<Object>>> valuesByKey = new TreeMap<>(Grouping::compare);
    for (int input = 0; input < inputs.size(); input++) {
      for (Object element : inputs.get(input)) {
        if (Thread.interrupted()) {
          throw new InterruptedException();
        }
        KV<?, ?> keyed = (KV<?, ?>) element;
        valuesByKey
            .computeIfAbsent(keyed.getKey(), key -> noValues())
            .get(input)
            .add(keyed.getValue());
      }
    }
    List<Map.Entry<Object, List<List<Object>>>> groups = new ArrayList<>(valuesByKey.entrySet());
    // A CoGbkResult takes several times the heap of a row, so each is made only when it is used.
    return new AbstractList<KV<?, CoGbkResult>>() {
      @Override
      public KV<?, CoGbkResult> get(int index) {
        return KV.of(groups.get(index).getKey(), result(groups.get(index).getValue()));
      }

      @Override
      public int size() {
        return groups.size();
      }
    };
  }

  private List<List<Object>> noValues() {
    List<List<Object>> values = new ArrayList<>(tags.size());
    tags.forEach(tag -> values.add(new ArrayList<>(0)));
    return List.copyOf(values);
  }

  @SuppressWarnings("unchecked") // The graph was typed when it was built.
  private CoGbkResult result(List<List<Object>> values) {
    // CoGbkResult's public constructor would log a warning that this runner keeps no metrics.
    CoGbkResult result = CoGbkResult.empty();
    for (int input = 0; input < tags.size(); input++) {
      result = result.and((TupleTag<Object>) tags.get(input), values.get(input));
    }
    return result;
  }
}
