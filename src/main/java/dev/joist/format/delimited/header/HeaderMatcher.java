package dev.joist.format.delimited.header;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joist.kernel.key.Spaces;
import dev.joist.kernel.row.Fields;
import dev.joist.kernel.row.Swar;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Recognizes a header, with its names in any order, among the rows below it. */
public final class HeaderMatcher {
  private static final int BITS_PER_NAME = 256;

  private final List<String> names;

  /** A bit for the hash of each name, so that nearly every row is ruled out by its first value. */
  private final BitSet hashes = new BitSet();

  /** How a row relates to the header. */
  public enum Match {
    NONE,
    SAME_ORDER,
    ANOTHER_ORDER
  }

  private HeaderMatcher(List<String> names) {
    this.names = names;
    for (String name : names) {
      add(name);
      // The fast path for plain records passes values whose quotes are still doubled.
      add(name.replace("\"", "\"\""));
    }
  }

  /**
   * Returns a matcher, or nothing if there is no header or it has one column, since a value may
   * then equal the name.
   */
  public static Optional<HeaderMatcher> of(@Nullable Header header) {
    return header == null || header.names().size() < 2
        ? Optional.empty()
        : Optional.of(new HeaderMatcher(header.names()));
  }

  private void add(String name) {
    byte[] bytes = name.getBytes(UTF_8);
    hashes.set(hash(Arrays.copyOf(bytes, bytes.length + Swar.SLACK_BYTES), 0, bytes.length));
  }

  private int hash(byte[] bytes, int from, int to) {
    long prefix = Swar.word(bytes, from) & Swar.firstBytes(Math.min(Long.BYTES, to - from));
    return Swar.spread((int) Swar.mix(prefix + to - from), BITS_PER_NAME * names.size());
  }

  /** Returns false if a value is surely none of the names. */
  public boolean mayBeName(byte[] bytes, int from, int to) {
    int start = Spaces.skip(bytes, from, to);
    return hashes.get(hash(bytes, start, Spaces.skipBack(bytes, start, to)));
  }

  /** Compares a row of any width with the header. Spaces around values do not count. */
  public Match match(Fields row) {
    if (row.count() < names.size()) {
      return Match.NONE;
    }
    for (int column = 0; column < names.size(); column++) {
      if (!mayBeName(row.bytes(), row.start(column), row.end(column))) {
        return Match.NONE;
      }
    }
    List<String> values =
        IntStream.range(0, row.count()).mapToObj(column -> Spaces.strip(row.text(column))).toList();
    if (!values.stream().skip(names.size()).allMatch(String::isEmpty)) {
      return Match.NONE;
    }
    List<String> found = values.subList(0, names.size());
    if (found.equals(names)) {
      return Match.SAME_ORDER;
    }
    return sorted(found).equals(sorted(names)) ? Match.ANOTHER_ORDER : Match.NONE;
  }

  private static List<String> sorted(List<String> texts) {
    return texts.stream().sorted().toList();
  }
}
