package dev.joist.compute;

import dev.joist.expr.eval.Program;
import dev.joist.kernel.key.RowLayout;
import dev.joist.kernel.row.BinaryCellEncoder;
import dev.joist.kernel.stats.RowAddress;
import dev.joist.kernel.type.ValueForm;
import java.io.Serializable;
import java.util.List;
import java.util.stream.Stream;

/**
 * What one cell of a row holds for a {@link Program}: some of its operands, and then the addresses
 * of the rows that they came from.
 *
 * @param operands their numbers in the program
 * @param cell how a row's columns are encoded as that
 */
public record OperandCell(List<Integer> operands, RowLayout.Cell cell) implements Serializable {
  /** Returns the cell for some operands, which are these columns of its row. */
  public static OperandCell of(
      Program program, List<Integer> operands, List<Integer> columns, List<Integer> addresses) {
    List<ValueForm> forms =
        Stream.concat(
                operands.stream().map(number -> program.operands().get(number).type()),
                addresses.stream().map(any -> RowAddress.TYPE))
            .map(type -> ValueForm.of(ValueForm.Style.TYPED, type))
            .toList();
    return new OperandCell(
        operands,
        new RowLayout.Cell(
            Stream.concat(columns.stream(), addresses.stream()).toList(),
            forms,
            new BinaryCellEncoder()));
  }
}
