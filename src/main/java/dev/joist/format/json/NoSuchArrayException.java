package dev.joist.format.json;

/** The first document has no array at the path of the rows, so the path may be wrong. */
final class NoSuchArrayException extends UnreadableJsonException {
  NoSuchArrayException(long line, String problem) {
    super(line, problem);
  }
}
