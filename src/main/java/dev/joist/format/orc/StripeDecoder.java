package dev.joist.format.orc;

import dev.joist.table.file.SeekableFile;
import java.io.Closeable;
import java.io.IOException;
import org.apache.orc.DataReader;
import org.apache.orc.Reader;
import org.apache.orc.impl.DataReaderProperties;
import org.apache.orc.impl.InStream;
import org.apache.orc.impl.OrcCodecPool;
import org.apache.orc.impl.RecordReaderUtils;
import org.apache.orc.impl.SchemaEvolution;
import org.apache.orc.impl.StreamName;
import org.apache.orc.impl.TreeReaderFactory;
import org.apache.orc.impl.reader.ReaderEncryption;
import org.apache.orc.impl.reader.StripePlanner;
import org.apache.orc.impl.reader.tree.BatchReader;
import org.apache.orc.impl.reader.tree.TypeReader.ReadPhase;
import org.apache.orc.storage.ql.exec.vector.VectorizedRowBatch;
import org.jspecify.annotations.Nullable;

/**
 * Decodes stripes with the library's readers of columns. Its reader of whole files is not used,
 * since that cannot be given an {@link EndingStream}. Dates and times stay in the file's calendar.
 */
final class StripeDecoder implements Closeable {
  private final Reader footer;
  private final boolean[] included;
  private final DataReader data;
  private final StripePlanner planner;
  private final BatchReader columns;

  /** Takes, for each type of the schema by its id, whether it is to be decoded. */
  StripeDecoder(Reader footer, SeekableFile file, boolean[] included) throws IOException {
    this.footer = footer;
    this.included = included;
    // By name, the library would read one of two fields that share a name for both.
    Reader.Options options =
        footer
            .options()
            .include(included)
            .forcePositionalEvolution(true)
            .positionalEvolutionLevel(Integer.MAX_VALUE);
    ReaderEncryption none = new ReaderEncryption();
    columns =
        TreeReaderFactory.createRootReader(
            footer.getSchema(),
            new TreeReaderFactory.ReaderContext()
                .setSchemaEvolution(new SchemaEvolution(footer.getSchema(), null, options))
                .fileFormat(footer.getFileVersion())
                .useUTCTimestamp(true)
                .setEncryption(none));
    data =
        RecordReaderUtils.createDefaultDataReader(
            DataReaderProperties.builder()
                .withCompression(
                    InStream.options()
                        .withCodec(OrcCodecPool.getCodec(footer.getCompressionKind()))
                        .withBufferSize(footer.getCompressionSize()))
                .withFileSystem(new OneFileSystem(file))
                .withPath(OneFileSystem.PATH)
                .build());
    planner =
        new StripePlanner(
            footer.getSchema(),
            none,
            data,
            footer.getWriterVersion(),
            true,
            RecordReaderUtils.MAX_ARRAY_SIZE) {
          @Override
          public @Nullable InStream getStream(StreamName name) throws IOException {
            InStream stream = super.getStream(name);
            return stream == null ? null : new EndingStream(stream);
          }
        };
  }

  /** Fetches the needed streams of a stripe, whose number counts from 1. */
  void begin(int stripe) throws IOException {
    planner.clearStreams();
    planner.parseStripe(footer.getStripes().get(stripe - 1), included);
    planner.readData(null, null, false, ReadPhase.ALL);
    columns.startStripe(planner, ReadPhase.ALL);
  }

  void read(int rows, VectorizedRowBatch into) throws IOException {
    into.reset();
    columns.setVectorColumnCount(into.getDataColumnCount());
    columns.nextBatch(into, rows, ReadPhase.ALL);
    into.size = rows;
  }

  @Override
  public void close() throws IOException {
    data.close();
  }
}
