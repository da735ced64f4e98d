package dev.joist.driver;

import static java.util.Objects.requireNonNull;

import dev.joist.job.Side;
import dev.joist.kernel.join.OutputKind;
import dev.joist.kernel.pass.GroupedRow;
import dev.joist.kernel.pass.Mark;
import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.Slice;
import dev.joist.kernel.row.Span;
import dev.joist.kernel.sort.RowWithId;
import dev.joist.logical.JoinNode;
import dev.joist.logical.Port;
import dev.joist.logical.ResultColumn;
import dev.joist.physical.ListPlan;
import dev.joist.report.JoinReport;
import dev.joist.storage.Location;
import dev.joist.table.Fragment;
import dev.joist.table.Measure;
import dev.joist.table.Sheet;
import dev.joist.table.TableSchema;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.commons.io.function.IOConsumer;
import org.jspecify.annotations.Nullable;

/**
 * The sheets that list a join's rows. Every row is in exactly one of them.
 *
 * @param sorted the {@link GroupedRow}s of all, in order
 */
record WorkbookLists(JoinNode node, JoinReport join, ListPlan plan, List<Slice> sorted) {
  private interface EntryAction {
    void accept(RowWithId entry, GroupedRow row) throws IOException;
  }

  /**
   * Returns those of a join, given any doubtful pairs that it has stored. Their rows are open too.
   */
  List<Sheet> ofJoin(List<Fragment> doubtful, Location folder) {
    List<Sheet> sheets =
        new ArrayList<>(
            List.of(
                new Sheet("Matched", schema(Port.Rows.RESULT), this::matched),
                open("Open left", Side.LEFT),
                open("Open right", Side.RIGHT)));
    if (join.left().unbalanced().rows() + join.right().unbalanced().rows() > 0) {
      sheets.add(groups("Unbalanced", Mark.Fate.UNBALANCED));
    }
    boolean hasAmbiguous = join.left().ambiguous().rows() + join.right().ambiguous().rows() > 0;
    if (hasAmbiguous) {
      sheets.add(groups("Review", Mark.Fate.AMBIGUOUS));
    }
    if (!doubtful.isEmpty()) {
      // Decisions are read only from a file for review, so this has no column for them.
      TableSchema all = node.reviewSchema().orElseThrow();
      Sheet.Rows rows = Sheet.stored(doubtful, folder, all.width());
      sheets.add(
          new Sheet(
              hasAmbiguous ? "Review of names" : "Review",
              all.slice(0, all.width() - 1),
              action ->
                  rows.forEach(values -> action.accept(Arrays.copyOf(values, values.length - 1)))));
    }
    return sheets;
  }

  /** A diff's rows begin with what became of them, which the name of the sheet says. */
  List<Sheet> ofDiff() {
    TableSchema all = schema(Port.Rows.RESULT);
    Sheet.Rows changed =
        action -> {
          @Nullable String[] values = new String[all.width()];
          forEach(
              (entry, row) -> {
                if (entry.kind() == OutputKind.RESULT
                    && "changed".equals(read(entry, row, values)[0])) {
                  action.accept(Arrays.copyOfRange(values, 1, values.length));
                }
              });
        };
    return List.of(
        new Sheet("Changed", all.slice(1, all.width()), changed),
        open("Added", Side.RIGHT),
        open("Removed", Side.LEFT));
  }

  private TableSchema schema(Port.Rows rows) {
    return requireNonNull(plan.schemas().get(rows));
  }

  private void forEach(EntryAction action) throws IOException {
    RowWithId entry = new RowWithId();
    Slice.forEach(
        sorted,
        new Bytes(),
        rows -> {
          for (int at = 0; at < rows.size(); ) {
            at = entry.read(rows.array(), at);
            action.accept(entry, GroupedRow.read(entry));
          }
        });
  }

  private static @Nullable String[] read(
      RowWithId entry, GroupedRow row, @Nullable String[] values) {
    Sheet.read(entry.bytes(), Span.start(row.content()), values, 0, values.length);
    return values;
  }

