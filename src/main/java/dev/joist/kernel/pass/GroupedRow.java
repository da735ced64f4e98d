package dev.joist.kernel.pass;

import dev.joist.kernel.join.JoinCondition;
import dev.joist.kernel.join.OutputKind;
import dev.joist.kernel.key.RowLayout;
import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.Row;
import dev.joist.kernel.row.RowBatch;
import dev.joist.kernel.row.RowBuffer;
import dev.joist.kernel.row.RowTarget;
import dev.joist.kernel.row.RowTemplate;
import dev.joist.kernel.row.Span;
import dev.joist.kernel.row.Swar;
import dev.joist.kernel.sort.RowIds;
import dev.joist.kernel.sort.RowWithId;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * A row of an output, inside a {@link RowWithId} that sorts it beside the others of its group. A
 * row that is in no group sorts by its own id.
 *
 * @param id that of its left row, or of its right row if it has no other
 * @param partner that of a pair's right row, or else {@link RowWithId#NO_PARTNER}
 * @param mark that of the row whose id it has
 * @param content the {@link Span} of the row itself
 */
public record GroupedRow(long id, long partner, Mark mark, long content) {
  public static GroupedRow read(RowWithId entry) {
    byte[] bytes = entry.bytes();
    int at = Span.start(entry.row());
    long mark = Span.content(bytes, at + 2 * Long.BYTES);
    return new GroupedRow(
        Swar.word(bytes, at),
        Swar.word(bytes, at + Long.BYTES),
        Mark.read(bytes, mark),
        Span.of(Span.end(mark), Span.end(entry.row())));
  }

  /** Returns whether an entry is the first pair of a group that matched. */
  public static boolean beginsGroup(RowWithId entry) {
    return entry.partner() == RowWithId.NO_PARTNER
        && read(entry).mark().fate() == Mark.Fate.MATCHED;
  }

  /** Writes such rows. The pairs of a group must come one after the other. */
  public static final class Writer implements RowTarget {
    private final OutputKind kind;
    private final OneSide left;
    private final OneSide right;
    private final RowBuffer out;
    private long group = -1;
    private long pairsOfGroup;

    private record OneSide(int id, int mark) {
      OneSide(RowLayout layout) {
        this(layout.numberOf(RowIds.CELL), layout.numberOf(Mark.CELL));
      }
    }

    public Writer(OutputKind kind, JoinCondition condition, RowBuffer out) {
      this.kind = kind;
      this.out = out;
      left = new OneSide(condition.left());
      right = new OneSide(condition.right());
    }

    @Override
    public void write(RowTemplate template, Row leftRow, Row rightRow, Owner owner, Row own)
        throws IOException {
      int length = open(owner, own, owner == Owner.PAIR ? rightRow : null);
      template.write(leftRow, rightRow, out.bytes());
      close(length);
    }

    @Override
    public void write(RowTemplate template, RowBatch lefts, RowBatch rights, long rows, Owner owner)
        throws IOException {
      for (long rest = rows; rest != 0; rest &= rest - 1) {
        int row = Long.numberOfTrailingZeros(rest);
        boolean isPair = lefts != rights && owner != Owner.RIGHT && template.hasRightCell();
        int length =
            open(
                owner,
                (owner == Owner.RIGHT ? rights : lefts).row(row),
                isPair ? rights.row(row) : null);
        template.write(lefts, rights, row, out.bytes());
        close(length);
      }
    }

    private int open(Owner owner, Row own, @Nullable Row partner) {
      OneSide side = owner == Owner.RIGHT ? right : left;
      Mark mark = Mark.read(own, side.mark());
      long id = RowIds.read(own, side.id());
      long partnerId =
          partner == null ? RowWithId.NO_PARTNER : RowIds.ofPartner(partner, right.id());
      // An earlier pass may have marked a row that has matched since.
      boolean inGroup =
          mark.fate() == Mark.Fate.MATCHED || (mark.fate().hasGroup() && kind != OutputKind.RESULT);
      Bytes bytes = out.bytes();
      int length =
          inGroup
              ? RowWithId.open(
                  kind,
                  mark.group(),
                  mark.fate() == Mark.Fate.MATCHED ? nextPair(mark.group()) : id + 1,
                  bytes)
              : RowWithId.open(kind, id, partnerId, bytes);
      bytes.addLong(id);
      bytes.addLong(partnerId);
      long cell = side.mark() == RowTemplate.NO_CELL ? 0 : own.cell(side.mark());
      bytes.addWithLength(own.bytes(), Span.start(cell), Span.end(cell));
      return length;
    }

    private long nextPair(long ofGroup) {
      pairsOfGroup = ofGroup == group ? pairsOfGroup + 1 : 0;
      group = ofGroup;
      return pairsOfGroup;
    }

    private void close(int length) throws IOException {
      out.bytes().closeLength(length);
      out.endRow();
    }

    @Override
    public void flush() throws IOException {
      out.flush();
    }
  }
}
