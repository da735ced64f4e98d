package dev.joist.report;

import dev.joist.words.Phrases;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What applying changes did. Each row of the base was updated, deleted or left unchanged. Each
 * change did one of the first three things here, or is among the last three counts.
 *
 * @param inserted rows with a key that the base lacked
 * @param updated rows of which a value differs now
 * @param deleted rows that a change deleted
 * @param unchanged the base's other rows
 * @param alreadyApplied changes whose row had their values already
 * @param deletedUnknown changes that would delete a row, but whose key the base lacked
 * @param superseded changes to which another of their key was preferred
 */
public record ApplyReport(
    long inserted,
    long updated,
    long deleted,
    long unchanged,
    long alreadyApplied,
    long deletedUnknown,
    long superseded) {
  /** Returns the four counts of rows, by their names. */
  Map<String, Long> rows() {
    Map<String, Long> rows = new LinkedHashMap<>();
    rows.put("inserted", inserted);
    rows.put("updated", updated);
    rows.put("deleted", deleted);
    rows.put("unchanged", unchanged);
    return rows;
  }

  /** Returns a sentence on the changes that did nothing, if there are any. */
  Optional<String> idleChanges() {
    List<String> parts = new ArrayList<>();
    if (alreadyApplied > 0) {
      parts.add(Phrases.number(alreadyApplied) + " had the values of the base");
    }
    if (deletedUnknown > 0) {
      parts.add(Phrases.number(deletedUnknown) + " would delete a key that the base lacks");
    }
    if (superseded > 0) {
      parts.add(Phrases.number(superseded) + " gave way to another of the same key");
    }
    return parts.isEmpty()
        ? Optional.empty()
        : Optional.of("Of the changes, " + String.join("; ", parts) + ".");
  }
}
