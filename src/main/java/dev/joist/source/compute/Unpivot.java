package dev.joist.source.compute;

import dev.joist.job.InvalidJobException;
import dev.joist.table.ColumnNames;
import dev.joist.words.Phrases;
import java.util.List;
import java.util.stream.Stream;

/**
 * What {@code --unpivot} asks for.
 *
 * @param names the columns that become rows, or the two ends of their range, of which an open one
 *     is empty
 * @param isRange which of those
 * @param nameColumn the column that gets their names
 * @param valueColumn the column that gets their values
 */
public record Unpivot(List<String> names, boolean isRange, String nameColumn, String valueColumn) {
  public static Unpivot parse(String text) {
    int equals = text.lastIndexOf('=');
    String[] made = text.substring(equals + 1).split(",", -1);
    String columns = text.substring(0, Math.max(0, equals));
    boolean isRange = columns.contains("..");
    if (!(isRange || columns.contains(","))
        || made.length != 2
        || made[0].isBlank()
        || made[1].isBlank()) {
      throw new InvalidJobException(
          "--unpivot "
              + Phrases.quoted(text)
              + " is not of the form 'FIRST..LAST=NAME,VALUE', such as 'USD..ZAR=currency,rate'. Either end may be left out, or the columns may be listed: 'USD,JPY=currency,rate'.");
    }
    return new Unpivot(
        Stream.of(isRange ? columns.split("\\.\\.", 2) : columns.split(",", -1))
            .map(String::strip)
            .toList(),
        isRange,
        made[0].strip(),
        made[1].strip());
  }

  public boolean makes(String name) {
    return !ColumnNames.candidates(List.of(nameColumn, valueColumn), name).isEmpty();
  }

  /** Returns the columns that it names. */
  public List<String> named() {
    return names.stream().filter(name -> !name.isEmpty()).toList();
  }
}
