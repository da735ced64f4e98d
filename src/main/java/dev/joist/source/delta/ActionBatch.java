package dev.joist.source.delta;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.delta.kernel.data.ColumnVector;
import io.delta.kernel.data.ColumnarBatch;
import io.delta.kernel.types.StructField;
import io.delta.kernel.types.StructType;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Some actions of the log, column by column. */
record ActionBatch(StructType getSchema, int getSize, List<ColumnVector> columns)
    implements ColumnarBatch {
  private static final Pattern NOT_IN_URI =
      Pattern.compile("[ \"#<>?\\[\\\\\\]^`{|}]|%(?!\\p{XDigit}{2})");

  /** Returns the members of some objects that a schema names. */
  static ActionBatch of(StructType schema, List<JsonNode> actions) {
    for (JsonNode action : actions) {
      escapePath(action.path("add"));
      escapePath(action.path("remove"));
    }
    return new ActionBatch(
        schema,
        actions.size(),
        IntStream.range(0, schema.length())
            .mapToObj(JsonVector.of(schema, actions)::getChild)
            .toList());
  }

  /** A path must be a URI, but delta-rs leaves the name of a partition's column as it is. */
  private static void escapePath(JsonNode file) {
    if (file instanceof ObjectNode action && action.path("path").isTextual()) {
      action.put(
          "path",
          NOT_IN_URI
              .matcher(action.path("path").textValue())
              .replaceAll(found -> "%%%02X".formatted((int) found.group().charAt(0))));
    }
  }

  @Override
  public ColumnVector getColumnVector(int place) {
    return columns.get(place);
  }

  @Override
  public ColumnarBatch withNewColumn(int place, StructField field, ColumnVector values) {
    List<StructField> fields = new ArrayList<>(getSchema.fields());
    List<ColumnVector> more = new ArrayList<>(columns);
    fields.add(place, field);
    more.add(place, values);
    return new ActionBatch(new StructType(fields), getSize, more);
  }

  @Override
  public ColumnarBatch withDeletedColumnAt(int place) {
    List<StructField> fields = new ArrayList<>(getSchema.fields());
    List<ColumnVector> fewer = new ArrayList<>(columns);
    fields.remove(place);
    fewer.remove(place);
    return new ActionBatch(new StructType(fields), getSize, fewer);
  }
}
