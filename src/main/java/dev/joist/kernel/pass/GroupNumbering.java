package dev.joist.kernel.pass;

import dev.joist.job.BadDataException;
import dev.joist.kernel.join.OutputKind;
import dev.joist.kernel.key.RowLayout;
import dev.joist.kernel.key.VectorEncoder;
import dev.joist.kernel.row.BinaryCellEncoder;
import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.ColumnVector;
import dev.joist.kernel.row.Row;
import dev.joist.kernel.row.RowBuffer;
import dev.joist.kernel.row.RowTemplate;
import dev.joist.kernel.row.Span;
import dev.joist.kernel.sort.RowWithId;
import dev.joist.kernel.type.ColumnType;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import org.apache.commons.io.function.IOConsumer;

/**
 * Gives {@link GroupedRow}s, as they come in order, the numbers of their groups. The content of
 * each is a record of cells, which the templates take for the left. Their right is the number.
 *
 * @param inGroup the row of the result for a pair
 * @param alone that for a row of no group
 * @param cells how many a record has
 * @param made the cells that are made of the number
 * @param keepsIds whether the rows are written as {@link RowWithId}s, to be sorted once more
 */
public record GroupNumbering(
    RowTemplate inGroup, RowTemplate alone, int cells, RowLayout made, boolean keepsIds)
    implements Serializable {
  public static final ColumnType TYPE = new ColumnType.Int(Long.SIZE, true);

  /** Returns what takes the rows of one range, before which so many groups begin. */
  public IOConsumer<RowWithId> open(long groupsBefore, RowBuffer out) {
    return new OfRange(this, groupsBefore, out);
  }

  private static final class OfRange implements IOConsumer<RowWithId> {
    private final GroupNumbering plan;
    private final RowBuffer out;
    private final ColumnVector value = new ColumnVector(BinaryCellEncoder.MADE);
    private final VectorEncoder encoder;
    private final Bytes recordBytes = new Bytes();
    private final Bytes numberBytes = new Bytes();
    private final Row record;
    private final Row number;
    private long groups;

    OfRange(GroupNumbering plan, long groupsBefore, RowBuffer out) {
      this.plan = plan;
      this.out = out;
      groups = groupsBefore;
      encoder = VectorEncoder.withoutKey(plan.made(), new ColumnVector[] {value}, List.of(TYPE));
      record = new Row(plan.cells());
      number = plan.made().newRow();
    }

    @Override
    public void accept(RowWithId entry) throws IOException {
      GroupedRow row = GroupedRow.read(entry);
      if (GroupedRow.beginsGroup(entry)) {
        makeNumber(++groups);
      }
      recordBytes.clear();
      Row.addEmptyHead(recordBytes);
      recordBytes.add(entry.bytes(), Span.start(row.content()), Span.end(row.content()));
      record.read(recordBytes.array(), 0);
      RowTemplate template = row.mark().fate() == Mark.Fate.MATCHED ? plan.inGroup() : plan.alone();
      if (plan.keepsIds()) {
        int length = RowWithId.open(OutputKind.RESULT, row.id(), row.partner(), out.bytes());
        template.write(record, number, out.bytes());
        out.bytes().closeLength(length);
      } else {
        template.write(record, number, out.bytes());
      }
      out.endRow();
    }

    private void makeNumber(long next) throws IOException {
      value.clear().addLong(next);
      value.set(0, 0, Long.BYTES);
      numberBytes.clear();
      encoder.encode(
          1,
          0,
          null,
          rows -> rows.write(0, numberBytes),
          (row, bad) -> {
            throw new BadDataException(
                "The number of a group cannot be used so: " + bad.reason() + ".");
          });
      number.read(numberBytes.array(), 0);
    }
  }

  public GroupNumbering keepingIds(boolean keeps) {
    return new GroupNumbering(inGroup, alone, cells, made, keeps);
  }
}
