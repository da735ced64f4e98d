package dev.joist.equality;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joist.kernel.key.KeyRule;
import dev.joist.kernel.key.Respelling;
import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.type.ColumnType;
import dev.joist.kernel.value.CanonicalJson;
import dev.joist.kernel.value.JsonStrings;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;

/**
 * The {@link TypedSpelling} of lists, structs, maps and JSON: canonical JSON. It reads JSON, and
 * PostgreSQL's arrays and rows.
 */
final class NestedSpeller implements Respelling.Speller {
  private final ColumnType type;
  private final CanonicalJson canonical = new CanonicalJson();
  private final Map<ColumnType, Respelling.Speller> spellers = new HashMap<>();
  private final Function<ColumnType, Respelling.Speller> newSpeller;
  private final Bytes json = new Bytes();
  private final Bytes element = new Bytes();
  private final Bytes spelled = new Bytes();
  private byte[] bytes = json.array();
  private int at;
  private int end;

  NestedSpeller(TypedSpelling spelling, KeyRule.Conventions conventions) {
    type = spelling.type();
    newSpeller = part -> new TypedSpelling(part, spelling.zone()).open(conventions);
  }

  @Override
  public boolean respell(byte[] text, int from, int to, Bytes out) {
    bytes = text;
    at = from;
    end = to;
    json.clear();
    boolean isLiteral =
        type instanceof ColumnType.ListOf list
            ? array(list)
            : type instanceof ColumnType.Struct struct && row(struct);
    return (isLiteral && at == end && canonical.add(json.array(), 0, json.size(), out))
        || canonical.add(text, from, to, out);
  }

  private boolean accept(char mark) {
    boolean found = at < end && bytes[at] == mark;
    at += found ? 1 : 0;
    return found;
  }

  /** Reads {@code {1,NULL,"a b"}}. */
  private boolean array(ColumnType.ListOf list) {
    if (!accept('{')) {
      return false;
    }
    json.add('[');
    for (boolean first = true; !accept('}'); first = false) {
      if (!first && !accept(',')) {
        return false;
      }
      if (!first) {
        json.add(',');
      }
      if (at == end
          || !((bytes[at] == '{' && list.element() instanceof ColumnType.ListOf inner)
              ? array(inner)
              : element(list.element(), '}', "NULL"))) {
        return false;
      }
    }
    json.add(']');
    return true;
  }

  /** Reads {@code (1,,"a b")}. */
  private boolean row(ColumnType.Struct struct) {
    char before = '(';
    for (ColumnType.Member member : struct.members()) {
      json.add(before == '(' ? '{' : ',');
      json.add(JsonStrings.name(member.name()));
      if (!accept(before) || !element(member.type(), ')', "")) {
        return false;
      }
      before = ',';
    }
    json.add('}');
    return accept(')');
  }

  /** Reads one value, which may be quoted, up to a comma or the closing mark. */
  private boolean element(ColumnType part, char closing, String nullText) {
    element.clear();
    boolean wasQuoted = false;
    for (boolean inQuotes = false;
        at < end && (inQuotes || (bytes[at] != ',' && bytes[at] != closing));
        at++) {
      boolean escapes =
          at + 1 < end
              && (bytes[at] == '\\' || (inQuotes && bytes[at] == '"' && bytes[at + 1] == '"'));
      if (escapes || bytes[at] != '"') {
        element.add(bytes[escapes ? ++at : at]);
      } else {
        inQuotes = !inQuotes;
        wasQuoted = true;
      }
    }
    if (!wasQuoted
        && element.size() == nullText.length()
        && new String(element.toArray(), UTF_8).equals(nullText)) {
      json.add("null".getBytes(US_ASCII));
      return true;
    }
    return addElement(part);
  }

  private boolean addElement(ColumnType part) {
    spelled.clear();
    if (!TypedSpelling.isTyped(part)) {
      JsonStrings.quote(element.array(), 0, element.size(), json);
      return true;
    }
    if (!spellers
        .computeIfAbsent(part, newSpeller)
        .respell(element.array(), 0, element.size(), spelled)) {
      return false;
    }
    // JSON has no NaN or infinity, so those are strings.
    boolean isBare =
        part.isNumber()
            ? spelled.array()[spelled.size() - 1] <= '9'
            : part.isNested()
                || part == ColumnType.Simple.BOOLEAN
                || part == ColumnType.Simple.JSON_TEXT;
    if (isBare) {
      json.add(spelled.array(), 0, spelled.size());
    } else {
      JsonStrings.quote(spelled.array(), 0, spelled.size(), json);
    }
    return true;
  }
}
