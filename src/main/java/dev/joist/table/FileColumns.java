package dev.joist.table;

import dev.joist.kernel.type.ColumnType;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Maps the columns of an input to their places in one file. Stored columns that the file lacks are
 * numbered after its own.
 *
 * @param places the place of each stored column
 * @param types the type of each, in all the input's files together
 * @param constants by place, the text of columns that the file lacks; any other that it lacks is
 *     null
 * @param ownWidth how many columns the file has itself
 * @param decimalComma whether the numbers in its text have one
 * @param computation the input's filters and computed columns
 */
public record FileColumns(
    List<Integer> places,
    List<ColumnType> types,
    Map<Integer, String> constants,
    int ownWidth,
    boolean decimalComma,
    Computation computation)
    implements Serializable {
  public FileColumns with(Computation other) {
    return new FileColumns(places, types, constants, ownWidth, decimalComma, other);
  }

  /** Returns those of a file that has just its input's columns, in their order. */
  public static FileColumns inOrder(List<ColumnType> types, boolean decimalComma) {
    return new FileColumns(
        IntStream.range(0, types.size()).boxed().toList(),
        types,
        Map.of(),
        types.size(),
        decimalComma,
        Computation.NONE);
  }
}