  private Sheet open(String name, Side side) {
    TableSchema schema = schema(Port.Rows.unmatched(side));
    return new Sheet(
        name,
        schema,
        action -> {
          @Nullable String[] values = new String[schema.width()];
          forEach(
              (entry, row) -> {
                if (entry.kind() == OutputKind.unmatched(side) && !row.mark().fate().hasGroup()) {
                  action.accept(read(entry, row, values));
                }
              });
        });
  }

  /**
   * A row that is in several pairs shows its amounts only in the first, so that their columns add
   * up to the totals.
   */
  private void matched(IOConsumer<@Nullable String[]> action) throws IOException {
    List<ResultColumn> columns = requireNonNull(plan.lists().columns().get(Port.Rows.RESULT));
    int[] ofLeft = amounts(columns, Side.LEFT);
    int[] ofRight = amounts(columns, Side.RIGHT);
    int[] ofGroup =
        IntStream.range(0, columns.size())
            .filter(place -> columns.get(place).filler() == ResultColumn.Filler.GROUP)
            .toArray();
    long[] partners = ofRight.length == 0 ? new long[0] : partners();
    BitSet shown = new BitSet();
    AtomicLong lastLeft = new AtomicLong(-1);
    AtomicLong groups = new AtomicLong();
    @Nullable String[] values = new String[columns.size()];
    forEach(
        (entry, row) -> {
          if (entry.kind() != OutputKind.RESULT) {
            return;
          }
          read(entry, row, values);
          if (lastLeft.getAndSet(row.id()) == row.id()) {
            set(values, ofLeft, null);
          }
          if (partners.length > 0) {
            int partner = Arrays.binarySearch(partners, row.partner());
            if (shown.get(partner)) {
              set(values, ofRight, null);
            }
            shown.set(partner);
          }
          if (row.mark().fate() == Mark.Fate.MATCHED) {
            set(
                values,
                ofGroup,
                Long.toString(groups.addAndGet(GroupedRow.beginsGroup(entry) ? 1 : 0)));
          }
          action.accept(values);
        });
  }

  private static void set(@Nullable String[] values, int[] places, @Nullable String value) {
    for (int place : places) {
      values[place] = value;
    }
  }

  private int[] amounts(List<ResultColumn> columns, Side side) {
    boolean addsUp = node.sums().cells(Side.LEFT).size() + node.sums().cells(Side.RIGHT).size() > 0;
    Map<Integer, Measure> measures = schema(Port.Rows.RESULT).measures();
    return IntStream.range(0, columns.size())
        .filter(place -> columns.get(place).of(side) != ResultColumn.NONE)
        .filter(
            place ->
                Stream.ofNullable(measures.get(place))
                    .anyMatch(measure -> measure.kind() == Measure.Kind.AMOUNT))
        .filter(place -> addsUp)
        .toArray();
  }

  /**
   * Returns the ids of the pairs' right rows, sorted. A search for one that repeats always finds
   * the same place.
   */
  private long[] partners() throws IOException {
    LongStream.Builder ids = LongStream.builder();
    forEach(
        (entry, row) -> {
          if (entry.kind() == OutputKind.RESULT) {
            ids.add(row.partner());
          }
        });
    return ids.build().sorted().toArray();
  }

  /** Returns a line for each row of the groups of one fate, in its own side's columns. */
  private Sheet groups(String name, Mark.Fate fate) {
    TableSchema schema =
        GroupLines.schema(
            schema(Port.Rows.LEFT_ONLY),
            schema(Port.Rows.RIGHT_ONLY),
            join.right().name(),
            fate == Mark.Fate.UNBALANCED);
    return new Sheet(
        name,
        schema,
        action -> {
          GroupLines lines =
              new GroupLines(
                  schema,
                  schema(Port.Rows.LEFT_ONLY).width(),
                  schema(Port.Rows.RIGHT_ONLY).width(),
                  name.charAt(0),
                  action);
          forEach(
              (entry, row) -> {
                if (entry.kind() != OutputKind.RESULT && row.mark().fate() == fate) {
                  lines.add(entry, row);
                }
              });
          lines.finish();
        });
  }
}
