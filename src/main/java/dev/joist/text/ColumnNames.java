package dev.joist.text;

import static java.util.Objects.requireNonNullElse;

import dev.joist.job.InvalidJobException;
import dev.joist.kernel.Spaces;
import dev.joist.words.Phrases;
import java.text.Normalizer;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** Finds columns by the names that a user typed. */
public final class ColumnNames {
  private static final int LISTED = 12;

  private ColumnNames() {}

  /** The columns of exactly this name, or else those that differ from it only in case. */
  static List<Integer> candidates(List<String> names, String wanted) {
    List<Integer> exact = indexes(names, wanted::equals);
    String loose = composed(Spaces.strip(wanted));
    return exact.isEmpty() ? indexes(names, name -> composed(name).equalsIgnoreCase(loose)) : exact;
  }

  /** Keyboards give composed accents and macOS often stores them apart, yet both look the same. */
  private static String composed(String name) {
    return Normalizer.normalize(name, Normalizer.Form.NFC);
  }

  private static List<Integer> indexes(List<String> names, Predicate<String> fits) {
    return IntStream.range(0, names.size()).filter(i -> fits.test(names.get(i))).boxed().toList();
  }

  /**
   * The one column that a name means.
   *
   * @param owner what has the columns, for the error
   */
  public static int find(List<String> names, String wanted, String owner) {
    List<Integer> found = candidates(names, wanted);
    if (found.isEmpty()) {
      throw new InvalidJobException(unknown(names, wanted, owner));
    }
    if (found.size() > 1) {
      throw new InvalidJobException(
          String.format(
              Locale.ROOT,
              "%s has more than one column that %s could mean: columns %d and %d. Give the exact"
                  + " name, or name the columns yourself with --skip 1 --columns NAMES.",
              owner,
              Phrases.quoted(wanted),
              found.get(0) + 1,
              found.get(1) + 1));
    }
    return found.get(0);
  }

  static String unknown(List<String> names, String wanted, String owner) {
    return owner
        + " has no column "
        + Phrases.quoted(wanted)
        + ": its columns are "
        + list(names)
        + ". The nearest is "
        + Phrases.quoted(requireNonNullElse(Phrases.nearest(wanted, names), ""))
        + ".";
  }

  /** The first names, in quotes. */
  public static String list(List<String> names) {
    String more = names.size() > LISTED ? " and " + (names.size() - LISTED) + " more" : "";
    return Phrases.list(names.stream().limit(LISTED).map(Phrases::quoted).toList(), LISTED) + more;
  }
}
