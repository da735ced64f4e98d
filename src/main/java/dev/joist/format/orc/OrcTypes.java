package dev.joist.format.orc;

import static java.util.Objects.requireNonNullElse;

import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.type.ColumnType;
import dev.joist.kernel.type.ColumnType.Simple;
import dev.joist.kernel.value.Decimals;
import dev.joist.table.file.MalformedFileException;
import dev.joist.table.typed.TypedValues;
import dev.joist.table.typed.UnsupportedTypeException;
import dev.joist.words.Phrases;
import java.io.IOException;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.orc.OrcProto;
import org.apache.orc.TypeDescription;
import org.apache.orc.storage.ql.exec.vector.BytesColumnVector;
import org.apache.orc.storage.ql.exec.vector.ColumnVector;
import org.apache.orc.storage.ql.exec.vector.DecimalColumnVector;
import org.apache.orc.storage.ql.exec.vector.DoubleColumnVector;
import org.apache.orc.storage.ql.exec.vector.ListColumnVector;
import org.apache.orc.storage.ql.exec.vector.LongColumnVector;
import org.apache.orc.storage.ql.exec.vector.MapColumnVector;
import org.apache.orc.storage.ql.exec.vector.MultiValuedColumnVector;
import org.apache.orc.storage.ql.exec.vector.StructColumnVector;
import org.apache.orc.storage.serde2.io.HiveDecimalWritable;

/** Gives each ORC type of one file its column type and its decoder. For one thread. */
final class OrcTypes {
  private static final int MAX_DEPTH = 100;

  /** The heap that the library takes for each place in a vector of decimals. */
  private static final int BYTES_PER_DECIMAL = 64;

  private final OrcTimes times;
  private final int maxValueBytes;
  private final int capacity;

  /** Adds a vector's value that is not null, in the bytes of its column type. */
  interface Value {
    void add(int at, Bytes out) throws IOException;
  }

  /** A type, the vector for the library to fill, and how a value is taken from it. */
  record Decoder(ColumnType type, ColumnVector vector, Value value) {
    /** Returns false, having added nothing, if the value is null. */
    boolean add(int row, Bytes out) throws IOException {
      int at = vector.isRepeating ? 0 : row;
      boolean hasValue = vector.noNulls || !vector.isNull[at];
      if (hasValue) {
        value.add(at, out);
      }
      return hasValue;
    }

    private boolean addPart(int row, Bytes out) throws IOException {
      int opened = out.openLength();
      boolean hasValue = add(row, out);
      TypedValues.closePart(opened, hasValue, out);
      return hasValue;
    }
  }

  /** Makes decoders for batches of {@code capacity} rows. */
  OrcTypes(OrcProto.Footer footer, int maxValueBytes, int capacity) {
    times = new OrcTimes(footer, capacity);
    this.maxValueBytes = maxValueBytes;
    this.capacity = capacity;
  }

  Decoder decoder(TypeDescription schema) throws IOException {
    if (Stream.iterate(schema, Objects::nonNull, TypeDescription::getParent).count() > MAX_DEPTH) {
      throw new UnsupportedTypeException(
          "a type that is nested deeper than the limit of " + Phrases.count(MAX_DEPTH, "level"));
    }
    return switch (schema.getCategory()) {
      case BOOLEAN -> whole(Simple.BOOLEAN, 1);
      case BYTE -> whole(new ColumnType.Int(Byte.SIZE, true), Integer.BYTES);
      case SHORT -> whole(new ColumnType.Int(Short.SIZE, true), Integer.BYTES);
      case INT -> whole(integerType(schema, Integer.SIZE), Integer.BYTES);
      case LONG -> whole(integerType(schema, Long.SIZE), Long.BYTES);
      case FLOAT, DOUBLE -> floating(schema.getCategory() == TypeDescription.Category.FLOAT);
      case STRING, VARCHAR, CHAR -> bytes(Simple.TEXT);
      case BINARY ->
          bytes(
              "UUID".equals(schema.getAttributeValue("iceberg.binary-type"))
                  ? Simple.UUID
                  : new ColumnType.Binary(0, ""));
      case DECIMAL -> decimal(new ColumnType.Decimal(schema.getPrecision(), schema.getScale()));
      case DATE -> times.dates();
      case TIMESTAMP -> times.localTimes();
      case TIMESTAMP_INSTANT -> times.instants(schema.getId());
      case LIST -> list(decoder(schema.getChildren().get(0)));
      case MAP -> map(decoder(schema.getChildren().get(0)), decoder(schema.getChildren().get(1)));
      case STRUCT -> struct(schema);
      default -> throw new UnsupportedTypeException("the ORC type " + schema);
    };
  }

  /**
   * Spark and Iceberg store the types that ORC lacks as integers, with an attribute that says so.
   */
  private static ColumnType integerType(TypeDescription schema, int bits)
      throws UnsupportedTypeException {
    String ofSpark = requireNonNullElse(schema.getAttributeValue("spark.sql.catalyst.type"), "");
    if (bits == Long.SIZE && ofSpark.equals("timestamp_ntz")) {
      return new ColumnType.Timestamp(6, false);
    }
    if (ofSpark.startsWith("interval") || ofSpark.startsWith("time")) {
      throw new UnsupportedTypeException("Spark's " + ofSpark);
    }
    return bits == Long.SIZE && "TIME".equals(schema.getAttributeValue("iceberg.long-type"))
        ? new ColumnType.Time(6, false)
        : new ColumnType.Int(bits, true);
  }

