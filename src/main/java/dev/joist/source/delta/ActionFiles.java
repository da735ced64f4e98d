package dev.joist.source.delta;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.ColumnVector;
import dev.joist.kernel.type.ValueForm;
import dev.joist.kernel.value.Conversion;
import dev.joist.source.lake.MappedFile;
import dev.joist.source.lake.TableField;
import dev.joist.source.lake.TableFolder;
import dev.joist.storage.Location;
import dev.joist.storage.Storage;
import dev.joist.table.BatchReader;
import io.delta.kernel.data.ColumnarBatch;
import io.delta.kernel.data.FilteredColumnarBatch;
import io.delta.kernel.data.Row;
import io.delta.kernel.engine.FileReadResult;
import io.delta.kernel.engine.JsonHandler;
import io.delta.kernel.engine.ParquetHandler;
import io.delta.kernel.exceptions.KernelEngineException;
import io.delta.kernel.expressions.Column;
import io.delta.kernel.expressions.Predicate;
import io.delta.kernel.internal.util.ColumnMapping.ColumnMappingMode;
import io.delta.kernel.types.StructType;
import io.delta.kernel.utils.CloseableIterator;
import io.delta.kernel.utils.DataFileStatus;
import io.delta.kernel.utils.FileStatus;
import java.io.Closeable;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.ReadOnlyFileSystemException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Optional;
import org.apache.commons.io.function.IOFunction;

/**
 * Reads the actions of commits, which are JSON, and of checkpoints, which are mostly Parquet, for
 * the kernel.
 */
record ActionFiles(LogStorage log) implements JsonHandler, ParquetHandler {
  static final ObjectMapper JSON =
      new ObjectMapper(
          JsonFactory.builder()
              .streamReadConstraints(
                  StreamReadConstraints.builder().maxStringLength(Integer.MAX_VALUE).build())
              .build());

  private static final int BATCH_ROWS = 1024;

  /** Reads a file's batches as they are asked for. */
  private static final class Batches implements CloseableIterator<ColumnarBatch> {
    private final StructType schema;
    private final IOFunction<List<JsonNode>, Boolean> reading;
    private final Closeable file;
    private List<JsonNode> ready = new ArrayList<>();
    private boolean more = true;

    /** Batches of what a function adds to a list. It returns whether more may follow. */
    Batches(StructType schema, IOFunction<List<JsonNode>, Boolean> reading, Closeable file) {
      this.schema = schema;
      this.reading = reading;
      this.file = file;
    }

    @Override
    public boolean hasNext() {
      while (more && ready.size() < BATCH_ROWS) {
        more = TableFolder.fetching(() -> reading.apply(ready));
      }
      return !ready.isEmpty();
    }

    @Override
    public ColumnarBatch next() {
      if (!hasNext()) {
        throw new NoSuchElementException();
      }
      ColumnarBatch batch = ActionBatch.of(schema, ready);
      ready = new ArrayList<>();
      return batch;
    }

    @Override
    public void close() throws IOException {
      file.close();
    }
  }

  @Override
  public CloseableIterator<ColumnarBatch> readJsonFiles(
      CloseableIterator<FileStatus> files, StructType schema, Optional<Predicate> hint) {
    return files.flatMap(
        file -> TableFolder.fetching(() -> readJson(log.locate(file.getPath()), schema)));
  }

  private Batches readJson(Location file, StructType schema) throws IOException {
    Storage.Status status = file.storage().status(file.path());
    if (status.kind() != Storage.Kind.FILE) {
      // By this class the kernel knows that a table has no _last_checkpoint.
      throw new KernelEngineException(
          "Reading the log", new FileNotFoundException(log.table().nameOf(file)));
    }
    if (status.sizeBytes() == 0) {
      throw log.table().damaged(file);
    }
    InputStream in = file.open(0);
    JsonParser parser = JSON.createParser(in);
    return new Batches(
        schema,
        into -> {
          try {
            return parser.nextToken() != null && into.add(JSON.readTree(parser));
          } catch (JsonProcessingException malformed) {
            throw log.table().damaged(file);
          }
        },
        in);
  }

  @Override
  public CloseableIterator<FileReadResult> readParquetFiles(
      CloseableIterator<FileStatus> files, StructType schema, Optional<Predicate> hint) {
    return files.flatMap(
        file ->
            TableFolder.fetching(() -> readParquet(log.locate(file.getPath()), schema))
                .map(batch -> new FileReadResult(batch, file.getPath())));
  }

  private Batches readParquet(Location file, StructType schema) throws IOException {
    List<TableField> fields =
        new DeltaSchema(log.table().name(), ColumnMappingMode.NONE).fields(schema);
    List<Conversion> toJson =
        fields.stream()
            .map(
                field ->
                    Conversion.of(field.type(), ValueForm.of(ValueForm.Style.JSON, field.type())))
            .toList();
    BatchReader reader = MappedFile.open(log.table(), file, fields, Map.of()).read();
    Bytes text = new Bytes();
    return new Batches(
        schema,
        into ->
            MappedFile.next(
                reader,
                batch -> {
                  for (int row = 0; row < batch.rows(); row++) {
                    ObjectNode action = JSON.createObjectNode();
                    for (int column = 0; column < fields.size(); column++) {
                      ColumnVector values = requireNonNull(batch.columns().get(column));
                      if (!values.isNull(row)) {
                        text.clear();
                        toJson
                            .get(column)
                            .apply(values.bytes(), values.start(row), values.end(row), text);
                        action.set(
                            fields.get(column).name(),
                            TableFolder.fetching(
                                () -> JSON.readTree(text.array(), 0, text.size())));
                      }
                    }
                    into.add(action);
                  }
                }),
        reader);
  }

  /** The kernel asks for this only to skip files by a filter, and is given none. */
  @Override
  public ColumnarBatch parseJson(
      io.delta.kernel.data.ColumnVector texts,
      StructType schema,
      Optional<io.delta.kernel.data.ColumnVector> selected) {
    throw new UnsupportedOperationException();
  }

  @Override
  public void writeJsonFileAtomically(String path, CloseableIterator<Row> rows, boolean overwrite) {
    throw new ReadOnlyFileSystemException();
  }

  @Override
  public CloseableIterator<DataFileStatus> writeParquetFiles(
      String folder, CloseableIterator<FilteredColumnarBatch> rows, List<Column> statistics) {
    throw new ReadOnlyFileSystemException();
  }

  @Override
  public void writeParquetFileAtomically(
      String path, CloseableIterator<FilteredColumnarBatch> rows) {
    throw new ReadOnlyFileSystemException();
  }
}
