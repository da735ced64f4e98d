package dev.joist.format.avro;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.type.ColumnType;
import dev.joist.kernel.type.ColumnType.Simple;
import dev.joist.kernel.value.Conversion;
import dev.joist.kernel.value.Decimals;
import dev.joist.table.file.MalformedFileException;
import dev.joist.table.typed.TypedValues;
import dev.joist.table.typed.UnsupportedTypeException;
import dev.joist.words.Phrases;
import java.io.IOException;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.avro.LogicalTypes;
import org.apache.avro.Schema;
import org.apache.avro.io.BinaryDecoder;

/** The types and decoders of Avro's values that are not nested. For one thread. */
final class AvroScalars {
  /** As for Parquet, since converting a decimal to text takes quadratic time. */
  private static final int MAX_PRECISION = 1_000;

  private static final Pattern UUID_TEXT =
      Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");

  private final WriterCalendar calendar;
  private final Bytes spare = new Bytes();

  /** Copies a value that is not null. */
  private interface Copy {
    void add(BinaryDecoder in, Bytes out) throws IOException;
  }

  AvroScalars(WriterCalendar calendar) {
    this.calendar = calendar;
  }

  /**
   * A logical type that Avro does not define, or that does not fit, is ignored, as Avro requires.
   */
  AvroTypes.Decoder decoder(Schema schema) throws IOException {
    String logical = requireNonNullElse(schema.getProp("logicalType"), "");
    String ofSpark = requireNonNullElse(schema.getProp("spark.sql.catalyst.type"), "");
    if (ofSpark.startsWith("interval")) {
      throw new UnsupportedTypeException("Spark's " + ofSpark);
    }
    return switch (schema.getType()) {
      case BOOLEAN -> of(Simple.BOOLEAN, (in, out) -> out.add(in.readBoolean() ? 1 : 0));
      case INT -> ofInt(logical);
      case LONG -> ofLong(logical, schema);
      case FLOAT ->
          of(new ColumnType.Floating(Float.SIZE), (in, out) -> copy(Float.BYTES, in, out));
      case DOUBLE ->
          of(new ColumnType.Floating(Double.SIZE), (in, out) -> copy(Double.BYTES, in, out));
      case STRING ->
          logical.equals("uuid")
              ? of(Simple.UUID, AvroScalars::parseUuid)
              : of(Simple.TEXT, AvroScalars::copyText);
      case ENUM -> {
        List<byte[]> symbols =
            schema.getEnumSymbols().stream().map(symbol -> symbol.getBytes(UTF_8)).toList();
        yield of(Simple.ENUM, (in, out) -> out.add(symbols.get(in.readEnum())));
      }
      case BYTES -> ofBytes(logical, schema, 0, (in, out) -> copy(in.readLong(), in, out));
      case FIXED ->
          ofBytes(
              logical,
              schema,
              schema.getFixedSize(),
              (in, out) -> copy(schema.getFixedSize(), in, out));
      case NULL, UNION, RECORD, ARRAY, MAP ->
          throw new IllegalArgumentException(schema.getName() + " is no scalar");
    };
  }

  private AvroTypes.Decoder ofInt(String logical) {
    Copy copy = (in, out) -> out.addInt(in.readInt());
    return switch (logical) {
      case "date" -> of(Simple.DATE, copy, calendar.ofDates());
      case "time-millis" -> of(new ColumnType.Time(3, false), copy);
      default -> of(new ColumnType.Int(Integer.SIZE, true), copy);
    };
  }

  private AvroTypes.Decoder ofLong(String logical, Schema schema) {
    Copy copy = (in, out) -> out.addLong(in.readLong());
    if (!logical.matches("(local-)?timestamp-(millis|micros|nanos)")) {
      return of(
          logical.equals("time-micros")
              ? new ColumnType.Time(6, false)
              : new ColumnType.Int(Long.SIZE, true),
          copy);
    }
    int digits = logical.endsWith("millis") ? 3 : logical.endsWith("micros") ? 6 : 9;
    // Iceberg marks a time with no zone by a property of its own.
    return logical.startsWith("local")
            || String.valueOf(schema.getObjectProp("adjust-to-utc")).equals("false")
        ? of(new ColumnType.Timestamp(digits, false), copy)
        : of(new ColumnType.Timestamp(digits, true), copy, calendar.ofInstants(digits));
  }

  private AvroTypes.Decoder ofBytes(String logical, Schema schema, int length, Copy copy)
      throws IOException {
    if (schema.getLogicalType() instanceof LogicalTypes.Decimal decimal
        && decimal.getPrecision() <= MAX_PRECISION) {
      ColumnType.Decimal type = new ColumnType.Decimal(decimal.getPrecision(), decimal.getScale());
      return of(type, copy, Decimals.fromBigEndian(type));
    }
    if (logical.equals("decimal") || logical.equals("big-decimal")) {
      throw new UnsupportedTypeException(
          "a " + logical + " that lacks a usable precision and scale");
    }
    if (logical.equals("uuid") && length == 2 * Long.BYTES) {
      return of(Simple.UUID, copy);
    }
    return of(
        logical.equals("duration") && length == 3 * Integer.BYTES
            ? Simple.INTERVAL
            : new ColumnType.Binary(length, ""),
        copy);
  }

  private static AvroTypes.Decoder of(ColumnType type, Copy copy) {
    return new AvroTypes.Decoder(
        type,
        true,
        (in, out) -> {
          copy.add(in, out);
          return true;
        });
  }

  private AvroTypes.Decoder of(ColumnType type, Copy copy, Conversion conversion) {
    return Conversion.NONE.equals(conversion)
        ? of(type, copy)
        : of(
            type,
            (in, out) -> {
              int start = out.size();
              copy.add(in, out);
              TypedValues.convertLast(conversion, start, spare, out);
            });
  }

  private static void copy(long length, BinaryDecoder in, Bytes out) throws IOException {
    if (length < 0 || length > in.inputStream().available()) {
      throw new IOException("A value is longer than its block");
    }
    int at = out.extend((int) length);
    in.readFixed(out.array(), at, (int) length);
  }

  private static void copyText(BinaryDecoder in, Bytes out) throws IOException {
    int start = out.size();
    copy(in.readLong(), in, out);
    TypedValues.checkText(out.array(), start, out.size());
  }

  private static void parseUuid(BinaryDecoder in, Bytes out) throws IOException {
    String text = in.readString();
    if (!UUID_TEXT.matcher(text).matches()) {
      throw new MalformedFileException(
          Phrases.quoted(text) + " is no UUID. Write the column again as plain strings.");
    }
    out.add(HexFormat.of().parseHex(text.replace("-", "")));
  }
}
