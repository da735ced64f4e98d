package dev.joist.storage.s3;

import org.jspecify.annotations.Nullable;

/** The condition of a write, as its If-None-Match and If-Match headers. */
public record Precondition(@Nullable String ifNoneMatch, @Nullable String ifMatch) {
  public static final Precondition NONE = new Precondition(null, null);
  public static final Precondition ABSENT = new Precondition("*", null);

  static Precondition still(String eTag) {
    return new Precondition(null, eTag);
  }
}
