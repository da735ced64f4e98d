package dev.joist.table;

import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The numbers by which a table format knows a stored column and its parts, whatever they are
 * called.
 *
 * @param id its own, if it has one
 * @param parts those of a struct's members, a list's element, or a map's key and value. It is empty
 *     if none of them has an id.
 */
public record FieldIds(@Nullable Integer id, List<FieldIds> parts) implements Serializable {
  public static final FieldIds NONE = new FieldIds(null, List.of());

  public static FieldIds of(@Nullable Integer id, List<FieldIds> parts) {
    boolean hasParts = parts.stream().anyMatch(part -> !part.isEmpty());
    return id == null && !hasParts ? NONE : new FieldIds(id, hasParts ? parts : List.of());
  }

  public boolean isEmpty() {
    return id == null && parts.isEmpty();
  }

  public FieldIds part(int place) {
    return place < parts.size() ? parts.get(place) : NONE;
  }
}
