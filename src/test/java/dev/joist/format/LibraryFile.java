package dev.joist.format;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.commons.io.function.IOFunction;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.ColumnWriteStore;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.ParquetProperties;
import org.apache.parquet.column.page.DictionaryPage;
import org.apache.parquet.column.page.PageWriter;
import org.apache.parquet.column.statistics.SizeStatistics;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.column.statistics.geospatial.GeospatialStatistics;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.GroupWriter;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DictionaryPageHeader;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.KeyValue;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;
import org.apache.parquet.format.Util;
import org.apache.parquet.io.ColumnIOFactory;
import org.apache.parquet.io.api.RecordConsumer;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;

/**
 * A file of one row group, whose levels and values Parquet's own library encodes. It has the old
 * annotations only, as old writers' files do. The library's writer of files needs Hadoop, so the
 * pages are put together here.
 */
final class LibraryFile {
  private final MessageType schema;
  private final List<Group> rows = new ArrayList<>();
  private final List<KeyValue> metadata = new ArrayList<>();
  private CompressionCodec codec = CompressionCodec.UNCOMPRESSED;
  private IOFunction<byte[], byte[]> compressor = page -> page;

  /** A file whose columns are given in the library's notation. */
  LibraryFile(String columns) {
    schema = MessageTypeParser.parseMessageType("message m {" + columns + "}");
  }

  LibraryFile row(Consumer<Group> fill) {
    rows.add(new SimpleGroup(schema));
    fill.accept(rows.get(rows.size() - 1));
    return this;
  }

  LibraryFile metadata(String key, String value) {
    metadata.add(new KeyValue(key).setValue(value));
    return this;
  }

  /** Compresses each page with a function, and names a codec in the footer. */
  LibraryFile compressed(CompressionCodec codec, IOFunction<byte[], byte[]> compressor) {
    this.codec = codec;
    this.compressor = compressor;
    return this;
  }

  byte[] bytes() throws IOException {
    Map<ColumnDescriptor, Pages> pages = new HashMap<>();
    ColumnWriteStore store =
        ParquetProperties.builder()
            .build()
            .newColumnWriteStore(schema, column -> pages.computeIfAbsent(column, c -> new Pages()));
    RecordConsumer records = new ColumnIOFactory().getColumnIO(schema).getRecordWriter(store);
    rows.forEach(new GroupWriter(records, schema)::write);
    records.flush();
    store.flush();

    ByteArrayOutputStream file = new ByteArrayOutputStream();
    file.write("PAR1".getBytes(US_ASCII));
    List<ColumnChunk> chunks = new ArrayList<>();
    for (ColumnDescriptor column : schema.getColumns()) {
      chunks.add(new ColumnChunk(0).setMeta_data(pages.get(column).writeTo(file, column)));
    }
    int footer = file.size();
    List<SchemaElement> elements = new ArrayList<>();
    describe(schema, elements);
    Util.writeFileMetaData(
        new FileMetaData(
                1, elements, rows.size(), List.of(new RowGroup(chunks, footer, rows.size())))
            .setCreated_by("parquet-mr version 1.10.1")
            .setKey_value_metadata(metadata),
        file);
    file.write(
        ByteBuffer.allocate(4).order(ByteOrder.LITTLE_ENDIAN).putInt(file.size() - footer).array());
    file.write("PAR1".getBytes(US_ASCII));
    return file.toByteArray();
  }

  @SuppressWarnings("deprecation") // The old annotations are the point.
  private static void describe(org.apache.parquet.schema.Type type, List<SchemaElement> into) {
    SchemaElement element =
        new SchemaElement(type.getName())
            .setRepetition_type(FieldRepetitionType.valueOf(type.getRepetition().name()));
    into.add(element);
    if (type.getOriginalType() != null) {
      element.setConverted_type(ConvertedType.valueOf(type.getOriginalType().name()));
    }
    if (type.isPrimitive()) {
      element.setType(physical(type));
    } else {
      element.setNum_children(type.asGroupType().getFieldCount());
      type.asGroupType().getFields().forEach(field -> describe(field, into));
    }
  }

