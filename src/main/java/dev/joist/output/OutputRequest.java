package dev.joist.output;

import dev.joist.commit.Destination;
import dev.joist.format.Formats;
import dev.joist.job.Format;
import dev.joist.job.Output;
import dev.joist.storage.Storage;
import dev.joist.table.OutputLayout;
import dev.joist.table.TableFormat;
import dev.joist.table.TableSchema;
import dev.joist.table.TableSink;
import dev.joist.table.partition.PartitionedSink;
import java.util.List;
import java.util.Optional;

/** An output whose format is settled, before its columns are. */
public record OutputRequest(
    Destination destination, Output options, OutputLayout layout, TableFormat format) {
  /** Refuses a name or options that no format can serve. */
  public static OutputRequest ofResult(Destination destination, Output usual) {
    Output options = usual.withPath(destination.name());
    return of(destination, options, Formats.ofResult(options));
  }

  /**
   * A file beside the result takes its format from its name, and only a stream from the options.
   */
  public static OutputRequest ofSideFile(Destination destination, Output usual) {
    Format asked = destination.kind() == Storage.Kind.STREAM ? usual.format() : null;
    return of(
        destination,
        usual.withPath(destination.name()).withPartitionBy(List.of()),
        Formats.ofName(destination.name(), asked));
  }

  private static OutputRequest of(Destination destination, Output options, Format format) {
    OutputLayout layout =
        destination.kind() == Storage.Kind.DIRECTORY ? OutputLayout.PARTS : OutputLayout.ONE_FILE;
    return new OutputRequest(destination, options, layout, Formats.of(format));
  }

  /** Returns a path that one of its parts could have, which does not depend on the columns. */
  public String partPath() {
    StringBuilder path = new StringBuilder();
    options.partitionBy().forEach(column -> path.append(column).append("=0/"));
    return path
        + "part-00000"
        + format.sink(new TableSchema(List.of(), false), options, layout).partExtension();
  }

  /** Plans it for a schema that begins with the columns that it is partitioned by. */
  public OutputPlan plan(TableSchema schema) {
    int folders = options.partitionBy().size();
    TableSink sink = format.sink(schema.slice(folders, schema.width()), options, layout);
    return new OutputPlan(
        destination,
        sink,
        folders == 0
            ? Optional.empty()
            : Optional.of(PartitionedSink.of(schema.slice(0, folders), options, sink)));
  }
}
