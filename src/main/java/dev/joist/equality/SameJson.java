package dev.joist.equality;

import dev.joist.kernel.reconcile.Equality;
import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.value.CanonicalJson;
import dev.joist.kernel.value.JsonScanner;
import java.util.Arrays;

/**
 * Values are the same if they are equal as JSON.
 *
 * @param nestedOnly whether that goes only for objects and arrays, because other values are given
 *     as bare text
 */
public record SameJson(boolean nestedOnly) implements Equality {
  @Override
  public Test open() {
    CanonicalJson canonical = new CanonicalJson();
    Bytes both = new Bytes();
    return (olds, oldAt, news, newAt) -> {
      if (Bytes.isNull(olds, oldAt)
          || Bytes.isNull(news, newAt)
          || (nestedOnly && !isNested(olds, oldAt))) {
        return false;
      }
      both.clear();
      boolean valid =
          canonical.add(olds, Bytes.contentStart(olds, oldAt), Bytes.contentEnd(olds, oldAt), both);
      int middle = both.size();
      return valid
          && canonical.add(
              news, Bytes.contentStart(news, newAt), Bytes.contentEnd(news, newAt), both)
          && Arrays.equals(both.array(), 0, middle, both.array(), middle, both.size());
    };
  }

  private static boolean isNested(byte[] bytes, int at) {
    int end = Bytes.contentEnd(bytes, at);
    int first = JsonScanner.skipSpaces(bytes, Bytes.contentStart(bytes, at), end);
    return first < end && (bytes[first] == '{' || bytes[first] == '[');
  }
}
