package dev.joist.transform;

import dev.joist.job.Normalization;
import dev.joist.job.Side;
import dev.joist.transform.KeyField.Kind;
import dev.joist.words.Phrases;
import java.io.Serializable;
import java.math.BigDecimal;
import java.util.Set;
import org.apache.beam.sdk.schemas.Schema.FieldType;
import org.apache.beam.sdk.schemas.Schema.TypeName;
import org.apache.beam.sdk.schemas.logicaltypes.NanosInstant;
import org.apache.beam.sdk.schemas.logicaltypes.SqlTypes;
import org.apache.beam.sdk.values.Row;
import org.jspecify.annotations.Nullable;

/** A field of the left and one of the right, whose values must be equal. */
record KeyFields(KeyField left, KeyField right) implements Serializable {
  KeyField of(Side side) {
    return side == Side.LEFT ? left : right;
  }

  boolean has(Kind kind) {
    return left.kind() == kind || right.kind() == kind;
  }

  boolean areBoth(Kind kind) {
    return left.kind() == kind && right.kind() == kind;
  }

  private boolean areNumbers() {
    return left.kind().isNumber() && right.kind().isNumber();
  }

  /** Refuses types whose values would miss each other without a word. */
  void check(Set<Normalization> normalize) {
    // A Beam decimal has no fixed scale, so only an integer has one spelling for text to equal.
    boolean textAndNumber = has(Kind.TEXT) && (left.kind().isNumber() || right.kind().isNumber());
    boolean spelledAlike =
        has(Kind.INTEGER)
            || normalize.contains(Normalization.NUMBER)
            || normalize.contains(Normalization.AMOUNT);
    if (left.kind() == right.kind() || areNumbers() || (textAndNumber && spelledAlike)) {
      return;
    }
    throw new IllegalArgumentException(
        "The left key %s is %s and the right key %s is %s, which cannot be compared. %s"
            .formatted(
                Phrases.quoted(left.name()),
                KeyField.describe(left.type()),
                Phrases.quoted(right.name()),
                KeyField.describe(right.type()),
                textAndNumber
                    ? "To read the text as a number, add withNormalize(Set.of(Normalization.NUMBER))."
                    : "Convert one of them before the join, or name other fields in on()."));
  }

  /** Spells one side's value, so that equal values of both sides have the same text. */
  String spell(Object value) {
    if (value instanceof BigDecimal decimal) {
      return KeyField.text(decimal.stripTrailingZeros());
    }
    if (value instanceof Float || value instanceof Double) {
      double wide = ((Number) value).doubleValue();
      if (!Double.isFinite(wide)) {
        return value.toString();
      }
      // From here on the shortest digits would name another integer than the float holds.
      double exactFrom = value instanceof Float ? 0x1p24 : 0x1p53;
      return spell(
          areBoth(Kind.FLOAT) || has(Kind.TEXT) || Math.abs(wide) < exactFrom
              ? new BigDecimal(KeyField.text(areBoth(Kind.FLOAT) ? (Object) wide : value))
              : new BigDecimal(wide));
    }
    return KeyField.text(value);
  }

  private boolean haveOneType() {
    return left.type().withNullable(false).equals(right.type().withNullable(false));
  }

  /** Returns the type of a field that shows the key of either side. */
  FieldType sharedType() {
    return (haveOneType() ? left.type() : widerType())
        .withNullable(left.type().getNullable() || right.type().getNullable());
  }

  private FieldType widerType() {
    TypeName one = left.type().getTypeName();
    TypeName other = right.type().getTypeName();
    if (areBoth(Kind.INTEGER)) {
      // Beam lists its integers from the narrowest to the widest.
      return one.compareTo(other) > 0 ? left.type() : right.type();
    } else if (areNumbers() && !has(Kind.FLOAT)) {
      return FieldType.DECIMAL;
    } else if (areNumbers()) {
      boolean fits = !has(Kind.DECIMAL) && one != TypeName.INT64 && other != TypeName.INT64;
      return fits ? FieldType.DOUBLE : FieldType.STRING;
    } else if (has(Kind.TEXT)) {
      return FieldType.STRING;
    }
    return switch (left.kind()) {
      case LOCAL -> FieldType.logicalType(SqlTypes.DATETIME);
      case INSTANT -> FieldType.logicalType(new NanosInstant());
      case BYTES -> FieldType.BYTES;
      default -> left.type();
    };
  }

  /** Returns the key of one side's row as a value of the {@link #sharedType}, which is given. */
  @Nullable Object sharedValue(Row row, Side side, FieldType shared) {
    KeyField field = of(side);
    Object value = field.read(row);
    if (value == null || field.type().withNullable(shared.getNullable()).equals(shared)) {
      return row.getValue(field.index());
    }
    return switch (shared.getTypeName()) {
      case STRING -> KeyField.text(value);
      case INT16 -> ((Number) value).shortValue();
      case INT32 -> ((Number) value).intValue();
      case INT64 -> ((Number) value).longValue();
      case DOUBLE -> ((Number) value).doubleValue();
      case DECIMAL ->
          value instanceof BigDecimal ? value : BigDecimal.valueOf(((Number) value).longValue());
      default -> value;
    };
  }
}
