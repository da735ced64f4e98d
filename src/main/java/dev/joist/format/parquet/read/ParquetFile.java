package dev.joist.format.parquet.read;

import static java.util.Objects.requireNonNullElse;

import dev.joist.format.parquet.schema.Footer;
import dev.joist.format.parquet.schema.Node;
import dev.joist.format.parquet.schema.SchemaReader;
import dev.joist.format.parquet.schema.TimeConventions;
import dev.joist.kernel.type.ColumnType;
import dev.joist.table.FieldIds;
import dev.joist.table.FileHead;
import dev.joist.table.ReadOptions;
import dev.joist.table.RowGroup;
import dev.joist.table.SizeEstimate;
import dev.joist.table.Split;
import dev.joist.table.TableFile;
import dev.joist.table.TableSchema;
import dev.joist.table.file.MalformedFileException;
import dev.joist.table.file.SeekableFile;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.LongAccumulator;
import java.util.function.LongConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A Parquet file, as its footer describes it. */
public final class ParquetFile implements TableFile {
  /** No table is this large, and sums of such sizes cannot overflow. */
  private static final double MAX_GROUP_BYTES = 0x1p40;

  private final TableSchema schema;
  private final FieldIds fieldIds;
  private final List<ParquetSplit.Group> groups = new ArrayList<>();
  private final List<SizeEstimate> sizes = new ArrayList<>();
  private final List<RowGroup> bounded = new ArrayList<>();
  private final ParquetSplit.Source source;
  private final double[] columnBytes;
  private SizeEstimate estimate = SizeEstimate.EMPTY;

  /** What is kept of a row group until the whole footer is read. */
  private record Listed(long rows, PackedChunks chunks, Map<Integer, ChunkBounds> bounds) {}

  private ParquetFile(ParquetFile whole, BitSet skipped) {
    schema = whole.schema;
    fieldIds = whole.fieldIds;
    source = whole.source;
    columnBytes = whole.columnBytes;
    for (int number = skipped.nextClearBit(0);
        number < whole.groups.size();
        number = skipped.nextClearBit(number + 1)) {
      groups.add(whole.groups.get(number));
      estimate = estimate.plus(whole.sizes.get(number));
    }
  }

  private ParquetFile(FileHead head, Footer footer, List<Listed> listed, ReadOptions options)
      throws IOException {
    TimeConventions times = TimeConventions.of(footer.metadata());
    List<SchemaReader.Field> fields = SchemaReader.read(footer.metadata().getSchema(), times);
    fieldIds = FieldIds.of(null, fields.stream().map(SchemaReader.Field::ids).toList());
    List<ParquetSplit.Selection> columns = columns(fields, options);
    schema =
        new TableSchema(
            columns.stream().map(ParquetSplit.Selection::name).toList(),
            columns.stream().map(ParquetSplit.Selection::type).toList(),
            true);
    columnBytes = new double[columns.size()];
    source =
        new ParquetSplit.Source(
            head.name(), head.location(), footer.start(), columns, times, options.maxRecordBytes());
    int number = 0;
    for (Listed group : listed) {
      if (options.hasFilters() && group.rows() > 0) {
        bounded.add(new RowGroup(estimate.rows(), group.rows(), boundsOf(group, footer)));
      }
      add(group, ++number);
    }
    // Some old writers leave the file's count at zero.
    if (footer.metadata().getNum_rows() != estimate.rows()
        && footer.metadata().getNum_rows() != 0) {
      throw new IOException("The row groups do not have the file's rows");
    }
  }

  public static TableFile open(FileHead head, ReadOptions options) throws IOException {
    LongAccumulator footerBytes = new LongAccumulator(Math::max, 0);
    try {
      return open(head, options, footerBytes::accumulate);
    } catch (OutOfMemoryError full) {
      throw HeapNeeds.ofFooter(head.name(), footerBytes.get(), full);
    }
  }

  private static TableFile open(FileHead head, ReadOptions options, LongConsumer rangeBytes)
      throws IOException {
    try (SeekableFile file = new SeekableFile(head.location(), head.sizeBytes())) {
      List<Listed> groups = new ArrayList<>();
      Footer footer =
          Footer.read(
              (from, to) -> {
                rangeBytes.accept(to - from);
                return file.range(from, to);
              },
              head.sizeBytes(),
              group ->
                  groups.add(
                      new Listed(
                          group.getNum_rows(),
                          new PackedChunks(
                              group.getNum_rows() == 0 ? List.of() : group.getColumns()),
                          ChunkBounds.of(
                              group.getColumns(),
                              options.hasFilters() && group.getNum_rows() > 0
                                  ? options.mentioned()
                                  : List.of()))));
      return MalformedFileException.decoding(
          Footer.PART, () -> new ParquetFile(head, footer, groups, options));
    }
  }

