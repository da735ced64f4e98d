package dev.joist.source.lake;

import dev.joist.job.BadDataException;
import dev.joist.job.Input;
import dev.joist.job.InvalidJobException;
import dev.joist.kernel.parallel.ParallelMap;
import dev.joist.kernel.type.ColumnType;
import dev.joist.source.compute.InputFormulas;
import dev.joist.source.spi.Source;
import dev.joist.table.FileColumns;
import dev.joist.table.RowGroup;
import dev.joist.table.SizeEstimate;
import dev.joist.table.Split;
import dev.joist.table.TableFile;
import dev.joist.table.TableSchema;
import dev.joist.table.Trait;
import dev.joist.table.audit.InputStats;
import dev.joist.table.audit.Omission;
import dev.joist.table.audit.RowLocation;
import dev.joist.words.Phrases;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.roaringbitmap.RoaringBitmap;

/**
 * Makes a source of a snapshot: it passes over the files that filters rule out, and opens the
 * others.
 */
public final class LakeOpener {
  /** Opening mostly waits on storage, not on the processor. */
  private static final int MAX_THREADS = 16;

  private final TableFolder table;
  private final Input input;
  private final int number;
  private final Snapshot snapshot;
  private final List<LakeColumn> columns;
  private final TableSchema schema;
  private final FileColumns inOrder;
  private final List<String> bounded;
  private final FileSkipper skipper;
  private final List<Source.Part> parts = new ArrayList<>();
  private final InputStats omitted = new InputStats();
  private SizeEstimate size = SizeEstimate.EMPTY;
  private Optional<MappedFile> first = Optional.empty();
  private long skippedGroups;

  private record Opened(MappedFile file, RoaringBitmap deleted) {}

  /** An opener of the input of this number. */
  public LakeOpener(TableFolder table, Snapshot snapshot, InputFormulas formulas, int number) {
    this.table = table;
    this.snapshot = snapshot;
    this.number = number;
    input = table.options().input();
    List<LakeColumn> all =
        new ArrayList<>(LakeColumn.of(snapshot.fields(), table.options().paths()));
    all.addAll(fileColumn(all));
    columns = List.copyOf(all);
    schema =
        new TableSchema(
            columns.stream().map(LakeColumn::name).toList(),
            columns.stream().map(LakeColumn::type).toList(),
            true);
    inOrder = FileColumns.inOrder(schema.types(), input.decimalComma());
    bounded =
        snapshot.fields().stream()
            .filter(field -> table.isFilteredBy(field.name()))
            .flatMap(field -> Stream.concat(Stream.of(field.name()), field.storedNames().stream()))
            .toList();
    skipper = new FileSkipper(table.name(), columns, schema, formulas);
  }

  private List<LakeColumn> fileColumn(List<LakeColumn> others) {
    String name = input.fileColumn();
    if (name == null) {
      return List.of();
    }
    if (others.stream().anyMatch(column -> column.name().equals(name))) {
      throw new InvalidJobException(
          "Input %s has a column %s already. Rename the --file-column."
              .formatted(input.name(), Phrases.quoted(name)));
    }
    return LakeColumn.of(
        List.of(TableField.of(name, null, List.of(), ColumnType.Simple.TEXT)), List.of());
  }

  public Source open() throws IOException {
    List<DataFile> wanted = new ArrayList<>();
    long uncounted = 0;
    for (DataFile file : snapshot.files()) {
      Optional<Omission> why = skipper.rejects(file);
      if (why.isEmpty()) {
        wanted.add(file);
      } else if (file.storedRows().isPresent() && file.deletedRows().isPresent()) {
        omit(
            why.get(),
            table.nameOf(file.location()),
            0,
            file.storedRows().getAsLong() - file.deletedRows().getAsLong());
      } else {
        uncounted++;
      }
    }
    ParallelMap.forEach(
        wanted,
        ParallelMap.threadsFor(MAX_THREADS, table.options().maxRecordBytes()),
        this::open,
        this::add);
    List<String> notes = new ArrayList<>(snapshot.notes());
    if (uncounted > 0) {
      notes.add("the filter left " + Phrases.count(uncounted, "file") + " unread and uncounted.");
    }
    return new LakeSource(
        input,
        table.name(),
        snapshot.format(),
        snapshot.number(),
        schema,
        size,
        List.copyOf(parts),
        first,
        omitted,
        new Source.Skipped(snapshot.files().size() - wanted.size(), skippedGroups),
        notes);
  }

  private void omit(Omission why, String file, long rowsBefore, long rows) {
    RowLocation place =
        new RowLocation(number, parts.size(), rowsBefore + 1, file + ", row " + (rowsBefore + 1));
    omitted.countOmitted(why, rows, () -> place);
  }

  /** Called by several threads at once. */
  private Opened open(DataFile file) throws IOException {
    String name = table.nameOf(file.location());
    Map<String, Constant> constants = new HashMap<>(file.partition());
    if (input.fileColumn() != null) {
      constants.put(input.fileColumn(), Constant.of(ColumnType.Simple.TEXT, name));
    }
    MappedFile mapped = MappedFile.open(table, file.location(), columns, constants, bounded);
    long rows = mapped.stored().estimate().rows();
    if (rows != file.storedRows().orElse(rows)) {
      throw new BadDataException(
          "%s has %s, but its table's log says %s. It was changed since. Fetch the table again."
              .formatted(
                  name, Phrases.count(rows, "row"), Phrases.number(file.storedRows().getAsLong())));
    }
    RoaringBitmap deleted = new RoaringBitmap();
    file.deletions()
        .forEach(
            position -> {
              if (position < 0 || position >= Math.min(rows, Integer.MAX_VALUE)) {
                throw new BadDataException(
                    rows > Integer.MAX_VALUE
                        ? name
                            + " has deleted rows, and more than the limit of 2 billion for such a file. Compact the table."
                        : "The table deletes row %s of %s, which has %s. Fetch the table again."
                            .formatted(
                                Phrases.number(position + 1), name, Phrases.count(rows, "row")));
              }
              deleted.add((int) position);
            });
    deleted.runOptimize();
    return new Opened(mapped, deleted);
  }

  private void add(Opened opened) {
    FileMapping mapping = opened.file().mapping();
    RoaringBitmap deleted = opened.deleted();
    List<RowGroup> groups = opened.file().stored().rowGroups();
    BitSet rejected = new BitSet();
    long deletedRows = deleted.getLongCardinality();
    for (int place = 0; place < groups.size(); place++) {
      RowGroup group = groups.get(place);
      Optional<Omission> why = skipper.rejects(mapping.ofTable(group));
      if (why.isPresent()) {
        long gone =
            deleted.isEmpty()
                ? 0
                : deleted.rangeCardinality(group.rowsBefore(), group.rowsBefore() + group.rows());
        omit(why.get(), mapping.file(), group.rowsBefore(), group.rows() - gone);
        deletedRows -= gone;
        rejected.set(place);
      }
    }
    skippedGroups += rejected.cardinality();
    TableFile rest = opened.file().stored().without(rejected);
    SizeEstimate stored = rest.estimate();
    size =
        size.plus(
            new SizeEstimate(
                stored.dataBytes(), stored.apparentBytes(), stored.rows() - deletedRows, true));
    first = first.or(() -> Optional.of(opened.file()));
    parts.add(
        new Source.Part(
            mapping.file(),
            Set.of(Trait.SNAPSHOTS),
            inOrder,
            bytes ->
                rest.splits(bytes).stream()
                    .<Split>map(split -> new LakeSplit(split, mapping, deleted))
                    .toList(),
            line -> rest.describeLine(mapping.file(), line)));
  }
}
