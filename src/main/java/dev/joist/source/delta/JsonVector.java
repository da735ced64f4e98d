package dev.joist.source.delta;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.delta.kernel.data.ArrayValue;
import io.delta.kernel.data.ColumnVector;
import io.delta.kernel.data.MapValue;
import io.delta.kernel.types.ArrayType;
import io.delta.kernel.types.DataType;
import io.delta.kernel.types.MapType;
import io.delta.kernel.types.StringType;
import io.delta.kernel.types.StructField;
import io.delta.kernel.types.StructType;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A column of the log's actions, which are held as JSON whether a commit or a checkpoint had them.
 */
record JsonVector(DataType type, int size, IntFunction<JsonNode> values) implements ColumnVector {
  static JsonVector of(DataType type, List<JsonNode> values) {
    return new JsonVector(type, values.size(), values::get);
  }

  @Override
  public DataType getDataType() {
    return type;
  }

  @Override
  public int getSize() {
    return size;
  }

  @Override
  public boolean isNullAt(int row) {
    return values.apply(row).isNull() || values.apply(row).isMissingNode();
  }

  /** Jackson would give 0 or false for a value of another kind. */
  private JsonNode value(int row, Predicate<JsonNode> isOfKind) {
    JsonNode value = values.apply(row);
    if (!isOfKind.test(value)) {
      throw new IllegalArgumentException("an action lacks a value of type " + type);
    }
    return value;
  }

  @Override
  public boolean getBoolean(int row) {
    return value(row, JsonNode::isBoolean).booleanValue();
  }

  @Override
  public int getInt(int row) {
    return value(row, JsonNode::canConvertToInt).intValue();
  }

  @Override
  public long getLong(int row) {
    return value(row, JsonNode::canConvertToLong).longValue();
  }

  @Override
  public @Nullable String getString(int row) {
    return isNullAt(row) ? null : value(row, JsonNode::isValueNode).asText();
  }

  @Override
  public ColumnVector getChild(int place) {
    StructField member = ((StructType) type).at(place);
    return new JsonVector(
        member.getDataType(), size, row -> values.apply(row).path(member.getName()));
  }

  @Override
  public @Nullable ArrayValue getArray(int row) {
    if (isNullAt(row)) {
      return null;
    }
    JsonNode array = value(row, JsonNode::isArray);
    return new Elements(
        new JsonVector(((ArrayType) type).getElementType(), array.size(), array::get));
  }

  @Override
  public @Nullable MapValue getMap(int row) {
    if (isNullAt(row)) {
      return null;
    }
    List<Map.Entry<String, JsonNode>> entries =
        List.copyOf(value(row, JsonNode::isObject).properties());
    return new Entries(
        new JsonVector(
            StringType.STRING, entries.size(), at -> TextNode.valueOf(entries.get(at).getKey())),
        new JsonVector(
            ((MapType) type).getValueType(), entries.size(), at -> entries.get(at).getValue()));
  }

  @Override
  public void close() {}

  private record Elements(ColumnVector getElements) implements ArrayValue {
    @Override
    public int getSize() {
      return getElements.getSize();
    }
  }

  private record Entries(ColumnVector getKeys, ColumnVector getValues) implements MapValue {
    @Override
    public int getSize() {
      return getKeys.getSize();
    }
  }
}
