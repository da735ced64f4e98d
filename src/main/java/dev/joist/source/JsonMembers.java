package dev.joist.source;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.joist.kernel.type.ColumnType;
import dev.joist.source.spi.Source;
import java.io.IOException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Finds the paths, such as {@code user.id}, by which a key could reach into a JSON input. */
final class JsonMembers {
  private static final int ROWS = 1_000;

  /** An object with more members is likely a map, whose names are data. */
  private static final int MAX_PATHS = 100;

  private JsonMembers() {}

  /** Returns those of the first rows that lead to a single value. */
  static List<String> paths(Source source, int number, int origins) throws IOException {
    Set<String> paths = new LinkedHashSet<>();
    for (int column = 0; column < source.schema().width(); column++) {
      if (source.schema().types().get(column).equals(ColumnType.Simple.JSON)) {
        ObjectMapper parser = new ObjectMapper();
        for (String value : InputHead.values(source, number, column, origins, ROWS)) {
          try {
            add(source.schema().names().get(column), parser.readTree(value), paths);
          } catch (JsonProcessingException cutOff) {
            // A long value is sampled only in part. The others show the same paths.
          }
        }
      }
    }
    paths.removeAll(source.schema().names());
    return paths.stream().limit(MAX_PATHS).toList();
  }

  private static void add(String path, JsonNode value, Set<String> paths) {
    if (value.isValueNode() && !value.isNull()) {
      paths.add(path);
    }
    value
        .properties()
        .forEach(member -> add(path + "." + member.getKey(), member.getValue(), paths));
  }
}
