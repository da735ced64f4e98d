package dev.joist.plan;

import dev.joist.job.How;
import dev.joist.job.InvalidJobException;
import dev.joist.job.Output;
import dev.joist.job.Side;
import dev.joist.job.Step;
import dev.joist.kernel.key.KeyRule;
import dev.joist.kernel.key.RowLayout;
import dev.joist.kernel.reconcile.DiffRule;
import dev.joist.kernel.row.PrefixedCellEncoder;
import dev.joist.kernel.row.ReversibleCellEncoder;
import dev.joist.kernel.row.RowTemplate;
import dev.joist.kernel.type.ColumnType;
import dev.joist.kernel.type.ValueForm;
import dev.joist.kernel.type.Widening;
import dev.joist.plan.input.InputPlan;
import dev.joist.table.ColumnNames;
import dev.joist.table.RowSink;
import dev.joist.table.TableSchema;
import java.math.BigDecimal;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Sets the columns of a diff's inputs against each other by name, and plans what it compares and
 * writes.
 */
public final class DiffColumns {
  private final Step step;
  private final List<InputPlan> inputs;
  private final List<Shared> shared = new ArrayList<>();
  private final List<Shared> keys = new ArrayList<>();
  private final List<Shared> compared;
  private final List<String> added;
  private final List<String> removed = new ArrayList<>();
  private final Map<Shared, BigDecimal> tolerances = new HashMap<>();
  private final JoinSchemas.Joined schema;
  private final @Nullable ReversibleCellEncoder verbatim;

  private record Shared(JoinSchemas.Offered before, JoinSchemas.Offered after) {
    JoinSchemas.Offered side(Side side) {
      return side == Side.LEFT ? before : after;
    }

    String name() {
      return before.name();
    }
  }

  DiffColumns(Step step, List<InputPlan> inputs, JoinSchemas.Joined joined) {
    this.step = step;
    this.inputs = inputs;
    Optional<ReversibleCellEncoder> ofOld = inputs.get(0).verbatimEncoder();
    verbatim = ofOld.equals(inputs.get(1).verbatimEncoder()) ? ofOld.orElse(null) : null;
    for (int part = 0; part < joined.left().keys().size(); part++) {
      keys.add(
          new Shared(
              joined.left().column(joined.left().keys().get(part)),
              joined.right().column(joined.right().keys().get(part))));
    }
    Set<String> ignored = ignored(joined);
    added = matchByName(joined).stream().filter(name -> !ignored.contains(name)).toList();
    removed.removeAll(ignored);
    List<Shared> values =
        shared.stream()
            .filter(column -> !keys.contains(column) && !ignored.contains(column.name()))
            .toList();
    boolean keyless = keys.isEmpty();
    if (keyless && values.isEmpty()) {
      throw new InvalidJobException(
          "The two inputs share no column to compare. Check their headers, or rename columns with --right-keep NAME=NEW.");
    }
    keys.addAll(keyless ? values : List.of());
    compared = keyless ? List.of() : values;
    step.tolerances()
        .forEach(
            (name, distance) ->
                tolerances.put(
                    compared.get(ColumnNames.find(compared(), name, "The part that is compared")),
                    distance));
    schema =
        new JoinSchemas.Joined(
            keyed(joined, Side.LEFT), keyed(joined, Side.RIGHT), result(Side.LEFT));
  }

  /** Returns the join that a diff is. */
  static Step asJoin(Step diff) {
    return diff.withHow(How.FULL)
        .withMatchMissing(true)
        .withPair(diff.pair() || diff.leftOn().isEmpty());
  }

  private Set<String> ignored(JoinSchemas.Joined joined) {
    List<String> names =
        Stream.of(joined.left(), joined.right())
            .flatMap(table -> table.columns().stream())
            .map(JoinSchemas.Offered::name)
            .distinct()
            .toList();
    return step.ignore().stream()
        .map(name -> names.get(ColumnNames.find(names, name, "The diff")))
        .collect(Collectors.toSet());
  }

  /**
   * Returns the names that only the new side has. A name that repeats meets its repeats in order.
   */
  private List<String> matchByName(JoinSchemas.Joined joined) {
    Map<String, Deque<JoinSchemas.Offered>> news = new LinkedHashMap<>();
    joined.right().columns().stream()
        .filter(column -> !joined.right().keys().contains(column.index()))
        .forEach(
            column ->
                news.computeIfAbsent(column.name(), absent -> new ArrayDeque<>()).add(column));
    for (JoinSchemas.Offered column : joined.left().columns()) {
      int part = joined.left().keys().indexOf(column.index());
      JoinSchemas.Offered twin =
          part >= 0
              ? keys.get(part).after()
              : news.getOrDefault(column.name(), new ArrayDeque<>()).poll();
      if (twin == null) {
        removed.add(column.name());
      } else {
        shared.add(new Shared(column, twin));
      }
    }
    return news.values().stream().flatMap(Deque::stream).map(JoinSchemas.Offered::name).toList();
  }

