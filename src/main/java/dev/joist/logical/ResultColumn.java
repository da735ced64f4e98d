package dev.joist.logical;

import dev.joist.job.Side;
import dev.joist.kernel.stats.RowAddress;
import dev.joist.kernel.type.ColumnType;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A column of a result.
 *
 * @param name its name
 * @param left the left column that it shows, or {@link #NONE}
 * @param right the right column that it shows where there is no left one, or {@link #NONE}
 * @param input the one input that its values come from, or {@link #NONE}
 * @param type its type, which holds the values of both
 * @param extraction that of the one column that it shows
 * @param filler what it holds where it has no row to show
 */
public record ResultColumn(
    String name,
    int left,
    int right,
    int input,
    ColumnType type,
    @Nullable Extraction extraction,
    Filler filler) {
  /** Stands for no column, and for no single input. */
  public static final int NONE = -1;

  /** What a column holds where it has no row to show. */
  public enum Filler {
    NULL,
    ZERO,
    /** Which sides the row has. */
    INDICATOR,
    /** The name of the pass that matched the row, if any did. */
    PASS,
    /** The number of the row's group, which a last step puts there. */
    GROUP,
    /** The score of a pair that matched by likeness. */
    SCORE
  }

  /** Returns a column that shows no row's. */
  static ResultColumn filled(String name, ColumnType type, Filler filler) {
    return new ResultColumn(name, NONE, NONE, NONE, type, null, filler);
  }

  public ResultColumn(String name, int left, int right, int input, ColumnType type) {
    this(name, left, right, input, type, null, Filler.NULL);
  }

  public ResultColumn named(String other) {
    return new ResultColumn(other, left, right, input, type, extraction, filler);
  }

  /** Returns a column that shows one of a side's as it is. */
  static ResultColumn of(Side side, TableColumn column) {
    return new ResultColumn(
        column.name(),
        side == Side.LEFT ? column.index() : NONE,
        side == Side.RIGHT ? column.index() : NONE,
        column.input(),
        column.type(),
        column.extraction(),
        Filler.NULL);
  }

  /** Returns the columns that hand on the {@link Node#addresses} of a side's node. */
  public static List<ResultColumn> addresses(Side side, Node from) {
    if (from instanceof ScanNode scan) {
      return List.of(address(side, scan.addresses().get(0), scan.number()));
    }
    List<ResultColumn> carried = ((Port) from).carried();
    return IntStream.range(from.schema().width(), carried.size())
        .mapToObj(index -> address(side, index, carried.get(index).input()))
        .toList();
  }

  private static ResultColumn address(Side side, int index, int input) {
    return of(side, new TableColumn("", index, input, RowAddress.TYPE, null));
  }

  /** Returns the column of a side that it shows, or {@link #NONE}. */
  public int of(Side side) {
    return side == Side.LEFT ? left : right;
  }
}
