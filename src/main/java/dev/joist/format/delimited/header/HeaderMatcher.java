package dev.joist.format.delimited.header;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joist.kernel.key.Spaces;
import dev.joist.kernel.row.Fields;
import dev.joist.kernel.row.Swar;
import dev.joist.table.header.HeaderRows;
import dev.joist.table.header.HeaderSequence;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Recognizes a header, with its names in any order, among the rows below it. */
public final class HeaderMatcher {
  private static final int BITS_PER_NAME = 256;

  private final int width;
  private final List<List<String>> rows;
  private final List<String> sortedNames;

  /** A bit for the hash of each name, so that nearly every row is ruled out by its first value. */
  private final BitSet hashes = new BitSet();

  private HeaderMatcher(Header header) {
    width = header.names().size();
    rows = header.rows().rows();
    sortedNames = sorted(header.rows().widest());
    for (int row = 0; row < rows.size(); row++) {
      for (int column = 0; column < width; column++) {
        String name = header.rows().cell(row, column);
        add(name);
        // The fast path for plain records passes values whose quotes are still doubled.
        add(name.replace("\"", "\"\""));
      }
    }
  }

  /**
   * Returns a matcher, or nothing if there is no header or it has one column, since a value may
   * then equal the name.
   */
  public static Optional<HeaderMatcher> of(@Nullable Header header) {
    return header == null || header.names().size() < 2
        ? Optional.empty()
        : Optional.of(new HeaderMatcher(header));
  }

  private void add(String name) {
    byte[] bytes = name.getBytes(UTF_8);
    hashes.set(hash(Arrays.copyOf(bytes, bytes.length + Swar.SLACK_BYTES), 0, bytes.length));
  }

  private int hash(byte[] bytes, int from, int to) {
    long prefix = Swar.word(bytes, from) & Swar.firstBytes(Math.min(Long.BYTES, to - from));
    return Swar.spread((int) Swar.mix(prefix + to - from), BITS_PER_NAME * width);
  }

  /** Returns false if a value is surely none of the names. */
  public boolean mayBeName(byte[] bytes, int from, int to) {
    int start = Spaces.skip(bytes, from, to);
    return hashes.get(hash(bytes, start, Spaces.skipBack(bytes, start, to)));
  }

  /**
   * Returns a row's values, without spaces around them, if each could be one of the header's.
   * Otherwise it returns none.
   */
  public List<String> headerLike(Fields row) {
    for (int column = 0; column < Math.min(width, row.count()); column++) {
      if (!mayBeName(row.bytes(), row.start(column), row.end(column))) {
        return List.of();
      }
    }
    List<String> values = new ArrayList<>();
    for (int column = 0; column < row.count(); column++) {
      values.add(Spaces.strip(row.text(column)));
    }
    return HeaderRows.trim(values);
  }

  /**
   * Returns the rows of the header that have these values, as a mask for a {@link HeaderSequence}.
   */
  public int rowsEqualTo(List<String> values) {
    int equal = 0;
    for (int row = 0; row < rows.size(); row++) {
      equal |= rows.get(row).equals(values) ? 1 << row : 0;
    }
    return equal;
  }

  /** Returns whether these are the values of the header's last row. */
  public boolean isLastRow(List<String> values) {
    return rows.get(rows.size() - 1).equals(values);
  }

  /** Returns whether these are the values of the header's widest row, in any order. */
  public boolean hasNames(List<String> values) {
    return values.size() >= sortedNames.size()
        && values.size() <= width
        && sorted(HeaderRows.filled(values)).equals(sortedNames);
  }

  private static List<String> sorted(List<String> texts) {
    return texts.stream().sorted().toList();
  }

  /** Returns the texts of all the header's rows. */
  public List<String> texts() {
    return rows.stream().flatMap(List::stream).toList();
  }
}
