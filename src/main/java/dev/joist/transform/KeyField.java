package dev.joist.transform;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.Objects.requireNonNull;

import dev.joist.job.Side;
import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.value.Floats;
import dev.joist.table.ColumnNames;
import dev.joist.words.Phrases;
import java.io.Serializable;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.LocalDate;
import java.util.HexFormat;
import java.util.List;
import org.apache.beam.sdk.schemas.Schema;
import org.apache.beam.sdk.schemas.Schema.FieldType;
import org.apache.beam.sdk.schemas.logicaltypes.Date;
import org.apache.beam.sdk.schemas.logicaltypes.DateTime;
import org.apache.beam.sdk.schemas.logicaltypes.EnumerationType;
import org.apache.beam.sdk.schemas.logicaltypes.FixedBytes;
import org.apache.beam.sdk.schemas.logicaltypes.FixedPrecisionNumeric;
import org.apache.beam.sdk.schemas.logicaltypes.FixedString;
import org.apache.beam.sdk.schemas.logicaltypes.MicrosInstant;
import org.apache.beam.sdk.schemas.logicaltypes.NanosInstant;
import org.apache.beam.sdk.schemas.logicaltypes.Time;
import org.apache.beam.sdk.schemas.logicaltypes.Timestamp;
import org.apache.beam.sdk.schemas.logicaltypes.UuidLogicalType;
import org.apache.beam.sdk.schemas.logicaltypes.VariableBytes;
import org.apache.beam.sdk.schemas.logicaltypes.VariableString;
import org.apache.beam.sdk.values.Row;
import org.joda.time.ReadableInstant;
import org.jspecify.annotations.Nullable;

/** One side's field of a key, and how its values are read. */
record KeyField(int index, String name, FieldType type, Kind kind) implements Serializable {
  /** Types of one kind differ only in what they can hold. */
  enum Kind {
    TEXT,
    INTEGER,
    DECIMAL,
    FLOAT,
    BOOLEAN,
    BYTES,
    UUID,
    TIME,
    /** A date, or a date and a time with no zone. */
    LOCAL,
    INSTANT;

    boolean isNumber() {
      return this == INTEGER || this == DECIMAL || this == FLOAT;
    }
  }

  /** Finds a field as the command finds a column, and refuses one that can be no key. */
  static KeyField find(Schema schema, String wanted, Side side) {
    List<String> names = schema.getFieldNames();
    List<Integer> found = ColumnNames.candidates(names, wanted);
    if (found.size() != 1) {
      throw new IllegalArgumentException(
          "on() names %s, but the %s side has no field of that name. Its fields are %s."
              .formatted(Phrases.quoted(wanted), Phrases.word(side), ColumnNames.list(names)));
    }
    Schema.Field field = schema.getField(found.get(0));
    Kind kind = kindOf(field.getType());
    if (kind == null) {
      throw new IllegalArgumentException(
          "The %s key %s is %s, which cannot be compared. Name a field of text, a number or a time in on(). Beam's Select can take one out of a nested row."
              .formatted(
                  Phrases.word(side), Phrases.quoted(field.getName()), describe(field.getType())));
    }
    return new KeyField(found.get(0), field.getName(), field.getType(), kind);
  }

  private static @Nullable Kind kindOf(FieldType type) {
    return switch (type.getTypeName()) {
      case STRING -> Kind.TEXT;
      case BYTE, INT16, INT32, INT64 -> Kind.INTEGER;
      case DECIMAL -> Kind.DECIMAL;
      case FLOAT, DOUBLE -> Kind.FLOAT;
      case BOOLEAN -> Kind.BOOLEAN;
      case BYTES -> Kind.BYTES;
      case DATETIME -> Kind.INSTANT;
      case LOGICAL_TYPE -> kindOf(requireNonNull(type.getLogicalType()));
      case ARRAY, ITERABLE, MAP, ROW -> null;
    };
  }

  /** The base type of any other would not do, since it hides such things as a unit. */
  private static @Nullable Kind kindOf(Schema.LogicalType<?, ?> type) {
    if (type instanceof FixedString
        || type instanceof VariableString
        || type instanceof EnumerationType) {
      return Kind.TEXT;
    } else if (type instanceof FixedBytes || type instanceof VariableBytes) {
      return Kind.BYTES;
    } else if (type instanceof FixedPrecisionNumeric) {
      return Kind.DECIMAL;
    } else if (type instanceof Date || type instanceof DateTime) {
      return Kind.LOCAL;
    } else if (type instanceof NanosInstant
        || type instanceof MicrosInstant
        || type instanceof Timestamp) {
      return Kind.INSTANT;
    } else if (type instanceof Time) {
      return Kind.TIME;
    }
    return type instanceof UuidLogicalType ? Kind.UUID : null;
  }

  static String describe(FieldType type) {
    Schema.LogicalType<?, ?> logical = type.getLogicalType();
    return logical == null ? type.getTypeName().name() : logical.getIdentifier();
  }

  /** Returns a row's value, in the one class that all times, or all texts, of its kind share. */
  @Nullable Object read(Row row) {
    Object value = row.getValue(index);
    if (value instanceof EnumerationType.Value constant) {
      return requireNonNull(type.getLogicalType(EnumerationType.class)).toString(constant);
    } else if (value instanceof ReadableInstant instant) {
      return Instant.ofEpochMilli(instant.getMillis());
    } else if (value instanceof ByteBuffer buffer) {
      byte[] bytes = new byte[buffer.remaining()];
      buffer.duplicate().get(bytes);
      return bytes;
    }
    return value instanceof LocalDate date ? date.atStartOfDay() : value;
  }

  /** Spells a value that {@link #read} gave. */
  static String text(Object value) {
    if (value instanceof Float || value instanceof Double) {
      // The JDK's own digits differ between its versions.
      Bytes bits = new Bytes();
      Floats.add(
          ((Number) value).doubleValue(), value instanceof Float ? Float.SIZE : Double.SIZE, bits);
      Bytes text = new Bytes();
      Floats.addText(bits.array(), 0, bits.size(), text);
      return new String(text.array(), 0, text.size(), US_ASCII);
    } else if (value instanceof BigDecimal decimal) {
      // An exponent could otherwise ask for a billion zeros.
      return Math.abs((long) decimal.scale()) > 1_000
          ? decimal.toString()
          : decimal.toPlainString();
    }
    return value instanceof byte[] bytes ? HexFormat.of().formatHex(bytes) : value.toString();
  }
}
