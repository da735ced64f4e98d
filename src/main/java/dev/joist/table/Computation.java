package dev.joist.table;

import dev.joist.expr.eval.Program;
import dev.joist.table.audit.Omission;
import java.io.Serializable;
import java.util.List;
import java.util.Map;

/**
 * What is computed of an input's rows as they are read. The operands of its program are the stored
 * columns, by their numbers.
 *
 * @param results for each column of the input that is computed, the number of that computation in
 *     the program
 * @param reasons for each condition of the program, what its rejected rows are counted as
 * @param added the names of the columns that the user computes, by their number in the program.
 *     Their nulls are counted.
 */
public record Computation(
    Program program,
    Map<Integer, Integer> results,
    List<Omission> reasons,
    Map<Integer, String> added)
    implements Serializable {
  public static final Computation NONE =
      new Computation(Program.empty(), Map.of(), List.of(), Map.of());

  public Computation withoutFilters() {
    return new Computation(program.withConditions(List.of()), results, List.of(), added);
  }
}
