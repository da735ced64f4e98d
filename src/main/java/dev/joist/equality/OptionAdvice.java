package dev.joist.equality;

import dev.joist.expr.value.NumberValues;
import dev.joist.job.Side;
import dev.joist.kernel.compare.TimeReader;
import dev.joist.kernel.key.DateText;
import dev.joist.kernel.key.Dates;
import dev.joist.kernel.key.KeyRule;
import java.math.BigDecimal;
import java.text.Normalizer;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/**
 * Finds the options under which two values that differ would be the same. It names only those that
 * overlook a spelling or the noise of floats and clocks, never one that would hide lost zeros or a
 * cent. For one thread.
 */
final class OptionAdvice {
  /** A float of 32 bits is this close to its decimal, and shows more places than any amount has. */
  private static final Tolerance FLOAT_NOISE = Tolerance.parse("0.0001%");

  private static final Pattern BARE_WORD = Pattern.compile("[\\w.=%-]+");
  private static final Pattern LIKE_A_CODE = Pattern.compile("\\+\\d+|\\d+[eE]\\d+");
  private static final int MIN_NOISY_PLACES = 7;

  private final SameValue rule;
  private final ValuePair pair;
  private final Map<String, Dates> patterns = new HashMap<>();
  private final TimeReader times = new TimeReader();

  OptionAdvice(SameValue rule, ValuePair pair) {
    this.rule = rule;
    this.pair = pair;
  }

  private String option(String name, String value) {
    String argument = rule.column() + "=" + value;
    return "--"
        + name
        + " "
        + (BARE_WORD.matcher(argument).matches()
            ? argument
            : "'" + argument.replace("'", "'\\''") + "'");
  }

  /** Hands on the options for the values that the pair has now. */
  void advise(Consumer<String> options) {
    if (pair.readNumbers()) {
      ofNumbers(options);
    } else if (pair.readTimes()) {
      ofTimes(options);
    } else {
      for (Side side : Side.values()) {
        ofDateFormat(side, options);
      }
    }
    if (rule.before().type().isText() && rule.after().type().isText()) {
      ofTexts(options);
    }
  }

  private void ofNumbers(Consumer<String> options) {
    // A spreadsheet drops the plus of a phone number, and takes a code such as 1E5 for a number.
    if (LIKE_A_CODE.matcher(pair.before.string()).matches()
        || LIKE_A_CODE.matcher(pair.after.string()).matches()) {
      return;
    }
    NumberValues before = pair.before.number;
    NumberValues after = pair.after.number;
    if (before.compare(0, after) == 0) {
      options.accept(option("tolerance", "0"));
    }
    if (before.compare(0, after) == 0
        || (Math.max(before.scale(0), after.scale(0)) >= MIN_NOISY_PLACES
            && FLOAT_NOISE.allows(before.get(0), after.get(0)))) {
      options.accept(option("tolerance", "0.0001%"));
    }
  }

  private void ofTimes(Consumer<String> options) {
    boolean lacksZone = pair.secondsApart(rule.zone()) == null;
    BigDecimal seconds = pair.secondsApart(lacksZone ? ZoneOffset.UTC : rule.zone());
    String zone = lacksZone ? "--time-zone UTC " : "";
    if (seconds == null || seconds.compareTo(BigDecimal.ONE) >= 0) {
      return;
    }
    if (seconds.signum() == 0) {
      options.accept(
          lacksZone && rule.typed() != null ? zone.strip() : zone + option("tolerance", "0s"));
    }
    if (seconds.compareTo(new BigDecimal("0.001")) < 0) {
      options.accept(zone + option("tolerance", "1ms"));
    }
    options.accept(zone + option("tolerance", "1000ms"));
  }

  private void ofDateFormat(Side side, Consumer<String> options) {
    ValuePair.Text own = pair.side(side);
    ValuePair.Text other = pair.side(side.other());
    KeyRule.Conventions conventions = rule.side(side).conventions();
    if (conventions.dateFormat() != null
        || !DateText.mayBe(own.bytes, own.from, own.to)
        || !other.readTime()) {
      return;
    }
    DateText date = DateText.of(own.string());
    for (String pattern : date == null ? List.<String>of() : date.patterns()) {
      if (times.read(patterns.computeIfAbsent(pattern, Dates::new), own.bytes, own.from, own.to)) {
        own.time.set(0, times);
        BigDecimal seconds = pair.secondsApart(rule.zone());
        if (seconds != null && seconds.signum() == 0) {
          options.accept(Dates.option(conventions.input(), pattern));
        }
      }
    }
  }

  private void ofTexts(Consumer<String> options) {
    String before = pair.before.string();
    String after = pair.after.string();
    String bareBefore = pair.before.take() ? pair.before.reader.text() : before.strip();
    String bareAfter = pair.after.take() ? pair.after.reader.text() : after.strip();
    if (bareBefore.equalsIgnoreCase(bareAfter)) {
      if (bareBefore.equals(bareAfter)) {
        options.accept(option("normalize", "trim"));
      }
      if (before.equalsIgnoreCase(after)) {
        options.accept(option("normalize", "case"));
      }
      options.accept(option("normalize", "trim") + " " + option("normalize", "case"));
    } else if (!bareBefore.isEmpty()
        && !bareAfter.isEmpty()
        && Math.max(bareBefore.length(), bareAfter.length()) <= "false".length()
        && pair.before.reader.tryBoolean() != null
        && Objects.equals(pair.before.reader.tryBoolean(), pair.after.reader.tryBoolean())) {
      options.accept(option("type", "boolean"));
    } else if (before.length() != after.length()
        && Normalizer.normalize(before, Normalizer.Form.NFC)
            .equals(Normalizer.normalize(after, Normalizer.Form.NFC))) {
      options.accept(option("normalize", "unicode"));
    }
  }
}
