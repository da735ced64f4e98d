package dev.joist.kernel.join;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.fail;

import dev.joist.format.delimited.DelimitedCellEncoder;
import dev.joist.grouping.JoinKinds;
import dev.joist.job.How;
import dev.joist.job.Output;
import dev.joist.job.Side;
import dev.joist.kernel.key.KeyRule;
import dev.joist.kernel.key.RowLayout;
import dev.joist.kernel.key.VectorEncoder;
import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.ColumnVector;
import dev.joist.kernel.row.RowBuffer;
import dev.joist.kernel.row.RowTemplate;
import dev.joist.kernel.row.Slice;
import dev.joist.kernel.stats.JoinStats;
import dev.joist.kernel.type.ColumnType;
import dev.joist.kernel.type.ValueForm;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * One join in the kernel alone, with no pipeline and no files. A row is its key and its number, and
 * comes out as {@code L3 R7}, with a dash for an absent side.
 */
final class KernelJoin {
  final JoinStats stats = new JoinStats();
  final JoinCondition condition;
  final OutputTemplates templates;
  long bytesRead;
  int openSpills;

  private final RowLayout layout;
  private final Bytes written = new Bytes();
  private final RowBuffer outlet = new RowBuffer(batch -> written.add(batch.toArray()));

  KernelJoin(How how, boolean firstMatch, boolean matchMissing) {
    KeyRule key =
        new KeyRule(
            List.of(0),
            List.of(ValueForm.TEXT),
            Set.of(),
            List.of(KeyRule.Conventions.NONE),
            matchMissing,
            false,
            List.of());
    RowLayout.Cell number =
        new RowLayout.Cell(
            List.of(1), List.of(ValueForm.TEXT), new DelimitedCellEncoder(",", Output.to("-"), 2));
    layout = new RowLayout(key, List.of(number), false, RowLayout.Keys.ACTUAL);
    Selection selection = firstMatch ? new Selection.First() : new Selection.All();
    condition =
        new JoinCondition(layout, layout, null, selection, null, new HashAlgorithm(selection));
    templates =
        new OutputTemplates(
            JoinKinds.emitsPairs(how) ? template(true, true) : null,
            side(how, Side.LEFT),
            side(how, Side.RIGHT),
            List.of());
  }

  private OutputTemplates.OneSide side(How how, Side side) {
    RowTemplate alone = template(side == Side.LEFT, side == Side.RIGHT);
    return new OutputTemplates.OneSide(
        JoinKinds.emitsAlone(how, side, true) ? alone : null,
        JoinKinds.emitsAlone(how, side, false) ? alone : null,
        null,
        List.of());
  }

  private static RowTemplate template(boolean left, boolean right) {
    RowTemplate.Builder template = new RowTemplate.Builder();
    template.constant((left ? "L" : "-").getBytes(UTF_8));
    if (left) {
      template.cell(Side.LEFT, 0);
    }
    template.constant((right ? " R" : " -").getBytes(UTF_8));
    if (right) {
      template.cell(Side.RIGHT, 0);
    }
    template.constant("\n".getBytes(UTF_8));
    return template.build();
  }

  /** Encodes rows with these keys, so many to a slice. */
  List<Slice> slices(List<String> keys, int rowsPerSlice) throws IOException {
    List<Slice> slices = new ArrayList<>();
    ColumnVector[] columns = {new ColumnVector(0), new ColumnVector(0)};
    VectorEncoder encoder =
        new VectorEncoder(
            layout,
            column ->
                new VectorEncoder.Column(
                    columns[column], ColumnType.Simple.TEXT, ColumnType.Simple.TEXT));
    for (int from = 0; from < keys.size(); from += rowsPerSlice) {
      Bytes rows = new Bytes();
      int to = Math.min(keys.size(), from + rowsPerSlice);
      for (int row = from; row < to; row++) {
        List<String> values = List.of(keys.get(row), Integer.toString(row));
        for (int column = 0; column < columns.length; column++) {
          columns[column].clear().add(values.get(column).getBytes(UTF_8));
          columns[column].set(0, 0, columns[column].buffer().size());
        }
        encoder.encode(1, 0, null, one -> one.write(0, rows), (refused, bad) -> fail());
      }
      slices.add(slice(rows, to - from));
    }
    return slices;
  }

  private Slice slice(Bytes bytes, int rows) {
    byte[] copy = bytes.toArray();
    return new Slice() {
      @Override
      public int bytes() {
        return copy.length;
      }

      @Override
      public int rows() {
        return rows;
      }

      @Override
      public void appendTo(Bytes out) {
        bytesRead += copy.length;
        out.add(copy);
      }
    };
  }

  MatchConsumer consumer(boolean writes) {
    return new MatchWriter(
        templates, stats, writes ? Map.of(OutputKind.RESULT, outlet) : Map.of(), Long.MAX_VALUE);
  }

  void partition(List<Slice> left, List<Slice> right, long maxTableBytes, boolean writes)
      throws IOException {
    new PartitionJoin(condition, consumer(writes), maxTableBytes, this::spill).join(left, right);
  }

  private Spill spill() {
    openSpills++;
    return new Spill() {
      @Override
      public Slice write(Bytes bytes, int rows) {
        return slice(bytes, rows);
      }

      @Override
      public void finish() {}

      @Override
      public void close() {
        openSpills--;
      }
    };
  }

  /** Probes as the tasks of a broadcast do: each slice with counts of its own, added at the end. */
  void broadcast(Side side, List<Slice> built, List<Slice> probed) throws IOException {
    BuildSide table = condition.newBuildSide(side);
    table.load(built);
    JoinMatcher last = table.newMatcher();
    for (Slice slice : probed) {
      JoinMatcher own = table.newMatcher();
      Slice.forEach(
          List.of(slice),
          new Bytes(),
          rows -> layout.newBatch().readAll(rows, batch -> own.probe(batch, consumer(true))));
      last.addFindings(own.findings());
    }
    last.finishBuildSide(consumer(true));
  }

  List<String> rows() throws IOException {
    outlet.flush();
    return new String(written.toArray(), UTF_8).lines().toList();
  }
}
