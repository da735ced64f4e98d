package dev.joist.expr.value;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.joist.kernel.compare.SortValue;
import dev.joist.kernel.compare.ValueKind;
import dev.joist.kernel.key.Currencies;
import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.Span;
import dev.joist.words.Phrases;
import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Orders two texts by the numbers, times or addresses that they spell, and by code points if
 * neither spells one. For one thread.
 */
public final class TextOrder {
  /** A position in PostgreSQL's log, as in 0/16B3748. Its two halves have no leading zeros. */
  private static final Pattern LOG_POSITION = Pattern.compile("([0-9A-F]{1,8})/([0-9A-F]{5,8})");

  private final TextReader reader;
  private final @Nullable ZoneId zone;
  private final Supplier<String> column;
  private final Parsed first = new Parsed();
  private final Parsed second = new Parsed();

  /** What a text can be. */
  public enum Meaning {
    NUMBER("a number"),
    TIME("a date or time"),
    ADDRESS("an IP address"),
    INFINITY("infinite"),
    TEXT("other text");

    private final String description;

    Meaning(String description) {
      this.description = description;
    }
  }

  private static final class Parsed {
    final NumberValues numbers = new NumberValues();
    final TimeValues times = new TimeValues();
    final Bytes address = new Bytes();
    int infinity;

    SortValue address() {
      return new SortValue().read(address.array(), Span.of(0, address.size()));
    }
  }

  /** An order whose errors name a column. */
  public TextOrder(TextReader reader, @Nullable ZoneId zone, Supplier<String> column) {
    this.reader = reader;
    this.zone = zone;
    this.column = column;
  }

  public Meaning meaningOf(TextValues texts, int row) {
    return parse(texts, row, first);
  }

  /**
   * Adds the {@link SortKey} of what a text spells. Returns false, having added nothing, if it is
   * blank.
   */
  public boolean writeKey(TextValues texts, int row, Bytes out) {
    if (!reader.take(texts, row)) {
      return false;
    }
    switch (parse(texts, row, first)) {
      case NUMBER -> SortKey.write(first.numbers, 0, out);
      case TEXT -> writeText(texts, row, out);
      case TIME -> {
        if (zone != null && first.times.kind(0) == ValueKind.ZONELESS) {
          first.times.setInstant(0, first.times.clock(0, zone), zone);
        }
        SortKey.write(first.times, 0, out);
      }
      case INFINITY -> {
        first.times.setInfinity(0, first.infinity);
        SortKey.write(first.times, 0, out);
      }
      case ADDRESS -> {
        out.addInt(Currencies.NONE);
        out.add(first.address.array(), 0, first.address.size());
      }
    }
    return true;
  }

  /** Adds the key of the text that the reader has taken, which spells no value. */
  private void writeText(TextValues texts, int row, Bytes out) {
    reader.refuseUnreadValue();
    Matcher position = reader.beginsWithDigit() ? LOG_POSITION.matcher(reader.text()) : null;
    if (position == null || !position.matches()) {
      SortKey.write(texts, row, out);
      return;
    }
    Bytes padded = new Bytes();
    padded.add(
        String.format(Locale.ROOT, "%8s/%8s", position.group(1), position.group(2))
            .replace(' ', '0')
            .getBytes(US_ASCII));
    out.addInt(Currencies.NONE);
    SortValue.writeText(padded.array(), 0, padded.size(), out);
  }

  private Meaning parse(TextValues texts, int row, Parsed into) {
    into.infinity = 0;
    if (!reader.take(texts, row)) {
      return Meaning.TEXT;
    }
    // A pattern such as yyyyMMdd makes dates of what would be numbers.
    if (!reader.hasDateFormat() && reader.tryNumber(into.numbers, 0, true)) {
      return Meaning.NUMBER;
    }
    into.infinity = reader.infinity();
    if (into.infinity != 0) {
      return Meaning.INFINITY;
    }
    if (reader.tryLikelyTime(into.times, 0, column)) {
      return Meaning.TIME;
    }
    if (reader.hasDateFormat() && reader.tryNumber(into.numbers, 0, true)) {
      return Meaning.NUMBER;
    }
    into.address.clear();
    if (reader.tryAddress(into.address)) {
      return Meaning.ADDRESS;
    }
    reader.refuseAmbiguousDate(/* evenShortYears= */ false);
    return Meaning.TEXT;
  }

  /**
   * Compares the texts of one row.
   *
   * @param isUpperBound as for {@link TimeValues#compare}
   */
  public int compare(int row, TextValues one, TextValues other, boolean isUpperBound) {
    Meaning own = parse(one, row, first);
    Meaning theirs = parse(other, row, second);
    if (own == Meaning.INFINITY || theirs == Meaning.INFINITY) {
      return own == Meaning.TEXT || theirs == Meaning.TEXT
          ? one.compare(row, other)
          : Integer.compare(first.infinity, second.infinity);
    }
    if (own != theirs) {
      boolean ownIsOdd = theirs != Meaning.TEXT;
      throw new ValueFault(
          (ownIsOdd ? one : other).string(row),
          "is not "
              + (ownIsOdd ? theirs : own).description
              + ", as "
              + Phrases.quoted((ownIsOdd ? other : one).string(row))
              + " is",
          "--null-value if it stands for none");
    }
    return switch (own) {
      case NUMBER -> first.numbers.compare(0, second.numbers);
      case TIME -> first.times.compare(0, second.times, isUpperBound, zone);
      case ADDRESS -> first.address().compare(second.address());
      case TEXT, INFINITY -> {
        for (TextValues texts : List.of(one, other)) {
          if (reader.take(texts, row)) {
            reader.refuseUnreadValue();
          }
        }
        yield one.compare(row, other);
      }
    };
  }
}
