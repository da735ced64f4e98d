package dev.joist.expr.eval;

import dev.joist.expr.value.TextReader;
import dev.joist.expr.value.TextValues;
import dev.joist.expr.value.Type;
import dev.joist.kernel.row.Fields;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import java.util.stream.Stream;

/**
 * The functions of text. They count code points, and where PostgreSQL and DuckDB differ they follow
 * DuckDB.
 */
final class TextFunctions {
  private TextFunctions() {}

  private static Term text(List<Term> terms, int place) {
    return Coercions.toText(terms.get(place));
  }

  /** Returns a count or a place. One beyond an int means the same as the nearest int. */
  private static long whole(Term number, int row) {
    return Math.max(
        -Integer.MAX_VALUE, Math.min(Integer.MAX_VALUE, number.numbers().wholeNumber(row)));
  }

  static Term concatenate(Site site, List<Term> terms) {
    Term[] parts = terms.stream().map(Coercions::toText).toArray(Term[]::new);
    Batch batch = site.batch();
    // As in whole || '.' || cents, whatever the input's own decimal mark.
    boolean addsPoint =
        Stream.of(parts)
            .anyMatch(
                part ->
                    part instanceof Constant fixed
                        && !fixed.isNull()
                        && part.texts().string(0).contains("."));
    return site.text(
        out ->
            row -> {
              int start = batch.texts.size();
              int origin = Fields.NULL;
              for (Term part : parts) {
                TextValues texts = part.texts();
                batch.texts.add(texts.bytes(row), texts.start(row), texts.end(row));
                Batch.checkLength(batch.texts.size() - start);
                origin = origin < 0 ? texts.origin(row) : origin;
              }
              batch.setText(out, row, start, addsPoint ? batch.readings.withPoint(origin) : origin);
            },
        parts);
  }

  static Term mapCodePoints(Site site, List<Term> terms, IntUnaryOperator mapping) {
    Term text = text(terms, 0);
    return site.string(row -> mapped(text.texts().string(row), mapping), text);
  }

  static String mapped(String text, IntUnaryOperator mapping) {
    StringBuilder mapped = new StringBuilder(text.length());
    for (int at = 0; at < text.length(); at += Character.charCount(text.codePointAt(at))) {
      mapped.appendCodePoint(mapping.applyAsInt(text.codePointAt(at)));
    }
    return mapped.toString();
  }

  static Term trim(Site site, List<Term> terms) {
    Term text = text(terms, 0);
    if (terms.size() == 1) {
      return site.string(
          row ->
              trimmed(
                  text.texts().string(row),
                  point -> Character.getType(point) == Character.SPACE_SEPARATOR),
          text);
    }
    Term unwanted = text(terms, 1);
    return site.string(
        row -> {
          BitSet points = new BitSet();
          unwanted.texts().string(row).codePoints().forEach(points::set);
          return trimmed(text.texts().string(row), points::get);
        },
        text,
        unwanted);
  }

  private static String trimmed(String text, IntPredicate unwanted) {
    int from = 0;
    int to = text.length();
    while (from < to && unwanted.test(text.codePointAt(from))) {
      from = text.offsetByCodePoints(from, 1);
    }
    while (from < to && unwanted.test(text.codePointBefore(to))) {
      to = text.offsetByCodePoints(to, -1);
    }
    return text.substring(from, to);
  }

  static Term length(Site site, List<Term> terms) {
    Term text = text(terms, 0);
    return site.integer(row -> length(text.texts().string(row)), text);
  }

  private static int length(String text) {
    return text.codePointCount(0, text.length());
  }

  private static String slice(String text, long from, long to) {
    int start = text.offsetByCodePoints(0, (int) from);
    return text.substring(start, text.offsetByCodePoints(start, (int) (to - from)));
  }

  /** Place 1 is the first, and -1 the last. A negative count takes what lies before the place. */
  static Term substring(Site site, List<Term> terms) {
    Term text = text(terms, 0);
    Term places = Coercions.toWhole(terms.get(1));
    Term counts =
        terms.size() == 2
            ? Constant.ofNumber(site, Integer.toString(Integer.MAX_VALUE))
            : Coercions.toWhole(terms.get(2));
    return site.string(
        row -> {
          String value = text.texts().string(row);
          int length = length(value);
          long place = whole(places, row);
          long start = place < 0 ? Math.max(0, length + place) : Math.min(length, place - 1);
          long end = start + whole(counts, row);
          return slice(
              value,
              Math.max(0, Math.min(start, end)),
              Math.max(0, Math.min(length, Math.max(start, end))));
        },
        text,
        places,
        counts);
  }

  static Term replace(Site site, List<Term> terms) {
    Term text = text(terms, 0);
    Term sought = text(terms, 1);
    Term replacement = text(terms, 2);
    return site.replaced(
        row -> {
          String value = text.texts().string(row);
          String old = sought.texts().string(row);
          if (old.isEmpty()) {
            return value;
          }
          List<String> parts = split(value, old);
          String fresh = replacement.texts().string(row);
          Batch.checkLength((parts.size() - 1L) * fresh.length());
          return String.join(fresh, parts);
        },
        text,
        sought,
        replacement);
  }

  private static List<String> split(String text, String separator) {
    if (separator.isEmpty()) {
      return text.codePoints().mapToObj(Character::toString).toList();
    }
    List<String> parts = new ArrayList<>();
    int from = 0;
    for (int at = text.indexOf(separator); at >= 0; at = text.indexOf(separator, from)) {
      parts.add(text.substring(from, at));
      from = at + separator.length();
    }
    parts.add(text.substring(from));
    return parts;
  }

  static Term splitPart(Site site, List<Term> terms) {
    Term text = text(terms, 0);
    Term separator = text(terms, 1);
    Term places = Coercions.toWhole(terms.get(2));
    return site.string(
        row -> {
          List<String> parts = split(text.texts().string(row), separator.texts().string(row));
          long place = whole(places, row);
          long index = place < 0 ? parts.size() + place : place - 1;
          return index < 0 || index >= parts.size() ? "" : parts.get((int) index);
        },
        text,
        separator,
        places);
  }

  /** A longer text is cut off, as in SQL. */
  static Term padLeft(Site site, List<Term> terms) {
    Term text = text(terms, 0);
    Term widths = Coercions.toWhole(terms.get(1));
    Term fills = terms.size() == 2 ? Constant.ofText(site, " ") : text(terms, 2);
    return site.string(
        row -> {
          String value = text.texts().string(row);
          String fill = fills.texts().string(row);
          long width = Math.max(0, whole(widths, row));
          Batch.checkLength(width);
          long lacking = width - length(value);
          if (lacking <= 0 || fill.isEmpty()) {
            return slice(value, 0, Math.min(width, length(value)));
          }
          return fill.repeat((int) (lacking / length(fill)))
              + slice(fill, 0, lacking % length(fill))
              + value;
        },
        text,
        widths,
        fills);
  }

  static Term startsWith(Site site, List<Term> terms) {
    Term text = text(terms, 0);
    Term prefix = text(terms, 1);
    return site.test(
        row -> text.texts().string(row).startsWith(prefix.texts().string(row)), text, prefix);
  }

  static Term prefixLength(Site site, List<Term> terms) {
    Term text = text(terms, 0);
    TextReader reader = site.batch().reader;
    return site.number(
        Type.INTEGER,
        out ->
            row -> {
              if (reader.take(text.texts(), row)) {
                out.set(row, reader.readPrefixLength(), 0);
              } else {
                out.addNulls(1L << row);
              }
            },
        text);
  }
}
