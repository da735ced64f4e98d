package dev.joist.source.compute;

import dev.joist.job.InvalidJobException;
import dev.joist.source.spi.Source;
import dev.joist.table.ColumnNames;
import dev.joist.table.FileColumns;
import dev.joist.table.Trait;
import dev.joist.words.Phrases;
import java.util.List;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;

/**
 * Finds the columns that {@code --unpivot} names. A range is refused unless their order leaves no
 * doubt.
 */
final class UnpivotedColumns {
  private UnpivotedColumns() {}

  /** Returns their numbers, in the input's order. */
  static List<Integer> of(Source wide, Unpivot unpivot) {
    List<String> all = wide.schema().names();
    ToIntFunction<String> find = name -> ColumnNames.find(all, name, wide.describe());
    if (!unpivot.isRange()) {
      return unpivot.names().stream().mapToInt(find).sorted().distinct().boxed().toList();
    }
    String from = unpivot.names().get(0);
    String to = unpivot.names().get(1);
    int first = from.isEmpty() ? 0 : find.applyAsInt(from);
    int last = to.isEmpty() ? Math.max(first, wide.ownWidth() - 1) : find.applyAsInt(to);
    for (Source.Part part : wide.parts()) {
      // JSON's columns are in the order in which they first appear, and a row may lack any.
      boolean mayLieBetween = part.has(Trait.OPTIONAL_COLUMNS) && last < wide.ownWidth() - 1;
      if (mayLieBetween
          || !hasRange(part.columns(), Math.min(first, last), Math.max(first, last))) {
        throw new InvalidJobException(
            "The columns of %s are in no one order, so the range of --unpivot could miss some. List them instead, as in 'A,B,C=%s,%s'. They are %s."
                .formatted(
                    wide.describe(),
                    unpivot.nameColumn(),
                    unpivot.valueColumn(),
                    ColumnNames.list(all)));
      }
    }
    if (last < first) {
      throw new InvalidJobException(
          "--unpivot runs from %s to %s, but %s has them the other way round. Swap them."
              .formatted(Phrases.quoted(from), Phrases.quoted(to), wide.describe()));
    }
    return IntStream.rangeClosed(first, last).boxed().toList();
  }

  /**
   * Returns whether a file has its columns on the same sides of a range as the whole input, and
   * none of them before the first.
   */
  private static boolean hasRange(FileColumns file, int first, int last) {
    int[] zones = new int[file.ownWidth()];
    for (int column = 0; column < file.places().size(); column++) {
      int place = file.places().get(column);
      if (place < zones.length) {
        zones[place] = column > last ? 2 : Integer.signum(column - first);
      }
    }
    return IntStream.range(1, zones.length).allMatch(place -> zones[place - 1] <= zones[place]);
  }
}
