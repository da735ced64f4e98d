package dev.joist.plan;

import dev.joist.job.Input;
import dev.joist.job.InvalidJobException;
import dev.joist.source.spi.Source;
import dev.joist.table.ColumnNames;
import dev.joist.table.Trait;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Refuses an option that does nothing. One that is given for both inputs may suit only one of them.
 * If it suits none, other rows would be read than the user means.
 */
public final class UnusedOptions {
  private UnusedOptions() {}

  public static void refuse(List<Source> inputs) {
    refuseUnusedTypes(inputs);
    refuse(
        inputs,
        Set.of(Trait.CELL_RANGES, Trait.QUERIES),
        Input::table,
        "--table chooses in a workbook or a database, but %s is neither.");
    refuse(
        inputs, Trait.CELL_RANGES, Input::range, "--range chooses in a workbook, but %s is none.");
    refuse(inputs, Trait.QUERIES, Input::query, "--query is for a database, but %s is none.");
    refuse(
        inputs,
        Trait.SNAPSHOTS,
        Input::snapshot,
        "--snapshot is for a Delta or Iceberg table, but %s is neither.");
    refuse(
        inputs,
        Trait.CELL_RANGES,
        Input::sheetColumn,
        "--sheet-column is for a workbook, but %s is none.");
    refuse(
        inputs, Trait.NESTED_RECORDS, Input::records, "--records chooses in JSON, but %s is none.");
    refuse(
        inputs,
        Trait.HEADER_ROWS,
        input -> input.headerRows() > 1 ? input.headerRows() : null,
        "--header-rows is for text or a sheet with a header, but %s is neither.");
  }

  private static void refuse(
      List<Source> inputs, Trait needed, Function<Input, @Nullable Object> value, String problem) {
    refuse(inputs, Set.of(needed), value, problem);
  }

  private static void refuse(
      List<Source> inputs,
      Set<Trait> anyOf,
      Function<Input, @Nullable Object> value,
      String problem) {
    for (Source input : inputs) {
      Object given = value.apply(input.input());
      if (given != null
          && inputs.stream()
              .filter(other -> given.equals(value.apply(other.input())))
              .allMatch(
                  other ->
                      !other.parts().isEmpty()
                          && other.parts().stream()
                              .allMatch(part -> Collections.disjoint(part.traits(), anyOf)))) {
        throw new InvalidJobException(
            problem.formatted(input.describe()) + " Drop it, or give it for the other input.");
      }
    }
  }

  /**
   * A type for both inputs applies to those that have its column. If none has, its name is wrong.
   */
  private static void refuseUnusedTypes(List<Source> inputs) {
    for (Source input : inputs) {
      input
          .input()
          .types()
          .forEach(
              (name, type) -> {
                List<Source> sharing =
                    inputs.stream()
                        .filter(other -> other.input().types().containsKey(name))
                        .toList();
                List<String> names =
                    sharing.stream()
                        .flatMap(other -> other.schema().names().stream())
                        .distinct()
                        .toList();
                if (ColumnNames.candidates(names, name).isEmpty()) {
                  throw new InvalidJobException(
                      "--type: "
                          + ColumnNames.unknown(
                              names, name, sharing.size() == 1 ? input.describe() : "each input")
                          + " A column of the result takes its type from cast().");
                }
              });
    }
  }
}
