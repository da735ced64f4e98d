package dev.joist.format.parquet.schema;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.joist.kernel.type.ColumnType;
import dev.joist.kernel.type.ColumnType.Simple;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.DateType;
import org.apache.parquet.format.DecimalType;
import org.apache.parquet.format.EnumType;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.Float16Type;
import org.apache.parquet.format.IntType;
import org.apache.parquet.format.JsonType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.MicroSeconds;
import org.apache.parquet.format.MilliSeconds;
import org.apache.parquet.format.NanoSeconds;
import org.apache.parquet.format.NullType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.StringType;
import org.apache.parquet.format.TimeType;
import org.apache.parquet.format.TimeUnit;
import org.apache.parquet.format.TimestampType;
import org.apache.parquet.format.Type;
import org.apache.parquet.format.UUIDType;
import org.apache.parquet.format.Util;
import org.jspecify.annotations.Nullable;

/** Maps Parquet's physical and logical types to Joist's, and back. */
final class LeafTypes {
  /**
   * Limits a decimal's digits, since converting one to text takes quadratic time. The widest
   * decimals in use have 76.
   */
  private static final int MAX_PRECISION = 1_000;

  private static final int INT96_BYTES = 12;
  private static final int UUID_BYTES = 16;

  private LeafTypes() {}

  /** Returns the bytes that each value takes once decoded, or 0 if each follows its length. */
  static int width(SchemaElement leaf) throws IOException {
    return switch (leaf.getType()) {
      case BOOLEAN -> 1;
      case INT32, FLOAT -> Integer.BYTES;
      case INT64, DOUBLE -> Long.BYTES;
      case INT96 -> INT96_BYTES;
      case BYTE_ARRAY -> 0;
      case FIXED_LEN_BYTE_ARRAY -> {
        if (leaf.getType_length() <= 0) {
          throw new IOException("A fixed length is not positive");
        }
        yield leaf.getType_length();
      }
    };
  }

  static ColumnType read(SchemaElement leaf) throws IOException {
    boolean hasLogical = leaf.isSetLogicalType() && leaf.getLogicalType().isSet();
    ColumnType type =
        hasLogical
            ? ofLogical(leaf)
            : leaf.isSetConverted_type() ? ofConverted(leaf) : ofPhysical(leaf);
    if (type instanceof ColumnType.Decimal decimal) {
      if (decimal.scale() < 0
          || decimal.precision() < Math.max(1, decimal.scale())
          || decimal.precision() > MAX_PRECISION
          || !Set.of(Type.INT32, Type.INT64, Type.BYTE_ARRAY, Type.FIXED_LEN_BYTE_ARRAY)
              .contains(leaf.getType())) {
        throw new IOException("A decimal is impossible");
      }
    } else if (type != Simple.NULL) {
      SchemaElement usual = new SchemaElement("");
      write(type, usual);
      if (usual.getType() != leaf.getType() || width(usual) != width(leaf)) {
        throw new IOException("A logical type does not fit its physical type");
      }
    }
    return type;
  }

  private static ColumnType ofPhysical(SchemaElement leaf) throws IOException {
    return switch (leaf.getType()) {
      case BOOLEAN -> Simple.BOOLEAN;
      case INT32, INT64 -> new ColumnType.Int(Byte.SIZE * width(leaf), true);
      case INT96 -> Simple.INT96;
      case FLOAT, DOUBLE -> new ColumnType.Floating(Byte.SIZE * width(leaf));
      case BYTE_ARRAY, FIXED_LEN_BYTE_ARRAY -> new ColumnType.Binary(width(leaf), "");
    };
  }

