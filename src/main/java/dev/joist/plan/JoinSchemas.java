package dev.joist.plan;

import static java.util.Objects.requireNonNullElse;

import dev.joist.grouping.JoinKinds;
import dev.joist.job.Column;
import dev.joist.job.InvalidJobException;
import dev.joist.job.Output;
import dev.joist.job.Side;
import dev.joist.job.Step;
import dev.joist.kernel.type.ColumnType;
import dev.joist.kernel.type.Widening;
import dev.joist.logical.ResultColumn;
import dev.joist.logical.TableColumn;
import dev.joist.source.InputPlan;
import dev.joist.table.ColumnNames;
import dev.joist.words.Phrases;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Works out the columns of each join of a chain: their names, and where their values come from. */
final class JoinSchemas {

  private final List<InputPlan> inputs;
  private final List<Step> steps;
  private final List<JoinSide> tables = new ArrayList<>();

  /** The names that some input's column has or will have, which no renamed column may take. */
  private final Set<String> reserved = new HashSet<>();

  private final Map<String, Integer> firstInputOfName = new HashMap<>();
  private final Map<String, Integer> lastSuffix = new HashMap<>();

  JoinSchemas(List<InputPlan> inputs, List<Step> steps) {
    this.inputs = inputs;
    this.steps = steps;
    for (int input = 0; input < inputs.size(); input++) {
      tables.add(
          table(
              inputs.get(input),
              input,
              steps.get(Math.max(0, input - 1)),
              input == 0 ? Side.LEFT : Side.RIGHT));
      shown(input).forEach(column -> reserved.add(column.name()));
    }
  }

  /** The columns by which an input enters its first join: its keys, and those that are compared. */
  static List<String> keysOf(int input, List<Step> steps) {
    Step step = steps.get(Math.max(0, input - 1));
    Side side = input == 0 ? Side.LEFT : Side.RIGHT;
    return Stream.concat(on(step, side).stream(), compared(step, side).stream()).toList();
  }

  private static List<String> on(Step step, Side side) {
    return side == Side.LEFT ? step.leftOn() : step.rightOn();
  }

  private static List<String> compared(Step step, Side side) {
    return Comparison.all(step).stream()
        .flatMap(comparison -> comparison.columns(side).stream())
        .toList();
  }

  private static List<Integer> find(List<String> names, List<String> wanted, String owner) {
    return wanted.stream().map(name -> ColumnNames.find(names, name, owner)).toList();
  }

  private static JoinSide table(InputPlan plan, int input, Step step, Side side) {
    List<String> names = plan.schema().names();
    List<Integer> keys = find(names, on(step, side), plan.describe());
    List<Integer> compared = find(names, compared(step, side), plan.describe());
    List<Column> keep = plan.input().keep();
    Map<Integer, String> kept = new TreeMap<>();
    (keep == null
            ? IntStream.range(0, names.size()).boxed()
            : Stream.concat(keys.stream(), compared.stream()))
        .forEach(index -> kept.put(index, names.get(index)));
    kept.putAll(keptNames(plan));
    Map<Integer, String> extracts = new HashMap<>();
    plan.input()
        .extract()
        .forEach(
            (name, pattern) ->
                ColumnNames.candidates(names, name).forEach(index -> extracts.put(index, pattern)));
    if (kept.isEmpty()) {
      throw new InvalidJobException(
          "Input " + plan.input().name() + " has no column to join. Give --keep a name.");
    }
    return new JoinSide(
        kept.entrySet().stream()
            .map(
                entry ->
                    new TableColumn(
                        entry.getValue(),
                        entry.getKey(),
                        input,
                        plan.schema().types().get(entry.getKey()),
                        extracts.get(entry.getKey())))
            .toList(),
        keys,
        keys.stream().map(names::get).toList(),
        compared);
  }

  /** Returns the name that {@code --keep} gives each column that it lists. */
  private static Map<Integer, String> keptNames(InputPlan plan) {
    List<String> names = plan.schema().names();
    Map<Integer, String> kept = new HashMap<>();
    for (Column column : requireNonNullElse(plan.input().keep(), List.<Column>of())) {
      int index = ColumnNames.find(names, column.name(), plan.describe());
      String name = requireNonNullElse(column.newName(), names.get(index));
      String earlier = kept.put(index, name);
      if (earlier != null && !earlier.equals(name)) {
        throw new InvalidJobException(
            "--keep names the column %s both %s and %s. Drop one of them. To write a column twice, use --select."
                .formatted(
                    Phrases.quoted(names.get(index)),
                    Phrases.quoted(earlier),
                    Phrases.quoted(name)));
      }
    }
    return kept;
  }

  /** The columns that an input adds to the result. */
  private List<TableColumn> shown(int input) {
    JoinSide table = tables.get(input);
    if (input == 0) {
      return table.columns();
    }
    Step step = steps.get(input - 1);
    return table.columns().stream()
        .filter(column -> JoinKinds.emitsPairs(step.how()))
        .filter(column -> step.keepRightKeys() || !table.keys().contains(column.index()))
        .toList();
  }