  private JoinSchemas.Table keyed(JoinSchemas.Joined joined, Side side) {
    return new JoinSchemas.Table(
        joined.side(side).columns(),
        keys.stream().map(key -> key.side(side).index()).toList(),
        keys.stream().map(key -> key.side(side).name()).toList(),
        List.of());
  }

  JoinSchemas.Joined schema() {
    return schema;
  }

  /**
   * Returns the result's columns for a row of one side, which is their left. The made ones are
   * their right.
   */
  private List<JoinSchemas.Result> result(Side side) {
    List<JoinSchemas.Result> result = new ArrayList<>();
    for (String name :
        DiffRule.MADE_COLUMNS.subList(0, step.wholeRows() ? 1 : DiffRule.MADE_COLUMNS.size())) {
      result.add(
          new JoinSchemas.Result(
              name, JoinSchemas.NONE, result.size(), JoinSchemas.NONE, ColumnType.Simple.TEXT));
    }
    result.addAll(
        1,
        (step.wholeRows() ? shared : keys)
            .stream()
                .map(
                    column ->
                        new JoinSchemas.Result(
                            column.name(),
                            column.side(side).index(),
                            JoinSchemas.NONE,
                            0,
                            Widening.common(column.before().type(), column.after().type())
                                .orElse(ColumnType.Simple.TEXT)))
                .toList());
    List<String> names =
        new TableSchema(result.stream().map(JoinSchemas.Result::name).toList(), true)
            .distinctNames();
    return IntStream.range(0, names.size())
        .mapToObj(i -> result.get(i).named(names.get(i)))
        .toList();
  }

  /** Returns its rule, and adds the cells that this needs to the templates'. */
  DiffRule rule(Output output, TemplatePlanner templates, RowSink sink) {
    List<String> names = compared();
    List<DiffRule.Compared> columns = new ArrayList<>();
    for (Shared column : compared) {
      columns.add(
          new DiffRule.Compared(
              names.get(columns.size()),
              tolerances.get(column),
              Set.copyOf(
                  Stream.of(Side.values())
                      .filter(
                          side ->
                              inputs.get(side.ordinal()).input().decimalComma()
                                  && !column.side(side).type().isNumber())
                      .toList())));
    }
    return new DiffRule(
        version(Side.LEFT, output, templates, sink),
        version(Side.RIGHT, output, templates, sink),
        List.copyOf(columns),
        verbatim,
        inputs.stream().anyMatch(InputPlan::lacksNulls),
        step.wholeRows());
  }

  private DiffRule.Version version(
      Side side, Output output, TemplatePlanner templates, RowSink sink) {
    TemplatePlanner own = templates.withOnly(side);
    RowTemplate template =
        own.template(JoinSchemas.written(result(side), output), TemplatePlanner.Present.BOTH, sink);
    RowLayout made =
        new RowLayout(
            KeyRule.label(List.of(0), List.of(ValueForm.TEXT), 1),
            own.cells(Side.RIGHT),
            false,
            RowLayout.Keys.ACTUAL);
    Function<Shared, ValueForm> asText =
        column -> ValueForm.of(ValueForm.Style.TEXT, column.side(side).type());
    Function<Shared, ValueForm> byValue =
        column ->
            KeyForms.ofValue(
                column.name(), column.side(side).type(), column.side(side.other()).type(), step);
    return new DiffRule.Version(
        cell(side, byValue, templates), cell(side, asText, templates), template, made);
  }

  private int cell(Side side, Function<Shared, ValueForm> form, TemplatePlanner templates) {
    List<ValueForm> forms = compared.stream().map(form).toList();
    return compared.isEmpty()
        ? RowTemplate.NO_CELL
        : templates.number(
            side,
            new RowLayout.Cell(
                compared.stream().map(column -> column.side(side).index()).toList(),
                forms,
                verbatim == null ? new PrefixedCellEncoder(null, forms) : verbatim));
  }

  /** Returns the names of the columns that are compared. */
  public List<String> compared() {
    return new TableSchema(compared.stream().map(Shared::name).toList(), true).distinctNames();
  }

  /** Returns those that only the new input has. */
  public List<String> added() {
    return added;
  }

  /** Returns those that only the old input has. */
  public List<String> removed() {
    return removed;
  }
}
