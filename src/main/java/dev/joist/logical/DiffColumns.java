package dev.joist.logical;

import dev.joist.job.InvalidJobException;
import dev.joist.job.Side;
import dev.joist.job.Step;
import dev.joist.kernel.key.RowLayout;
import dev.joist.kernel.reconcile.DiffRule;
import dev.joist.kernel.row.PrefixedCellEncoder;
import dev.joist.kernel.row.ReversibleCellEncoder;
import dev.joist.kernel.type.ColumnType;
import dev.joist.kernel.type.ValueForm;
import dev.joist.kernel.type.Widening;
import dev.joist.table.ColumnNames;
import dev.joist.table.TableSchema;
import dev.joist.table.Trait;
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
 * Sets the columns of a diff's inputs against each other by name, and says what it compares and
 * writes.
 */
public final class DiffColumns {
  private final Step step;
  private final JoinSides given;
  private final boolean keyless;
  private final List<Shared> shared = new ArrayList<>();
  private final List<Shared> keys = new ArrayList<>();
  private final List<Shared> compared;
  private final List<String> added;
  private final List<String> removed = new ArrayList<>();
  private final Map<Shared, BigDecimal> tolerances = new HashMap<>();
  private final JoinSides keyed;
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

  DiffColumns(Step step, JoinSides joined) {
    this.step = step;
    given = joined;
    Optional<ReversibleCellEncoder> ofOld = verbatimEncoder(joined.left());
    verbatim = ofOld.equals(verbatimEncoder(joined.right())) ? ofOld.orElse(null) : null;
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
    keyless = keys.isEmpty();
    if (values.isEmpty() && (keyless || (!added.isEmpty() && !removed.isEmpty()))) {
      throw nothingToCompare();
    }
    List<Shared> others = keyless ? List.of() : values;
    step.tolerances()
        .forEach(
            (name, distance) -> {
              Shared column =
                  others.get(ColumnNames.find(names(others), name, "The part that is compared"));
              for (Side side : Side.values()) {
                Sums.checkAmounts("--tolerance", column.name(), column.side(side).type());
                checkOneDecimalMark(column, side);
              }
              tolerances.put(column, distance);
            });
    keys.addAll(keyless ? values : List.of());
    keyed = new JoinSides(keyed(joined, Side.LEFT), keyed(joined, Side.RIGHT));
    compared =
        Stream.concat(keysToCompare().filter(key -> !isIgnored(key, ignored)), others.stream())
            .toList();
  }

  /** The key of a full join has values of two inputs, and a compared value does not say whose. */
  private void checkOneDecimalMark(Shared column, Side side) {
    if (!column.side(side).type().isNumber()
        && scansOf(column, side).map(scan -> scan.input().decimalComma()).distinct().count() > 1) {
      throw new InvalidJobException(
          "The column %s has numbers with a decimal comma and numbers with a decimal point, so --tolerance cannot read it. Save the inputs of the earlier join with the same decimal mark."
              .formatted(Phrases.quoted(column.name())));
    }
  }

  private static Optional<ReversibleCellEncoder> verbatimEncoder(JoinSide side) {
    return side.from() instanceof ScanNode scan
        ? scan.source().verbatimEncoder()
        : Optional.empty();
  }

  private static boolean isIgnored(Shared column, Set<String> ignored) {
    return ignored.contains(column.before().name()) || ignored.contains(column.after().name());
  }