  List<JoinSides> joins() {
    List<JoinSides> joins = new ArrayList<>();
    JoinSide left = tables.get(0);
    List<String> leftNames = left.columns().stream().map(column -> name(column, 0)).toList();
    for (int input = 1; input < inputs.size(); input++) {
      if (input > 1) {
        left = resultAsTable(joins.get(input - 2).result(), steps.get(input - 1));
      }
      JoinSides joined = join(left, leftNames, input);
      joins.add(joined);
      leftNames = joined.result().stream().map(ResultColumn::name).toList();
    }
    return joins;
  }

  private static JoinSide resultAsTable(List<ResultColumn> result, Step next) {
    List<String> names = result.stream().map(ResultColumn::name).toList();
    String owner = "The result before the join with " + next.input().name();
    List<Integer> keys = find(names, next.leftOn(), owner);
    return new JoinSide(
        IntStream.range(0, names.size())
            .mapToObj(
                i ->
                    new TableColumn(
                        names.get(i),
                        i,
                        result.get(i).input(),
                        result.get(i).type(),
                        result.get(i).extract()))
            .toList(),
        keys,
        keys.stream().map(names::get).toList(),
        find(names, compared(next, Side.LEFT), owner));
  }

  private JoinSides join(JoinSide left, List<String> leftNames, int input) {
    JoinSide right = tables.get(input);
    boolean hasRightOnlyRows = JoinKinds.emitsAlone(steps.get(input - 1).how(), Side.RIGHT, false);
    List<ResultColumn> result = new ArrayList<>();
    for (int i = 0; i < leftNames.size(); i++) {
      TableColumn column = left.columns().get(i);
      int part = hasRightOnlyRows ? left.keys().indexOf(column.index()) : -1;
      result.add(
          part < 0
              ? new ResultColumn(
                  leftNames.get(i),
                  column.index(),
                  ResultColumn.NONE,
                  column.input(),
                  column.type(),
                  column.extract())
              : new ResultColumn(
                  leftNames.get(i),
                  column.index(),
                  right.keys().get(part),
                  ResultColumn.NONE,
                  Widening.common(column.type(), right.keyType(part))
                      .orElse(ColumnType.Simple.TEXT)));
    }
    shown(input)
        .forEach(
            column ->
                result.add(
                    new ResultColumn(
                        name(column, input),
                        ResultColumn.NONE,
                        column.index(),
                        input,
                        column.type(),
                        column.extract())));
    String indicator = steps.get(input - 1).indicator();
    if (indicator != null) {
      if (!reserved.add(indicator)) {
        throw new InvalidJobException(
            "There is a column " + Phrases.quoted(indicator) + " already. Rename the --indicator.");
      }
      result.add(
          new ResultColumn(
              indicator,
              ResultColumn.NONE,
              ResultColumn.NONE,
              ResultColumn.NONE,
              ColumnType.Simple.TEXT));
    }
    return new JoinSides(left, right, result);
  }

  /** The first column of a name keeps it. A later one gets its input's name, then a number. */
  private String name(TableColumn column, int input) {
    Integer owner = firstInputOfName.putIfAbsent(column.name(), input);
    if (owner == null) {
      return column.name();
    }
    String stem =
        owner < input ? column.name() + "_" + inputs.get(input).input().name() : column.name();
    String name = stem;
    while (!reserved.add(name)) {
      name = stem + "_" + (lastSuffix.merge(stem, 1, Integer::sum) + 1);
    }
    return name;
  }

  /** Returns the columns of a result that an output takes, in its order. */
  static List<ResultColumn> written(List<ResultColumn> all, Output output) {
    return partitionedFirst(select(all, output.select()), output.partitionBy());
  }

  /** The columns that {@code --select} asks for, or all. */
  private static List<ResultColumn> select(List<ResultColumn> all, List<Column> wanted) {
    List<String> names = all.stream().map(ResultColumn::name).toList();
    Map<String, ResultColumn> chosen = new LinkedHashMap<>();
    for (Column column : wanted) {
      ResultColumn found = all.get(ColumnNames.find(names, column.name(), "The result"));
      String name = requireNonNullElse(column.newName(), found.name());
      if (chosen.put(name, found.named(name)) != null) {
        throw new InvalidJobException(
            "--select gives two columns named " + Phrases.quoted(name) + ". Rename one: a=new.");
      }
    }
    return wanted.isEmpty() ? all : List.copyOf(chosen.values());
  }

  /** Moves the columns that {@code --partition-by} names to the front. */
  private static List<ResultColumn> partitionedFirst(
      List<ResultColumn> all, List<String> partitionBy) {
    List<String> names = all.stream().map(ResultColumn::name).toList();
    List<ResultColumn> ordered = new ArrayList<>();
    for (String name : partitionBy) {
      ResultColumn column = all.get(ColumnNames.find(names, name, "The result"));
      if (column.type().isNested() || ordered.contains(column)) {
        throw new InvalidJobException(
            "--partition-by names %s, which %s. Leave it out."
                .formatted(
                    Phrases.quoted(name),
                    column.type().isNested() ? "is nested" : "it has named already"));
      }
      ordered.add(column);
    }
    if (ordered.size() == all.size()) {
      throw new InvalidJobException(
          "--partition-by takes every column, which leaves none for the files. Name fewer.");
    }
    List<ResultColumn> folders = List.copyOf(ordered);
    all.stream()
        .filter(column -> folders.isEmpty() || !folders.contains(column))
        .forEach(ordered::add);
    return ordered;
  }
}