  private Decoder whole(ColumnType type, int bytes) {
    LongColumnVector values = new LongColumnVector(capacity);
    return new Decoder(type, values, (at, out) -> out.addFirstBytes(values.vector[at], bytes));
  }

  private Decoder floating(boolean isSingle) {
    DoubleColumnVector values = new DoubleColumnVector(capacity);
    return isSingle
        ? new Decoder(
            new ColumnType.Floating(Float.SIZE),
            values,
            (at, out) -> out.addInt(Float.floatToRawIntBits((float) values.vector[at])))
        : new Decoder(
            new ColumnType.Floating(Double.SIZE),
            values,
            (at, out) -> out.addLong(Double.doubleToRawLongBits(values.vector[at])));
  }

  private Decoder bytes(ColumnType type) {
    BytesColumnVector values = new BytesColumnVector(capacity);
    return new Decoder(
        type,
        values,
        (at, out) -> {
          int start = out.size();
          if (values.length[at] != 0) {
            Objects.checkFromIndexSize(
                values.start[at], values.length[at], values.vector[at].length);
            out.add(values.vector[at], values.start[at], values.start[at] + values.length[at]);
          }
          if (type == Simple.TEXT) {
            TypedValues.checkText(out.array(), start, out.size());
          } else if (type == Simple.UUID && values.length[at] != 2 * Long.BYTES) {
            throw new MalformedFileException(
                "a UUID does not have 16 bytes. Write the file again.");
          }
        });
  }

  private Decoder decimal(ColumnType.Decimal type) {
    DecimalColumnVector values =
        new DecimalColumnVector(capacity, type.precision(), type.scale()) {
          // The library makes an object for each place, so a damaged length would fill the heap
          // slowly.
          @Override
          public void ensureSize(int size, boolean preserve) {
            if (size > Runtime.getRuntime().maxMemory() / 2 / BYTES_PER_DECIMAL) {
              throw new OutOfMemoryError("The heap cannot hold " + size + " decimals");
            }
            super.ensureSize(size, preserve);
          }
        };
    int width = type.bytes();
    return new Decoder(
        type, values, (at, out) -> addDecimal(values.vector[at], type.scale(), width, out));
  }

  /** The library drops a decimal's trailing zeros, so the scale is taken from the schema. */
  private static void addDecimal(HiveDecimalWritable value, int scale, int width, Bytes out)
      throws MalformedFileException {
    if (value.scale() > scale) {
      throw new MalformedFileException(
          "the decimal "
              + value
              + " has more places than its column declares. Write the file again.");
    }
    if (value.precision() - value.scale() + scale <= TypeDescription.MAX_DECIMAL64_PRECISION) {
      Decimals.add(value.serialize64(scale), width, out);
    } else {
      Decimals.add(
          value
              .getHiveDecimal()
              .bigDecimalValue()
              .setScale(scale, RoundingMode.UNNECESSARY)
              .unscaledValue(),
          width,
          out);
    }
  }

  private Decoder list(Decoder element) {
    return repeated(
        new ColumnType.ListOf(element.type(), false),
        new ListColumnVector(capacity, element.vector()),
        element::addPart);
  }

  private Decoder map(Decoder key, Decoder value) {
    return repeated(
        new ColumnType.MapOf(key.type(), value.type(), false),
        new MapColumnVector(capacity, key.vector(), value.vector()),
        (at, out) -> {
          if (!key.addPart(at, out)) {
            throw new MalformedFileException(
                "a key of a map is null. Write the file again without it.");
          }
          value.addPart(at, out);
        });
  }

  private Decoder repeated(ColumnType type, MultiValuedColumnVector values, Value entry) {
    return new Decoder(
        type,
        values,
        (at, out) -> {
          Objects.checkFromIndexSize(values.offsets[at], values.lengths[at], values.childCount);
          int start = out.size();
          for (int place = 0; place < values.lengths[at]; place++) {
            entry.add((int) values.offsets[at] + place, out);
            TypedValues.checkNested(out.size() - start, maxValueBytes);
          }
        });
  }

  private Decoder struct(TypeDescription schema) throws IOException {
    List<Decoder> parts = new ArrayList<>();
    List<ColumnType.Member> members = new ArrayList<>();
    for (String name : schema.getFieldNames()) {
      Decoder part = decoder(schema.getChildren().get(parts.size()));
      parts.add(part);
      members.add(new ColumnType.Member(name, part.type(), false));
    }
    if (parts.isEmpty()) {
      throw new UnsupportedTypeException("a struct with no fields");
    }
    return new Decoder(
        new ColumnType.Struct(List.copyOf(members), ""),
        new StructColumnVector(
            capacity, parts.stream().map(Decoder::vector).toArray(ColumnVector[]::new)),
        (at, out) -> {
          for (Decoder part : parts) {
            part.addPart(at, out);
          }
        });
  }
}