  private static Type physical(org.apache.parquet.schema.Type leaf) {
    return Type.valueOf(
        leaf.asPrimitiveType().getPrimitiveTypeName().name().replace("BINARY", "BYTE_ARRAY"));
  }

  /** The pages of one column, of the first version. */
  private final class Pages implements PageWriter {
    private final ByteArrayOutputStream dictionary = new ByteArrayOutputStream();
    private final ByteArrayOutputStream data = new ByteArrayOutputStream();
    private long entries;
    private long savedBytes;

    private static org.apache.parquet.format.Encoding stored(Encoding encoding) {
      return org.apache.parquet.format.Encoding.valueOf(encoding.name());
    }

    private void write(PageHeader header, BytesInput page, ByteArrayOutputStream out)
        throws IOException {
      ByteArrayOutputStream content = new ByteArrayOutputStream();
      page.writeAllTo(content);
      byte[] compressed = compressor.apply(content.toByteArray());
      savedBytes += content.size() - compressed.length;
      Util.writePageHeader(
          header
              .setCompressed_page_size(compressed.length)
              .setUncompressed_page_size(content.size()),
          out);
      out.write(compressed);
    }

    @Override
    public void writeDictionaryPage(DictionaryPage page) throws IOException {
      write(
          new PageHeader(PageType.DICTIONARY_PAGE, 0, 0)
              .setDictionary_page_header(
                  new DictionaryPageHeader(page.getDictionarySize(), stored(page.getEncoding()))),
          page.getBytes(),
          dictionary);
    }

    @Override
    public void writePage(
        BytesInput page,
        int values,
        int rows,
        Statistics<?> statistics,
        SizeStatistics sizes,
        GeospatialStatistics shapes,
        Encoding repetitions,
        Encoding definitions,
        Encoding encoding)
        throws IOException {
      entries += values;
      write(
          new PageHeader(PageType.DATA_PAGE, 0, 0)
              .setData_page_header(
                  new DataPageHeader(
                      values, stored(encoding), stored(definitions), stored(repetitions))),
          page,
          data);
    }

    @Override
    public void writePage(
        BytesInput page,
        int values,
        int rows,
        Statistics<?> statistics,
        Encoding repetitions,
        Encoding definitions,
        Encoding encoding)
        throws IOException {
      writePage(page, values, rows, statistics, null, null, repetitions, definitions, encoding);
    }

    @Override
    @SuppressWarnings("deprecation") // Still abstract.
    public void writePage(
        BytesInput page,
        int values,
        Statistics<?> statistics,
        Encoding repetitions,
        Encoding definitions,
        Encoding encoding)
        throws IOException {
      writePage(page, values, 0, statistics, repetitions, definitions, encoding);
    }

    @Override
    public void writePageV2(
        int rows,
        int nulls,
        int values,
        BytesInput repetitions,
        BytesInput definitions,
        Encoding encoding,
        BytesInput page,
        Statistics<?> statistics) {
      throw new UnsupportedOperationException("The library was asked for the first version");
    }

    @Override
    public long getMemSize() {
      return data.size();
    }

    @Override
    public long allocatedSize() {
      return data.size();
    }

    @Override
    public String memUsageString(String prefix) {
      return prefix;
    }

    ColumnMetaData writeTo(ByteArrayOutputStream file, ColumnDescriptor column) throws IOException {
      int start = file.size();
      dictionary.writeTo(file);
      data.writeTo(file);
      return new ColumnMetaData(
              physical(column.getPrimitiveType()),
              List.of(),
              List.of(column.getPath()),
              codec,
              entries,
              file.size() - start + savedBytes,
              file.size() - start,
              start + dictionary.size())
          .setDictionary_page_offset(start);
    }
  }
}
