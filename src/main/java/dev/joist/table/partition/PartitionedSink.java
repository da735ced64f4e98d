package dev.joist.table.partition;

import dev.joist.job.Output;
import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.CellEncoder;
import dev.joist.kernel.row.PrefixedCellEncoder;
import dev.joist.kernel.type.ValueForm;
import dev.joist.storage.Location;
import dev.joist.table.Fragment;
import dev.joist.table.FragmentWriter;
import dev.joist.table.RowSink;
import dev.joist.table.TableSchema;
import dev.joist.table.TableSink;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/**
 * An output that has a folder for each value of some columns. A record is two cells, each after its
 * length: those values, and the row as a part holds it.
 *
 * <p>A task sorts its rows by folder, through a file, and then writes one part at a time, so
 * neither its memory nor its open files grow with the folders. It leaves a folder's rows to the
 * driver if they are few, so that many tasks do not make many tiny files.
 *
 * @param columns the names of the columns
 * @param values how their values are encoded
 * @param parts the format of the parts
 */
public record PartitionedSink(List<String> columns, CellEncoder values, TableSink parts)
    implements RowSink {
  /**
   * Receives the fragments of one partition. Their files are in the same scratch folder as the
   * tasks' fragments.
   */
  public interface Visitor {
    void visit(String path, List<Fragment> fragments) throws IOException;
  }

  /** A sink for these columns, whose absent values are as the output's options say. */
  public static PartitionedSink of(TableSchema columns, Output options, TableSink parts) {
    List<ValueForm> forms =
        columns.types().stream().map(type -> ValueForm.of(ValueForm.Style.TEXT, type)).toList();
    return new PartitionedSink(
        columns.names(), new PrefixedCellEncoder(options.givenFill(), forms), parts);
  }

  /** Returns the path below the output for one record's values. */
  String path(byte[] bytes, int from) {
    List<String> folders = new ArrayList<>();
    int at = from;
    for (String column : columns) {
      folders.add(FolderNames.of(column, Bytes.nullableText(bytes, at)));
      at = Bytes.skipNullable(bytes, at, 1);
    }
    return String.join("/", folders);
  }

  @Override
  public FragmentWriter open(Location folder) {
    return new PartitionWriter(this, folder);
  }

  /** Visits each folder that these fragments have rows for. Rows keep their order within it. */
  public void forEachFolder(List<Fragment> ordered, Location folder, Visitor visitor)
      throws IOException {
    try (SortedRuns runs = new SortedRuns(folder, ordered.stream().map(Fragment::blob).toList())) {
      while (runs.hasNext()) {
        List<SortedRuns.Entry> entries = runs.next();
        List<Fragment> fragments = new ArrayList<>();
        int from = 0;
        for (int at = 0; at <= entries.size(); at++) {
          if (at == entries.size() || entries.get(at).isFragment()) {
            if (from < at) {
              fragments.add(runs.write(entries.subList(from, at), parts));
            }
            if (at < entries.size()) {
              fragments.add(runs.fragment(entries.get(at)));
            }
            from = at + 1;
          }
        }
        visitor.visit(entries.get(0).path(), fragments);
      }
    }
  }
}
