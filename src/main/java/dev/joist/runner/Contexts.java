package dev.joist.runner;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.windowing.BoundedWindow;
import org.apache.beam.sdk.transforms.windowing.PaneInfo;
import org.apache.beam.sdk.values.CausedByDrain;
import org.apache.beam.sdk.values.PCollectionView;
import org.apache.beam.sdk.values.TupleTag;
import org.apache.beam.sdk.values.ValueKind;
import org.apache.beam.sdk.values.WindowedValue;
import org.joda.time.Instant;

/**
 * The contexts that the local runner passes to a {@code DoFn}. They support one output in the
 * global window, and no timestamps.
 */
final class Contexts {
  private Contexts() {}

  private static UnsupportedOperationException unsupported() {
    return Translator.unsupported("tagged outputs, timestamps and windows");
  }

  /** The context of one element. */
  static final class OfElement<I, O> extends DoFn<I, O>.ProcessContext {
    final List<O> output = new ArrayList<>();
    private final I element;
    private final Map<TupleTag<?>, Iterable<?>> sideInputs;
    private final PipelineOptions options;

    OfElement(
        DoFn<I, O> function,
        I element,
        Map<TupleTag<?>, Iterable<?>> sideInputs,
        PipelineOptions options) {
      function.super();
      this.element = element;
      this.sideInputs = sideInputs;
      this.options = options;
    }

    @Override
    public I element() {
      return element;
    }

    @Override
    // The translator accepts only iterable views, so the cast is safe. Beam deprecates the view's
    // tag for all callers but runners.
    @SuppressWarnings({"unchecked", "deprecation"})
    public <T> T sideInput(PCollectionView<T> view) {
      return (T) requireNonNull(sideInputs.get(view.getTagInternal()), "Not a side input");
    }

    @Override
    public PipelineOptions getPipelineOptions() {
      return options;
    }

    @Override
    public void output(O value) {
      output.add(value);
    }

    @Override
    public <T> void output(TupleTag<T> tag, T value) {
      throw unsupported();
    }

    @Override
    public void outputWithTimestamp(O value, Instant time) {
      throw unsupported();
    }

    @Override
    public <T> void outputWithTimestamp(TupleTag<T> tag, T value, Instant time) {
      throw unsupported();
    }

    @Override
    public void outputWindowedValue(WindowedValue<O> value) {
      throw unsupported();
    }

    @Override
    public <T> void outputWindowedValue(TupleTag<T> tag, WindowedValue<T> value) {
      throw unsupported();
    }

    @Override
    public void outputWindowedValue(
        O value, Instant time, Collection<? extends BoundedWindow> windows, PaneInfo pane) {
      throw unsupported();
    }

    @Override
    public <T> void outputWindowedValue(
        TupleTag<T> tag,
        T value,
        Instant time,
        Collection<? extends BoundedWindow> windows,
        PaneInfo pane) {
      throw unsupported();
    }

    @Override
    public Instant timestamp() {
      throw unsupported();
    }

    @Override
    public PaneInfo pane() {
      throw unsupported();
    }

    @Override
    public String currentRecordId() {
      throw unsupported();
    }

    @Override
    public Long currentRecordOffset() {
      throw unsupported();
    }

    @Override
    public CausedByDrain causedByDrain() {
      throw unsupported();
    }

    @Override
    public ValueKind valueKind() {
      throw unsupported();
    }
  }

  /** The context of the end of a bundle. */
  static final class OfFinish<I, O> extends DoFn<I, O>.FinishBundleContext {
    final List<O> output = new ArrayList<>();
    private final PipelineOptions options;

    OfFinish(DoFn<I, O> function, PipelineOptions options) {
      function.super();
      this.options = options;
    }

    @Override
    public PipelineOptions getPipelineOptions() {
      return options;
    }

    @Override
    public void output(O value, Instant time, BoundedWindow window) {
      output.add(value);
    }

    @Override
    public <T> void output(TupleTag<T> tag, T value, Instant time, BoundedWindow window) {
      throw unsupported();
    }
  }
}
