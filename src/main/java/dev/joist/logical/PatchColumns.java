package dev.joist.logical;

import dev.joist.expr.value.Type;
import dev.joist.job.EmptyCells;
import dev.joist.job.InvalidJobException;
import dev.joist.job.Normalization;
import dev.joist.job.Side;
import dev.joist.job.Step;
import dev.joist.kernel.key.KeyRule;
import dev.joist.kernel.key.KeyVariants;
import dev.joist.kernel.key.RowLayout;
import dev.joist.kernel.reconcile.DiffRule;
import dev.joist.kernel.row.CellEncoder;
import dev.joist.kernel.row.PrefixedCellEncoder;
import dev.joist.kernel.row.ReversibleCellEncoder;
import dev.joist.kernel.stats.RowAddress;
import dev.joist.kernel.type.ColumnType;
import dev.joist.kernel.type.ValueForm;
import dev.joist.kernel.type.Widening;
import dev.joist.patch.ChangeEncoder;
import dev.joist.patch.Fit;
import dev.joist.patch.PatchRule;
import dev.joist.source.spi.Source;
import dev.joist.table.ColumnNames;
import dev.joist.table.TableSchema;
import dev.joist.table.Trait;
import dev.joist.words.Phrases;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Says which column of the changes goes into each column of the base, and what {@code joist apply}
 * writes.
 */
public final class PatchColumns {
  private final JoinSides sides;
  private final Step step;
  private final List<KeyRule.Conventions> conventions;
  private final List<PatchRule.Column> rules = new ArrayList<>();
  private final List<TableColumn> taken = new ArrayList<>();

  /**
   * Pairs the columns by their names.
   *
   * @param mentioned the columns of the changes that expressions read, which the base need not have
   */
  PatchColumns(
      Step step, JoinSides sides, Set<Integer> mentioned, List<KeyRule.Conventions> conventions) {
    this.sides = sides;
    this.step = step;
    this.conventions = conventions;
    Map<TableColumn, TableColumn> twins = new HashMap<>();
    ColumnPairing.of(sides).shared().forEach(pair -> twins.put(pair.before(), pair.after()));
    for (TableColumn column : sides.left().columns()) {
      TableColumn change = twins.get(column);
      ColumnType type = change == null ? column.type() : widened(column.type(), change.type());
      rules.add(
          new PatchRule.Column(
              column.name(),
              type,
              KeyRule.origin(conventions, column.input(), type),
              sides.left().keys().contains(column.index()),
              change == null ? null : fit(column, change, type),
              change != null && emptyIsInDoubt(change)));
      if (change != null) {
        taken.add(change);
      }
    }
    refuseNamesakes(twins.keySet());
    Set<TableColumn> used = Set.copyOf(taken);
    refuseUnknown(
        sides.right().columns().stream()
            .filter(
                column ->
                    !used.contains(column)
                        && !mentioned.contains(column.index())
                        && !sides.right().keys().contains(column.index()))
            .map(TableColumn::name)
            .toList());
  }

  private void refuseNamesakes(Set<TableColumn> paired) {
    Set<String> names = paired.stream().map(TableColumn::name).collect(Collectors.toSet());
    for (TableColumn column : sides.left().columns()) {
      if (!paired.contains(column) && names.contains(column.name())) {
        throw new InvalidJobException(
            "The base has more columns named %s than the changes have, so it is not clear which is meant. Give them different names with --left-columns and --left-skip 1, or give the changes all of them."
                .formatted(Phrases.quoted(column.name())));
      }
    }
  }

  private void refuseUnknown(List<String> names) {
    List<String> ofBase = sides.left().columns().stream().map(TableColumn::name).toList();
    for (String name : names) {
      if (!ColumnNames.candidates(ofBase, name).isEmpty()) {
        throw new InvalidJobException(
            "The changes' column %s would be lost, since the base's column of that name takes another of theirs, or is a key. List the columns to apply with --right-keep."
                .formatted(Phrases.quoted(name)));
      }
    }
    if (!names.isEmpty()) {
      throw new InvalidJobException(
          "The changes have %s, which the base lacks, so %s would be lost. If one marks deletions, name it in --delete-when. Otherwise list the columns to apply with --right-keep, where NAME=NEW gives one the base's name. To give the base a new column, use --left-add."
              .formatted(
                  (names.size() == 1 ? "the column " : "the columns ") + ColumnNames.list(names),
                  names.size() == 1 ? "its values" : "their values"));
    }
  }

  /** A workbook or JSON declares no types, so those that were found in its values may grow. */
  private static ColumnType widened(ColumnType base, ColumnType change) {
    if (base == ColumnType.Simple.NULL) {
      return change;
    }
    if (base instanceof ColumnType.NumberText) {
      boolean isMeasured =
          change instanceof ColumnType.NumberText || change == ColumnType.Simple.NULL;
      return Widening.common(base, isMeasured ? change : Type.NUMBER.toColumn()).orElseThrow();
    }
    return (base == ColumnType.Simple.JSON_SCALAR && change.isNested())
        ? ColumnType.Simple.JSON
        : base;
  }

