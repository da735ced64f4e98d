package dev.joist.source;

import dev.joist.job.BadDataException;
import dev.joist.job.InvalidJobException;
import dev.joist.source.spi.Source;
import dev.joist.table.Trait;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.apache.commons.io.function.IOFunction;

/**
 * Finds a header under titles where no key is known, by which a join would find it. It is the first
 * row that is about as full as those below. This is a guess, so only what advises may use it.
 */
final class HeaderGuess {
  private static final int MAX_TITLE_LINES = 20;

  /** So many rows below a header show that nothing wider follows. */
  private static final int ROWS_BELOW = 2;

  private static final double ABOUT_AS_FULL = 0.7;

  private HeaderGuess() {}

  /** Returns whether the row that a source took for its header looks like a title. */
  static boolean tookTitle(Source source, int number, int origins) throws IOException {
    return !source.parts().isEmpty()
        && source.parts().get(0).has(Trait.HEADER_ROWS)
        && (filled(source).size() < ABOUT_AS_FULL * source.schema().width()
            || source.schema().width() < 3
            || InputHead.values(source, number, 0, origins, 1).isEmpty());
  }

  /** Returns a name of the likely header, given what opens the input below so many lines. */
  static Optional<String> name(IOFunction<Integer, Source> belowLines) throws IOException {
    List<List<String>> rows = new ArrayList<>();

    for (int wide = 0; rows.size() <= MAX_TITLE_LINES && wide <= ROWS_BELOW; ) {
      List<String> names;
      try {
        names = filled(belowLines.apply(rows.size()));
      } catch (InvalidJobException | BadDataException noHeader) {
        names = List.of();
      }
      rows.add(names);

      wide += names.size() >= 3 ? 1 : 0;
    }
    // One wide row alone may be a bad one.
    int width =
        rows.stream()
            .distinct()
            .map(List::size)
            .sorted(Comparator.reverseOrder())
            .skip(1)
            .findFirst()
            .orElse(1);
    return rows.stream()
        .filter(names -> names.size() >= Math.max(1, ABOUT_AS_FULL * width))
        .findFirst()
        .filter(
            names ->
                2 * names.stream().filter(name -> name.matches("[-\\d.,/: ]+")).count()
                    < names.size())
        .map(names -> names.get(names.size() - 1));
  }

  private static List<String> filled(Source source) {
    return source.schema().names().stream().filter(name -> !name.isBlank()).toList();
  }
}
