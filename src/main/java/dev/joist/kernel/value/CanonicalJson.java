package dev.joist.kernel.value;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.type.ColumnType;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * Spells JSON so that equal values have equal text: members in the order of their names, and each
 * string and number in one way. For one thread.
 */
public final class CanonicalJson {
  /** Longer numbers are left as they are, since {@link BigDecimal} parses in quadratic time. */
  private static final int MAX_NUMBER_BYTES = 1_000;

  private final JsonScanner scanner = new JsonScanner();
  private byte[] bytes = new byte[0];
  private int at;
  private int end;

  /**
   * A value that begins at an index, with its name if it is a member, and its parts if it has any.
   */
  private record Node(String name, int from, int to, List<Node> parts) {}

  /** Returns the conversion of a type's values. */
  static Conversion of(ColumnType type) {
    CanonicalJson canonical = new CanonicalJson();
    return JsonTexts.of(type)
        .andThen(
            (json, from, to, out) -> {
              if (!canonical.add(json, from, to, out)) {
                out.add(json, from, to);
              }
            });
  }

  /** Adds one value. Returns false, having added nothing, if the text is no valid JSON. */
  public boolean add(byte[] json, int from, int to, Bytes out) {
    bytes = json;
    at = JsonScanner.skipSpaces(json, from, to);
    end = scanner.skipValue(json, at, to);
    if (end == JsonScanner.MALFORMED || JsonScanner.skipSpaces(json, end, to) != to) {
      return false;
    }
    write(parse(""), out);
    return true;
  }

  private Node parse(String name) {
    int from = at;
    boolean isObject = bytes[at] == '{';
    if (!isObject && bytes[at] != '[') {
      at = scanner.skipValue(bytes, at, end);
      return new Node(name, from, at, List.of());
    }
    List<Node> parts = new ArrayList<>();
    at = JsonScanner.skipSpaces(bytes, at + 1, end);
    while (bytes[at] != '}' && bytes[at] != ']') {
      parts.add(parse(isObject ? parseName() : ""));
      at = JsonScanner.skipSpaces(bytes, at, end);
      at = bytes[at] == ',' ? JsonScanner.skipSpaces(bytes, at + 1, end) : at;
    }
    // The sort is stable, so an array's elements, and members with the same name, keep their order.
    parts.sort(Comparator.comparing(Node::name));
    return new Node(name, from, ++at, parts);
  }

  private String parseName() {
    int to = scanner.skipString(bytes, at, end);
    String name = JsonStrings.text(bytes, at + 1, to - 1);
    at = JsonScanner.skipColon(bytes, to, end);
    return name;
  }

  private void write(Node node, Bytes out) {
    byte first = bytes[node.from()];
    switch (first) {
      case '{', '[' -> {
        out.add(first);
        for (int i = 0; i < node.parts().size(); i++) {
          if (i > 0) {
            out.add(',');
          }
          if (first == '{') {
            out.add(JsonStrings.name(node.parts().get(i).name()));
          }
          write(node.parts().get(i), out);
        }
        out.add(bytes[node.to() - 1]);
      }
      case '"' ->
          out.add(JsonStrings.quote(JsonStrings.text(bytes, node.from() + 1, node.to() - 1)));
      case 't', 'f', 'n' -> out.add(bytes, node.from(), node.to());
      default -> writeNumber(node.from(), node.to(), out);
    }
  }

  private void writeNumber(int from, int to, Bytes out) {
    if (to - from > MAX_NUMBER_BYTES) {
      out.add(bytes, from, to);
      return;
    }
    try {
      Decimals.addShortest(new BigDecimal(new String(bytes, from, to - from, US_ASCII)), out);
    } catch (NumberFormatException | ArithmeticException hugeExponent) {
      out.add(bytes, from, to);
    }
  }
}
