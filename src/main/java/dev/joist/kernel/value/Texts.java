package dev.joist.kernel.value;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.Swar;
import dev.joist.kernel.row.Utf8;
import dev.joist.kernel.type.ColumnType;
import dev.joist.kernel.type.ColumnType.Simple;
import java.util.UUID;

/** The one text of each typed value. No machine's zone or locale changes it. */
public final class Texts {
  private static final byte[] TRUE = "true".getBytes(US_ASCII);
  private static final byte[] FALSE = "false".getBytes(US_ASCII);

  private Texts() {}

  public static Conversion of(ColumnType type) {
    if (type instanceof Simple simple) {
      return of(simple);
    }
    if (type instanceof ColumnType.Int whole) {
      return whole.signed()
          ? new NumberTexts(0)
          : (bytes, from, to, out) -> Digits.addUnsigned(Casts.integer(whole, bytes, from), out);
    }
    if (type instanceof ColumnType.Decimal decimal) {
      return decimal.bytes() <= Long.BYTES && decimal.scale() <= Digits.MAX_LONG_DIGITS
          ? new NumberTexts(decimal.scale())
          : (bytes, from, to, out) -> Decimals.addText(bytes, from, to, decimal.scale(), out);
    }
    if (type instanceof ColumnType.Floating) {
      return Floats::addText;
    }
    if (type instanceof ColumnType.Time time) {
      return Times.timeText(time);
    }
    if (type instanceof ColumnType.Timestamp) {
      return Times.timestampText(type);
    }
    if (type instanceof ColumnType.Binary) {
      return Texts::addBinary;
    }
    return type.isNested() ? JsonTexts.of(type) : Conversion.NONE;
  }

  private static Conversion of(Simple type) {
    return switch (type) {
      case NULL, TEXT, ENUM, JSON_TEXT -> Conversion.NONE;
      case JSON, JSON_SCALAR -> Texts::addJson;
      case BOOLEAN -> (bytes, from, to, out) -> out.add(bytes[from] == 0 ? FALSE : TRUE);
      case DATE -> Times.dateText();
      case INT96 -> Times.timestampText(type);
      case UUID ->
          (bytes, from, to, out) ->
              out.add(
                  new UUID(
                          Long.reverseBytes(Swar.word(bytes, from)),
                          Long.reverseBytes(Swar.word(bytes, from + Long.BYTES)))
                      .toString()
                      .getBytes(US_ASCII));
      case INTERVAL -> (bytes, from, to, out) -> Times.addInterval(bytes, from, out);
    };
  }

  private static void addJson(byte[] bytes, int from, int to, Bytes out) {
    int start = out.size();
    if (bytes[from] == '"') {
      out.add(bytes, from + 1, to - 1);
      out.truncate(JsonStrings.unescape(out.array(), start, out.size()));
    } else {
      out.add(bytes, from, to);
    }
  }

  /**
   * Writes binary as text. Valid UTF-8 passes through, since old writers do not annotate strings.
   * Other bytes, control characters and backslashes are escaped, so no two values get the same
   * text.
   */
  private static void addBinary(byte[] bytes, int from, int to, Bytes out) {
    boolean isUtf8 = Utf8.isValid(bytes, from, to);
    for (int at = from; at < to; at++) {
      if (bytes[at] < 0 ? isUtf8 : bytes[at] >= ' ' && bytes[at] != '\\' && bytes[at] != 0x7F) {
        out.add(bytes[at]);
      } else {
        out.add(Utf8.spell(bytes[at]).getBytes(US_ASCII));
      }
    }
  }
}
