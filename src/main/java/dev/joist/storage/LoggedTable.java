package dev.joist.storage;

import java.io.IOException;

/**
 * A table whose log Joist can read.
 *
 * @param given the path that named it
 * @param at what that path leads to
 */
public record LoggedTable(Kind kind, String given, Location at) {
  /** What a path leads to. */
  public enum Kind {
    DELTA_FOLDER,
    ICEBERG_FOLDER,
    ICEBERG_METADATA
  }

  /** Returns the table's folder. */
  public Location root() {
    return kind != Kind.ICEBERG_METADATA
        ? at
        : isInItsFolder() ? at.parent().parent() : at.parent();
  }

  /** Returns what to call that folder. */
  public String name() {
    String name =
        kind == Kind.ICEBERG_METADATA
            ? given.replaceFirst("/metadata/[^/]*$", "")
            : given.replaceFirst("(?<=.)/+$", "");
    return kind == Kind.ICEBERG_METADATA && name.equals(given) ? root().toString() : name;
  }

  /** Returns whether writing at a canonical location could harm the table. */
  public boolean overlaps(Location written) throws IOException {
    Location own = (kind == Kind.ICEBERG_METADATA && !isInItsFolder() ? at : root()).canonical();
    return written.below(own) != null || own.below(written) != null;
  }

  private boolean isInItsFolder() {
    return at.parent().name().equals(ManagedTables.ICEBERG_FOLDER);
  }
}
