package dev.joist.logical;

import java.text.Normalizer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * The columns of a diff's inputs, paired by name. Repeated names are paired from left to right.
 *
 * @param keys the pairs that the key makes
 * @param shared all pairs, in the old input's order
 * @param added the names that only the new input has
 * @param removed those that only the old one has
 */
record ColumnPairing(
    List<SharedColumn> keys, List<SharedColumn> shared, List<String> added, List<String> removed) {
  static ColumnPairing of(JoinSides sides) {
    List<SharedColumn> keys =
        IntStream.range(0, sides.left().keys().size())
            .mapToObj(
                part ->
                    new SharedColumn(
                        sides.left().column(sides.left().keys().get(part)),
                        sides.right().column(sides.right().keys().get(part))))
            .toList();
    List<TableColumn> olds = new ArrayList<>(values(sides.left()));
    List<TableColumn> news = new ArrayList<>(values(sides.right()));
    Map<TableColumn, TableColumn> twins = new HashMap<>();
    match(olds, news, name -> name, twins);
    match(
        olds,
        news,
        name -> Normalizer.normalize(name.strip(), Normalizer.Form.NFC).toLowerCase(Locale.ROOT),
        twins);
    List<SharedColumn> shared = new ArrayList<>();
    for (TableColumn column : sides.left().columns()) {
      int part = sides.left().keys().indexOf(column.index());
      TableColumn twin = part >= 0 ? keys.get(part).after() : twins.get(column);
      if (twin != null) {
        shared.add(new SharedColumn(column, twin));
      }
    }
    return new ColumnPairing(
        keys,
        shared,
        news.stream().map(TableColumn::name).toList(),
        olds.stream().map(TableColumn::name).toList());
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
}
