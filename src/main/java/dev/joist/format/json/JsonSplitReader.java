package dev.joist.format.json;

import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.ColumnVector;
import dev.joist.kernel.row.RowBatch;
import dev.joist.kernel.row.Span;
import dev.joist.kernel.type.ColumnType;
import dev.joist.kernel.value.JsonScanner;
import dev.joist.kernel.value.JsonStrings;
import dev.joist.table.BatchReader;
import dev.joist.table.ColumnBatch;
import dev.joist.table.ColumnRequest;
import dev.joist.table.ScanContext;
import dev.joist.table.audit.BadRows;
import dev.joist.table.audit.DataFaultException;
import dev.joist.table.audit.RowLocation;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads the objects of one split. Values stay in the read buffer, where escapes are undone. */
final class JsonSplitReader implements BatchReader, ColumnBatch.Places {
  private final JsonSplit split;
  private final ScanContext context;
  private final String fileName;
  private final InputStream in;
  private final JsonRecords records;
  private final ObjectParser parser;
  private final ColumnBatch batch;
  private final List<Target> targets = new ArrayList<>();
  private final List<Target> paths = new ArrayList<>();

  /** By the number of each top-level name; null for one that is not needed. */
  private final @Nullable Target[] byNumber;

  private final long[] lines = new long[RowBatch.MAX_ROWS];

  /** The batch's records as they were read, if they may yet prove bad. */
  private final ColumnVector sources = new ColumnVector(0);

  private final boolean keepsSources;
  private int count;

  /** A column that is needed. */
  private static final class Target {
    final String name;
    final ColumnType type;
    final ColumnVector values;
    long present;
    long named;

    Target(String name, ColumnType type, ColumnVector values) {
      this.name = name;
      this.type = type;
      this.values = values;
    }

    /** Takes a value, which it may shorten where it lies. */
    void set(int row, byte[] bytes, int from, int to, boolean escaped) {
      byte first = bytes[from];
      named |= 1L << row;
      if (first == 'n') {
        return;
      }
      present |= 1L << row;
      if (type == ColumnType.Simple.TEXT) {
        values.set(row, from + 1, escaped ? JsonStrings.unescape(bytes, from + 1, to - 1) : to - 1);
      } else if (type == ColumnType.Simple.BOOLEAN) {
        bytes[from] = (byte) (first == 't' ? 1 : 0);
        values.set(row, from, from + 1);
      } else {
        values.set(
            row, from, first == '{' || first == '[' ? JsonScanner.compact(bytes, from, to) : to);
      }
    }
  }

  JsonSplitReader(JsonSplit split, ColumnRequest request, ScanContext context) throws IOException {
    this.split = split;
    this.context = context;
    JsonSplit.Source source = split.source();
    fileName = source.text().name();
    parser = new ObjectParser(source.names().subList(0, source.topLevel()));
    batch = new ColumnBatch(request, fileName, source.types(), this);
    keepsSources = request.mayReject();
    byNumber = new Target[source.topLevel()];
    for (Map.Entry<Integer, ColumnVector> wanted : batch.columns().entrySet()) {
      int column = wanted.getKey();
      Target target =
          new Target(source.names().get(column), source.types().get(column), wanted.getValue());
      if (column < byNumber.length) {
        byNumber[column] = target;
        targets.add(target);
      } else {
        paths.add(target);
      }
    }
    in = source.text().openToScan(split.from(), context.progress());
    records =
        new JsonRecords(in, source.layout(), split.from(), split.line(), source.maxRecordBytes());
  }

  @Override
  public boolean read(ColumnBatch.Sink out) throws IOException {
    try {
      boolean more = records.refill();
      begin();
      while (records.nextOffset() < split.to() && records.next()) {
        readRecord(out);
        if (count == RowBatch.MAX_ROWS) {
          emit(out);
        }
      }
      emit(out);
      return more && records.nextOffset() < split.to();
    } catch (UnreadableJsonException unreadable) {
      throw new DataFaultException(
          at(unreadable.line()).followedBy(": " + unreadable.getMessage()));
    }
  }

  private void begin() {
    count = 0;
    sources.clear();
    for (Target target : targets) {
      target.values.pointInto(records.bytes());
      target.present = 0;
      target.named = 0;
    }
    for (Target path : paths) {
      path.values.clear();
      path.present = 0;
      path.named = 0;
    }
  }

  private void emit(ColumnBatch.Sink out) throws IOException {
    for (Target target : targets) {
      target.values.setNulls(~target.present);
      target.values.setAbsent(~target.named);
    }
    for (Target path : paths) {
      path.values.setNulls(~path.present);
      path.values.setAbsent(~path.named);
    }
    out.accept(batch.filled(count));
    begin();
  }

  private void readRecord(ColumnBatch.Sink out) throws IOException {
    if (records.start() == records.end()) {
      context.stats().countBlank();
      return;
    }
    byte[] bytes = records.bytes();
    String problem = parser.parse(records);
    if (problem != null) {
      // An earlier row may be bad too, and is to be named first.
      emit(out);
      context
          .badRows()
          .reject(
              new BadRows.BadRow(
                  at(records.line()),
                  fileName,
                  problem,
                  "Use --rejects FILE to set such rows aside.",
                  () ->
                      split
                          .source()
                          .text()
                          .show(bytes, records.start(), records.end())
                          .stripTrailing()));
      return;
    }
    lines[count] = records.line();
    if (keepsSources) {
      int start = sources.buffer().size();
      sources.buffer().add(bytes, records.start(), records.end());
      sources.set(count, start, sources.buffer().size());
    }
    // Paths come first and are copied, since the objects that they lead into are about to change.
    for (int i = 0; i < paths.size(); i++) {
      readPath(paths.get(i), bytes);
    }
    for (int i = 0; i < parser.count(); i++) {
      ObjectParser.Name member = parser.member(i);
      Target target = byNumber[member.number];
      if (target != null) {
        target.set(count, bytes, member.start, member.end, member.escaped);
      }
    }
    count++;
  }

  private void readPath(Target path, byte[] bytes) {
    long value = parser.find(bytes, path.name);
    if (value != 0) {
      Bytes copy = path.values.buffer();
      int start = copy.size();
      copy.add(bytes, Span.start(value), Span.end(value));
      path.set(count, copy.array(), start, copy.size(), true);
    }
  }

  @Override
  public RowLocation of(int row) {
    return at(lines[row]);
  }

  @Override
  public long line(int row) {
    return lines[row];
  }

  @Override
  public String source(int row) {
    return split
        .source()
        .text()
        .show(sources.bytes(), sources.start(row), sources.end(row))
        .stripTrailing();
  }

  private RowLocation at(long line) {
    return context.at(line, fileName + ", line " + line);
  }

  @Override
  public void close() throws IOException {
    in.close();
  }
}
