package dev.joist.pipeline.shuffle;

import dev.joist.kernel.cut.ValueSample;
import dev.joist.kernel.key.RowLayout;
import dev.joist.physical.ScanTask;
import dev.joist.pipeline.read.SplitHeads;
import dev.joist.pipeline.read.TableScan;
import dev.joist.pipeline.task.LazySerialized;
import dev.joist.pipeline.task.SerializedCoder;
import dev.joist.table.RowReader;
import java.io.IOException;
import java.util.List;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.values.PCollection;
import org.apache.commons.io.function.IOSupplier;

/** Takes some compared values from the start of each split of one side. */
public final class SampleValues extends PTransform<TableScan, PCollection<ValueSample>> {
  private static final long serialVersionUID = 1L;
  private static final int VALUES_PER_RANGE = 8;
  private static final int MAX_VALUES = 1 << 16;

  private final RowLayout layout;
  private final int values;

  /** A step that takes enough for so many ranges. */
  public SampleValues(RowLayout layout, int ranges) {
    this.layout = layout;
    values = (int) Math.min(MAX_VALUES, Math.max(1 << 10, (long) VALUES_PER_RANGE * ranges));
  }

  @Override
  public PCollection<ValueSample> expand(TableScan scan) {
    SplitHeads heads = new SplitHeads(scan.run(), layout, scan.starts());
    return scan.read("Read", ParDo.of(new SampleFn(heads, values)))
        .setCoder(new SerializedCoder<>(ValueSample.class));
  }

  private static final class SampleFn extends DoFn<ScanTask, ValueSample> {
    private static final long serialVersionUID = 1L;

    private final LazySerialized<SplitHeads> lazyHeads;
    private final int values;

    SampleFn(SplitHeads heads, int values) {
      lazyHeads = new LazySerialized<>(SplitHeads.class, heads);
      this.values = values;
    }

    @ProcessElement
    public void process(ProcessContext context) throws IOException {
      SplitHeads heads = lazyHeads.get();
      int cell = heads.layout().comparedCell();
      List<IOSupplier<RowReader>> splits = heads.of(context);
      int perSplit = (int) (values * context.element().share() / Math.max(1, splits.size())) + 1;
      ValueSample sample = new ValueSample();
      for (IOSupplier<RowReader> split : splits) {
        int maxSize = sample.size() + perSplit;
        heads.read(split, rows -> sample.add(rows, cell, maxSize));
      }
      context.output(sample);
    }
  }
}
