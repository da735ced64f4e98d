package dev.joist.cli;

import static java.util.Objects.requireNonNullElse;

import dev.joist.equality.Tolerance;
import dev.joist.job.Cardinality;
import dev.joist.job.Column;
import dev.joist.job.Input;
import dev.joist.job.InvalidJobException;
import dev.joist.job.Normalization;
import dev.joist.job.Side;
import dev.joist.job.Step;
import dev.joist.kernel.key.KeyVariants;
import dev.joist.kernel.key.Spaces;
import dev.joist.words.Phrases;
import java.math.BigDecimal;
import java.nio.charset.Charset;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the values of options from their text. */
final class Values {
  private static final Pattern SIZE = Pattern.compile("(?i)(\\d{1,18}) ?(?:([kmgt])(?:i?b)?|b)?");
  private static final Pattern RANGE = Pattern.compile("(\\d{1,9})?\\.\\.(\\d{1,9})?");

  static final List<String> SIDES = List.of("left", "right", "both");

  private Values() {}

  private static InvalidJobException wrong(String text, String expected) {
    return new InvalidJobException(Phrases.quoted(text) + " is not " + expected + ".");
  }

  /** Refuses a second value for what takes one, since either choice could be the wrong one. */
  static void refuseSecond(String what, @Nullable Object first, Object second) {
    if (first != null && !first.equals(second)) {
      throw new InvalidJobException(
          "%s takes one value, but is given both %s and %s. Drop one of them."
              .formatted(
                  what, Phrases.quoted(first.toString()), Phrases.quoted(second.toString())));
    }
  }

  static boolean truth(String text) {
    return switch (text.toLowerCase(Locale.ROOT)) {
      case "true", "yes" -> true;
      case "false", "no" -> false;
      default -> throw wrong(text, "true or false");
    };
  }

  static long count(String text) {
    String digits = text.matches("\\d{1,3}([,_]\\d{3})+") ? text.replaceAll("[,_]", "") : text;
    try {
      return Long.parseLong(digits);
    } catch (NumberFormatException malformed) {
      throw wrong(text, "a whole number");
    }
  }

  static BigDecimal score(String text) {
    if (!text.matches("\\d{0,3}\\.?\\d{1,20}")) {
      throw wrong(text, "a number such as 0.95");
    }
    return new BigDecimal(text);
  }

  static long size(String text) {
    Matcher size = SIZE.matcher(text);
    if (size.matches()) {
      int shift =
          size.group(2) == null
              ? 0
              : 10 * (1 + "kmgt".indexOf(size.group(2).toLowerCase(Locale.ROOT)));
      long amount = Long.parseLong(size.group(1));
      if (amount <= Long.MAX_VALUE >> shift) {
        return amount << shift;
      }
    }
    throw wrong(text, "a size, such as 4096, 64k or 16m");
  }

  /** One character, or null for {@code none}. */
  static @Nullable Character character(String text) {
    if (text.equals("none")) {
      return null;
    }
    if (text.length() != 1) {
      throw wrong(text, "one character, or none");
    }
    return text.charAt(0);
  }

  static Charset charset(String name) {
    try {
      return Charset.forName(name);
    } catch (IllegalArgumentException unknown) {
      throw wrong(name, "an encoding that Java knows, such as UTF-8, windows-1252 or GBK");
    }
  }

  static ZoneId zone(String name) {
    try {
      return ZoneId.of(name);
    } catch (DateTimeException unknown) {
      throw wrong(name, "a time zone, such as UTC, +02:00 or Europe/Paris");
    }
  }

  static Input fieldCount(Input input, String text) {
    Matcher range = RANGE.matcher(text.contains("..") ? text : text + ".." + text);
    if (!range.matches() || text.isEmpty()) {
      throw wrong(text, "a number of fields, such as 8, 4.. or ..3");
    }
    return input.withFieldCount(
        range.group(1) == null ? 1 : Integer.parseInt(range.group(1)),
        range.group(2) == null ? Integer.MAX_VALUE : Integer.parseInt(range.group(2)));
  }

  /** Items of the form {@code name} or {@code name=other}. */
  static List<Column> columns(List<String> items) {
    return items.stream().map(Values::column).toList();
  }

  private static Column column(String item) {
    List<String> names = Stream.of(item.split("=", -1)).map(Spaces::strip).toList();
    if (names.size() > 2 || (names.size() == 2 && names.get(1).isEmpty())) {
      throw wrong(item, "a name, or two names with = between them");
    }
    return names.size() == 1
        ? Column.named(names.get(0))
        : Column.named(names.get(0)).as(names.get(1));
  }

  static Step on(Step step, List<String> items) {
    Step keyed = step;
    for (Column key : columns(items)) {
      keyed = keyed.on(key.name(), requireNonNullElse(key.newName(), key.name()));
    }
    return keyed;
  }

  static <E extends Enum<E>> E constant(Class<E> type, String word) {
    return Enum.valueOf(type, word.toUpperCase(Locale.ROOT).replace('-', '_'));
  }

  static List<String> words(Enum<?>[] constants) {
    return Stream.of(constants).map(constant -> Phrases.word(constant).replace('_', '-')).toList();
  }

