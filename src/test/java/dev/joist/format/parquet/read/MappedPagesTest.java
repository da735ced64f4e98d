package dev.joist.format.parquet.read;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.joist.format.DuckDb;
import dev.joist.format.parquet.schema.Footer;
import dev.joist.format.parquet.schema.Node;
import dev.joist.format.parquet.schema.SchemaReader;
import dev.joist.format.parquet.schema.TimeConventions;
import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.ColumnVector;
import dev.joist.kernel.row.RowBatch;
import dev.joist.kernel.value.Texts;
import dev.joist.storage.LocationResolver;
import dev.joist.table.file.SeekableFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.parquet.format.RowGroup;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MappedPagesTest {
  private static final String ROWS =
      "SELECT i, i % 7 AS few, md5(i::VARCHAR) AS text, nullif(repeat('é', i % 5), 'é') AS words, i % 3 = 0 AS flag FROM range(3000) r(i)";

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({
    "uncompressed, v1",
    "snappy, v1",
    "zstd, v2",
    "gzip, v1",
    "brotli, v2",
    "lz4_raw, v1"
  })
  void pagesThatGetNoHeapHaveTheSameValues(String codec, String version) throws Exception {
    Path path = folder.resolve("l.parquet");
    try (DuckDb duck = new DuckDb(folder);
        PageMemory memory = new PageMemory(0)) {
      duck.run(
          "COPY (%s) TO '%s' (COMPRESSION %s, PARQUET_VERSION %s)"
              .formatted(ROWS, path, codec, version));
      try (SeekableFile file =
          new SeekableFile(LocationResolver.local(path.toString()), Files.size(path))) {
        List<RowGroup> groups = new ArrayList<>();
        Footer footer = Footer.read(file::range, file.size(), groups::add);
        for (SchemaReader.Field field :
            SchemaReader.read(footer.metadata().getSchema(), TimeConventions.STANDARD)) {
          Node.Leaf leaf = (Node.Leaf) field.node();
          Chunk chunk = Chunk.of(groups.get(0).getColumns().get(leaf.index()));
          memory.recycle(0);

          assertEquals(
              duck.rows("SELECT " + field.name() + " FROM (" + ROWS + ")"),
              values(leaf, chunk, new PageReader(leaf, chunk, file, memory, 128)));
        }
      }
    }
  }

  private static List<String> values(Node.Leaf leaf, Chunk chunk, PageReader pages)
      throws IOException {
    LeafReader reader =
        new LeafReader(leaf, chunk, pages, TimeConventions.STANDARD, new ColumnVector(0));
    ColumnVector batch = new ColumnVector(0);
    List<String> values = new ArrayList<>();
    while (!reader.isDrained()) {
      int rows = reader.prepare(RowBatch.MAX_ROWS);
      reader.read(rows, batch);
      for (int row = 0; row < rows; row++) {
        Bytes text = new Bytes();
        if (!batch.isNull(row)) {
          Texts.of(leaf.type()).apply(batch.bytes(), batch.start(row), batch.end(row), text);
        }
        values.add(batch.isNull(row) ? "null" : new String(text.toArray(), UTF_8));
      }
    }
    return values;
  }
}
