package dev.joist.pipeline.join;

import dev.joist.kernel.pass.GroupedRow;
import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.PartitionBuffers;
import dev.joist.kernel.sort.RowIds;
import dev.joist.kernel.sort.RowWithId;
import dev.joist.physical.ScanTask;
import dev.joist.pipeline.read.TableScan;
import dev.joist.pipeline.shuffle.BlockWriter;
import dev.joist.pipeline.shuffle.ShuffleElement;
import dev.joist.pipeline.task.RunContext;
import dev.joist.report.Progress;
import dev.joist.resources.Partitioning;
import dev.joist.table.StoredSplit;
import java.io.IOException;
import java.util.List;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;

/**
 * Reads rows that were stored with their ids into blocks, each keyed by its range of those. Every
 * range gets an element from every task.
 */
final class KeyByRange extends PTransform<TableScan, PCollection<KV<Integer, ShuffleElement>>> {
  private static final long serialVersionUID = 1L;

  private final Partitioning ranges;
  private final boolean countsGroups;

  /** A step that, if the rows are {@link GroupedRow}s, also counts their groups. */
  KeyByRange(Partitioning ranges, boolean countsGroups) {
    this.ranges = ranges;
    this.countsGroups = countsGroups;
  }

  @Override
  public PCollection<KV<Integer, ShuffleElement>> expand(TableScan scan) {
    return scan.read("Read", ParDo.of(new KeyFn(scan.run(), ranges, countsGroups)))
        .setCoder(ShuffleElement.GROUPED_CODER);
  }

  private static final class KeyFn extends DoFn<ScanTask, KV<Integer, ShuffleElement>> {
    private static final long serialVersionUID = 1L;

    private final RunContext run;
    private final Partitioning ranges;
    private final boolean countsGroups;

    KeyFn(RunContext run, Partitioning ranges, boolean countsGroups) {
      this.run = run;
      this.ranges = ranges;
      this.countsGroups = countsGroups;
    }

    @ProcessElement
    public void process(ProcessContext context) throws IOException {
      List<StoredSplit> splits = ((ScanTask.OfStored) context.element().work()).splits();
      long[] groups = new long[ranges.groups()];
      try (BlockWriter blocks =
          new BlockWriter(
              run,
              ranges,
              new RowWithId()::read,
              context.element().number(),
              splits.stream().mapToLong(StoredSplit::dataBytes).sum())) {
        for (StoredSplit split : splits) {
          split.forEachFrame(
              frame -> {
                run.checkRunning();
                add(frame, blocks.partitions(), groups);
                blocks.afterRows();
              });
        }
        run.expectProgress(Progress.Phase.JOINING, blocks.finish(context::output));
      }
      long before = 0;
      for (int range = 0; range < groups.length; before += groups[range++]) {
        context.output(KV.of(range, new ShuffleElement.GroupsBefore(before)));
      }
    }

    private void add(Bytes frame, PartitionBuffers partitions, long[] groups) {
      RowWithId row = new RowWithId();
      for (int at = 0; at < frame.size(); ) {
        int start = at;
        at = row.read(frame.array(), at);
        int partition = RowIds.rangeOf(row.id(), partitions.count());
        row.write(partitions.bytesInTurn(partition));
        partitions.added(partition, at - start);
        groups[partition / ranges.perGroup()] +=
            countsGroups && GroupedRow.beginsGroup(row) ? 1 : 0;
      }
    }
  }
}
