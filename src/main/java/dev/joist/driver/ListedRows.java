package dev.joist.driver;

import static java.util.Objects.requireNonNull;

import dev.joist.job.Side;
import dev.joist.kernel.join.OutputKind;
import dev.joist.kernel.pass.GroupedRow;
import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.Slice;
import dev.joist.kernel.row.Span;
import dev.joist.kernel.sort.RowWithId;
import dev.joist.logical.Port;
import dev.joist.physical.ListPlan;
import dev.joist.physical.Plan;
import dev.joist.pipeline.task.TaskResult;
import dev.joist.report.RowSample;
import dev.joist.storage.Location;
import dev.joist.storage.blob.BlobReader;
import dev.joist.storage.blob.Frames;
import dev.joist.table.Fragment;
import dev.joist.table.Sheet;
import dev.joist.table.TableSchema;
import java.io.IOException;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.commons.io.function.IOConsumer;
import org.jspecify.annotations.Nullable;

/** The rows that a run has staged for one report to list, as {@link GroupedRow}s in no order. */
record ListedRows(ListPlan plan, List<Fragment> fragments, Location folder) {
  /** The characters that a page shows of a value. */
  private static final int MAX_SHOWN = 200;

  /** Returns those of one report, if the run has any for it. */
  static Optional<ListedRows> of(Plan plan, TaskResult manifest, OutputKind filedAs)
      throws IOException {
    for (ListPlan list : plan.lists()) {
      if (list.lists().filedAs() == filedAs) {
        return Optional.of(
            new ListedRows(
                list,
                manifest.fragments().of(list.lists().join(), filedAs),
                plan.folders().staging()));
      }
    }
    return Optional.empty();
  }

  TableSchema schema(Port.Rows rows) {
    return requireNonNull(plan.schemas().get(rows));
  }

  void forEach(IOConsumer<RowWithId> action) throws IOException {
    RowWithId entry = new RowWithId();
    Bytes frame = new Bytes();
    for (Fragment fragment : fragments) {
      try (BlobReader reader = new BlobReader(folder)) {
        for (Frames frames = new Frames(reader, List.of(fragment.blob())); frames.hasNext(); ) {
          Slice.forEach(
              frames.next(),
              frame,
              rows -> {
                for (int at = 0; at < rows.size(); ) {
                  at = entry.read(rows.array(), at);
                  action.accept(entry);
                }
              });
        }
      }
    }
  }

  /** Returns the first unmatched rows of each side, up to so many. */
  Map<Side, RowSample> firstUnmatched(int most) throws IOException {
    Map<Side, RowSample> samples = new EnumMap<>(Side.class);
    for (Side side : Side.values()) {
      TableSchema schema = schema(Port.Rows.unmatched(side));
      TreeMap<Long, List<String>> first = new TreeMap<>();
      forEach(
          entry -> {
            GroupedRow row = GroupedRow.read(entry);
            if (entry.kind() == OutputKind.unmatched(side)
                && (first.size() < most || row.id() < first.lastKey())) {
              @Nullable String[] values = new String[schema.width()];
              Sheet.read(entry.bytes(), Span.start(row.content()), values, 0, values.length);
              first.put(row.id(), Stream.of(values).map(ListedRows::shown).toList());
              if (first.size() > most) {
                first.pollLastEntry();
              }
            }
          });
      samples.put(side, new RowSample(schema.names(), List.copyOf(first.values())));
    }
    return samples;
  }

  private static String shown(@Nullable String value) {
    return value == null
        ? ""
        : value.codePointCount(0, value.length()) <= MAX_SHOWN
            ? value
            : value.substring(0, value.offsetByCodePoints(0, MAX_SHOWN)) + "...";
  }
}
