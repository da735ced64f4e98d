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
import org.jspecify.annotations.Nullable;

/** Works out the columns of each join of a chain: their names, and where their values come from. */
final class JoinSchemas {
  static final int NONE = -1;

  /**
   * A column that a side offers.
   *
   * @param name its name
   * @param index its number in the input's files, or in the earlier result
   * @param input the one input that its values come from, or {@link #NONE}
   * @param type its type
   * @param extract the pattern that finds a key in it, if its input has one
   */
  record Offered(String name, int index, int input, ColumnType type, @Nullable String extract) {}

  /**
   * A column of a result. One that comes from neither side is the indicator.
   *
   * @param name its name
   * @param left the left column that it shows, or {@link #NONE}
   * @param right the right column that it shows where there is no left one, or {@link #NONE}
   * @param input the one input that its values come from, or {@link #NONE}
   * @param type its type, which holds the values of both
   * @param extract that of the one column that it shows
   */
  record Result(
      String name, int left, int right, int input, ColumnType type, @Nullable String extract) {
    Result(String name, int left, int right, int input, ColumnType type) {
      this(name, left, right, input, type, null);
    }

    Result named(String other) {
      return new Result(other, left, right, input, type, extract);
    }
  }

  /**
   * One side of a join.
   *
   * @param columns all that it offers, keys too
   * @param keys the indexes of its key columns
   * @param keyNames their names
   * @param compared the indexes of the columns that a join on order compares
   */
  record Table(
      List<Offered> columns, List<Integer> keys, List<String> keyNames, List<Integer> compared) {
    Offered column(int index) {
      return columns.stream().filter(column -> column.index() == index).findFirst().orElseThrow();
    }

    ColumnType type(int index) {
      return column(index).type();
    }

    ColumnType keyType(int part) {
      return type(keys.get(part));
    }
  }

  /** The columns of one join. */
  record Joined(Table left, Table right, List<Result> result) {
    Table side(Side side) {
      return side == Side.LEFT ? left : right;
    }
  }

  private final List<InputPlan> inputs;
  private final List<Step> steps;
  private final List<Table> tables = new ArrayList<>();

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

  private static Table table(InputPlan plan, int input, Step step, Side side) {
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
    return new Table(
        kept.entrySet().stream()
            .map(
                entry ->
                    new Offered(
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
  private List<Offered> shown(int input) {
    Table table = tables.get(input);
    if (input == 0) {
      return table.columns();
    }
    Step step = steps.get(input - 1);
    return table.columns().stream()
        .filter(column -> JoinKinds.emitsPairs(step.how()))
        .filter(column -> step.keepRightKeys() || !table.keys().contains(column.index()))
        .toList();
  }

  List<Joined> joins() {
    List<Joined> joins = new ArrayList<>();
    Table left = tables.get(0);
    List<String> leftNames = left.columns().stream().map(column -> name(column, 0)).toList();
    for (int input = 1; input < inputs.size(); input++) {
      if (input > 1) {
        left = resultAsTable(joins.get(input - 2).result(), steps.get(input - 1));
      }
      Joined joined = join(left, leftNames, input);
      joins.add(joined);
      leftNames = joined.result().stream().map(Result::name).toList();
    }
    return joins;
  }

  private static Table resultAsTable(List<Result> result, Step next) {
    List<String> names = result.stream().map(Result::name).toList();
    String owner = "The result before the join with " + next.input().name();
    List<Integer> keys = find(names, next.leftOn(), owner);
    return new Table(
        IntStream.range(0, names.size())
            .mapToObj(
                i ->
                    new Offered(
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

  private Joined join(Table left, List<String> leftNames, int input) {
    Table right = tables.get(input);
    boolean hasRightOnlyRows = JoinKinds.emitsAlone(steps.get(input - 1).how(), Side.RIGHT, false);
    List<Result> result = new ArrayList<>();
    for (int i = 0; i < leftNames.size(); i++) {
      Offered column = left.columns().get(i);
      int part = hasRightOnlyRows ? left.keys().indexOf(column.index()) : -1;
      result.add(
          part < 0
              ? new Result(
                  leftNames.get(i),
                  column.index(),
                  NONE,
                  column.input(),
                  column.type(),
                  column.extract())
              : new Result(
                  leftNames.get(i),
                  column.index(),
                  right.keys().get(part),
                  NONE,
                  Widening.common(column.type(), right.keyType(part))
                      .orElse(ColumnType.Simple.TEXT)));
    }
    shown(input)
        .forEach(
            column ->
                result.add(
                    new Result(
                        name(column, input),
                        NONE,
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
      result.add(new Result(indicator, NONE, NONE, NONE, ColumnType.Simple.TEXT));
    }
    return new Joined(left, right, result);
  }

  /** The first column of a name keeps it. A later one gets its input's name, then a number. */
  private String name(Offered column, int input) {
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
  static List<Result> written(List<Result> all, Output output) {
    return partitionedFirst(select(all, output.select()), output.partitionBy());
  }

  /** The columns that {@code --select} asks for, or all. */
  private static List<Result> select(List<Result> all, List<Column> wanted) {
    List<String> names = all.stream().map(Result::name).toList();
    Map<String, Result> chosen = new LinkedHashMap<>();
    for (Column column : wanted) {
      Result found = all.get(ColumnNames.find(names, column.name(), "The result"));
      String name = requireNonNullElse(column.newName(), found.name());
      if (chosen.put(name, found.named(name)) != null) {
        throw new InvalidJobException(
            "--select gives two columns named " + Phrases.quoted(name) + ". Rename one: a=new.");
      }
    }
    return wanted.isEmpty() ? all : List.copyOf(chosen.values());
  }

  /** Moves the columns that {@code --partition-by} names to the front. */
  private static List<Result> partitionedFirst(List<Result> all, List<String> partitionBy) {
    List<String> names = all.stream().map(Result::name).toList();
    List<Result> ordered = new ArrayList<>();
    for (String name : partitionBy) {
      Result column = all.get(ColumnNames.find(names, name, "The result"));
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
    List<Result> folders = List.copyOf(ordered);
    all.stream()
        .filter(column -> folders.isEmpty() || !folders.contains(column))
        .forEach(ordered::add);
    return ordered;
  }
}
