package dev.joist.format.avro;

import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.type.ColumnType;
import dev.joist.kernel.type.ColumnType.Simple;
import dev.joist.table.file.MalformedFileException;
import dev.joist.table.typed.TypedValues;
import dev.joist.table.typed.UnsupportedTypeException;
import dev.joist.words.Phrases;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.avro.Schema;
import org.apache.avro.io.BinaryDecoder;

/** Gives each Avro schema of one file its column type and its decoder. For one thread. */
final class AvroTypes {
  private static final int MAX_DEPTH = 100;

  /** A named type may be used many times over, so a short schema can describe a huge tree. */
  private static final int MAX_TYPES = 1 << 20;

  private final AvroScalars scalars;
  private final int maxValueBytes;
  private final Set<String> openRecords = new HashSet<>();
  private int depth;
  private int types;

  /** Decodes one value into the bytes of its column type. */
  interface Value {
    /** Returns false, having added nothing, if the value is null. */
    boolean add(BinaryDecoder in, Bytes out) throws IOException;
  }

  /** A type, whether its values are never null, and how they are read. */
  record Decoder(ColumnType type, boolean required, Value value) {
    private void addPart(BinaryDecoder in, Bytes out) throws IOException {
      int opened = out.openLength();
      TypedValues.closePart(opened, value.add(in, out), out);
    }
  }

  AvroTypes(AvroBlocks file, int maxValueBytes) {
    scalars = new AvroScalars(WriterCalendar.of(file));
    this.maxValueBytes = maxValueBytes;
  }

  Decoder decoder(Schema schema) throws IOException {
    if (++types > MAX_TYPES || depth >= MAX_DEPTH) {
      throw new MalformedFileException(
          "its schema is past the limit of %s or %s. Write it with a simpler one."
              .formatted(Phrases.count(MAX_DEPTH, "level"), Phrases.count(MAX_TYPES, "type")));
    }
    depth++;
    try {
      return switch (schema.getType()) {
        case NULL -> new Decoder(Simple.NULL, false, (in, out) -> false);
        case UNION -> union(schema.getTypes());
        case RECORD -> struct(schema);
        case ARRAY -> list(decoder(schema.getElementType()));
        case MAP -> map(decoder(schema.getValueType()));
        case BOOLEAN, INT, LONG, FLOAT, DOUBLE, STRING, BYTES, FIXED, ENUM ->
            scalars.decoder(schema);
      };
    } finally {
      depth--;
    }
  }

  private Decoder union(List<Schema> branches) throws IOException {
    List<Schema> others =
        branches.stream().filter(branch -> branch.getType() != Schema.Type.NULL).toList();
    if (others.size() > 1) {
      throw new UnsupportedTypeException(
          others.stream()
              .map(Schema::getName)
              .collect(Collectors.joining(" and ", "a union of ", "")));
    }
    Schema own = others.isEmpty() ? branches.get(0) : others.get(0);
    Decoder decoder = decoder(own);
    int place = branches.indexOf(own);
    int count = branches.size();
    return new Decoder(
        decoder.type(),
        decoder.required() && count == 1,
        (in, out) ->
            Objects.checkIndex(in.readIndex(), count) == place && decoder.value().add(in, out));
  }

  private Decoder struct(Schema schema) throws IOException {
    if (schema.getFields().isEmpty()) {
      throw new UnsupportedTypeException("a record with no fields");
    }
    if (!openRecords.add(schema.getFullName())) {
      throw new UnsupportedTypeException(
          "the record " + Phrases.quoted(schema.getName()) + ", which contains itself");
    }
    List<Decoder> parts = new ArrayList<>();
    List<ColumnType.Member> members = new ArrayList<>();
    try {
      for (Schema.Field field : schema.getFields()) {
        Decoder part = decoder(field.schema());
        parts.add(part);
        members.add(new ColumnType.Member(field.name(), part.type(), part.required()));
      }
    } finally {
      openRecords.remove(schema.getFullName());
    }
    return new Decoder(
        new ColumnType.Struct(List.copyOf(members), ""),
        true,
        (in, out) -> addParts(parts, in, out));
  }

  private Decoder list(Decoder element) {
    return repeated(new ColumnType.ListOf(element.type(), element.required()), List.of(element));
  }

  private Decoder map(Decoder value) throws IOException {
    Decoder key = scalars.decoder(Schema.create(Schema.Type.STRING));
    return repeated(
        new ColumnType.MapOf(key.type(), value.type(), value.required()), List.of(key, value));
  }

  /** Avro stores the entries of a map just as it does the elements of an array. */
  private Decoder repeated(ColumnType type, List<Decoder> parts) {
    return new Decoder(
        type,
        true,
        (in, out) -> {
          int start = out.size();
          for (long left = in.readArrayStart();
              left > 0;
              left = left == 1 ? in.readArrayStart() : left - 1) {
            addParts(parts, in, out);
            TypedValues.checkNested(out.size() - start, maxValueBytes);
          }
          return true;
        });
  }

  private static boolean addParts(List<Decoder> parts, BinaryDecoder in, Bytes out)
      throws IOException {
    for (Decoder part : parts) {
      part.addPart(in, out);
    }
    return true;
  }
}
