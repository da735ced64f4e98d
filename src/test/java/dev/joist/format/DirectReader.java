package dev.joist.format;

import dev.joist.job.BadDataException;
import dev.joist.job.Input;
import dev.joist.storage.Listing;
import dev.joist.storage.Location;
import dev.joist.storage.LocationResolver;
import dev.joist.table.BatchReader;
import dev.joist.table.Boundaries;
import dev.joist.table.ColumnBatch;
import dev.joist.table.ColumnRequest;
import dev.joist.table.FileHead;
import dev.joist.table.LineIndex;
import dev.joist.table.ReadOptions;
import dev.joist.table.ScanContext;
import dev.joist.table.SharedTexts;
import dev.joist.table.Split;
import dev.joist.table.SplitSummary;
import dev.joist.table.TableFile;
import dev.joist.table.TableSchema;
import dev.joist.table.audit.DataFaultException;
import dev.joist.table.file.MalformedFileException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.apache.beam.sdk.util.SerializableUtils;

/** Reads a file by its format alone, which is quick enough to try thousands of damaged copies. */
final class DirectReader {
  private DirectReader() {}

  /**
   * Returns each row as its number and its values, or nothing if the file is refused as bad data.
   */
  static Optional<List<String>> tryRows(Path file, byte[] bytes, long splitBytes)
      throws IOException {
    try {
      return Optional.of(rows(Files.write(file, bytes), splitBytes, false));
    } catch (MalformedFileException | DataFaultException | BadDataException refused) {
      return Optional.empty();
    }
  }

  /** Reads the last split first, so that none can rely on those before it. */
  static List<String> rows(Path file, long splitBytes, boolean surveyed) throws IOException {
    TableFile table = open(file);
    List<Split> splits = table.splits(splitBytes);
    List<SplitSummary> summaries = new ArrayList<>();
    for (Split split : splits) {
      if (surveyed && split.needsSummary()) {
        summaries.add(split.summarize(bytes -> {}));
      }
    }
    Boundaries guessed = new Boundaries.Guessed(new LineIndex(), new SharedTexts());
    List<String> rows = new ArrayList<>();
    for (int at = splits.size() - 1; at >= 0; at--) {
      Boundaries boundaries =
          surveyed ? new Boundaries.Surveyed(summaries.stream().limit(at).toList()) : guessed;
      rows.addAll(0, rows(SerializableUtils.clone(splits.get(at)), table.schema(), boundaries));
    }
    return rows;
  }

  static TableFile open(Path file) throws IOException {
    Location location = LocationResolver.local(file.toString());
    Input input = Input.of("left", file.toString());
    ReadOptions options =
        new ReadOptions(
            input,
            List.of(),
            List.of(),
            List.of(),
            1 << 16,
            ReadOptions.RowEstimate.SAMPLED,
            0,
            null);
    try (FileHead head =
        new FileHead(
            new Listing.Found(
                file.toString(), location, location.storage().status(location.path())))) {
      return Formats.of(Formats.ofInput(head, input)).newOpener(options).open(head, List.of(input));
    }
  }

  private static List<String> rows(Split split, TableSchema schema, Boundaries boundaries)
      throws IOException {
    List<String> rows = new ArrayList<>();
    ColumnBatch.Sink sink =
        batch -> {
          for (int row = 0; row < batch.rows(); row++) {
            rows.add(batch.places().line(row) + " " + batch.places().source(row));
          }
          return batch.rows();
        };
    ScanContext context = new ScanContext(0, 0, null, boundaries, null, null, bytes -> {});
    try (BatchReader reader = split.open(new AllColumns(schema.width()), context)) {
      for (boolean more = true; more; ) {
        more = reader.read(sink);
      }
    }
    return rows;
  }

  private record AllColumns(int width) implements ColumnRequest {
    @Override
    public SortedMap<Integer, Integer> columns() {
      SortedMap<Integer, Integer> columns = new TreeMap<>();
      IntStream.range(0, width).forEach(column -> columns.put(column, 0));
      return columns;
    }

    @Override
    public Set<Integer> valuesBesideText(int delimiter) {
      return columns().keySet();
    }

    @Override
    public boolean mayReject() {
      return true;
    }
  }
}
