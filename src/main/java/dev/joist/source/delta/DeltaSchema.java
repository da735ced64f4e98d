package dev.joist.source.delta;

import dev.joist.kernel.type.ColumnType;
import dev.joist.source.lake.Constant;
import dev.joist.source.lake.TableField;
import io.delta.kernel.internal.util.ColumnMapping;
import io.delta.kernel.internal.util.ColumnMapping.ColumnMappingMode;
import io.delta.kernel.types.ArrayType;
import io.delta.kernel.types.DataType;
import io.delta.kernel.types.DecimalType;
import io.delta.kernel.types.MapType;
import io.delta.kernel.types.StringType;
import io.delta.kernel.types.StructField;
import io.delta.kernel.types.StructType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Translates a Delta schema.
 *
 * @param table what messages call its table
 * @param mode how its files name their columns
 */
record DeltaSchema(String table, ColumnMappingMode mode) {
  List<TableField> fields(StructType schema) {
    return schema.fields().stream().map(this::field).toList();
  }

  private TableField field(StructField field) {
    boolean byId = mode == ColumnMappingMode.ID;
    return field(
        field.getName(),
        byId ? ColumnMapping.getColumnId(field) : null,
        byId ? List.of() : List.of(storedName(field)),
        field.getDataType());
  }

  /** Returns the name by which the log has a column's partition values and statistics. */
  String storedName(StructField field) {
    return mode == ColumnMappingMode.NONE ? field.getName() : ColumnMapping.getPhysicalName(field);
  }

  private TableField field(
      String name, @Nullable Integer id, List<String> storedNames, DataType declared) {
    List<TableField> parts = List.of();
    ColumnType type;
    if (declared instanceof StructType struct) {
      parts = fields(struct);
      type = TableField.structOf(parts);
    } else if (declared instanceof ArrayType array) {
      parts = List.of(part(name, array.getElementType()));
      type = new ColumnType.ListOf(parts.get(0).type(), false);
    } else if (declared instanceof MapType map) {
      parts = List.of(part(name, map.getKeyType()), part(name, map.getValueType()));
      type = new ColumnType.MapOf(parts.get(0).type(), parts.get(1).type(), false);
    } else {
      type = primitive(name, declared);
    }
    return new TableField(name, id, storedNames, type, parts, Constant.NULL);
  }

  private TableField part(String of, DataType declared) {
    return field(of, null, List.of(), declared);
  }

  private ColumnType primitive(String name, DataType declared) {
    if (declared instanceof DecimalType decimal) {
      return new ColumnType.Decimal(decimal.getPrecision(), decimal.getScale());
    }
    // A string may have a collation in its name.
    return switch (declared instanceof StringType ? "string" : declared.toString()) {
      case "string" -> ColumnType.Simple.TEXT;
      case "boolean" -> ColumnType.Simple.BOOLEAN;
      case "byte" -> new ColumnType.Int(Byte.SIZE, true);
      case "short" -> new ColumnType.Int(Short.SIZE, true);
      case "integer" -> new ColumnType.Int(Integer.SIZE, true);
      case "long" -> new ColumnType.Int(Long.SIZE, true);
      case "float" -> new ColumnType.Floating(Float.SIZE);
      case "double" -> new ColumnType.Floating(Double.SIZE);
      case "date" -> ColumnType.Simple.DATE;
      case "timestamp" -> new ColumnType.Timestamp(6, true);
      case "timestamp_ntz" -> new ColumnType.Timestamp(6, false);
      case "binary" -> new ColumnType.Binary(0, "");
      default -> throw TableField.unknownType(table, name, declared);
    };
  }
}