  private InvalidJobException nothingToCompare() {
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

  /**
   * Returns the key columns whose values must still be compared. As keys, amounts in different
   * currencies are equal, and so are null and the empty string.
   */
  private Stream<Shared> keysToCompare() {
    Set<Integer> amounts = Set.copyOf(CurrencyColumns.inKey(keyed, step));
    return IntStream.range(0, keys.size())
        .filter(part -> amounts.contains(part) || (keyless && !nullIsEmpty(keys.get(part))))
        .mapToObj(keys::get)
        .filter(key -> key.anyIs(Sums::mayBeText))
        .filter(key -> key.bothAre(type -> Sums.mayBeText(type) || type == ColumnType.Simple.NULL));
  }

  /** Returns whether either side has a column from an input that cannot tell null from empty. */
  private boolean nullIsEmpty(Shared column) {
    return Stream.of(Side.values())
        .flatMap(side -> scansOf(column, side))
        .anyMatch(scan -> scan.source().lacksNulls());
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

  /**
   * Returns whether a side still knows which values are strings. Outside JSON, a text column may
   * hold numbers and strings alike.
   */
  private boolean keepsKinds(Shared column, Side side) {
    return !column.side(side).type().isText()
        || scansOf(column, side)
            .flatMap(scan -> scan.source().parts().stream())
            .allMatch(part -> part.has(Trait.KEEPS_JSON_KINDS));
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
   * Pairs the columns of both sides by name, and returns the names that only the new side has.
   * Repeated names are paired from left to right.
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
        joined.side(side).from(),
        joined.side(side).columns(),
        keys.stream().map(key -> key.side(side).index()).toList(),
        keys.stream().map(key -> key.side(side).name()).toList());
  }

  /** Returns the sides, which have every shared column as their key if none was given. */
  JoinSides sides() {
    return keyed;
  }

  public boolean isKeyless() {
    return keyless;
  }

  private Stream<ScanNode> scansOf(Shared column, Side side) {
    return given.side(side).scansOf(column.side(side)).stream();
  }

  /**
   * Returns the result's columns for a row of one side. That row takes the place of the left, and
   * the columns that the diff makes take the place of the right.
   */
  public List<ResultColumn> result(Side side) {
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

  /** Returns how each column is compared. */
  public List<DiffRule.Compared> rules() {
    List<String> names = compared();
    List<DiffRule.Compared> rules = new ArrayList<>();
    for (Shared column : compared) {
      Set<Side> decimalCommas =
          Stream.of(Side.values())
              .filter(
                  side ->
                      !column.side(side).type().isNumber()
                          && scansOf(column, side).anyMatch(scan -> scan.input().decimalComma()))
              .collect(Collectors.toUnmodifiableSet());
      rules.add(
          new DiffRule.Compared(
              names.get(rules.size()),
              sameness(column),
              tolerances.get(column),
              decimalCommas,
              nullIsEmpty(column)));
    }
    return List.copyOf(rules);
  }

  /**
   * Returns the encoder of both sides' cells, if they stay as two files of one dialect have them.
   */
  public @Nullable ReversibleCellEncoder verbatim() {
    return verbatim;
  }

  public boolean writesWholeRows() {
    return step.wholeRows();
  }

  /** Returns the cell that has the same bytes on both sides if their values are the same. */
  public Optional<RowLayout.Cell> comparedCell(Side side) {
    return cell(
        side,
        column ->
            switch (sameness(column)) {
              case JSON -> ValueForm.of(ValueForm.Style.JSON, column.side(side).type());
              case NESTED, KEY -> asText(column, side);
              case TEXT ->
                  column.anyIs(Sums::mayBeText)
                      ? asText(column, side)
                      : KeyForms.ofValue(
                          column.name(),
                          column.side(side).type(),
                          column.side(side.other()).type(),
                          step);
            });
  }

  /** Returns the cell that has those values as they are written. */
  public Optional<RowLayout.Cell> shownCell(Side side) {
    return cell(side, column -> asText(column, side));
  }

  private static ValueForm asText(Shared column, Side side) {
    return ValueForm.of(ValueForm.Style.TEXT, column.side(side).type());
  }

  private Optional<RowLayout.Cell> cell(Side side, Function<Shared, ValueForm> form) {
    List<ValueForm> forms = compared.stream().map(form).toList();
    return compared.isEmpty()
        ? Optional.empty()
        : Optional.of(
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