  private static ColumnType ofLogical(SchemaElement leaf) throws IOException {
    LogicalType logical = leaf.getLogicalType();
    return switch (logical.getSetField()) {
      case STRING -> Simple.TEXT;
      case ENUM -> Simple.ENUM;
      case JSON -> Simple.JSON_TEXT;
      case DATE -> Simple.DATE;
      case UUID -> Simple.UUID;
      case UNKNOWN -> Simple.NULL;
      case FLOAT16 -> new ColumnType.Floating(Short.SIZE);
      case DECIMAL ->
          new ColumnType.Decimal(
              logical.getDECIMAL().getPrecision(), logical.getDECIMAL().getScale());
      case INTEGER ->
          new ColumnType.Int(logical.getINTEGER().getBitWidth(), logical.getINTEGER().isIsSigned());
      case TIME ->
          new ColumnType.Time(
              digits(logical.getTIME().getUnit()), logical.getTIME().isIsAdjustedToUTC());
      case TIMESTAMP ->
          new ColumnType.Timestamp(
              digits(logical.getTIMESTAMP().getUnit()), logical.getTIMESTAMP().isIsAdjustedToUTC());
      default -> new ColumnType.Binary(width(leaf), annotation(logical));
    };
  }

  private static ColumnType ofConverted(SchemaElement leaf) throws IOException {
    String name = leaf.getConverted_type().name();
    return switch (leaf.getConverted_type()) {
      case UTF8 -> Simple.TEXT;
      case ENUM -> Simple.ENUM;
      case JSON -> Simple.JSON_TEXT;
      case DATE -> Simple.DATE;
      case INTERVAL -> Simple.INTERVAL;
      case DECIMAL -> new ColumnType.Decimal(leaf.getPrecision(), leaf.getScale());
      case TIME_MILLIS, TIME_MICROS -> new ColumnType.Time(name.endsWith("MILLIS") ? 3 : 6, true);
      case TIMESTAMP_MILLIS, TIMESTAMP_MICROS ->
          new ColumnType.Timestamp(name.endsWith("MILLIS") ? 3 : 6, true);
      case INT_8, INT_16, INT_32, INT_64, UINT_8, UINT_16, UINT_32, UINT_64 ->
          new ColumnType.Int(
              Integer.parseInt(name.substring(name.indexOf('_') + 1)), name.startsWith("INT"));
      case BSON, MAP, MAP_KEY_VALUE, LIST -> ofPhysical(leaf);
    };
  }

  private static int digits(TimeUnit unit) {
    return switch (unit.getSetField()) {
      case MILLIS -> 3;
      case MICROS -> 6;
      case NANOS -> 9;
    };
  }

  /** Sets an element's physical and logical type, and its legacy converted type if there is one. */
  static void write(ColumnType type, SchemaElement leaf) throws IOException {
    if (type instanceof Simple simple) {
      write(simple, leaf);
    } else if (type instanceof ColumnType.Int whole) {
      leaf.setType(whole.bits() == Long.SIZE ? Type.INT64 : Type.INT32);
      if (!whole.signed() || (whole.bits() != Integer.SIZE && whole.bits() != Long.SIZE)) {
        leaf.setConverted_type(
                ConvertedType.valueOf((whole.signed() ? "INT_" : "UINT_") + whole.bits()))
            .setLogicalType(LogicalType.INTEGER(new IntType((byte) whole.bits(), whole.signed())));
      }
    } else if (type instanceof ColumnType.Floating floating) {
      if (floating.bits() == Short.SIZE) {
        fixed(leaf, Short.BYTES).setLogicalType(LogicalType.FLOAT16(new Float16Type()));
      } else {
        leaf.setType(floating.bits() == Float.SIZE ? Type.FLOAT : Type.DOUBLE);
      }
    } else if (type instanceof ColumnType.Decimal decimal) {
      int bytes = decimal.bytes();
      (bytes > Long.BYTES
              ? fixed(leaf, bytes)
              : leaf.setType(bytes == Long.BYTES ? Type.INT64 : Type.INT32))
          .setConverted_type(ConvertedType.DECIMAL)
          .setPrecision(decimal.precision())
          .setScale(decimal.scale())
          .setLogicalType(
              LogicalType.DECIMAL(new DecimalType(decimal.scale(), decimal.precision())));
    } else if (type instanceof ColumnType.Time time) {
      leaf.setType(time.digits() == 3 ? Type.INT32 : Type.INT64)
          .setLogicalType(LogicalType.TIME(new TimeType(time.utc(), unit(time.digits()))))
          .setConverted_type(oldTime("TIME_", time.digits()));
    } else if (type instanceof ColumnType.Timestamp time) {
      leaf.setType(Type.INT64)
          .setLogicalType(
              LogicalType.TIMESTAMP(new TimestampType(time.instant(), unit(time.digits()))))
          .setConverted_type(oldTime("TIMESTAMP_", time.digits()));
    } else {
      ColumnType.Binary binary = (ColumnType.Binary) type;
      annotate(
          binary.length() == 0 ? leaf.setType(Type.BYTE_ARRAY) : fixed(leaf, binary.length()),
          binary.annotation());
    }
  }

