package dev.joist.format.json;

import dev.joist.kernel.row.Span;
import dev.joist.kernel.type.ColumnType;
import dev.joist.kernel.type.ColumnType.Simple;
import dev.joist.kernel.type.Widening;
import dev.joist.kernel.value.NumberSurvey;
import dev.joist.table.ReadOptions;
import dev.joist.table.file.TextFile;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What one stretch of a file holds. Any line may bring a new name or another kind of value, so all
 * are read before the join is planned. Lines are counted from the stretch's first, as 0.
 */
final class JsonSurvey {
  private final Map<String, Values> columns = new LinkedHashMap<>();
  private final Map<String, Values> paths = new LinkedHashMap<>();
  private final SpanningValues spanning = new SpanningValues();
  private final JsonLayout layout;
  private Values[] byNumber = new Values[0];
  private long start;
  private long lines;
  private long rows;
  private long valueBytes;
  private @Nullable UnreadableJsonException firstBadRow;
  private @Nullable UnreadableJsonException fault;

  /** The kinds of value that one name has had. */
  private static final class Values {
    private static final int STRING = 1;
    private static final int NUMBER = 2;
    private static final int BOOLEAN = 4;
    private static final int NESTED = 8;

    private final NumberSurvey numbers = new NumberSurvey();
    private int kinds;

    void add(byte[] bytes, int from, int to) {
      switch (bytes[from]) {
        case '"' -> kinds |= STRING;
        case 't', 'f' -> kinds |= BOOLEAN;
        case '{', '[' -> kinds |= NESTED;
        case 'n' -> {}
        default -> {
          kinds |= NUMBER;
          numbers.add(bytes, from, to);
        }
      }
    }

    ColumnType type() {
      return switch (kinds) {
        case 0 -> Simple.NULL;
        case STRING -> Simple.TEXT;
        case NUMBER -> numbers.type();
        case BOOLEAN -> Simple.BOOLEAN;
        default -> (kinds & NESTED) == 0 ? Simple.JSON_SCALAR : Simple.JSON;
      };
    }
  }

  private JsonSurvey(JsonLayout layout) {
    this.layout = layout;
  }

  /** Surveys the records that begin between two offsets. Several threads may call it at once. */
  static JsonSurvey of(TextFile text, JsonLayout layout, long from, long to, ReadOptions options)
      throws IOException {
    JsonSurvey survey = new JsonSurvey(layout);
    long offset = Math.max(0, from - 1);
    try (InputStream in = text.openToScan(offset, read -> {})) {
      JsonRecords records =
          new JsonRecords(in, layout, offset, from == 0 ? 0 : -1, options.maxRecordBytes());
      if (from > 0) {
        // The line that contains the starting offset belongs to the previous stretch.
        records.advance();
      }
      survey.start = records.nextOffset();
      ObjectParser parser = new ObjectParser(List.of());
      List<String> wanted = options.paths();
      while (records.nextOffset() < to && records.advance()) {
        survey.add(records, parser, wanted);
      }
      survey.lines = Math.max(0, records.nextLine());
      survey.lookAhead(records, parser);
    } catch (UnreadableJsonException unreadable) {
      survey.fault = unreadable;
    }
    return survey;
  }

  /**
   * Reads up to two lines of the next stretch. That stretch cannot tell whether its first lines
   * continue a multi-line value from this one, so they are checked here.
   */
  private void lookAhead(JsonRecords records, ObjectParser parser) throws IOException {
    int seen = 0;
    while (seen < 2 && spanning.isUndecided() && records.advance()) {
      if (records.start() < records.end()) {
        spanning.add(records, parser.parse(records) == null);
        seen++;
      }
    }
  }

  private void add(JsonRecords record, ObjectParser parser, List<String> wanted)
      throws UnreadableJsonException {
    if (record.start() == record.end()) {
      return;
    }
    String problem = parser.parse(record);
    if (layout.isLines()) {
      spanning.add(record, problem == null);
    }
    if (problem != null) {
      firstBadRow =
          firstBadRow == null ? new UnreadableJsonException(record.line(), problem) : firstBadRow;
      return;
    }
    rows++;
    byte[] bytes = record.bytes();
    for (int i = 0; i < parser.count(); i++) {
      ObjectParser.Name member = parser.member(i);
      valuesOf(member).add(bytes, member.start, member.end);
      valueBytes += member.end - member.start;
    }
    for (int i = 0; i < wanted.size(); i++) {
      long value = parser.find(bytes, wanted.get(i));
      if (value != 0) {
        paths
            .computeIfAbsent(wanted.get(i), absent -> new Values())
            .add(bytes, Span.start(value), Span.end(value));
      }
    }
  }

  private Values valuesOf(ObjectParser.Name name) {
    if (name.number >= byNumber.length) {
      byNumber = Arrays.copyOf(byNumber, 2 * name.number + 1);
    }
    if (byNumber[name.number] == null) {
      byNumber[name.number] = new Values();
      columns.put(name.text, byNumber[name.number]);
    }
    return byNumber[name.number];
  }

  /** Merges the types of this stretch's names and paths into those of the earlier stretches. */
  void addTypes(Map<String, ColumnType> ofColumns, Map<String, ColumnType> ofPaths) {
    columns.forEach((name, values) -> ofColumns.merge(name, values.type(), JsonSurvey::common));
    paths.forEach((name, values) -> ofPaths.merge(name, values.type(), JsonSurvey::common));
  }

  /** Returns the type of a column that has values of both types. */
  static ColumnType common(ColumnType one, ColumnType other) {
    return Widening.common(one, other)
        .orElse(one == Simple.JSON || other == Simple.JSON ? Simple.JSON : Simple.JSON_SCALAR);
  }

  /** Returns the offset of its first record, or of the next stretch's if it has none. */
  long start() {
    return start;
  }

  long lines() {
    return lines;
  }

  long rows() {
    return rows;
  }

  long valueBytes() {
    return valueBytes;
  }

  @Nullable UnreadableJsonException firstBadRow() {
    return firstBadRow;
  }

  @Nullable UnreadableJsonException fault() {
    return fault;
  }
}
