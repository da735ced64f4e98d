package dev.joist.job;

import org.jspecify.annotations.Nullable;

/**
 * A column to take, and what to call it.
 *
 * @param name its present name
 * @param newName its new name, or null to leave it
 */
public record Column(String name, @Nullable String newName) {
  /** The column of this name. */
  public static Column named(String name) {
    return new Column(name, null);
  }

  /** This column under another name. */
  public Column as(String other) {
    return new Column(name, other);
  }
}
