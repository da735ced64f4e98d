package dev.joist.patch;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joist.kernel.key.KeyRule;
import dev.joist.kernel.row.BadValueException;
import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.Span;
import dev.joist.kernel.type.ColumnType;
import dev.joist.kernel.type.Widening;
import dev.joist.kernel.value.Casts;
import dev.joist.kernel.value.Conversion;
import dev.joist.kernel.value.DecimalCommas;
import dev.joist.kernel.value.Texts;
import dev.joist.words.Phrases;
import java.io.Serializable;
import java.time.ZoneId;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * How a change's value becomes one of its column's type. Nothing is rounded or cut off.
 *
 * @param conventions how the changes write values as text
 * @param baseConventions how the base does
 * @param zone where times with no zone are, if the job says so
 * @param keepsSpelling whether the value must read as it did before, because it was matched by its
 *     text
 */
public record Fit(
    String column,
    ColumnType from,
    ColumnType to,
    KeyRule.Conventions conventions,
    KeyRule.Conventions baseConventions,
    @Nullable ZoneId zone,
    boolean keepsSpelling)
    implements Serializable {
  /** Returns whether a value of one type can ever be one of another. */
  public static boolean isPossible(ColumnType from, ColumnType to) {
    return holdsAll(from, to)
        || !(from.isNested()
            || to.isNested()
            || to == ColumnType.Simple.INTERVAL
            || to.equals(new ColumnType.Floating(Short.SIZE))
            || (to instanceof ColumnType.Binary binary && binary.length() > 0));
  }

  /** Returns whether every text that is not empty becomes the value as it stands. */
  boolean copiesText() {
    return from == ColumnType.Simple.TEXT
        && to == ColumnType.Simple.TEXT
        && conventions.nullValues().isEmpty()
        && open().equals(Conversion.NONE);
  }

  private static boolean holdsAll(ColumnType from, ColumnType to) {
    return to == ColumnType.Simple.TEXT
        || to == ColumnType.Simple.JSON
        || (to == ColumnType.Simple.JSON_SCALAR && !from.isNested())
        || Widening.common(from, to).equals(Optional.of(to));
  }

  /**
   * Returns the conversion of one thread. It throws {@link BadValueException} for a value that does
   * not fit.
   */
  Conversion open() {
    if (to == ColumnType.Simple.TEXT && (from.isText() || from.isNumber())) {
      return from.isText()
          ? SameReading.of(column, conventions, baseConventions)
          : Texts.of(from)
              .andThen(baseConventions.decimalComma() ? DecimalCommas.OF_TEXT : Conversion.NONE);
    }
    if (to == ColumnType.Simple.JSON && from == ColumnType.Simple.TEXT) {
      return nestedOrString();
    }
    if (holdsAll(from, to)) {
      return Casts.of(from, to);
    }
    if (to.isText() || to instanceof ColumnType.Binary) {
      return Texts.of(from);
    }
    TypedParser parser =
        new TypedParser(to, from.isNumber() ? KeyRule.Conventions.NONE : conventions, zone);
    Conversion toText = Texts.of(to);
    Bytes spelled = new Bytes();
    return Texts.of(from)
        .andThen(
            (bytes, start, end, out) -> {
              int value = out.size();
              if (!parser.parse(bytes, start, end, out)) {
                throw refusal(
                    bytes,
                    start,
                    end,
                    "does not fit %s, which the base has there".formatted(describe(to)),
                    wayOut());
              }
              if (keepsSpelling) {
                spelled.clear();
                toText.apply(out.array(), value, out.size(), spelled);
                if (!Span.haveSameBytes(
                    bytes, Span.of(start, end), spelled.array(), Span.of(0, spelled.size()))) {
                  throw refusal(
                      bytes,
                      start,
                      end,
                      "would be inserted as %s, but as text it would not match that key"
                          .formatted(new String(spelled.toArray(), UTF_8)),
                      "Match keys by value with --normalize number");
                }
              }
            });
  }

  /** Text holds an array or an object as its JSON, which is how Joist writes one there. */
  private static Conversion nestedOrString() {
    Conversion nested = Casts.of(ColumnType.Simple.JSON_TEXT, ColumnType.Simple.JSON);
    Conversion string = Casts.of(ColumnType.Simple.TEXT, ColumnType.Simple.JSON);
    return (bytes, start, end, out) ->
        (start < end && (bytes[start] == '[' || bytes[start] == '{') ? nested : string)
            .apply(bytes, start, end, out);
  }

  private static String describe(ColumnType type) {
    return type instanceof ColumnType.Timestamp timestamp
        ? type.describe() + " of up to " + timestamp.digits() + " places"
        : type.describe();
  }

  private String wayOut() {
    return (to.isInstant() || to.isZoneless())
        ? "Use --date-format or --time-zone if it needs one"
        : "Give the base's column a wider --left-type";
  }

  private BadValueException refusal(
      byte[] bytes, int start, int end, String problem, String wayOut) {
    return new BadValueException(
        Phrases.quoted(new String(bytes, start, end - start, UTF_8))
            + " in column "
            + Phrases.quoted(column)
            + " "
            + problem,
        wayOut + ", or use --rejects FILE to set such rows aside.");
  }
}
