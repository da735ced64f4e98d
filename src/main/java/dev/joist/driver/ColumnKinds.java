package dev.joist.driver;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joist.kernel.key.Amounts;
import dev.joist.kernel.key.DateText;
import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.sample.SampledColumn;
import dev.joist.kernel.sample.ValueCounts;
import dev.joist.kernel.type.ColumnType;
import dev.joist.report.Inspection;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.function.IntPredicate;
import java.util.function.ToIntFunction;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Says what a column holds, by its type or, for text, by its sampled values. */
final class ColumnKinds {
  private static final int EXAMPLES = 3;
  private static final String TEXT = "text";
  private static final String NEEDS_COMMA = "amount, given --decimal-comma";

  /** The share of a column's values that must be of one kind for that to be the column's. */
  private static final double MOSTLY = 0.9;

  private static final Pattern INTEGER = Pattern.compile("[-+]?\\d+");
  private static final Pattern NUMBER =
      Pattern.compile("[-+]?(\\d+[.,]?\\d*|\\.\\d+)([eE][-+]?\\d+)?");
  private static final Pattern BOOLEAN = Pattern.compile("(?i)true|false|yes|no");
  private static final Pattern TIME = Pattern.compile("\\d\\d?:\\d\\d(:\\d\\d(\\.\\d+)?)?");

  /** Each kind of text, with the kinds of value that it includes. The narrowest comes first. */
  private static final List<List<String>> KINDS =
      List.of(
          List.of("integer"),
          List.of("digits", "integer"),
          List.of("number", "integer", "digits"),
          List.of("amount", "number", "integer", "digits"),
          List.of(NEEDS_COMMA, "amount", "number", "integer", "digits"),
          List.of("date"),
          List.of("timestamp", "date"),
          List.of("time"),
          List.of("boolean"));

  private ColumnKinds() {}

  static Inspection.Column describe(
      String name, ColumnType type, SampledColumn column, long rows, boolean decimalComma) {
    ValueCounts values = column.values();
    List<String> examples = commonest(values, number -> true);
    String kind = type.isText() ? (values.size() == 0 ? "empty" : TEXT) : nameOf(type);
    List<String> others = List.of();
    if (kind.equals(TEXT)) {
      String[] kinds = new String[values.size()];
      Map<String, Integer> counts = new HashMap<>();
      int sampled = column.sampled();
      // Most columns of text show that they are within a tenth of their values.
      for (int number = 0;
          number < kinds.length && counts.getOrDefault(TEXT, 0) <= (1 - MOSTLY) * sampled;
          number++) {
        kinds[number] = kindOf(values.text(number).strip(), decimalComma);
        counts.merge(kinds[number], values.count(number), Integer::sum);
      }
      ToIntFunction<List<String>> covered =
          some -> some.stream().mapToInt(each -> counts.getOrDefault(each, 0)).sum();
      List<String> best = Collections.max(KINDS, Comparator.comparingInt(covered));
      if (covered.applyAsInt(best) >= MOSTLY * sampled
          && counts.getOrDefault(TEXT, 0) <= (1 - MOSTLY) * sampled) {
        kind = best.get(0);
        examples = commonest(values, number -> best.contains(kinds[number]));
        others = commonest(values, number -> !best.contains(kinds[number]));
      }
    }
    return new Inspection.Column(
        name, kind, others, rows - column.filled(), column.distinct(), examples);
  }

  private static String nameOf(ColumnType type) {
    return type instanceof ColumnType.Int
        ? "integer"
        : type.describe().replaceFirst("^an? ", "").replaceFirst("(?s)^(list|map|struct).*", "$1");
  }

  /** Of equally common values, the least come first, so that no runner's order shows. */
  private static List<String> commonest(ValueCounts values, IntPredicate isWanted) {
    Comparator<Integer> order =
        Comparator.<Integer>comparingInt(values::count)
            .reversed()
            .thenComparing(
                (one, other) ->
                    Arrays.compareUnsigned(
                        values.bytes(),
                        values.start(one),
                        values.end(one),
                        values.bytes(),
                        values.start(other),
                        values.end(other)));
    NavigableSet<Integer> first = new TreeSet<>(order);
    IntStream.range(0, values.size())
        .filter(isWanted)
        .forEach(
            number -> {
              if (first.add(number) && first.size() > EXAMPLES) {
                first.pollLast();
              }
            });
    return first.stream()
        .map(values::text)
        .map(
            text ->
                text.length() > 200
                    ? text.substring(0, text.offsetByCodePoints(0, 100)) + "..."
                    : text)
        .toList();
  }

  private static String kindOf(String value, boolean decimalComma) {
    if (INTEGER.matcher(value).matches()) {
      return value.length() > 1 && value.startsWith("0") ? "digits" : "integer";
    }
    Bytes bytes = new Bytes();
    bytes.add(value.getBytes(UTF_8));
    if (!decimalComma && value.contains(",") && !isAmount(bytes, false) && isAmount(bytes, true)) {
      return NEEDS_COMMA;
    }
    if (NUMBER.matcher(value).matches()) {
      return "number";
    }
    if (DateText.mayBe(bytes.array(), 0, bytes.size()) && DateText.of(value) != null) {
      return value.contains(":") ? "timestamp" : "date";
    }
    if (isAmount(bytes, decimalComma) || isAmount(bytes, !decimalComma)) {
      return "amount";
    }
    return TIME.matcher(value).matches()
        ? "time"
        : BOOLEAN.matcher(value).matches() ? "boolean" : TEXT;
  }

  private static boolean isAmount(Bytes value, boolean decimalComma) {
    return value.size() > 0
        && !Amounts.looksLikeId(value.array(), 0, value.size())
        && Amounts.addPlain(value.array(), 0, value.size(), decimalComma, new Bytes())
            != Amounts.NOT_AN_AMOUNT;
  }
}
