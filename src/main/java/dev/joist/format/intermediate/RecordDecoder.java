package dev.joist.format.intermediate;

import dev.joist.kernel.key.KeyEncoder;
import dev.joist.kernel.key.KeyRule;
import dev.joist.kernel.key.RowLayout;
import dev.joist.kernel.key.VariantEncoder;
import dev.joist.kernel.row.BinaryCellEncoder;
import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.Fields;
import dev.joist.kernel.row.RowBatch;
import dev.joist.kernel.row.Span;
import dev.joist.kernel.row.ValueCellEncoder;
import dev.joist.table.IntermediateSink;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Turns intermediate records into rows. It encodes each key, and points at the cells without
 * copying them.
 */
final class RecordDecoder implements IntermediateSink.Decoder {
  private static final int UNUSED = -1;
  private static final int KEY_CELL = 0;

  /** For each cell of a record, its place in a row. */
  private final int[] places;

  private final int keyWidth;
  private final KeyEncoder key;
  private final @Nullable VariantEncoder variants;
  private final Fields values = new Fields();
  private final Bytes encoded = new Bytes();
  private final RowBatch batch;

  private final RowBatch stored;

  private final RowLayout layout;
  private final RowBatch.Sink out;

  /**
   * The encoder of a single unframed key value, or null if each key value has its own origin and
   * length.
   */
  private final @Nullable ValueCellEncoder bareKey;

  RecordDecoder(List<RowLayout.Cell> cells, RowLayout layout, RowBatch.Sink out) {
    this.out = out;
    this.layout = layout;
    bareKey = cells.get(KEY_CELL).encoder() instanceof ValueCellEncoder bare ? bare : null;
    stored = new RowBatch(cells.size());
    places = cells.stream().mapToInt(layout.cells()::indexOf).toArray();
    keyWidth = layout.key().columns().size();
    KeyRule rule = layout.key().ofKeyValues();
    key = new KeyEncoder(rule);
    variants =
        layout.keys() == RowLayout.Keys.VARIANTS
            ? new VariantEncoder(rule, layout.dropMissing(), true)
            : null;
    batch = layout.newBatch();
  }

  @Override
  public void decode(Bytes records) throws IOException {
    for (int at = 0; at < records.size(); ) {
      at = stored.readRecords(records, at);
      decode(stored);
    }
  }

  @Override
  public void decode(RowBatch records) throws IOException {
    encoded.clear();
    if (variants != null) {
      for (int row = 0; row < records.count(); row++) {
        variants.encode(keyValues(records, row), encoded);
      }
      batch.readAll(encoded, out);
      return;
    }
    batch.begin(records.count(), records.cellBytes(KEY_CELL));
    for (int cell = 0; cell < places.length; cell++) {
      if (places[cell] != UNUSED) {
        batch.setCells(places[cell], records, cell, records.all());
      }
    }
    if (!key.isVerbatim() || !pointAtKeys(records)) {
      key.encode(batch, row -> keyValues(records, row), encoded);
    }
    layout.finish(batch);
    out.accept(batch);
  }

  private boolean pointAtKeys(RowBatch records) {
    byte[] bytes = records.cellBytes(KEY_CELL);
    boolean all = true;
    for (int row = 0; row < records.count(); row++) {
      long cell = records.cell(KEY_CELL, row);
      int origin =
          bareKey != null ? bareKey.origin() : BinaryCellEncoder.origin(bytes, Span.start(cell));
      int start =
          bareKey != null ? Span.start(cell) : BinaryCellEncoder.start(bytes, Span.start(cell));
      all &= key.pointAt(batch, row, origin, bytes, start, Span.end(cell));
    }
    return all;
  }

  private Fields keyValues(RowBatch records, int row) {
    long cell = records.cell(KEY_CELL, row);
    if (bareKey == null) {
      BinaryCellEncoder.read(records.cellBytes(KEY_CELL), Span.start(cell), keyWidth, values);
    } else {
      values.reset(records.cellBytes(KEY_CELL));
      values.add(Span.start(cell), Span.end(cell), bareKey.origin(), false);
    }
    return values;
  }
}
