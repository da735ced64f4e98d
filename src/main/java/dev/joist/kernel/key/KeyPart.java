package dev.joist.kernel.key;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.joist.job.Normalization;
import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.Row;
import dev.joist.kernel.row.Swar;
import java.text.Normalizer;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Normalizes the values of one key column of one input. ASCII values that are not dates are handled
 * as bytes, without allocating a string.
 */
final class KeyPart {
  private final KeyRule.Suspects suspects;
  private final boolean trim;
  private final boolean blanksAreValues;
  private final boolean foldCase;
  private final boolean compose;
  private final boolean invisible;
  private final boolean accents;
  private final boolean punctuation;
  private final boolean company;
  private final boolean amounts;
  private final boolean decimalComma;
  private final @Nullable Extractor extractor;
  private final @Nullable Numbers plainNumbers;
  private final Bytes cleaned = new Bytes();
  private final Bytes plain = new Bytes();
  private final byte[][] nullValues;
  private final @Nullable Dates dates;
  private final KeyRule.@Nullable TimeKeys times;
  private final @Nullable Numbers numbers;
  private final Respelling.@Nullable Speller speller;

  KeyPart(
      Set<Normalization> given,
      KeyRule.Conventions conventions,
      @Nullable Extractor extractor,
      KeyRule.@Nullable TimeKeys times,
      @Nullable Respelling respelling) {
    speller = respelling == null ? null : respelling.open(conventions);
    Set<Normalization> normalize = implied(given);
    this.extractor = extractor;
    this.times = times;
    invisible = normalize.contains(Normalization.INVISIBLE);
    accents = normalize.contains(Normalization.ACCENTS);
    punctuation = normalize.contains(Normalization.PUNCTUATION);
    company = normalize.contains(Normalization.COMPANY);
    amounts = normalize.contains(Normalization.AMOUNT);
    decimalComma = conventions.decimalComma();
    plainNumbers = amounts ? new Numbers(false) : null;
    trim = normalize.contains(Normalization.TRIM);
    suspects = conventions.suspects();
    blanksAreValues = suspects == KeyRule.Suspects.NONE && !trim;
    foldCase = normalize.contains(Normalization.CASE);
    compose = normalize.contains(Normalization.UNICODE);
    nullValues =
        conventions.nullValues().stream().map(text -> text.getBytes(UTF_8)).toArray(byte[][]::new);
    String pattern = conventions.dateFormat();
    dates = pattern == null ? null : new Dates(pattern);
    numbers =
        normalize.contains(Normalization.NUMBER) ? new Numbers(conventions.decimalComma()) : null;
  }

  /** Returns the given normalizations together with those that they imply. */
  static Set<Normalization> implied(Set<Normalization> given) {
    if (!given.contains(Normalization.COMPANY) && !given.contains(Normalization.AMOUNT)) {
      return given;
    }
    Set<Normalization> all = EnumSet.copyOf(given);
    all.addAll(
        given.contains(Normalization.COMPANY)
            ? List.of(
                Normalization.INVISIBLE,
                Normalization.ACCENTS,
                Normalization.PUNCTUATION,
                Normalization.CASE)
            : List.of());
    all.addAll(given.contains(Normalization.AMOUNT) ? List.of(Normalization.NUMBER) : List.of());
    return all;
  }

  /** Returns whether every value that is not missing is already its own key. */
  boolean changesNothing() {
    return !trim
        && !foldCase
        && !compose
        && dates == null
        && numbers == null
        && !invisible
        && !accents
        && !punctuation
        && extractor == null
        && speller == null;
  }

  /**
   * Writes a value's normal form, and returns the flags that this gives its {@link Row}. A missing
   * value is written as nothing.
   */
  int write(byte[] bytes, int start, int end, Bytes out) {
    if ((extractor == null && (!invisible || isAscii(bytes, start, end)))
        || isRounded(bytes, start, end)) {
      return writeVisible(bytes, start, end, out);
    }
    String value = new String(bytes, start, end - start, UTF_8);
    value = invisible ? Spellings.withoutInvisible(value) : value;
    value =
        extractor == null ? value : isMissing(bytes, start, end) ? "" : extractor.extract(value);
    cleaned.clear();
    cleaned.add(value.getBytes(UTF_8));
    return writeVisible(cleaned.array(), 0, cleaned.size(), out);
  }

