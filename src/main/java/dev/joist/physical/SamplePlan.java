package dev.joist.physical;

import dev.joist.job.Job;
import dev.joist.kernel.key.KeyRule;
import dev.joist.kernel.key.RowLayout;
import dev.joist.kernel.sample.InputSample;
import dev.joist.resources.Workers;
import dev.joist.source.TextTable;
import dev.joist.source.spi.Source;
import dev.joist.table.SizeEstimate;
import java.util.List;

/**
 * How one input is read for its sample.
 *
 * @param input its number
 * @param layout has all its values as text, in one cell
 */
public record SamplePlan(
    int input,
    List<ScanTask> tasks,
    RowLayout layout,
    KeyRule.Conventions conventions,
    InputSample.Rate rate) {
  /** The memory of a sample. An input that takes no more is kept whole. */
  private static final long MAX_SAMPLE_BYTES = 48 << 20;

  public static SamplePlan of(Job job, int input, Source source, Workers workers) {
    SizeEstimate size = source.size();
    List<KeyRule.Conventions> conventions = KeyRule.conventionsOf(job.inputs());
    return new SamplePlan(
        input,
        ScanTask.ofInput(input, source, workers.probeTaskBytes(size.dataBytes()), job.splitSize()),
        TextTable.layoutOf(source, conventions.size()),
        conventions.get(input),
        InputSample.Rate.of(
            source.schema().width(),
            size.dataBytes(),
            size.rows(),
            Math.min(MAX_SAMPLE_BYTES, workers.taskMemoryBytes() / 8)));
  }
}