  private Fit fit(TableColumn base, TableColumn change, ColumnType type) {
    if (!Fit.isPossible(change.type(), type)) {
      throw new InvalidJobException(
          "The base's column %s is %s, but the changes have %s there. Give the changes in a file of the base's types, or leave the column out with --right-keep."
              .formatted(Phrases.quoted(base.name()), type.describe(), change.type().describe()));
    }
    int part = sides.left().keys().indexOf(base.index());
    if (part >= 0 && change.extract() != null && !change.extract().equals(base.extract())) {
      throw new InvalidJobException(
          "An inserted row would have all of %s as its key, and not the part that --extract finds. Make that part a column with --right-add and regexp_extract(), and match on it."
              .formatted(Phrases.quoted(change.name())));
    }
    Set<Normalization> cleaning =
        KeyVariants.union(
            step.normalize(), KeyCleaning.byPart(sides, step).getOrDefault(part, Set.of()));
    boolean matchedAsText =
        part >= 0
            && type.isNumber()
            && change.type().isText()
            && !cleaning.contains(Normalization.NUMBER)
            && !cleaning.contains(Normalization.AMOUNT);
    return new Fit(
        change.name(),
        change.type(),
        type,
        conventions.get(change.input()),
        conventions.get(base.input()),
        step.timeZone(),
        matchedAsText);
  }

  /** A computed null may also come of a member that an object lacks. */
  private boolean emptyIsInDoubt(TableColumn change) {
    Source source = source(Side.RIGHT);
    return source.lacksNulls()
        || (ComputedCurrencies.computations(sides.right(), change.index()).findAny().isPresent()
            && (source.input().unionColumns()
                || source.parts().stream().anyMatch(part -> part.has(Trait.OPTIONAL_COLUMNS))));
  }

  private Source source(Side side) {
    return sides.side(side).from().scans().get(0).source();
  }

  public List<PatchRule.Column> rules() {
    return rules;
  }

  public EmptyCells empty() {
    return step.empty();
  }

  public boolean baseLacksNulls() {
    return source(Side.LEFT).lacksNulls();
  }

  /** Returns the result's columns, as a row that has no change fills them. */
  List<ResultColumn> result() {
    return IntStream.range(0, rules.size())
        .mapToObj(
            place -> {
              TableColumn column = sides.left().columns().get(place);
              return new ResultColumn(
                  column.name(),
                  column.index(),
                  ResultColumn.NONE,
                  column.input(),
                  rules.get(place).type());
            })
        .toList();
  }

  /**
   * Returns some of the result's columns as a changed row fills them: with its made values, and the
   * change's address.
   */
  public List<ResultColumn> made(List<ResultColumn> columns) {
    Map<Integer, Integer> places = new HashMap<>();
    sides.left().columns().forEach(column -> places.put(column.index(), places.size()));
    return columns.stream()
        .map(
            column ->
                new ResultColumn(
                    column.name(),
                    ResultColumn.NONE,
                    places.getOrDefault(column.left(), rules.size()),
                    ResultColumn.NONE,
                    column.type()))
        .toList();
  }

  /**
   * Returns the columns of the file of changes. The right of each is its place among {@link
   * PatchRule#logTypes}.
   */
  List<ResultColumn> log() {
    List<ColumnType> types = PatchRule.logTypes(rules);
    List<String> names =
        Stream.concat(
                DiffRule.MADE_COLUMNS.stream(),
                rules.stream().filter(PatchRule.Column::isKey).map(PatchRule.Column::name))
            .toList();
    int made = DiffRule.MADE_COLUMNS.size();
    List<Integer> order =
        Stream.of(IntStream.of(0), IntStream.range(made, names.size()), IntStream.range(1, made))
            .flatMap(IntStream::boxed)
            .toList();
    List<String> distinct =
        new TableSchema(order.stream().map(names::get).toList(), true).distinctNames();
    return IntStream.range(0, order.size())
        .mapToObj(
            i ->
                new ResultColumn(
                    distinct.get(i),
                    ResultColumn.NONE,
                    order.get(i),
                    ResultColumn.NONE,
                    types.get(order.get(i))))
        .toList();
  }

  /** Returns the encoder of the {@link #baseCell}, if the base's file has its rows so. */
  public @Nullable ReversibleCellEncoder verbatim() {
    return source(Side.LEFT).verbatimEncoder().orElse(null);
  }

  public RowLayout.Cell baseCell() {
    ValueForm.Style style = verbatim() == null ? ValueForm.Style.TYPED : ValueForm.Style.TEXT;
    List<ValueForm> forms = rules.stream().map(rule -> ValueForm.of(style, rule.type())).toList();
    return new RowLayout.Cell(
        sides.left().columns().stream().map(TableColumn::index).toList(),
        forms,
        Objects.<CellEncoder>requireNonNullElse(verbatim(), new PrefixedCellEncoder(null, forms)));
  }

  public RowLayout.Cell changeCell() {
    return new RowLayout.Cell(
        Stream.concat(
                taken.stream().map(TableColumn::index), sides.right().from().addresses().stream())
            .toList(),
        Stream.concat(taken.stream().map(TableColumn::type), Stream.of(RowAddress.TYPE))
            .map(type -> ValueForm.of(ValueForm.Style.TYPED, type))
            .toList(),
        new ChangeEncoder());
  }
}
