package dev.joist.format.delimited;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.Fields;
import dev.joist.kernel.row.Span;
import dev.joist.table.ScanContext;
import java.util.Optional;

/** Adds to each record the columns that its input has and its file lacks, such as a folder's. */
final class ConstantColumns {
  private final int width;
  private final int[] places;
  private final long[] spans;
  private final int[] origins;

  /** The constants, and then one record. */
  private final Bytes bytes = new Bytes();

  private final int constantBytes;
  private final Fields extended;

  private ConstantColumns(ScanContext context, int width, int[] places, int separator) {
    this.width = width;
    this.places = places;
    spans = new long[places.length];
    origins = new int[places.length];
    for (int i = 0; i < places.length; i++) {
      String text = context.columns().constants().get(places[i]);
      int start = bytes.size();
      bytes.add(requireNonNullElse(text, "").getBytes(UTF_8));
      spans[i] = Span.of(start, bytes.size());
      origins[i] = text == null ? Fields.NULL : context.input();
    }
    constantBytes = bytes.size();
    extended = new Fields(separator);
  }

  /** Returns nothing if the scan needs only the file's own columns. */
  static Optional<ConstantColumns> of(ScanContext context, int width, int separator) {
    int[] places =
        context.columnsUsed().stream()
            .mapToInt(Integer::intValue)
            .filter(place -> place >= width)
            .toArray();
    return places.length == 0
        ? Optional.empty()
        : Optional.of(new ConstantColumns(context, width, places, separator));
  }

  /** Returns a copy of a record that has them too, and is valid until the next. */
  Fields extend(Fields record) {
    int from = record.start(0);
    int to = from;
    int shift = constantBytes - from;
    for (int column = 0; column < width; column++) {
      // The values that pad a short record lie nowhere in it.
      int start = Math.max(from, record.start(column));
      int end = Math.max(from, record.end(column));
      extended.set(
          column, start + shift, end + shift, record.origin(column), record.isPlain(column));
      to = Math.max(to, end);
    }
    bytes.truncate(constantBytes);
    bytes.add(record.bytes(), from, to);
    extended.reset(bytes.array());
    for (int i = 0; i < places.length; i++) {
      extended.set(places[i], Span.start(spans[i]), Span.end(spans[i]), origins[i], false);
    }
    return extended;
  }
}
