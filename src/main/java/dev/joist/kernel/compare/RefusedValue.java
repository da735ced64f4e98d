package dev.joist.kernel.compare;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joist.kernel.key.Amounts;
import dev.joist.kernel.key.DateText;
import dev.joist.kernel.key.Dates;
import dev.joist.kernel.row.BadValueException;
import dev.joist.kernel.row.Bytes;
import dev.joist.words.Phrases;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Says why one value cannot be compared, and the way out.
 *
 * @param value as it was written
 * @param column its name
 * @param input the name of the input that it was read from
 */
record RefusedValue(String value, String column, String input) {
  private static final String SET_ASIDE = "--rejects FILE to set such rows aside.";

  BadValueException noNetwork() {
    return refusal(
        "is no network such as 10.0.0.0/24",
        "For a range in two columns, use --between 'VALUE=FROM..TO'. Else use " + SET_ASIDE);
  }

  /** For a value of no kind. Amounts are read only by a join with {@code --near}. */
  BadValueException unreadable(ValueKind expected, boolean amounts) {
    List<String> patterns = expected == ValueKind.ADDRESS ? List.of() : patterns();
    if (!patterns.isEmpty()) {
      return refusal(
          patterns.size() > 1
              ? "can be read as more than one date"
              : "is a date that needs a pattern",
          "Use " + options(patterns) + ".");
    }
    String wanted =
        expected != ValueKind.ANY
            ? (expected.isTime() ? "a date or time that Joist can read" : expected.describe())
            : amounts ? "an amount, a date or a time" : "a number, a date, a time or an IP address";
    Bytes bytes = new Bytes();
    bytes.add(value.getBytes(UTF_8));
    if (amounts && Amounts.hasDebitMark(bytes.array(), 0, bytes.size())) {
      return refusal("is not " + wanted, Amounts.DEBIT_MARK_ADVICE);
    }
    String options =
        switch (expected) {
          case ADDRESS -> "";
          case NUMBER -> "--decimal-comma for 1.250,5, ";
          default ->
              "--date-format for other dates, "
                  + (amounts ? "--decimal-comma for 1.250,5, " : "--order-as text for text, ");
        };
    return refusal(
        "is not " + wanted,
        "Use " + options + "--null-value if it stands for none, or " + SET_ASIDE);
  }

  BadValueException otherKind(ValueKind found, ValueKind expected) {
    List<String> patterns = found == ValueKind.NUMBER && expected.isTime() ? patterns() : List.of();
    String option = "";
    if (Set.of(found, expected).equals(Set.of(ValueKind.ZONELESS, ValueKind.INSTANT))) {
      option = "--time-zone to say where times with no zone are, or ";
    } else if (!patterns.isEmpty()) {
      option = options(patterns) + " if it is a date, or ";
    } else if (found == ValueKind.ZONELESS && expected == ValueKind.NUMBER) {
      option = "--date-format yyyyMMdd if the right's numbers are such dates, or ";
    }
    return refusal(
        "is " + found.describe() + ", but the right's first value is " + expected.describe(),
        "Use " + option + SET_ASIDE);
  }

  private List<String> patterns() {
    DateText date = DateText.of(value);
    return date == null ? List.of() : Dates.fitting(date.patterns(), value);
  }

  private String options(List<String> patterns) {
    return patterns.stream()
        .map(pattern -> Dates.option(input, pattern))
        .collect(Collectors.joining(" or "));
  }

  private BadValueException refusal(String reason, String wayOut) {
    return new BadValueException(
        Phrases.quoted(value) + " in column " + Phrases.quoted(column) + " " + reason, wayOut);
  }
}
