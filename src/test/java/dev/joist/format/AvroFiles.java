package dev.joist.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.avro.Schema;
import org.apache.avro.file.CodecFactory;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.io.DecoderFactory;

/** Writes Avro files with Avro's library. Schemas and rows are JSON, with ' for ". */
public final class AvroFiles {
  static final int ROWS_PER_BLOCK = 3;

  private AvroFiles() {}

  /** Returns a file of the columns k and v, with keys from 1. */
  public static byte[] numbered(int rows, String codec) throws IOException {
    return write(
        "{'name':'k','type':'long'},{'name':'v','type':'string'}",
        codec,
        Map.of(),
        IntStream.rangeClosed(1, rows).mapToObj(k -> "{'k':" + k + ",'v':'v" + k + "'}").toList());
  }

  /** Returns a file of one row, whose k is 1 and whose v has this type and value. */
  static byte[] oneValue(String type, String value, Map<String, String> metadata)
      throws IOException {
    return write(
        "{'name':'v','type':" + type + "},{'name':'k','type':'int'}",
        "null",
        metadata,
        List.of("{'v':" + value + ",'k':1}"));
  }

  static byte[] write(String fields, String codec, Map<String, String> metadata, List<String> rows)
      throws IOException {
    Schema schema =
        new Schema.Parser()
            .parse(("{'type':'record','name':'r','fields':[" + fields + "]}").replace('\'', '"'));
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (DataFileWriter<Object> writer = new DataFileWriter<>(new GenericDatumWriter<>())) {
      metadata.forEach(writer::setMeta);
      writer.setCodec(
          codec.equals("xz") ? CodecFactory.xzCodec(0) : CodecFactory.fromString(codec));
      writer.create(schema, bytes, "a marker of 16 b".getBytes(UTF_8));
      for (int row = 0; row < rows.size(); row++) {
        writer.append(
            new GenericDatumReader<>(schema)
                .read(
                    null,
                    DecoderFactory.get().jsonDecoder(schema, rows.get(row).replace('\'', '"'))));
        if ((row + 1) % ROWS_PER_BLOCK == 0) {
          writer.sync();
        }
      }
    }
    return bytes.toByteArray();
  }
}
