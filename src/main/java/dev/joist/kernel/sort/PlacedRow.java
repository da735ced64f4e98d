package dev.joist.kernel.sort;

import dev.joist.job.Side;
import dev.joist.kernel.join.JoinCondition;
import dev.joist.kernel.join.OutputKind;
import dev.joist.kernel.join.OutputTemplates;
import dev.joist.kernel.key.RowLayout;
import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.PartitionBuffers;
import dev.joist.kernel.row.RowTemplate;
import dev.joist.kernel.row.Span;
import dev.joist.kernel.row.Swar;
import org.jspecify.annotations.Nullable;

/**
 * A cursor over rows of a join's outputs, each after its place in their order: the position of its
 * own row, that of its right partner if it has one, and the kind of its output.
 */
public final class PlacedRow implements Cursor<PlacedRow> {
  /** In place of a position: that of the row that was written before. */
  private static final long SAME_POSITION = -1;

  private static final int HAS_PARTNER = 0x80;
  private static final int NO_PARTNER = 0;
  private static final int PREFIX_BYTES = 2 * Long.BYTES;
  private static final OutputKind[] KINDS = OutputKind.values();

  private byte[] bytes = new byte[0];
  private int start;
  private long row;

  /**
   * Returns a join's templates, such that each row that is published has its positions before it.
   */
  public static OutputTemplates templates(OutputTemplates usual, JoinCondition condition) {
    RowTemplate.Builder both = new RowTemplate.Builder();
    both.cell(Side.LEFT, condition.left().positionCell());
    if (condition.matches() == JoinCondition.Matches.ALL) {
      both.cell(Side.RIGHT, condition.right().positionCell());
    } else {
      both.constant(word(NO_PARTNER));
    }
    return new OutputTemplates(
        after(both.build(), usual.pair()),
        templates(usual.left(), prefix(Side.LEFT, condition.left())),
        templates(usual.right(), prefix(Side.RIGHT, condition.right())),
        usual.fromLeft());
  }

  private static OutputTemplates.OneSide templates(
      OutputTemplates.OneSide usual, RowTemplate prefix) {
    return new OutputTemplates.OneSide(
        after(prefix, usual.matched()),
        after(prefix, usual.unmatched()),
        after(prefix, usual.setAside()),
        usual.keys(),
        usual.summedCells());
  }

  private static @Nullable RowTemplate after(RowTemplate prefix, @Nullable RowTemplate template) {
    return template == null ? null : prefix.followedBy(template);
  }

  /**
   * Returns what stands before a row that takes the place of one that a template has on this side.
   */
  public static RowTemplate prefix(Side side, RowLayout layout) {
    RowTemplate.Builder prefix = new RowTemplate.Builder();
    prefix.cell(side, layout.positionCell());
    prefix.constant(word(NO_PARTNER));
    return prefix.build();
  }

  /** Returns what stands before a row that stays just after the one that was written before it. */
  public static RowTemplate prefixOfFollower() {
    RowTemplate.Builder prefix = new RowTemplate.Builder();
    prefix.constant(word(SAME_POSITION));
    prefix.constant(word(NO_PARTNER));
    return prefix.build();
  }

  private static byte[] word(long value) {
    byte[] word = new byte[Long.BYTES];
    Swar.setWord(word, 0, value);
    return word;
  }

  /** Sorts the rows that such templates write into partitions, each a range of positions. */
  public static final class Ranges {
    private final PartitionBuffers partitions;
    private long position;

    public Ranges(PartitionBuffers partitions) {
      this.partitions = partitions;
    }

    public void add(OutputKind kind, Bytes written) {
      byte[] from = written.array();
      long own = Swar.word(from, 0);
      position = own == SAME_POSITION ? position : own;
      long partner = Swar.word(from, Long.BYTES);
      int partition =
          Swar.spread((int) (position >>> (Positions.BITS - Integer.SIZE)), partitions.count());
      Bytes into = partitions.bytes(partition);
      int before = into.size();
      into.addLong(position);
      if (partner == NO_PARTNER) {
        into.add(kind.ordinal());
      } else {
        into.add(kind.ordinal() | HAS_PARTNER);
        into.addLong(partner);
      }
      into.addWithLength(from, PREFIX_BYTES, written.size());
      partitions.added(partition, into.size() - before);
    }
  }

  @Override
  public int read(byte[] array, int at) {
    // Storing a reference marks a card, which other threads may share.
    if (bytes != array) {
      bytes = array;
    }
    start = at;
    row = Span.content(array, at + 1 + (hasPartner() ? 2 : 1) * Long.BYTES);
    return Span.end(row);
  }

  private boolean hasPartner() {
    return (bytes[start + Long.BYTES] & HAS_PARTNER) != 0;
  }

  long position() {
    return Swar.word(bytes, start);
  }

  private long partner() {
    return hasPartner() ? Swar.word(bytes, start + Long.BYTES + 1) : NO_PARTNER;
  }

  public OutputKind kind() {
    return KINDS[bytes[start + Long.BYTES] & (HAS_PARTNER - 1)];
  }

  /** Adds the row itself, as its output has it. */
  public void writeRow(Bytes out) {
    out.add(bytes, Span.start(row), Span.end(row));
  }

  @Override
  public void write(Bytes out) {
    out.add(bytes, start, Span.end(row));
  }

  @Override
  public int compareEntries(PlacedRow other) {
    int order = Long.compare(position(), other.position());
    return order != 0 ? order : Long.compare(partner(), other.partner());
  }
}
