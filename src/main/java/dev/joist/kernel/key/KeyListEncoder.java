package dev.joist.kernel.key;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joist.job.Normalization;
import dev.joist.kernel.row.BadValueException;
import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.CellEncoder;
import dev.joist.kernel.row.ColumnVector;
import dev.joist.kernel.row.Fields;
import dev.joist.kernel.row.Row;
import dev.joist.kernel.row.Span;
import dev.joist.words.Phrases;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Encodes the values that one part of a row's key has, each cleaned and after its length. The cell
 * is empty if the row can match nothing.
 */
public final class KeyListEncoder implements CellEncoder {
  private final KeyRule part;
  private final String name;
  private final @Nullable Extractor extractor;
  private final Readings readings;

  /** Encoders are shared between threads, and a key's has buffers. */
  private transient volatile @Nullable ThreadLocal<KeyEncoder> cleaners;

  /**
   * An encoder of one part of a key.
   *
   * @param pattern finds its values, or is null if the whole is its one value
   */
  public KeyListEncoder(KeyRule key, int place, String name, @Nullable String pattern) {
    part =
        new KeyRule(
            List.of(0),
            List.of(key.forms().get(place)),
            Set.of(),
            key.conventions(),
            key.matchMissing(),
            false,
            List.of(key.cleaningOf(place)));
    this.name = name;
    extractor = pattern == null ? null : new Extractor(pattern);
    readings = new Readings(key.conventions());
  }

  @Override
  public boolean mayRefuse() {
    return extractor != null;
  }

  @Override
  public void write(ColumnVector[] columns, int row, Bytes out) {
    ColumnVector column = columns[0];
    Set<ByteBuffer> keys = new HashSet<>();
    if (extractor == null) {
      add(column.origin(), column.bytes(), column.start(row), column.end(row), keys, out);
      return;
    }
    Bytes text = new Bytes();
    for (String match : matches(extractor, column, row)) {
      text.clear();
      text.add(match.getBytes(UTF_8));
      add(column.origin(), text.array(), 0, text.size(), keys, out);
    }
  }

  /** A value with no match has one key, which is missing. */
  private Set<String> matches(Extractor pattern, ColumnVector column, int row) {
    String value =
        new String(column.bytes(), column.start(row), Span.length(column.span(row)), UTF_8);
    Set<String> matches = new LinkedHashSet<>();
    try {
      if (!readings
          .of(column.origin())
          .isNull(column.bytes(), column.start(row), column.end(row))) {
        boolean dropsInvisible =
            KeyPart.implied(part.cleaningOf(0).normalize()).contains(Normalization.INVISIBLE);
        pattern.find(
            dropsInvisible ? Spellings.withoutInvisible(value) : value,
            match -> {
              matches.add(match);
              return false;
            });
      }
    } catch (MeteredText.TooSlowException tooSlow) {
      throw new BadValueException(
          "--extract-all would take too long to search "
              + Phrases.quoted(value)
              + " in column "
              + Phrases.quoted(name),
          "Use a simpler pattern, or --rejects FILE to set such rows aside.");
    }
    return matches.isEmpty() ? Set.of("") : matches;
  }

  private void add(int origin, byte[] bytes, int from, int to, Set<ByteBuffer> known, Bytes out) {
    Fields value = new Fields();
    value.reset(bytes);
    value.add(from, to, origin, false);
    int length = out.openLength();
    int flags = cleaner().writeKey(value, out);
    boolean canMatch = flags == 0 || (flags == Row.MISSING && part.matchMissing());
    if (canMatch
        && known.add(ByteBuffer.wrap(Arrays.copyOfRange(out.array(), length + 1, out.size())))) {
      out.closeLength(length);
    } else {
      out.truncate(length);
    }
  }

  private KeyEncoder cleaner() {
    ThreadLocal<KeyEncoder> all = cleaners;
    if (all == null) {
      all = ThreadLocal.withInitial(() -> new KeyEncoder(part));
      cleaners = all;
    }
    return all.get();
  }

  @Override
  public byte[] constant(@Nullable String value) {
    Bytes text = new Bytes();
    text.add(value == null ? new byte[0] : value.getBytes(UTF_8));
    ColumnVector column = new ColumnVector(Fields.NULL, 1);
    column.pointInto(text.array());
    column.set(0, 0, text.size());
    Bytes out = new Bytes();
    write(new ColumnVector[] {column}, 0, out);
    return out.toArray();
  }

  /** Compares by value, because cells are looked up by equality, even after serialization. */
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof KeyListEncoder theirs
        && part.equals(theirs.part)
        && Objects.equals(extractor, theirs.extractor);
  }

  @Override
  public int hashCode() {
    return part.hashCode();
  }
}
