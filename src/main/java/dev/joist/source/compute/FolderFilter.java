package dev.joist.source.compute;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.joist.expr.eval.Evaluator;
import dev.joist.expr.eval.Program;
import dev.joist.expr.syntax.Expr;
import dev.joist.expr.syntax.Formula;
import dev.joist.job.InvalidJobException;
import dev.joist.kernel.type.ColumnType;
import dev.joist.table.ColumnNames;
import dev.joist.table.TableSchema;
import dev.joist.table.audit.Omission;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Rules out files by the values of their {@code name=value} folders. Thread-safe. */
public record FolderFilter(InputFormulas formulas) {
  /**
   * Returns the names that each filter reads which these values make false. Such a filter counts
   * only if the file has none of them itself.
   */
  public List<List<String>> rejecting(Map<String, Optional<String>> folders) {
    return falseFilters(folders).map(FolderFilter::namesIn).toList();
  }

  /** Returns what the rows that have these values are counted as, if a filter is false for them. */
  public Optional<Omission> reason(Map<String, Optional<String>> folders) {
    return falseFilters(folders).map(InputFormulas::reason).findFirst();
  }

  private static List<String> namesIn(Formula filter) {
    return filter.tree().names().stream().map(Expr.Name::text).toList();
  }

  private Stream<Formula> falseFilters(Map<String, Optional<String>> folders) {
    List<String> columns = List.copyOf(folders.keySet());
    return formulas.filters().stream()
        .filter(
            filter ->
                !namesIn(filter).isEmpty()
                    && namesIn(filter).stream()
                        .allMatch(
                            name ->
                                ColumnNames.candidates(columns, name).size() == 1
                                    && !formulas.computes(name))
                    // Whether an empty value is null depends on the file's format.
                    && rejects(filter, folders, true)
                    && rejects(filter, folders, false));
  }

  private boolean rejects(
      Formula filter, Map<String, Optional<String>> folders, boolean emptyIsNull) {
    ComputationBinder binder =
        new ComputationBinder(
            formulas,
            new TableSchema(List.copyOf(folders.keySet()), true),
            emptyIsNull,
            "The folders");
    try {
      binder.type(formulas.types());
      binder.filter(filter);
    } catch (InvalidJobException needsTheTypesOfTheFiles) {
      return false;
    }
    Program program = binder.computation().program();
    Evaluator evaluator = new Evaluator(program);
    for (int number = 0; number < program.operands().size(); number++) {
      Optional<String> value = requireNonNull(folders.get(program.operands().get(number).name()));
      evaluator
          .operand(number)
          .readFrom(
              formulas.oneValue(
                  ColumnType.Simple.TEXT, value.map(text -> text.getBytes(UTF_8)).orElse(null)));
    }
    evaluator.begin();
    return evaluator.passing(1) == 0 && evaluator.badRows() == 0;
  }

  public boolean isEmpty() {
    return formulas.filters().isEmpty();
  }
}
