package dev.joist.job;

import dev.joist.words.DatabaseUrls;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Checks that the setters of several values share. */
final class Arguments {
  private Arguments() {}

  static void require(boolean holds, String otherwise) {
    if (!holds) {
      throw new InvalidJobException(otherwise);
    }
  }

  static String path(String path) {
    require(!path.isEmpty() && path.indexOf('\0') < 0, "A path cannot be empty or hold a NUL.");
    require(!DatabaseUrls.holdsPassword(path), DatabaseUrls.PASSWORD_REFUSAL);
    return path;
  }

  /** The text that a delimiter's name stands for; any other delimiter stands for itself. */
  static String delimiter(String given) {
    require(
        !given.isEmpty() && given.indexOf('\n') < 0 && given.indexOf('\r') < 0,
        "A delimiter cannot be empty or hold a line break.");
    return switch (given) {
      case "tab", "\\t" -> "\t";
      case "space" -> " ";
      default -> given;
    };
  }

  static <T> List<T> plus(List<T> list, T item) {
    return Stream.concat(list.stream(), Stream.of(item)).toList();
  }

  static <K, V> Map<K, V> plus(Map<K, V> map, K key, V value) {
    Map<K, V> more = new LinkedHashMap<>(map);
    more.put(key, value);
    return Collections.unmodifiableMap(more);
  }
}
