package dev.joist.logical;

import static java.util.Objects.requireNonNullElse;

import dev.joist.job.Column;
import dev.joist.job.Input;
import dev.joist.job.InvalidJobException;
import dev.joist.source.spi.Source;
import dev.joist.table.ColumnNames;
import dev.joist.table.TableSchema;
import dev.joist.words.Phrases;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * The rows of one input.
 *
 * @param number the input's number in its job
 * @param source where they come from
 * @param columns those that it hands on: its keys, and all that {@code --keep} leaves
 */
public record ScanNode(int number, Source source, List<TableColumn> columns) implements Node {
  /** Binds an input whose join matches on the columns of these names. */
  static ScanNode of(int number, Source source, List<String> matched) {
    List<String> names = source.schema().names();
    Map<Integer, String> kept = new TreeMap<>();
    matched.forEach(
        name -> {
          int index = ColumnNames.find(names, name, source.describe());
          kept.put(index, names.get(index));
        });
    for (int index = 0; source.input().keep() == null && index < names.size(); index++) {
      kept.put(index, names.get(index));
    }
    kept.putAll(keptNames(source));
    if (kept.isEmpty()) {
      throw new InvalidJobException(
          "Input " + source.input().name() + " has no column to join. Give --keep a name.");
    }
    Map<Integer, Extraction> extracts = new HashMap<>();
    for (Map.Entry<String, Extraction> named : Extraction.of(source.input())) {
      for (int index : ColumnNames.candidates(names, named.getKey())) {
        Extraction earlier = extracts.put(index, named.getValue());
        if (earlier != null && earlier.takesAll() != named.getValue().takesAll()) {
          throw new InvalidJobException(
              "The column "
                  + Phrases.quoted(names.get(index))
                  + " has both --extract and --extract-all. Drop one of them.");
        }
      }
    }
    List<TableColumn> columns = new ArrayList<>();
    kept.forEach(
        (index, name) ->
            columns.add(
                new TableColumn(
                    name, index, number, source.schema().types().get(index), extracts.get(index))));
    return new ScanNode(number, source, List.copyOf(columns));
  }

  /** Returns the name that {@code --keep} gives each column that it lists. */
  private static Map<Integer, String> keptNames(Source source) {
    List<String> names = source.schema().names();
    Map<Integer, String> kept = new HashMap<>();
    for (Column column : requireNonNullElse(source.input().keep(), List.<Column>of())) {
      int index = ColumnNames.find(names, column.name(), source.describe());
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

  public Input input() {
    return source.input();
  }

  @Override
  public String name() {
    return input().name();
  }

  @Override
  public String describe() {
    return source.describe();
  }

  @Override
  public TableSchema schema() {
    return source.schema();
  }

  @Override
  public List<ScanNode> scans() {
    return List.of(this);
  }

  @Override
  public Stream<InputColumn> origins(int column) {
    return Stream.of(new InputColumn(number, column));
  }

  @Override
  public List<Integer> addresses() {
    return List.of(schema().width());
  }

  /** Returns those of some columns that are in its schema. */
  public List<Integer> ownAmong(List<Integer> indexes) {
    return indexes.stream().filter(index -> index < schema().width()).toList();
  }
}
