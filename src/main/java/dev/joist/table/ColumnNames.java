package dev.joist.table;

import dev.joist.job.InvalidJobException;
import dev.joist.kernel.key.Spaces;
import dev.joist.words.Phrases;
import java.text.Normalizer;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** Finds columns by the names that a user typed. */
public final class ColumnNames {
  private static final int LISTED = 12;

  /** Up to this length a suggested name is shown whole, so that it can be pasted. */
  private static final int MAX_SUGGESTION_CHARS = 300;

  private ColumnNames() {}

  /**
   * Returns the columns with exactly this name. Failing that, it returns those that differ only in
   * case, and then those whose name an error message would print this way.
   */
  public static List<Integer> candidates(List<String> names, String wanted) {
    List<Integer> exact = indexes(names, wanted::equals);
    if (!exact.isEmpty()) {
      return exact;
    }
    String loose = composed(Spaces.strip(wanted));
    List<Integer> alike = indexes(names, name -> composed(name).equalsIgnoreCase(loose));
    boolean spelled = wanted.contains("\\") || wanted.contains("<U+");
    return alike.isEmpty() && spelled ? indexes(names, name -> isSpelled(name, wanted)) : alike;
  }

  /**
   * Returns whether a name was pasted from a message, with or without a shell undoing its quotes.
   */
  private static boolean isSpelled(String name, String wanted) {
    String shown = Phrases.spelled(name);
    return wanted.equals(shown)
        || wanted.equals(shown.replaceAll("\\\\([\\\\\"])", "$1"))
        || wanted.equals(Phrases.visible(name));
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
                  + " name, or name that input's columns yourself: --skip its header and give"
                  + " --columns (with left- or right- for one input).",
              owner,
              Phrases.quoted(wanted),
              found.get(0) + 1,
              found.get(1) + 1));
    }
    return found.get(0);
  }

  public static String unknown(List<String> names, String wanted, String owner) {
    return owner
        + " has no column "
        + Phrases.quoted(wanted)
        + ": its columns are "
        + list(names)
        + "."
        + Phrases.near(wanted, names)
            .map(near -> " The nearest is " + pastable(near) + ".")
            .orElse("")
        + (isNumbered(names) && !wanted.matches("\\d+")
            ? " If its first line names them, give --header."
            : "")
        + (wanted.matches("(?s).*([<>~]|\\.\\.).*")
            ? " It looks like a condition, but --on matches equal values. For the nearest row use --as-of 'ts>=since', and for ranges --between 'ts=from..to'."
            : "");
  }

  /** Returns whether the names are those of a file that is read with no header. */
  private static boolean isNumbered(List<String> names) {
    return !names.isEmpty()
        && IntStream.range(0, names.size())
            .allMatch(place -> names.get(place).equals(Integer.toString(place + 1)));
  }

  private static String pastable(String name) {
    return name.length() > MAX_SUGGESTION_CHARS
        ? Phrases.quoted(name)
        : '"' + Phrases.spelled(name) + '"';
  }

  /** The first names, in quotes. */
  public static String list(List<String> names) {
    String more = names.size() > LISTED ? " and " + (names.size() - LISTED) + " more" : "";
    return Phrases.list(names.stream().limit(LISTED).map(Phrases::quoted).toList(), LISTED) + more;
  }
}