  static Cardinality cardinality(String word) {
    return switch (word) {
      case "m:1" -> Cardinality.MANY_TO_ONE;
      case "1:m" -> Cardinality.ONE_TO_MANY;
      case "1:1" -> Cardinality.ONE_TO_ONE;
      default -> Cardinality.MANY_TO_MANY;
    };
  }

  static Set<Side> sides(List<String> given) {
    List<String> words = given.stream().map(word -> word.strip().toLowerCase(Locale.ROOT)).toList();
    for (String word : words) {
      if (!SIDES.contains(word)) {
        throw wrong(word, "left, right or both");
      }
    }
    return Stream.of(Side.values())
        .filter(side -> words.contains("both") || words.contains(Phrases.word(side)))
        .collect(Collectors.toSet());
  }

  /** Items of the form {@code left} or {@code left:98%}. */
  static Step requireMatch(Step step, List<String> items) {
    Step checked = step;
    List<String> whole = new ArrayList<>();
    for (String item : items) {
      String[] parts = item.strip().toLowerCase(Locale.ROOT).split(" *: *", 2);
      if (!SIDES.contains(parts[0])
          || (parts.length == 2 && !parts[1].matches("\\d{1,3}(\\.\\d{1,18})? ?%"))) {
        throw wrong(item, "left, right or both, or one of them with a share, such as left:98%");
      }
      if (parts.length == 1) {
        whole.add(parts[0]);
        continue;
      }
      for (Side side : sides(List.of(parts[0]))) {
        BigDecimal percent = new BigDecimal(parts[1].replace("%", "").strip());
        refuseSecond(
            "the share of the " + Phrases.word(side),
            checked.requiredPercents().get(side),
            percent);
        checked = checked.withRequireMatch(side, percent);
      }
    }
    return checked.withRequireMatch(sides(whole));
  }

  /** Items of the form {@code price=0.01}, or just {@code 0.01}. */
  static Step tolerances(Step step, List<String> items) {
    Step tolerant = step;
    for (String item : items) {
      int equals = item.lastIndexOf('=');
      String distance = item.substring(equals + 1).strip();
      Tolerance unused = Tolerance.parse(distance);
      if (equals < 0) {
        tolerant = tolerant.withTolerance(distance);
      } else {
        String column = item.substring(0, equals).strip();
        refuseSecond(Phrases.quoted(column), tolerant.tolerances().get(column), distance);
        tolerant = tolerant.withTolerance(column, distance);
      }
    }
    return tolerant;
  }

  /** Items of the form {@code trim} or {@code Amount=amount}. */
  static Step normalize(Step step, List<String> items) {
    Step changed = step;
    Set<Normalization> everywhere = new HashSet<>();
    for (String item : items) {
      int equals = item.lastIndexOf('=');
      String word = item.substring(equals + 1).strip().toLowerCase(Locale.ROOT);
      if (!words(Normalization.values()).contains(word)) {
        throw new InvalidJobException(
            Phrases.quoted(item.substring(equals + 1))
                + " is none of "
                + String.join(", ", words(Normalization.values()))
                + ".");
      }
      Normalization one = constant(Normalization.class, word);
      if (equals < 0) {
        everywhere.add(one);
        continue;
      }
      String column = item.substring(0, equals).strip();
      changed =
          changed.withNormalize(
              column,
              KeyVariants.union(
                  changed.columnNormalize().getOrDefault(column, Set.of()), Set.of(one)));
    }
    return changed.withNormalize(everywhere);
  }

  static Input types(Input input, List<String> items) {
    Input changed = input;
    for (Map.Entry<String, String> named : assignments(items, "NAME=TYPE").entrySet()) {
      changed = changed.withType(named.getKey(), named.getValue().strip());
    }
    return changed;
  }

  static Input extracts(Input input, List<String> items) {
    Input changed = input;
    for (Map.Entry<String, String> named : assignments(items, "NAME=PATTERN").entrySet()) {
      changed = changed.withExtract(named.getKey(), named.getValue());
    }
    return changed;
  }

  static Input extractsOfAll(Input input, List<String> items) {
    Input changed = input;
    for (Map.Entry<String, String> named : assignments(items, "NAME=PATTERN").entrySet()) {
      changed = changed.withExtractAll(named.getKey(), named.getValue());
    }
    return changed;
  }

  /** Returns the one value that these items give each name. */
  static Map<String, String> assignments(List<String> items, String form) {
    Map<String, String> values = new LinkedHashMap<>();
    for (String item : items) {
      Map.Entry<String, String> named = assignment(item, form);
      refuseSecond(
          Phrases.quoted(named.getKey()),
          values.put(named.getKey(), named.getValue()),
          named.getValue());
    }
    return values;
  }

  /** Splits an item at its first equals sign. */
  static Map.Entry<String, String> assignment(String item, String form) {
    int equals = item.indexOf('=');
    if (equals < 1) {
      throw wrong(item, "of the form " + form);
    }
    return Map.entry(item.substring(0, equals).strip(), item.substring(equals + 1));
  }

  /**
   * The command line adds to a job file's list, since replacing a filter would let its rows through
   * unnoticed.
   */
  static List<String> after(List<String> given, List<String> more) {
    return Stream.concat(given.stream(), more.stream()).toList();
  }
}
