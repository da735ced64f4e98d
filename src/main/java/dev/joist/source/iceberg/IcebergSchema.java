package dev.joist.source.iceberg;

import static java.util.Objects.requireNonNullElse;

import dev.joist.kernel.type.ColumnType;
import dev.joist.source.lake.Constant;
import dev.joist.source.lake.TableField;
import dev.joist.table.RowGroup;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.iceberg.ContentFile;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.Schema;
import org.apache.iceberg.mapping.MappedField;
import org.apache.iceberg.mapping.NameMapping;
import org.apache.iceberg.types.Conversions;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.util.PartitionUtil;

/**
 * Translates an Iceberg schema, and the values that manifests state.
 *
 * @param table what messages call its table
 * @param names gives ids to the columns of files that have none
 */
record IcebergSchema(String table, NameMapping names) {
  List<TableField> fields(Schema schema) {
    return schema.columns().stream().map(this::field).toList();
  }

  private TableField field(Types.NestedField field) {
    List<TableField> parts =
        field.type().isNestedType()
            ? field.type().asNestedType().fields().stream().map(this::field).toList()
            : List.of();
    ColumnType type = type(field, parts);
    MappedField mapped = names.find(field.fieldId());
    return new TableField(
        field.name(),
        field.fieldId(),
        mapped == null ? List.of() : List.copyOf(mapped.names()),
        type,
        parts,
        Constant.of(type, field.initialDefault()));
  }

  private ColumnType type(Types.NestedField field, List<TableField> parts) {
    Type type = field.type();
    return switch (type.typeId()) {
      case BOOLEAN -> ColumnType.Simple.BOOLEAN;
      case INTEGER -> new ColumnType.Int(Integer.SIZE, true);
      case LONG -> new ColumnType.Int(Long.SIZE, true);
      case FLOAT -> new ColumnType.Floating(Float.SIZE);
      case DOUBLE -> new ColumnType.Floating(Double.SIZE);
      case DECIMAL ->
          new ColumnType.Decimal(
              ((Types.DecimalType) type).precision(), ((Types.DecimalType) type).scale());
      case DATE -> ColumnType.Simple.DATE;
      case TIME -> new ColumnType.Time(6, false);
      case TIMESTAMP ->
          new ColumnType.Timestamp(6, ((Types.TimestampType) type).shouldAdjustToUTC());
      case TIMESTAMP_NANO ->
          new ColumnType.Timestamp(9, ((Types.TimestampNanoType) type).shouldAdjustToUTC());
      case STRING -> ColumnType.Simple.TEXT;
      case UUID -> ColumnType.Simple.UUID;
      case FIXED, BINARY -> new ColumnType.Binary(0, "");
      case UNKNOWN -> ColumnType.Simple.NULL;
      case STRUCT -> TableField.structOf(parts);
      case LIST -> new ColumnType.ListOf(parts.get(0).type(), false);
      case MAP -> new ColumnType.MapOf(parts.get(0).type(), parts.get(1).type(), false);
      case VARIANT, GEOMETRY, GEOGRAPHY -> throw TableField.unknownType(table, field.name(), type);
    };
  }

  /** Returns the values that a file's partition gives some fields, by their names. */
  static Map<String, Constant> partition(FileScanTask task, List<TableField> fields) {
    Map<Integer, ?> byId = PartitionUtil.constantsMap(task);
    Map<String, Constant> partition = new HashMap<>();
    for (TableField field : fields) {
      if (byId.containsKey(field.id())) {
        partition.put(field.name(), Constant.of(field.type(), byId.get(field.id())));
      }
    }
    return partition;
  }

  /** Returns the bounds that a manifest states of a column, if they can rule out a file. */
  static Optional<RowGroup.Bounds> bounds(
      ContentFile<?> file, Types.NestedField declared, ColumnType type) {
    ByteBuffer least =
        requireNonNullElse(file.lowerBounds(), Map.<Integer, ByteBuffer>of())
            .get(declared.fieldId());
    ByteBuffer greatest =
        requireNonNullElse(file.upperBounds(), Map.<Integer, ByteBuffer>of())
            .get(declared.fieldId());
    // A timestamp's bounds are days if the column was a date when the file was written.
    if (least == null
        || greatest == null
        || type.isNested()
        || (type instanceof ColumnType.Timestamp && least.remaining() < Long.BYTES)) {
      return Optional.empty();
    }
    // Text is left as bytes, since a bound may be cut inside a character.
    return Optional.of(
        type == ColumnType.Simple.TEXT
            ? Constant.between(type, least, greatest)
            : Constant.between(
                type,
                Conversions.fromByteBuffer(declared.type(), least),
                Conversions.fromByteBuffer(declared.type(), greatest)));
  }
}
