package dev.joist.source.compute;

import dev.joist.expr.eval.ProgramBuilder;
import dev.joist.expr.syntax.Expr;
import dev.joist.expr.syntax.Formula;
import dev.joist.job.Input;
import dev.joist.job.Job;
import dev.joist.kernel.key.KeyRule;
import dev.joist.kernel.row.ColumnVector;
import dev.joist.kernel.type.ColumnType;
import dev.joist.table.ColumnNames;
import dev.joist.table.audit.Omission;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The expressions of one input, parsed: its types, its computed columns and its filters. */
public final class InputFormulas {
  private final Input input;
  private final int number;
  private final List<KeyRule.Conventions> conventions;
  private final @Nullable ZoneId zone;
  private final List<Formula> types = new ArrayList<>();
  private final List<Formula> adds;

  /** Each is one conjunct, so that it can rule out a file by itself. */
  private final List<Formula> filters = new ArrayList<>();

  /** Parses those of the input of this number, and refuses any that is malformed. */
  public InputFormulas(Job job, int number) {
    this.number = number;
    input = job.inputs().get(number);
    conventions = KeyRule.conventionsOf(job.inputs());
    zone = job.steps().isEmpty() ? null : job.steps().get(Math.max(0, number - 1)).timeZone();
    input.types().forEach((column, type) -> types.add(Formula.typed(column, type)));
    adds = input.add().stream().map(text -> Formula.column(option("add"), text)).toList();
    input.where().forEach(text -> filters.add(Formula.where(text)));
    input
        .filter()
        .forEach(text -> filters.addAll(Formula.condition(option("filter"), text).conjuncts()));
  }

  private String option(String name) {
    return input.name().equals("left") || input.name().equals("right")
        ? "--" + input.name() + "-" + name
        : input.name() + "'s " + name;
  }

  public boolean isEmpty() {
    return types.isEmpty() && adds.isEmpty() && filters.isEmpty();
  }

  /** Returns the names of all the columns that they read. */
  public List<String> names() {
    return Stream.of(types, adds, filters)
        .flatMap(List::stream)
        .flatMap(formula -> formula.tree().names().stream())
        .map(Expr.Name::text)
        .toList();
  }

  /** Returns whether a name is that of a computed column. */
  public boolean computes(String name) {
    return !ColumnNames.candidates(adds.stream().map(Formula::name).toList(), name).isEmpty();
  }

  /** Returns the stored columns that the computed ones among some names are made of. */
  public List<String> sourcesOf(List<String> names) {
    return adds.stream()
        .filter(add -> !ColumnNames.candidates(names, add.name()).isEmpty())
        .flatMap(
            add ->
                add.tree().names().stream()
                    .map(Expr.Name::text)
                    .filter(name -> name.equals(add.name()) || !computes(name)))
        .distinct()
        .toList();
  }

  Input input() {
    return input;
  }

  List<Formula> types() {
    return types;
  }

  List<Formula> adds() {
    return adds;
  }

  List<Formula> filters() {
    return filters;
  }

  @Nullable ZoneId zone() {
    return zone;
  }

  ProgramBuilder newProgram() {
    return new ProgramBuilder(conventions, zone);
  }

  /** Returns a vector that has one value of this input, or a null. */
  ColumnVector oneValue(ColumnType type, byte @Nullable [] value) {
    ColumnVector vector = new ColumnVector(KeyRule.origin(conventions, number, type));
    if (value == null) {
      vector.setNulls(1);
    } else {
      vector.buffer().add(value);
      vector.set(0, 0, value.length);
    }
    return vector;
  }

  static Omission reason(Formula filter) {
    return filter.option().equals("--where") ? Omission.WHERE : Omission.FILTER;
  }
}
