package dev.joist.storage.s3;

import org.jspecify.annotations.Nullable;

/** What must be at a key for a write to take effect, as the headers that say so. */
public record Precondition(@Nullable String ifNoneMatch, @Nullable String ifMatch) {
  public static final Precondition NONE = new Precondition(null, null);
  public static final Precondition ABSENT = new Precondition("*", null);

  static Precondition still(String eTag) {
    return new Precondition(null, eTag);
  }
}
