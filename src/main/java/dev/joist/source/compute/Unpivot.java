package dev.joist.source.compute;

import dev.joist.job.InvalidJobException;
import dev.joist.table.ColumnNames;
import dev.joist.words.Phrases;
import java.util.List;
import java.util.stream.Stream;

/**
 * What {@code --unpivot} asks for.
 *
 * @param first the first of the columns that become rows, or empty for the input's first
 * @param last likewise, the last
 * @param nameColumn the column that gets their names
 * @param valueColumn the column that gets their values
 */
public record Unpivot(String first, String last, String nameColumn, String valueColumn) {
  public static Unpivot parse(String text) {
    int equals = text.lastIndexOf('=');
    int dots = text.indexOf("..");
    String[] made = text.substring(equals + 1).split(",", -1);
    if (dots < 0 || dots > equals || made.length != 2 || made[0].isBlank() || made[1].isBlank()) {
      throw new InvalidJobException(
          "--unpivot "
              + Phrases.quoted(text)
              + " is not of the form 'FIRST..LAST=NAME,VALUE', such as 'USD..ZAR=currency,rate'. Either end may be left out.");
    }
    return new Unpivot(
        text.substring(0, dots).strip(),
        text.substring(dots + 2, equals).strip(),
        made[0].strip(),
        made[1].strip());
  }

  public boolean makes(String name) {
    return !ColumnNames.candidates(List.of(nameColumn, valueColumn), name).isEmpty();
  }

  /** Returns the names of the ends that are not open. */
  public List<String> ends() {
    return Stream.of(first, last).filter(name -> !name.isEmpty()).toList();
  }
}
