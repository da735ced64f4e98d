package dev.joist.format.json;

import static java.util.Objects.requireNonNull;

import dev.joist.kernel.row.Swar;
import dev.joist.table.ColumnNames;
import java.io.IOException;
import java.io.InputStream;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What the objects of a file have: a key column of their own, or arrays that could hold the rows.
 * It reads no further than it must, which in JSON Lines is one line.
 */
final class DocumentOutline implements JsonWalker.Visitor {
  private static final int CHUNK_BYTES = 8 << 10;

  /** An object whose names are data may have any number of arrays, or of names. */
  private static final int MAX_KEPT = 1_000;

  private final List<String> keys;

  /** By depth, the path of each open object or array that only objects lead to, and else null. */
  private final @Nullable String[] paths = new String[JsonWalker.MAX_DEPTH + 2];

  private final Set<String> arrays = new LinkedHashSet<>();
  private final Set<String> emptyArrays = new LinkedHashSet<>();
  private final Set<String> otherNames = new HashSet<>();

  /** The depth inside the open array that has a path, or 0. */
  private int arrayDepth;

  private boolean hasElement;
  private boolean hasOwnKey;
  private boolean rowsHaveKey;
  private long documents;
  private @Nullable UnreadableJsonException fault;

  private DocumentOutline(List<String> keys) {
    this.keys = keys;
  }

  static DocumentOutline of(InputStream text, List<String> keys) throws IOException {
    DocumentOutline outline = new DocumentOutline(keys);
    JsonWalker walker = new JsonWalker(outline, 1);
    byte[] chunk = new byte[CHUNK_BYTES + Swar.SLACK_BYTES];
    try {
      while (!walker.isStopped()) {
        int count = text.read(chunk, 0, CHUNK_BYTES);
        if (count < 0) {
          walker.finish();
          break;
        }
        walker.walk(chunk, 0, count);
      }
    } catch (UnreadableJsonException malformed) {
      outline.fault = malformed;
    }
    return outline;
  }

  @Override
  public boolean stopsAt(byte first, JsonWalker at) {
    int depth = at.depth();
    if (depth == 0) {
      documents++;
      paths[1] = "";
      boolean hasArray = !arrays.isEmpty() || !emptyArrays.isEmpty();
      return first != '{' || (documents > 1 && (hasOwnKey || !hasArray || keys.isEmpty()));
    }
    String outer = paths[depth];
    paths[depth + 1] = null;
    if (outer != null && depth == arrayDepth) {
      hasElement = true;
      if (first == '{') {
        keep(outer, arrays);
      }
    } else if (outer != null) {
      addMember(depth == 1 ? at.name() : outer + "." + at.name(), first, depth);
    } else if (!rowsHaveKey
        && !keys.isEmpty()
        && arrayDepth > 0
        && depth == arrayDepth + 1
        && !at.isInArray()) {
      addNameOfRow(at.name());
    }
    return false;
  }

  private void addMember(String path, byte first, int depth) {
    hasOwnKey = hasOwnKey || isKey(path);
    paths[depth + 1] = path;
    if (first == '[') {
      arrayDepth = depth + 1;
      hasElement = false;
    }
  }

  private void addNameOfRow(String name) {
    if (!otherNames.contains(name)) {
      rowsHaveKey = isKey(name) || keys.stream().anyMatch(key -> key.startsWith(name + "."));
      keep(name, otherNames);
    }
  }

  private boolean isKey(String name) {
    return keys.stream().anyMatch(key -> !ColumnNames.candidates(List.of(name), key).isEmpty());
  }

  @Override
  public void closed(JsonWalker at) {
    if (at.depth() + 1 == arrayDepth) {
      if (!hasElement) {
        keep(requireNonNull(paths[arrayDepth]), emptyArrays);
      }
      arrayDepth = 0;
    }
  }

  private static void keep(String text, Set<String> kept) {
    if (kept.size() < MAX_KEPT) {
      kept.add(text);
    }
  }

  /** Returns the paths of the arrays that hold an object. */
  List<String> arrays() {
    return List.copyOf(arrays);
  }

  /** Returns the paths of the arrays that were empty in some document. */
  List<String> emptyArrays() {
    return List.copyOf(emptyArrays);
  }

  /** Returns whether a document has a key column outside its arrays. */
  boolean hasOwnKey() {
    return hasOwnKey;
  }

  /** Returns whether an object in one of the {@link #arrays} has a key column. */
  boolean rowsHaveKey() {
    return rowsHaveKey;
  }

  /** Returns whether the file is one document, as far as it could be read. */
  boolean isOneDocument() {
    return documents == 1;
  }

  /** Returns why it could not be read any further, if that is what ended it. */
  @Nullable UnreadableJsonException fault() {
    return fault;
  }
}
