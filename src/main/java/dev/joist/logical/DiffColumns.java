package dev.joist.logical;

import dev.joist.job.InvalidJobException;
import dev.joist.job.Side;
import dev.joist.job.Step;
import dev.joist.kernel.fingerprint.RowContent;
import dev.joist.kernel.key.KeyRule;
import dev.joist.kernel.key.RowLayout;
import dev.joist.kernel.reconcile.DiffRule;
import dev.joist.kernel.row.CellEncoder;
import dev.joist.kernel.row.PrefixedCellEncoder;
import dev.joist.kernel.row.ReversibleCellEncoder;
import dev.joist.kernel.type.ColumnType;
import dev.joist.kernel.type.ValueForm;
import dev.joist.kernel.type.Widening;
import dev.joist.table.ColumnNames;
import dev.joist.table.TableSchema;
import dev.joist.words.Phrases;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Says which columns a diff matches on, which it compares, and what it writes. */
public final class DiffColumns {
  private final Step step;
  private final boolean keyless;
  private final List<SharedColumn> shared;
  private final List<SharedColumn> keys;
  private final List<SharedColumn> compared;
  private final List<String> added;
  private final List<String> removed;
  private final ColumnComparisons comparisons;
  private final JoinSides keyed;

  DiffColumns(Step step, JoinSides joined, List<KeyRule.Conventions> conventions) {
    this.step = step;

    Set<String> ignored = ignored(joined);
    ColumnPairing pairing = ColumnPairing.of(joined);
    shared = pairing.shared();
    added = pairing.added().stream().filter(name -> !ignored.contains(name)).toList();
    removed = pairing.removed().stream().filter(name -> !ignored.contains(name)).toList();
    List<SharedColumn> values =
        shared.stream()
            .filter(column -> !pairing.keys().contains(column) && !isIgnored(column, ignored))
            .toList();
    keyless = pairing.keys().isEmpty();
    if (values.isEmpty() && (keyless || (!added.isEmpty() && !removed.isEmpty()))) {
      throw nothingToCompare();
    }
    keys = keyless ? values : pairing.keys();
    List<SharedColumn> others = keyless ? List.of() : values;
    comparisons = new ColumnComparisons(step, joined, conventions, keys, others);
    keyed = new JoinSides(keyed(joined, Side.LEFT), keyed(joined, Side.RIGHT));
    compared =
        Stream.concat(keysToCompare().filter(key -> !isIgnored(key, ignored)), others.stream())
            .toList();
  }

  private static Optional<ReversibleCellEncoder> verbatimEncoder(JoinSide side) {
    return side.from() instanceof ScanNode scan
        ? scan.source().verbatimEncoder()
        : Optional.empty();
  }

  private static boolean isIgnored(SharedColumn column, Set<String> ignored) {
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
  private Stream<SharedColumn> keysToCompare() {
    Set<Integer> amounts = Set.copyOf(CurrencyColumns.inKey(keyed, step));
    return IntStream.range(0, keys.size())
        .filter(
            part -> amounts.contains(part) || (keyless && !comparisons.nullIsEmpty(keys.get(part))))
        .mapToObj(keys::get)
        .filter(key -> key.anyIs(Sums::mayBeText))
        .filter(key -> key.bothAre(type -> Sums.mayBeText(type) || type == ColumnType.Simple.NULL));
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

  /**
   * Returns the result's columns for a row of one side. That row takes the place of the left, and
   * the columns that the diff makes take the place of the right.
   */
  public List<ResultColumn> result(Side side) {
    return result(side, step.wholeRows());
  }

  /** Likewise, for whole rows or for a row of each value, whichever the job asks for. */
  public List<ResultColumn> result(Side side, boolean wholeRows) {
    List<ResultColumn> result = new ArrayList<>();
    for (String name :
        DiffRule.MADE_COLUMNS.subList(0, wholeRows ? 1 : DiffRule.MADE_COLUMNS.size())) {
      result.add(
          new ResultColumn(
              name, ResultColumn.NONE, result.size(), ResultColumn.NONE, ColumnType.Simple.TEXT));
    }
    result.addAll(
        1,
        (wholeRows ? shared : keys)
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
    return IntStream.range(0, names.size())
        .mapToObj(place -> comparisons.rule(compared.get(place), names.get(place)))
        .toList();
  }

  /**
   * Returns the encoder of a side's cell, if either input's rows can be compared as its file has
   * them. The other's are then written in the same way.
   */
  public @Nullable ReversibleCellEncoder verbatim(Side side) {
    return verbatimEncoder(keyed.left())
        .or(() -> verbatimEncoder(keyed.right()))
        .map(encoder -> isVerbatim(side) ? encoder : encoder.withNulls())
        .orElse(null);
  }

  /** Returns whether a side's file has its rows as they are compared. */
  public boolean isVerbatim(Side side) {
    return verbatimEncoder(keyed.side(side)).isPresent();
  }

  /** Returns what a side's fingerprints are made of. Some column must be compared. */
  public RowContent content(Side side) {
    return isVerbatim(side) && verbatimEncoder(keyed.left()).equals(verbatimEncoder(keyed.right()))
        ? new RowContent.Verbatim(comparedCell(side).orElseThrow())
        : new RowContent.Values(
            compared.stream().map(column -> comparisons.content(column, side)).toList());
  }

  /**
   * Returns the origin of each compared column's values on one side. An indicator counts as the
   * first input's.
   */
  public List<Integer> origins(Side side) {
    return compared.stream().map(column -> Math.max(0, comparisons.origin(column, side))).toList();
  }

  public boolean writesWholeRows() {
    return step.wholeRows();
  }

  /**
   * Returns the cell that has the same bytes on both sides if their values are spelled the same.
   */
  public Optional<RowLayout.Cell> comparedCell(Side side) {
    return cell(side, column -> comparisons.form(column, side));
  }

  /** Returns the cell that has those values as they are written. */
  public Optional<RowLayout.Cell> shownCell(Side side) {
    return cell(side, column -> ValueForm.of(ValueForm.Style.TEXT, column.side(side).type()));
  }

  private Optional<RowLayout.Cell> cell(Side side, Function<SharedColumn, ValueForm> form) {
    List<ValueForm> forms = compared.stream().map(form).toList();
    return compared.isEmpty()
        ? Optional.empty()
        : Optional.of(
            new RowLayout.Cell(
                compared.stream().map(column -> column.side(side).index()).toList(),
                forms,
                Objects.<CellEncoder>requireNonNullElse(
                    verbatim(side), new PrefixedCellEncoder(null, forms))));
  }

  /**
   * Returns the cells that a side must carry so that its bad values are refused as they are read.
   */
  List<RowLayout.Cell> checks(Side side) {
    return compared.stream().flatMap(column -> comparisons.check(column, side).stream()).toList();
  }

  List<SharedColumn> pairs() {
    return compared;
  }

  /** Returns the names of the columns that are compared. */
  public List<String> compared() {
    return SharedColumn.names(compared);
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
