package dev.joist.format.json;

import dev.joist.words.Phrases;
import org.jspecify.annotations.Nullable;

/**
 * Stops a {@link JsonWalker} at each row that a path leads to. An array on the way is a list of
 * pages, and each must have the rest of the path.
 */
final class RowPath implements JsonWalker.Visitor {
  private final String path;

  /**
   * By depth, what is left of the path inside each open object or array. It is null off the path.
   */
  private final @Nullable String[] rests = new String[JsonWalker.MAX_DEPTH + 2];

  /** The first byte of the first document, which the others share. */
  private byte firstOpening;

  /** The depth of the open page, until its array has been met. */
  private int pageDepth = -1;

  private long pageLine;
  private boolean hasMetArray;

  RowPath(String path) {
    this.path = path;
  }

  @Override
  public boolean stopsAt(byte first, JsonWalker at) throws UnreadableJsonException {
    int depth = at.depth();
    if (depth == 0) {
      checkDocument(first, at);
    }
    String outer = depth == 0 ? path : rests[depth];
    boolean isMember = depth > 0 && !at.isInArray();
    if (outer != null && outer.isEmpty() && (depth > 0 || first == '{')) {
      return true;
    }
    String rest = outer != null && isMember ? after(at.name(), outer) : outer;
    rests[depth + 1] = null;
    if (rest == null) {
      return false;
    }
    // Some programs write null for a list that is empty.
    if (first == '[' || (first == 'n' && rest.isEmpty())) {
      rests[depth + 1] = rest;
      pageDepth = -1;
      hasMetArray |= rest.isEmpty();
    } else if (first == '{' && !rest.isEmpty()) {
      rests[depth + 1] = rest;
      if (!isMember) {
        pageDepth = depth;
        pageLine = at.line();
      }
    } else if (!isMember) {
      throw lacksArray(at.line());
    }
    return false;
  }

  /**
   * Returns what is left of a path inside a member, or null if it leads elsewhere. A name may hold
   * dots itself.
   */
  private static @Nullable String after(String name, String path) {
    return path.equals(name)
        ? ""
        : path.startsWith(name + ".") && path.length() > name.length() + 1
            ? path.substring(name.length() + 1)
            : null;
  }

  /** Refuses what is not a document like the first, such as a server's error after some arrays. */
  private void checkDocument(byte first, JsonWalker at) throws UnreadableJsonException {
    if (first != '{' && first != '[') {
      throw new UnreadableJsonException(
          at.line(),
          "text that is no JSON object or array stands outside the documents. Remove it.");
    }
    if (firstOpening != 0 && first != firstOpening) {
      throw new UnreadableJsonException(
          at.line(),
          (first == '{' ? "an object follows an array" : "an array follows an object")
              + ", so it is not clear what the rows are. Remove it, or give it a file of its own.");
    }
    firstOpening = first;
  }

  @Override
  public void closed(JsonWalker at) throws UnreadableJsonException {
    if (at.depth() == pageDepth) {
      throw lacksArray(pageLine);
    }
  }

  private UnreadableJsonException lacksArray(long line) {
    String problem =
        "the document has no array "
            + Phrases.quoted(path)
            + ", so its rows may be missing. Fetch it again, or remove it.";
    return hasMetArray
        ? new UnreadableJsonException(line, problem)
        : new NoSuchArrayException(line, problem);
  }
}