  private int writeVisible(byte[] bytes, int start, int end, Bytes out) {
    int first = Spaces.skip(bytes, start, end);
    if ((blanksAreValues ? start : first) == end) {
      return Row.MISSING;
    }
    int from = trim ? first : start;
    int to = trim ? Spaces.skipBack(bytes, first, end) : end;
    if (isNullValue(bytes, from, to)) {
      return Row.MISSING;
    }
    if (isRounded(bytes, from, to)) {
      out.add(bytes, from, to);
      return Row.ROUNDED;
    }
    int at = out.size();
    String date =
        dates == null ? null : dates.toKey(new String(bytes, from, to - from, UTF_8), times);
    if (date == null && speller != null && speller.respell(bytes, from, to, out)) {
      return cleanAsTheTypedSide(out, at);
    }
    if (date != null || ((foldCase || compose || accents) && !isAscii(bytes, from, to))) {
      out.add(
          normalize(date == null ? new String(bytes, from, to - from, UTF_8) : date)
              .getBytes(UTF_8));
    } else {
      out.add(bytes, from, to);
      if (foldCase) {
        lowerAscii(out.array(), at, out.size());
      }
    }
    boolean isNumber =
        numbers != null
            && date == null
            && out.size() > at
            && (numbers.respell(out, at) || (amounts && respellAmount(bytes, from, to, out, at)));
    if (punctuation && !isNumber) {
      dropPunctuation(out, at);
    }
    return out.size() > at ? 0 : Row.MISSING;
  }

  /** The typed side's text is cleaned like any other, so a respelled value must be too. */
  private int cleanAsTheTypedSide(Bytes key, int from) {
    if (foldCase) {
      lowerAscii(key.array(), from, key.size());
    }
    if (!(numbers != null && numbers.respell(key, from)) && punctuation) {
      dropPunctuation(key, from);
    }
    return key.size() > from ? 0 : Row.MISSING;
  }

  /** Reads the value as it was written, since a currency's case and accents count. */
  private boolean respellAmount(byte[] bytes, int from, int to, Bytes key, int keyStart) {
    plain.clear();
    if (Amounts.addPlainKey(bytes, from, to, decimalComma, plain) == Amounts.NOT_AN_AMOUNT) {
      return false;
    }
    key.truncate(keyStart);
    key.add(plain.array(), 0, plain.size());
    return requireNonNull(plainNumbers).respell(key, keyStart);
  }

  private void dropPunctuation(Bytes key, int from) {
    byte[] bytes = key.array();
    int to = key.size();
    key.truncate(from);
    if (company || !isAscii(bytes, from, to)) {
      String text = new String(bytes, from, to - from, UTF_8);
      key.add(
          (company ? Spellings.company(text) : Spellings.withoutPunctuation(text)).getBytes(UTF_8));
      return;
    }
    for (int at = from; at < to; at++) {
      if (Character.isLetterOrDigit(bytes[at])) {
        key.add(bytes[at]);
      }
    }
  }

  boolean hasNullValues() {
    return nullValues.length > 0;
  }

  /** Returns whether a value that needs no trimming is missing. */
  boolean isMissing(byte[] bytes, int from, int to) {
    return (blanksAreValues ? from : Spaces.skip(bytes, from, to)) == to
        || isNullValue(bytes, from, to);
  }

  boolean isRounded(byte[] bytes, int from, int to) {
    return suspects != KeyRule.Suspects.NONE && SuspectKeys.isRounded(bytes, from, to);
  }

  private boolean isNullValue(byte[] bytes, int from, int to) {
    for (byte[] nullValue : nullValues) {
      if (Arrays.equals(bytes, from, to, nullValue, 0, nullValue.length)) {
        return true;
      }
    }
    return suspects == KeyRule.Suspects.ALL && SuspectKeys.isNullMark(bytes, from, to);
  }

  private String normalize(String value) {
    String composed = compose ? Normalizer.normalize(value, Normalizer.Form.NFC) : value;
    String bare = accents ? Spellings.withoutAccents(composed) : composed;
    return foldCase ? Spellings.foldCase(bare) : bare;
  }

  static boolean isAscii(byte[] bytes, int from, int to) {
    long seen = 0;
    for (int at = from; at < to; at += Long.BYTES) {
      seen |= Swar.word(bytes, at) & Swar.firstBytes(Math.min(Long.BYTES, to - at));
    }
    return (seen & Swar.HIGH_BITS) == 0;
  }

  private static void lowerAscii(byte[] bytes, int from, int to) {
    for (int at = from; at < to; at++) {
      if (bytes[at] >= 'A' && bytes[at] <= 'Z') {
        bytes[at] = (byte) (bytes[at] + ('a' - 'A'));
      }
    }
  }
}