  private static void write(Simple type, SchemaElement leaf) {
    switch (type) {
      case NULL -> leaf.setType(Type.INT32).setLogicalType(LogicalType.UNKNOWN(new NullType()));
      case TEXT ->
          leaf.setType(Type.BYTE_ARRAY)
              .setConverted_type(ConvertedType.UTF8)
              .setLogicalType(LogicalType.STRING(new StringType()));
      case ENUM ->
          leaf.setType(Type.BYTE_ARRAY)
              .setConverted_type(ConvertedType.ENUM)
              .setLogicalType(LogicalType.ENUM(new EnumType()));
      case JSON_TEXT, JSON_SCALAR, JSON ->
          leaf.setType(Type.BYTE_ARRAY)
              .setConverted_type(ConvertedType.JSON)
              .setLogicalType(LogicalType.JSON(new JsonType()));
      case BOOLEAN -> leaf.setType(Type.BOOLEAN);
      case DATE ->
          leaf.setType(Type.INT32)
              .setConverted_type(ConvertedType.DATE)
              .setLogicalType(LogicalType.DATE(new DateType()));
      case INT96 -> leaf.setType(Type.INT96);
      case UUID -> fixed(leaf, UUID_BYTES).setLogicalType(LogicalType.UUID(new UUIDType()));
      case INTERVAL -> fixed(leaf, 3 * Integer.BYTES).setConverted_type(ConvertedType.INTERVAL);
    }
  }

  private static SchemaElement fixed(SchemaElement leaf, int bytes) {
    return leaf.setType(Type.FIXED_LEN_BYTE_ARRAY).setType_length(bytes);
  }

  private static TimeUnit unit(int digits) {
    return digits == 3
        ? TimeUnit.MILLIS(new MilliSeconds())
        : digits == 6 ? TimeUnit.MICROS(new MicroSeconds()) : TimeUnit.NANOS(new NanoSeconds());
  }

  /**
   * Returns the legacy converted type of a time, or null for nanoseconds. The format requires it
   * even for a time with no zone, although old readers take that for UTC.
   */
  private static @Nullable ConvertedType oldTime(String prefix, int digits) {
    return digits < 9 ? ConvertedType.valueOf(prefix + (digits == 3 ? "MILLIS" : "MICROS")) : null;
  }

  /**
   * Serializes a logical type to a string. It is wrapped in a footer, since the library has no
   * method for a logical type alone.
   */
  static String annotation(LogicalType logical) throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    Util.writeFileMetaData(
        new FileMetaData(1, List.of(new SchemaElement("").setLogicalType(logical)), 0, List.of()),
        out);
    return out.toString(ISO_8859_1);
  }

  static void annotate(SchemaElement element, String annotation) throws IOException {
    if (!annotation.isEmpty()) {
      element.setLogicalType(
          Util.readFileMetaData(new ByteArrayInputStream(annotation.getBytes(ISO_8859_1)))
              .getSchema()
              .get(0)
              .getLogicalType());
    }
  }
}
