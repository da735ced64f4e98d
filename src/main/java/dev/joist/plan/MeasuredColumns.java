package dev.joist.plan;

import dev.joist.job.Job;
import dev.joist.job.Side;
import dev.joist.job.Step;
import dev.joist.kernel.join.OutputKind;
import dev.joist.kernel.key.KeyRule;
import dev.joist.kernel.reconcile.DiffRule;
import dev.joist.kernel.type.ColumnType;
import dev.joist.logical.ResultColumn;
import dev.joist.logical.TableColumn;
import dev.joist.source.InputPlan;
import dev.joist.table.ColumnNames;
import dev.joist.table.Measure;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the columns of a job's outputs that show a column of {@code --sum} or {@code --near}. Each
 * is traced back to its input, so neither a new name nor its place in a chain matters.
 */
final class MeasuredColumns {
  private final Job job;
  private final List<InputPlan> inputs;
  private final List<JoinSides> schemas;
  private final @Nullable DiffColumns diff;
  private final List<KeyRule.Conventions> conventions;
  private final Map<Source, Measure.Kind> kinds = new HashMap<>();

  /** A column of an input. */
  private record Source(int input, int column) {}

  MeasuredColumns(
      Job job, List<InputPlan> inputs, List<JoinSides> schemas, @Nullable DiffColumns diff) {
    this.job = job;
    this.inputs = inputs;
    this.schemas = schemas;
    this.diff = diff;
    conventions = KeyRule.conventionsOf(job.inputs());
    for (int join = 0; join < schemas.size(); join++) {
      for (Side side : Side.values()) {
        markNear(join, side);
        markSums(join, side);
      }
    }
    for (int input = 0; input < inputs.size(); input++) {
      if (inputs.get(input).input().decimalComma()) {
        markDecimalCommas(input);
      }
    }
  }

  private void markDecimalCommas(int input) {
    List<ColumnType> types = inputs.get(input).schema().types();
    for (int column = 0; column < types.size(); column++) {
      if (types.get(column).isText()) {
        kinds.putIfAbsent(new Source(input, column), Measure.Kind.TEXT_WITH_DECIMAL_COMMA);
      }
    }
  }

  private void markNear(int join, Side side) {
    Step step = job.steps().get(join);
    List<Integer> columns = schemas.get(join).side(side).compared();
    for (int part = 0; part < Math.min(step.near().size(), columns.size()); part++) {
      Comparison near = Comparison.all(step).get(part);
      // Any distance between times needs a unit, other than none at all.
      boolean mayBeTime = near.hasUnit() || near.distance().signum() == 0;
      mark(
          join,
          side,
          columns.get(part),
          mayBeTime ? Measure.Kind.TIME_OR_AMOUNT : Measure.Kind.AMOUNT);
    }
  }

  private void markSums(int join, Side side) {
    for (String given : job.steps().get(join).sum()) {
      List<String> names =
          isEarlierResult(join, side)
              ? schemas.get(join - 1).result().stream().map(ResultColumn::name).toList()
              : inputs.get(inputOf(join, side)).schema().names();
      String[] sides = given.split("=", -1);
      for (int column :
          ColumnNames.candidates(names, sides[side == Side.LEFT ? 0 : sides.length - 1].strip())) {
        mark(join, side, column, Measure.Kind.AMOUNT);
      }
    }
  }

  private void mark(int join, Side side, int column, Measure.Kind kind) {
    sources(join, side, column).forEach(source -> kinds.put(source, kind));
  }

  private static boolean isEarlierResult(int join, Side side) {
    return side == Side.LEFT && join > 0;
  }

  private static int inputOf(int join, Side side) {
    return side == Side.LEFT ? 0 : join + 1;
  }

  private Stream<Source> sources(int join, Side side, int column) {
    if (column == ResultColumn.NONE) {
      return Stream.empty();
    }
    return isEarlierResult(join, side)
        ? sources(join - 1, schemas.get(join - 1).result().get(column))
        : Stream.of(new Source(inputOf(join, side), column));
  }

  /** The key of a full join shows a column of each side. */
  private Stream<Source> sources(int join, ResultColumn column) {
    return Stream.concat(
        sources(join, Side.LEFT, column.left()), sources(join, Side.RIGHT, column.right()));
  }

  /**
   * Returns the measured columns of one of a join's outputs, by their places.
   *
   * @param result the columns that its result writes
   */
  Map<Integer, Measure> of(int join, OutputKind kind, List<ResultColumn> result) {
    if (kinds.isEmpty()) {
      return Map.of();
    }
    List<Optional<Measure>> columns = new ArrayList<>();
    if (kind == OutputKind.RESULT) {
      for (ResultColumn column : result) {
        columns.add(
            diff != null && column.left() == ResultColumn.NONE
                ? ofMadeColumn(diff, DiffRule.MADE_COLUMNS.get(column.right()))
                : measure(sources(join, column)));
      }
    } else {
      Side side = kind == OutputKind.RIGHT_UNMATCHED ? Side.RIGHT : Side.LEFT;
      for (TableColumn column : schemas.get(join).side(side).columns()) {
        columns.add(measure(sources(join, side, column.index())));
      }
    }
    Map<Integer, Measure> measures = new HashMap<>();
    for (int place = 0; place < columns.size(); place++) {
      if (columns.get(place).isPresent()) {
        measures.put(place, columns.get(place).get());
      }
    }
    return measures;
  }

  private Optional<Measure> measure(Stream<Source> sources) {
    return sources
        .map(kinds::get)
        .filter(Objects::nonNull)
        .min(Comparator.naturalOrder())
        .map(kind -> new Measure(kind, conventions));
  }

  /** A diff's old and new values come from every compared column, so all must be added up. */
  private Optional<Measure> ofMadeColumn(DiffColumns columns, String name) {
    if (!name.equals("old") && !name.equals("new")) {
      return Optional.empty();
    }
    Side side = name.equals("old") ? Side.LEFT : Side.RIGHT;
    int input = inputOf(0, side);
    Set<String> compared = Set.copyOf(columns.compared());
    List<TableColumn> summed =
        schemas.get(0).side(side).columns().stream()
            .filter(column -> compared.contains(column.name()))
            .filter(column -> kinds.get(new Source(input, column.index())) == Measure.Kind.AMOUNT)
            .toList();
    KeyRule anyRule = KeyRule.label(List.of(), List.of(), conventions.size());
    List<KeyRule.Conventions> spellings =
        summed.stream()
            .map(column -> conventions.get(anyRule.origin(input, column.type())))
            .distinct()
            .toList();
    // The values that a diff makes all have the first origin.
    return summed.size() == compared.size() && spellings.size() == 1
        ? Optional.of(new Measure(Measure.Kind.AMOUNT, spellings))
        : Optional.of(new Measure(Measure.Kind.TEXT_WITH_DECIMAL_COMMA, conventions))
            .filter(any -> conventions.get(input).decimalComma());
  }
}
