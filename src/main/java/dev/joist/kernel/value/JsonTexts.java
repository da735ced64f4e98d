package dev.joist.kernel.value;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.type.ColumnType;
import dev.joist.kernel.type.ColumnType.Simple;
import java.util.List;

/** The compact JSON of each typed value. What JSON has no type for is a string of its text. */
final class JsonTexts {
  private static final byte[] NULL = "null".getBytes(US_ASCII);

  private JsonTexts() {}

  static Conversion of(ColumnType type) {
    if (type == Simple.JSON || type == Simple.JSON_SCALAR) {
      return Conversion.NONE;
    }
    if (type == Simple.JSON_TEXT) {
      return ofUnchecked();
    }
    if (type instanceof ColumnType.Floating) {
      Conversion quoted = string(type);
      return (bytes, from, to, out) -> {
        if (Double.isFinite(Floats.read(bytes, from, to))) {
          Floats.addText(bytes, from, to, out);
        } else {
          quoted.apply(bytes, from, to, out);
        }
      };
    }
    if (type instanceof ColumnType.ListOf list) {
      return sequence("[,]", List.of(new byte[0]), List.of(of(list.element())));
    }
    if (type instanceof ColumnType.MapOf map) {
      return sequence(
          "{:,}", List.of(new byte[0], new byte[0]), List.of(string(map.key()), of(map.value())));
    }
    if (type instanceof ColumnType.Struct struct) {
      return sequence(
          "{" + ",".repeat(struct.members().size()) + "}",
          struct.members().stream().map(member -> JsonStrings.name(member.name())).toList(),
          struct.members().stream().map(member -> of(member.type())).toList());
    }
    return type.isNumber() || type == Simple.BOOLEAN ? Texts.of(type) : string(type);
  }

  private static Conversion string(ColumnType type) {
    return Texts.of(type).andThen(JsonStrings::quote);
  }

  private static Conversion ofUnchecked() {
    JsonScanner scanner = new JsonScanner();
    return (bytes, from, to, out) -> {
      int end = scanner.skipValue(bytes, JsonScanner.skipSpaces(bytes, from, to), to);
      if (end != JsonScanner.MALFORMED && JsonScanner.skipSpaces(bytes, end, to) == to) {
        int start = out.size();
        out.add(bytes, from, to);
        out.truncate(JsonScanner.compact(out.array(), start, out.size()));
      } else {
        JsonStrings.quote(bytes, from, to, out);
      }
    };
  }

  /**
   * Returns a conversion that writes the parts of a nested value, cycling through {@code parts}.
   *
   * @param marks the opening bracket, what follows each conversion's part, and the closing bracket
   * @param names what stands before each conversion's part
   */
  private static Conversion sequence(String marks, List<byte[]> names, List<Conversion> parts) {
    return (bytes, from, to, out) -> {
      out.add(marks.charAt(0));
      int turn = 0;
      for (int at = from; at < to; at = Bytes.skipNullable(bytes, at, 1)) {
        if (at > from) {
          out.add(marks.charAt(1 + turn));
          turn = (turn + 1) % parts.size();
        }
        out.add(names.get(turn));
        if (Bytes.isNull(bytes, at)) {
          out.add(NULL);
        } else {
          parts
              .get(turn)
              .apply(bytes, Bytes.contentStart(bytes, at), Bytes.contentEnd(bytes, at), out);
        }
      }
      out.add(marks.charAt(marks.length() - 1));
    };
  }
}
