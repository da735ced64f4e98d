package dev.joist.format.json;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.joist.job.BadDataException;
import dev.joist.kernel.parallel.ParallelMap;
import dev.joist.kernel.type.ColumnType;
import dev.joist.table.ReadOptions;
import dev.joist.table.SizeEstimate;
import dev.joist.table.Split;
import dev.joist.table.TableFile;
import dev.joist.table.TableSchema;
import dev.joist.table.file.TextFile;
import dev.joist.words.Phrases;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A file of JSON that has been surveyed, so that its columns and the lines of its splits are known.
 */
final class JsonFile implements TableFile {
  private static final long STRETCH_BYTES = 4 << 20;
  private static final int MAX_STRETCHES_ASKED_FOR = 256;

  private final TextFile text;
  private final JsonLayout layout;
  private final List<String> notes;
  private final int maxRecordBytes;
  private final Map<String, ColumnType> columns = new LinkedHashMap<>();
  private final Map<String, ColumnType> paths = new LinkedHashMap<>();
  private final List<Stretch> stretches = new ArrayList<>();
  private TableSchema schema = new TableSchema(List.of(), true);
  private long nextLine = 1;
  private @Nullable String firstBadRow;

  private record Stretch(long offset, long line, long rows, long valueBytes) {}

  private JsonFile(TextFile text, JsonLayout layout, int maxRecordBytes, List<String> notes) {
    this.text = text;
    this.layout = layout;
    this.maxRecordBytes = maxRecordBytes;
    this.notes = notes;
  }

  /**
   * Surveys a file.
   *
   * @param notes what the summary should say of it
   * @param seemsJson false if a wrong format is the likely cause of a file with no good row
   * @throws NoSuchArrayException if its first document lacks the layout's array
   */
  static TableFile open(
      TextFile text, JsonLayout layout, ReadOptions options, List<String> notes, boolean seemsJson)
      throws IOException {
    JsonFile file = new JsonFile(text, layout, options.maxRecordBytes(), notes);
    file.survey(options);
    if (file.schema.width() == 0 && file.firstBadRow != null) {
      throw new BadDataException(
          file.firstBadRow
              + (seemsJson
                  ? ", and no row is an object with a column."
                  : ", and no line has a column. Check that the file is JSON, or name its --format."));
    }
    return file.estimate().rows() == 0
        ? new TableFile.Empty(layout.isLines() ? file.nextLine - 1 : 0)
        : file;
  }

  private void survey(ReadOptions options) throws IOException {
    long textBytes =
        !layout.isLines() || !text.isPlain() ? 1 : Math.max(1, text.sizeBytes() - text.markBytes());
    long step =
        Math.min(
            STRETCH_BYTES,
            Math.max(
                requireNonNullElse(options.splitBytes(), STRETCH_BYTES),
                textBytes / MAX_STRETCHES_ASKED_FOR));
    ParallelMap.forEach(
        LongStream.iterate(0, from -> from < textBytes, from -> from + step).boxed().toList(),
        ParallelMap.threadsFor(Runtime.getRuntime().availableProcessors(), maxRecordBytes),
        from ->
            JsonSurvey.of(
                text,
                layout,
                from,
                from + step < textBytes ? from + step : Long.MAX_VALUE,
                options),
        this::add);
    paths.keySet().removeAll(columns.keySet());
    schema =
        new TableSchema(
            Stream.concat(columns.keySet().stream(), paths.keySet().stream()).toList(),
            Stream.concat(columns.values().stream(), paths.values().stream()).toList(),
            true);
  }

  private void add(JsonSurvey survey) throws NoSuchArrayException {
    UnreadableJsonException fault = survey.fault();
    if (fault instanceof NoSuchArrayException) {
      throw new NoSuchArrayException(nextLine + fault.line(), requireNonNull(fault.getMessage()));
    }
    if (fault != null) {
      throw new BadDataException(describe(fault));
    }
    UnreadableJsonException bad = survey.firstBadRow();
    firstBadRow = firstBadRow == null && bad != null ? describe(bad) : firstBadRow;
    survey.addTypes(columns, paths);
    if (columns.size() > TableSchema.MAX_COLUMNS) {
      throw new BadDataException(
          text.name()
              + " has more than the limit of "
              + Phrases.count(TableSchema.MAX_COLUMNS, "name")
              + ". If names are data, move them into a nested object.");
    }
    stretches.add(new Stretch(survey.start(), nextLine, survey.rows(), survey.valueBytes()));
    nextLine += survey.lines();
  }

  private String describe(UnreadableJsonException problem) {
    return text.name() + ", line " + (nextLine + problem.line()) + ": " + problem.getMessage();
  }

  @Override
  public TableSchema schema() {
    return schema;
  }

  @Override
  public List<String> notes() {
    return notes;
  }

  @Override
  public Optional<ColumnType> mixedType(ColumnType one, ColumnType other) {
    return Optional.of(JsonSurvey.common(one, other));
  }

  @Override
  public SizeEstimate estimate() {
    long bytes = stretches.stream().mapToLong(this::dataBytes).sum();
    return new SizeEstimate(
        bytes,
        stretches.stream().mapToLong(Stretch::valueBytes).sum(),
        stretches.stream().mapToLong(Stretch::rows).sum(),
        true);
  }

  private long dataBytes(Stretch stretch) {
    return stretch.valueBytes() + stretch.rows() * schema.width();
  }

  @Override
  public List<Split> splits(long targetBytes) {
    JsonSplit.Source source =
        new JsonSplit.Source(
            text, layout, maxRecordBytes, schema.names(), schema.types(), columns.size());
    List<Split> splits = new ArrayList<>();
    int next = 0;
    for (List<Stretch> own : Split.pack(stretches, this::dataBytes, targetBytes)) {
      next += own.size();
      splits.add(
          new JsonSplit(
              source,
              own.get(0).offset(),
              next < stretches.size() ? stretches.get(next).offset() : Long.MAX_VALUE,
              own.get(0).line(),
              own.stream().mapToLong(this::dataBytes).sum()));
    }
    return splits;
  }
}
