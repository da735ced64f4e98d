package dev.joist.logical;

import static java.util.Objects.requireNonNullElse;

import dev.joist.job.Column;
import dev.joist.job.InvalidJobException;
import dev.joist.job.Output;
import dev.joist.table.ColumnNames;
import dev.joist.words.Phrases;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Applies the projection of {@code --select}, and {@code --partition-by}, to the columns of a
 * result.
 */
public final class SelectedColumns {
  private SelectedColumns() {}

  /** Returns the columns of a result that an output takes, in its order. */
  public static List<ResultColumn> of(List<ResultColumn> all, Output output) {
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
