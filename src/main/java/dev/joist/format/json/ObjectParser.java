package dev.joist.format.json;

import dev.joist.kernel.row.Span;
import dev.joist.kernel.row.Swar;
import dev.joist.kernel.row.Utf8;
import dev.joist.kernel.value.JsonScanner;
import dev.joist.kernel.value.JsonStrings;
import dev.joist.table.TableSchema;
import dev.joist.words.Phrases;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Validates JSON objects one after another, and finds the bounds of their members' values. It
 * numbers names as it meets them, and predicts that each name is followed by the same one as last
 * time. So a name usually costs one comparison.
 */
final class ObjectParser {
  private final JsonScanner scanner = new JsonScanner();
  private final Map<String, Name> byText = new HashMap<>();

  /** A sentinel whose successor is the predicted first name. */
  private final Name opening = new Name("", -1);

  private Name[] members = new Name[16];
  private long objects;
  private int count;

  /** A top-level name, and its value in the last object that had it. */
  static final class Name {
    final String text;
    final int number;
    int start;
    int end;

    /** Whether that value, if it is a string, has an escape. */
    boolean escaped;

    private byte[] spelling = new byte[Swar.SLACK_BYTES];
    private @Nullable Name successor;
    private long lastObject;

    private Name(String text, int number) {
      this.text = text;
      this.number = number;
    }
  }

  /** A parser that gives these names the first numbers. */
  ObjectParser(List<String> known) {
    known.forEach(this::name);
  }

  private Name name(String text) {
    return byText.computeIfAbsent(text, absent -> new Name(text, byText.size()));
  }

  /** Parses the current record. Returns why it is a bad row, or null if it is none. */
  @Nullable String parse(JsonRecords record) throws UnreadableJsonException {
    byte[] bytes = record.bytes();
    int end = record.end();
    objects++;
    count = 0;
    if (bytes[record.start()] != '{') {
      return problem(record, "it is not a JSON object");
    }
    int at = JsonScanner.skipSpaces(bytes, record.start() + 1, end);
    Name previous = opening;
    for (boolean more = at == end || bytes[at] != '}'; more; ) {
      Name name = previous.successor;
      int length = name == null ? 0 : name.spelling.length - Swar.SLACK_BYTES;
      if (name == null || length > end - at || !Swar.equal(bytes, at, name.spelling, 0, length)) {
        name = unexpectedName(record, at);
        if (name == null) {
          return malformed(record);
        }
        previous.successor = name;
        length = name.spelling.length - Swar.SLACK_BYTES;
      }
      if (name.lastObject == objects) {
        return "it has the name " + Phrases.quoted(name.text) + " twice";
      }
      at = readValue(name, bytes, at + length, end);
      if (at == end) {
        return malformed(record);
      }
      previous = name;
      more = bytes[at] == ',';
      at = more ? JsonScanner.skipSpaces(bytes, at + 1, end) : at;
    }
    if (bytes[at] != '}') {
      return malformed(record);
    }
    return JsonScanner.skipSpaces(bytes, at + 1, end) == end
        ? null
        : "text follows its object, where each needs a line of its own, ended by LF";
  }

  /**
   * Parses a name that was not predicted, or returns null if it is malformed. It remembers the
   * bytes from the name up to its value, for the next prediction.
   */
  private @Nullable Name unexpectedName(JsonRecords record, int at) throws UnreadableJsonException {
    int after = scanner.skipString(record.bytes(), at, record.end());
    int value = JsonScanner.skipColon(record.bytes(), after, record.end());
    if (value == JsonScanner.MALFORMED) {
      return null;
    }
    Name name = name(JsonStrings.text(record.bytes(), at + 1, after - 1));
    if (name.number >= TableSchema.MAX_COLUMNS) {
      throw new UnreadableJsonException(
          record.line(),
          "the objects up to here have more than the limit of "
              + Phrases.count(TableSchema.MAX_COLUMNS, "name")
              + ". If names are data, move them into a nested object.");
    }
    name.spelling = Arrays.copyOfRange(record.bytes(), at, value + Swar.SLACK_BYTES);
    return name;
  }

  /** Returns the index of what follows the value, or the end if it is malformed. */
  private int readValue(Name name, byte[] bytes, int from, int end) {
    name.start = JsonScanner.skipSpaces(bytes, from, end);
    name.end = scanner.skipValue(bytes, name.start, end);
    name.escaped = scanner.wasEscaped();
    name.lastObject = objects;
    if (count == members.length) {
      members = Arrays.copyOf(members, 2 * count);
    }
    // An unchanged reference is not stored again. Each store marks the garbage collector's card
    // table, whose cache lines other threads may share.
    if (!name.equals(members[count])) {
      members[count] = name;
    }
    count++;
    return name.end == JsonScanner.MALFORMED ? end : JsonScanner.skipSpaces(bytes, name.end, end);
  }

  private String malformed(JsonRecords record) {
    return scanner
        .takeCause()
        .orElseGet(() -> problem(record, "it is not one whole, valid JSON object"));
  }

  private static String problem(JsonRecords record, String usual) {
    return Utf8.isValid(record.bytes(), record.start(), record.end())
        ? usual
        : "it has bytes that are not valid in the file's encoding, which --encoding can name";
  }

  /** Returns how many members the last good object has. */
  int count() {
    return count;
  }

  Name member(int index) {
    return members[index];
  }

  /**
   * Returns the {@link Span} of the value that a path with dots leads to, or 0 if there is none.
   */
  long find(byte[] bytes, String path) {
    long found = 0;
    for (int i = 0; i < count && found == 0; i++) {
      found = follow(bytes, members[i].text, members[i].start, members[i].end, path);
    }
    return found;
  }

  private long follow(byte[] bytes, String name, int from, int to, String path) {
    if (path.equals(name)) {
      return Span.of(from, to);
    }
    if (bytes[from] != '{' || !path.startsWith(name) || path.charAt(name.length()) != '.') {
      return 0;
    }
    String rest = path.substring(name.length() + 1);
    long found = 0;
    for (int at = JsonScanner.skipSpaces(bytes, from + 1, to); at < to && bytes[at] == '"'; ) {
      int afterName = scanner.skipString(bytes, at, to);
      int start = JsonScanner.skipColon(bytes, afterName, to);
      int end = scanner.skipValue(bytes, start, to);
      // Of two members with one name the last counts, as in JavaScript and Python.
      long inner = follow(bytes, JsonStrings.text(bytes, at + 1, afterName - 1), start, end, rest);
      found = inner == 0 ? found : inner;
      at = JsonScanner.skipSpaces(bytes, JsonScanner.skipSpaces(bytes, end, to) + 1, to);
    }
    return found;
  }
}