  /** Returns the top-level columns, and then the members of structs that the job names. */
  private static List<ParquetSplit.Selection> columns(
      List<SchemaReader.Field> fields, ReadOptions options) {
    List<ParquetSplit.Selection> columns = new ArrayList<>();
    fields.forEach(field -> columns.add(new ParquetSplit.Selection(field.name(), field.node())));
    for (String path : options.paths()) {
      if (fields.stream().noneMatch(field -> field.name().equals(path))) {
        fields.stream()
            .flatMap(field -> follow(field.name(), field.node(), path))
            .findFirst()
            .ifPresent(node -> columns.add(new ParquetSplit.Selection(path, node)));
      }
    }
    return List.copyOf(columns);
  }

  private static Stream<Node> follow(String name, Node node, String path) {
    if (name.equals(path)) {
      return Stream.of(node);
    }
    if (path.startsWith(name + ".")
        && node instanceof Node.Group group
        && node.type() instanceof ColumnType.Struct struct) {
      return IntStream.range(0, group.members().size())
          .boxed()
          .flatMap(
              i ->
                  follow(
                      name + "." + struct.members().get(i).name(), group.members().get(i), path));
    }
    return Stream.empty();
  }

  private void add(Listed group, int number) throws IOException {
    if (group.rows() < 0) {
      throw new IOException("A count of rows is negative");
    }
    if (group.rows() == 0) {
      return;
    }
    List<Chunk> chunks = group.chunks().unpack();
    double bytes = 0;
    for (int column = 0; column < columnBytes.length; column++) {
      for (Node.Leaf leaf : source.columns().get(column).node().leaves()) {
        Chunk chunk = chunks.get(leaf.index());
        if (chunk.physical() != leaf.physical()
            || (leaf.repetition() == 0 && chunk.entries() != group.rows())) {
          throw new IOException("A chunk does not fit its column");
        }
        double own = chunk.valueBytes(leaf);
        columnBytes[column] += own;
        bytes += own;
      }
    }
    long dataBytes = (long) Math.min(bytes, MAX_GROUP_BYTES);
    groups.add(
        new ParquetSplit.Group(
            number,
            estimate.rows(),
            group.rows(),
            group.chunks(),
            dataBytes,
            chunks.stream().mapToLong(Chunk::diskBytes).sum()));
    sizes.add(
        new SizeEstimate(
            dataBytes,
            (long)
                Math.min(chunks.stream().mapToDouble(Chunk::unpackedBytes).sum(), MAX_GROUP_BYTES),
            group.rows(),
            true));
    estimate = estimate.plus(sizes.get(sizes.size() - 1));
  }

  private Map<Integer, RowGroup.Bounds> boundsOf(Listed group, Footer footer) {
    Map<Integer, RowGroup.Bounds> bounds = new HashMap<>();
    for (int column = 0; column < columnBytes.length; column++) {
      int place = column;
      if (source.columns().get(column).node() instanceof Node.Leaf leaf
          && group.bounds().containsKey(leaf.index())) {
        group
            .bounds()
            .get(leaf.index())
            .decode(leaf, source.times(), requireNonNullElse(footer.metadata().getCreated_by(), ""))
            .ifPresent(found -> bounds.put(place, found));
      }
    }
    return bounds;
  }

  @Override
  public List<RowGroup> rowGroups() {
    return bounded;
  }

  @Override
  public TableFile without(BitSet skipped) {
    return new ParquetFile(this, skipped);
  }

  @Override
  public String describeLine(String file, long line) {
    return file + ", row " + line;
  }

  @Override
  public TableSchema schema() {
    return schema;
  }

  @Override
  public FieldIds fieldIds() {
    return fieldIds;
  }

  @Override
  public SizeEstimate estimate() {
    return estimate;
  }

  @Override
  public double shareOf(List<Integer> columns) {
    return (1 + columns.stream().mapToDouble(column -> columnBytes[column]).sum())
        / (1 + Arrays.stream(columnBytes).sum());
  }

  @Override
  public List<Split> splits(long targetBytes) {
    return Split.pack(groups, ParquetSplit.Group::dataBytes, targetBytes).stream()
        .<Split>map(own -> new ParquetSplit(source, own))
        .toList();
  }
}
