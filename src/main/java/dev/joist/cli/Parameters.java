package dev.joist.cli;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.joist.job.InvalidJobException;
import dev.joist.words.Phrases;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The values that {@code ${name}} stands for in a job file. They are put in after it is parsed, so
 * each stays one value.
 */
final class Parameters {
  private static final Pattern REFERENCE = Pattern.compile("\\$(?:\\$|\\{([^}]*)(}?))");

  private static final Pattern BARE_VALUE = Pattern.compile("[-+]?\\d+(\\.\\d+)?|true|false");

  private final boolean declared;
  private final Map<String, String> values = new LinkedHashMap<>();

  /**
   * Reads the parameters that {@code params} declares, if present, and applies the items of {@code
   * --set}.
   */
  Parameters(Yaml root, @Nullable Yaml params, List<String> given) {
    declared = params != null;
    List<String> names = new ArrayList<>();
    if (params != null && params.isList()) {
      params.items().forEach(name -> names.add(name.text()));
    } else if (params != null) {
      params
          .entries()
          .forEach(
              (name, value) -> {
                names.add(name);
                if (!value.isAbsent()) {
                  values.put(name, value.text());
                }
              });
    }
    for (Map.Entry<String, String> set : assignments(given).entrySet()) {
      if (!names.contains(set.getKey())) {
        throw unknown(requireNonNullElse(params, root), set.getKey(), names);
      }
      values.put(set.getKey(), set.getValue());
    }
    for (String name : names) {
      if (!values.containsKey(name)) {
        throw requireNonNull(params)
            .error(
                "the parameter " + name + " has no value. Give it with --set " + name + "=VALUE.");
      }
    }
  }

  private static Map<String, String> assignments(List<String> given) {
    try {
      return Values.assignments(given, "NAME=VALUE");
    } catch (InvalidJobException wrong) {
      throw new InvalidJobException("--set: " + wrong.getMessage());
    }
  }

  private static InvalidJobException unknown(Yaml where, String name, Collection<String> names) {
    return where.error(
        "there is no parameter "
            + Phrases.quoted(name)
            + ". "
            + (names.isEmpty()
                ? "Declare it under params."
                : "Those under params are " + String.join(", ", names) + "."));
  }

  /** Returns whether the job has none, so that it is read literally. */
  boolean areAbsent() {
    return !declared;
  }

  Map<String, String> values() {
    return values;
  }

  /** Returns a text of a node with the values put in. */
  String apply(Yaml node, String text) {
    return apply(node, text, (value, at) -> value);
  }

  /** Puts the values into an expression, where each must stay one text, name or number. */
  String applyToExpression(Yaml node, String text) {
    return apply(
        node,
        text,
        (value, at) -> {
          String quote = openQuote(text, at);
          if (!quote.isEmpty()) {
            return value.replace(quote, quote + quote);
          }
          if (!BARE_VALUE.matcher(value).matches()) {
            throw node.error(
                Phrases.quoted(value)
                    + " is no number. Put its parameter in single quotes for a text or a date, or in double quotes for a column.");
          }
          return "(" + value + ")";
        });
  }

  /** Returns the quote that is open at an index of an expression, or nothing. */
  private static String openQuote(String text, int at) {
    String open = "";
    for (int i = 0; i < at; i++) {
      String mark = text.substring(i, i + 1);
      if (open.isEmpty() ? "'\"".contains(mark) : mark.equals(open)) {
        open = open.isEmpty() ? mark : "";
      }
    }
    return open;
  }

  private String apply(Yaml node, String text, BiFunction<String, Integer, String> spelling) {
    return !declared
        ? text
        : REFERENCE
            .matcher(text)
            .replaceAll(
                found -> {
                  String name = found.group(1);
                  if (name != null && found.group(2).isEmpty()) {
                    throw node.error("a ${ is never closed. Close it, or write $$ for a dollar.");
                  }
                  String value = name == null ? "$" : values.get(name);
                  if (value == null) {
                    throw unknown(node, name, values.keySet());
                  }
                  return Matcher.quoteReplacement(
                      name == null ? value : spelling.apply(value, found.start()));
                });
  }
}
