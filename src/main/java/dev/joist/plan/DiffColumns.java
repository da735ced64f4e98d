package dev.joist.plan;

import dev.joist.job.Format;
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
import dev.joist.logical.ResultColumn;
import dev.joist.logical.TableColumn;
import dev.joist.source.InputPlan;
import dev.joist.table.ColumnNames;
import dev.joist.table.RowSink;
import dev.joist.table.TableSchema;
import dev.joist.words.Phrases;
import java.math.BigDecimal;
import java.text.Normalizer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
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
  private final JoinSides schema;
  private final @Nullable ReversibleCellEncoder verbatim;

  private record Shared(TableColumn before, TableColumn after) {
    TableColumn side(Side side) {
      return side == Side.LEFT ? before : after;
    }

    String name() {
      return before.name();
    }

    boolean anyIs(Predicate<ColumnType> kind) {
      return kind.test(before.type()) || kind.test(after.type());
    }

    boolean bothAre(Predicate<ColumnType> kind) {
      return kind.test(before.type()) && kind.test(after.type());
    }
  }

  DiffColumns(Step step, List<InputPlan> inputs, JoinSides joined) {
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
            .filter(column -> !keys.contains(column) && !isIgnored(column, ignored))
            .toList();
    boolean keyless = keys.isEmpty();
    if (values.isEmpty() && (keyless || (!added.isEmpty() && !removed.isEmpty()))) {
      throw nothingToCompare(keyless);
    }
    List<Shared> others = keyless ? List.of() : values;
    step.tolerances()
        .forEach(
            (name, distance) -> {
              Shared column =
                  others.get(ColumnNames.find(names(others), name, "The part that is compared"));
              for (Side side : Side.values()) {
                Sums.checkAmounts("--tolerance", column.name(), column.side(side).type());
              }
              tolerances.put(column, distance);
            });
    keys.addAll(keyless ? values : List.of());
    schema = new JoinSides(keyed(joined, Side.LEFT), keyed(joined, Side.RIGHT), result(Side.LEFT));
    compared =
        Stream.concat(
                keysToCompare(keyless).filter(key -> !isIgnored(key, ignored)), others.stream())
            .toList();
  }

  private static boolean isIgnored(Shared column, Set<String> ignored) {
    return ignored.contains(column.before().name()) || ignored.contains(column.after().name());
  }

  private InvalidJobException nothingToCompare(boolean keyless) {
    if (added.isEmpty() || removed.isEmpty()) {
      return new InvalidJobException(
          "The two inputs share no column to compare. Check their headers, or rename columns with --right-keep NAME=NEW.");
    }
    return new InvalidJobException(
        "The two inputs share no column to compare: only OLD has %s, and only NEW has %s. List NEW's columns with OLD's names for them, as in --right-keep %s.%s"
            .formatted(
                ColumnNames.list(removed),
                ColumnNames.list(added),
                Phrases.quoted(added.get(0) + "=" + removed.get(0)),
                keyless ? "" : " To compare only the keys, --ignore the others."));
  }

  /** As keys, amounts in two currencies are equal, and so are null and the empty string. */
  private Stream<Shared> keysToCompare(boolean keyless) {
    Stream<Shared> suspect =
        keyless && !nullIsEmpty()
            ? keys.stream()
            : CurrencyColumns.inKey(schema, step).stream().map(keys::get);
    return suspect.filter(key -> key.bothAre(Sums::mayBeText));
  }

  private boolean nullIsEmpty() {
    return inputs.stream().anyMatch(InputPlan::lacksNulls);
  }

  private DiffRule.Sameness sameness(Shared column) {
    if (keys.contains(column)) {
      return DiffRule.Sameness.KEY;
    }
    if (tolerances.containsKey(column)) {
      return DiffRule.Sameness.TEXT;
    }
    boolean mixed =
        column.anyIs(
            type -> type == ColumnType.Simple.JSON || type == ColumnType.Simple.JSON_SCALAR);
    if (mixed && keepsKinds(column, Side.LEFT) && keepsKinds(column, Side.RIGHT)) {
      return DiffRule.Sameness.JSON;
    }
    return column.anyIs(type -> type.isNested() || type == ColumnType.Simple.JSON_TEXT)
        ? DiffRule.Sameness.NESTED
        : DiffRule.Sameness.TEXT;
  }

  /** Outside JSON, a column of text may be all that is left of numbers and strings alike. */
  private boolean keepsKinds(Shared column, Side side) {
    return !column.side(side).type().isText()
        || inputs.get(side.ordinal()).files().stream()
            .allMatch(file -> file.format() == Format.JSONL);
  }

  /** Returns the join that a diff is. */
  static Step asJoin(Step diff) {
    return diff.withHow(How.FULL)
        .withMatchMissing(true)
        .withPair(diff.pair() || diff.leftOn().isEmpty());
  }

  private Set<String> ignored(JoinSides joined) {
    List<String> names =
        Stream.of(joined.left(), joined.right())
            .flatMap(table -> table.columns().stream())
            .map(TableColumn::name)
            .distinct()
            .toList();
    return step.ignore().stream()
        .map(name -> names.get(ColumnNames.find(names, name, "The diff")))
        .collect(Collectors.toSet());
  }

  /**
   * Returns the names that only the new side has. A name that repeats meets its repeats in order.
   */
  private List<String> matchByName(JoinSides joined) {
    List<TableColumn> olds = new ArrayList<>(values(joined.left()));
    List<TableColumn> news = new ArrayList<>(values(joined.right()));
    Map<TableColumn, TableColumn> twins = new HashMap<>();
    match(olds, news, name -> name, twins);
    match(
        olds,
        news,
        name -> Normalizer.normalize(name.strip(), Normalizer.Form.NFC).toLowerCase(Locale.ROOT),
        twins);
    for (TableColumn column : joined.left().columns()) {
      int part = joined.left().keys().indexOf(column.index());
      TableColumn twin = part >= 0 ? keys.get(part).after() : twins.get(column);
      if (twin == null) {
        removed.add(column.name());
      } else {
        shared.add(new Shared(column, twin));
      }
    }
    return news.stream().map(TableColumn::name).toList();
  }

  private static List<TableColumn> values(JoinSide table) {
    return table.columns().stream()
        .filter(column -> !table.keys().contains(column.index()))
        .toList();
  }

  /** Moves the columns whose names are alike in some spelling from the lists to the twins. */
  private static void match(
      List<TableColumn> olds,
      List<TableColumn> news,
      UnaryOperator<String> spelling,
      Map<TableColumn, TableColumn> twins) {
    Map<String, Deque<TableColumn>> free = new HashMap<>();
    news.forEach(
        column ->
            free.computeIfAbsent(spelling.apply(column.name()), absent -> new ArrayDeque<>())
                .add(column));
    for (TableColumn column : olds) {
      Deque<TableColumn> alike = free.get(spelling.apply(column.name()));
      if (alike != null && !alike.isEmpty()) {
        twins.put(column, alike.remove());
      }
    }
    olds.removeIf(twins::containsKey);
    news.removeIf(new HashSet<>(twins.values())::contains);
  }

  private JoinSide keyed(JoinSides joined, Side side) {
    return new JoinSide(
        joined.side(side).columns(),
        keys.stream().map(key -> key.side(side).index()).toList(),
        keys.stream().map(key -> key.side(side).name()).toList(),
        List.of());
  }

  JoinSides schema() {
    return schema;
  }

  /**
   * Returns the result's columns for a row of one side, which is their left. The made ones are
   * their right.
   */
  private List<ResultColumn> result(Side side) {
    List<ResultColumn> result = new ArrayList<>();
    for (String name :
        DiffRule.MADE_COLUMNS.subList(0, step.wholeRows() ? 1 : DiffRule.MADE_COLUMNS.size())) {
      result.add(
          new ResultColumn(
              name, ResultColumn.NONE, result.size(), ResultColumn.NONE, ColumnType.Simple.TEXT));
    }
    result.addAll(
        1,
        (step.wholeRows() ? shared : keys)
            .stream()
                .map(
                    column ->
                        new ResultColumn(
                            column.name(),
                            column.side(side).index(),
                            ResultColumn.NONE,
                            0,
                            Widening.common(column.before().type(), column.after().type())
                                .orElse(ColumnType.Simple.TEXT)))
                .toList());
    List<String> names =
        new TableSchema(result.stream().map(ResultColumn::name).toList(), true).distinctNames();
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
              sameness(column),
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
        nullIsEmpty(),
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
            switch (sameness(column)) {
              case JSON -> ValueForm.of(ValueForm.Style.JSON, column.side(side).type());
              case NESTED, KEY -> asText.apply(column);
              case TEXT ->
                  column.anyIs(Sums::mayBeText)
                      ? asText.apply(column)
                      : KeyForms.ofValue(
                          column.name(),
                          column.side(side).type(),
                          column.side(side.other()).type(),
                          step);
            };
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
    return names(compared);
  }

  private static List<String> names(List<Shared> columns) {
    return new TableSchema(columns.stream().map(Shared::name).toList(), true).distinctNames();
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
