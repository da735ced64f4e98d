package dev.joist.kernel.pass;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joist.kernel.key.RowLayout;
import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.Row;
import dev.joist.kernel.row.RowTemplate;
import dev.joist.kernel.row.Span;
import dev.joist.kernel.row.Swar;
import java.util.Arrays;

/**
 * What earlier passes, or the grouping of this one, found out about a row. It travels in a cell.
 *
 * @param matches the matches of a right row that no pass has used up: 0, 1, or 2 for more
 * @param fate what became of it in a group
 * @param group the id of that group's first left row
 * @param amount what it gave that group's total, as a bare decimal
 * @param label its key in that pass
 */
@SuppressWarnings("ArrayRecordComponent") // Never changed, and never compared.
public record Mark(int matches, Fate fate, long group, String amount, byte[] label) {
  public static final RowLayout.Cell CELL = RowLayout.Cell.empty("mark");

  private static final Mark NONE = new Mark(0, Fate.NONE, 0, "", new byte[0]);
  private static final Fate[] FATES = Fate.values();

  /** The length of a mark that has a group, but no amount and no label. */
  private static final int BARE_BYTES = 2 + Long.BYTES + 1;

  /** What grouping made of a row. A later fate replaces only those before it in this list. */
  public enum Fate {
    NONE,
    /** It had too many candidates to be searched. */
    CROWDED,
    AMBIGUOUS,
    UNBALANCED,
    MATCHED;

    public boolean hasGroup() {
      return compareTo(CROWDED) > 0;
    }
  }

  public static Mark read(Row row, int cell) {
    return cell == RowTemplate.NO_CELL ? NONE : read(row.bytes(), row.cell(cell));
  }

  static Mark read(byte[] bytes, long cell) {
    if (Span.length(cell) == 0) {
      return NONE;
    }
    int at = Span.start(cell);
    Fate fate = FATES[bytes[at + 1]];
    if (!fate.hasGroup()) {
      return new Mark(bytes[at], fate, 0, "", NONE.label);
    }
    if (Span.length(cell) == BARE_BYTES) {
      return new Mark(bytes[at], fate, Swar.word(bytes, at + 2), "", NONE.label);
    }
    long amount = Span.content(bytes, at + 2 + Long.BYTES);
    return new Mark(
        bytes[at],
        fate,
        Swar.word(bytes, at + 2),
        new String(bytes, Span.start(amount), Span.length(amount), UTF_8),
        Arrays.copyOfRange(bytes, Span.end(amount), Span.end(cell)));
  }

  /** Returns the content of its cell, in a buffer that it clears first. */
  public Bytes write(Bytes out) {
    out.clear();
    out.add(matches);
    out.add(fate.ordinal());
    if (fate.hasGroup()) {
      byte[] text = amount.getBytes(UTF_8);
      out.addLong(group);
      out.addWithLength(text, 0, text.length);
      out.add(label);
    }
    return out;
  }

  Mark withMatches(long more) {
    return new Mark((int) Math.min(2, matches + more), fate, group, amount, label);
  }

  /** Returns it after one more pass, unless that found less than is known. */
  public Mark after(Fate found, long inGroup, String ownAmount, byte[] ownLabel) {
    return found.compareTo(fate) > 0
        ? new Mark(
            matches,
            found,
            inGroup,
            ownAmount,
            found == Fate.MATCHED ? unbalancedLabel() : ownLabel)
        : this;
  }

  /** Returns the key of a row that was once in an unbalanced group, and nothing for any other. */
  byte[] unbalancedLabel() {
    return fate == Fate.UNBALANCED || fate == Fate.MATCHED ? label : NONE.label;
  }
}
