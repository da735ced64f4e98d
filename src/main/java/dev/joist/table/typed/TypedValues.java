package dev.joist.table.typed;

import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.Utf8;
import dev.joist.kernel.value.Conversion;
import dev.joist.table.file.MalformedFileException;
import dev.joist.words.Phrases;

/** Steps that decoders share in making the bytes of a value. */
public final class TypedValues {
  private static final int SHOWN_BYTES = 100;

  private TypedValues() {}

  /** Refuses text that is not UTF-8, which keys and outputs rely on. */
  public static void checkText(byte[] bytes, int from, int to) throws MalformedFileException {
    if (!Utf8.isValid(bytes, from, to)) {
      throw new MalformedFileException(
          "a string is not valid UTF-8: %s. Write the column again as UTF-8, or as binary."
              .formatted(
                  Phrases.quoted(Utf8.show(bytes, from, Math.min(to, from + SHOWN_BYTES), false))));
    }
  }

  /** Ends a part of a list, map or struct, which began with {@link Bytes#openLength}. */
  public static void closePart(int opened, boolean hasValue, Bytes out) {
    if (hasValue) {
      out.closeLength(opened);
    } else {
      out.truncate(opened);
      out.addNull();
    }
  }

  /** Refuses a list or map that has outgrown its limit, before a damaged count fills the heap. */
  public static void checkNested(int bytes, int maxBytes) throws MalformedFileException {
    if (bytes > maxBytes) {
      throw new MalformedFileException(
          "a nested value is longer than %s. If it is meant to be, raise --max-record-size."
              .formatted(Phrases.size(maxBytes)));
    }
  }

  /** Converts the value at the end of a buffer, which begins at {@code from}, in its place. */
  public static void convertLast(Conversion conversion, int from, Bytes spare, Bytes out) {
    spare.clear();
    conversion.apply(out.array(), from, out.size(), spare);
    out.truncate(from);
    out.add(spare.array(), 0, spare.size());
  }
}
