package dev.joist.kernel.compare;

/** What a compared value is. Only values of one kind are compared. */
public enum ValueKind {
  /**
   * The kind of an infinity or of a range's open end. As the kind that a join expects, it means
   * that the right has no value from which to infer one.
   */
  ANY("anything"),
  NUMBER("a number"),
  ZONELESS("a date or time with no zone"),
  INSTANT("a time with a zone"),
  TIME_OF_DAY("a time of day"),
  ADDRESS("an IP address"),
  TEXT("text");

  private final String description;

  ValueKind(String description) {
    this.description = description;
  }

  public String describe() {
    return description;
  }

  public boolean isTime() {
    return this == ZONELESS || this == INSTANT || this == TIME_OF_DAY;
  }
}
