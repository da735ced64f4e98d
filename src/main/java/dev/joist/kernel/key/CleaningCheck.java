package dev.joist.kernel.key;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joist.job.Normalization;
import dev.joist.kernel.row.BadValueException;
import dev.joist.kernel.row.Bytes;
import dev.joist.words.Phrases;
import java.time.ZoneId;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.Arrays;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Refuses a value that cleaning would turn into an ambiguous or misread key.
 *
 * @param column its column's name
 * @param isWholeKey whether the key has no other column
 */
public record CleaningCheck(
    String column,
    boolean isWholeKey,
    Set<Normalization> normalize,
    @Nullable Extractor extractor,
    KeyRule.@Nullable TimeKeys times,
    Readings readings)
    implements KeyCheck {
  private static final String SET_ASIDE = "--rejects FILE to set such rows aside.";

  /** A check of one of a rule's columns, which has this name. */
  public static CleaningCheck of(KeyRule rule, int part, String column) {
    KeyRule.Cleaning cleaning = rule.cleaningOf(part);
    return new CleaningCheck(
        column,
        rule.columns().size() == 1,
        KeyPart.implied(cleaning.normalize()),
        cleaning.extract() == null ? null : new Extractor(cleaning.extract()),
        cleaning.times(),
        new Readings(rule.conventions()));
  }

  @Override
  public void check(int origin, byte[] bytes, int start, int end) {
    Readings.Reading reading = readings.of(origin);
    int from = Spaces.skip(bytes, start, end);
    int to = Spaces.skipBack(bytes, from, end);
    if (reading.isNull(bytes, from, to) || SuspectKeys.isRounded(bytes, from, to)) {
      return;
    }
    Dates dates = reading.dates();
    if (extractor != null || dates != null) {
      String value = new String(bytes, start, end - start, UTF_8);
      value =
          normalize.contains(Normalization.INVISIBLE) ? Spellings.withoutInvisible(value) : value;
      value = extractor == null ? value : onlyMatch(extractor, value, reading);
      if (dates != null) {
        checkDate(dates, value.strip(), reading.conventions().input());
      }
    }
    if (extractor == null
        && normalize.contains(Normalization.AMOUNT)
        && Amounts.hasDebitMark(bytes, from, to)
        && !Amounts.looksLikeId(bytes, from, to)) {
      throw new BadValueException(
          describe(new String(bytes, from, to - from, UTF_8)) + " is not an amount",
          Amounts.DEBIT_MARK_ADVICE);
    }
  }

  private String onlyMatch(Extractor pattern, String value, Readings.Reading reading) {
    String first = pattern.extract(value);
    String problem;
    try {
      String other =
          pattern.find(value, match -> !match.equals(first) && !isSameKey(first, match, reading));
      if (other == null) {
        return first;
      }
      problem = "both " + Phrases.quoted(first) + " and " + Phrases.quoted(other);
    } catch (MeteredText.TooSlowException tooMany) {
      problem = "too many matches to compare";
    }
    throw new BadValueException(
        "--extract finds " + problem + " in " + describe(value),
        "To match the row with all of them, use --extract-all. To take only the first, anchor the pattern: '"
            + Phrases.visible(pattern.anchored(value))
            + "'. Or use "
            + SET_ASIDE);
  }

  /**
   * Returns whether two matches of the pattern clean to the same key, in which case either will do.
   */
  private boolean isSameKey(String one, String other, Readings.Reading reading) {
    KeyPart part = new KeyPart(normalize, reading.conventions(), null, times, null);
    return Arrays.equals(key(part, one), key(part, other));
  }

  private static byte[] key(KeyPart part, String match) {
    Bytes text = new Bytes();
    text.add(match.getBytes(UTF_8));
    Bytes key = new Bytes();
    part.write(text.array(), 0, text.size(), key);
    return key.toArray();
  }

  private void checkDate(Dates dates, String value, String input) {
    // In a composite key, the pattern also sees the other columns, which may hold numeric
    // identifiers. Nobody writes yyyyddMM, so such a value is no sign of swapped fields.
    if (isWholeKey || !dates.isDigitsFromYear()) {
      dates.refuseSwapped(value, column, input);
    }
    TemporalAccessor parsed = times == null ? null : dates.parse(value);
    if (times != null && parsed != null && parsed.query(TemporalQueries.localTime()) != null) {
      ZoneId zone = Dates.zoneOf(parsed, times.zone());
      if (zone != null) {
        Clocks.refuseRepeated(Dates.localTime(parsed), zone);
      }
    }
  }

  private String describe(String value) {
    return Phrases.quoted(value) + " in column " + Phrases.quoted(column);
  }
}
