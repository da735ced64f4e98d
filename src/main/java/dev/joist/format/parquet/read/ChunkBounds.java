package dev.joist.format.parquet.read;

import dev.joist.format.parquet.schema.Node;
import dev.joist.format.parquet.schema.TimeConventions;
import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.Swar;
import dev.joist.kernel.type.ColumnType;
import dev.joist.kernel.value.Conversion;
import dev.joist.kernel.value.UnfitValueException;
import dev.joist.table.RowGroup;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.Statistics;
import org.apache.parquet.format.Type;

/** The least and the greatest value of one chunk, as the footer has them. */
@SuppressWarnings("ArrayRecordComponent") // Never changed, and never compared.
record ChunkBounds(byte[] least, byte[] greatest) {
  /** Longer ones are not kept, since a plan may hold those of a million chunks. */
  private static final int MAX_BYTES = 256;

  /**
   * Returns the bounds of the columns that have one of some names, by the numbers of their leaves.
   */
  static Map<Integer, ChunkBounds> of(List<ColumnChunk> chunks, List<String> names) {
    Map<Integer, ChunkBounds> found = new HashMap<>();
    for (int leaf = 0; leaf < chunks.size() && !names.isEmpty(); leaf++) {
      ColumnMetaData chunk = chunks.get(leaf).getMeta_data();
      Statistics stated = chunk.getStatistics();
      // The older fields min and max are left alone: writers disagreed on how they are ordered.
      if (stated != null
          && stated.isSetMin_value()
          && stated.isSetMax_value()
          && Math.max(stated.getMin_value().length, stated.getMax_value().length) <= MAX_BYTES
          && names.stream()
              .anyMatch(String.join(".", chunk.getPath_in_schema())::equalsIgnoreCase)) {
        found.put(leaf, new ChunkBounds(stated.getMin_value(), stated.getMax_value()));
      }
    }
    return found;
  }

  /** Returns them in Joist's bytes, if they can be trusted. */
  Optional<RowGroup.Bounds> decode(Node.Leaf leaf, TimeConventions times, String writer) {
    boolean isDecimalOfBytes =
        leaf.type() instanceof ColumnType.Decimal
            && leaf.physical() != Type.INT32
            && leaf.physical() != Type.INT64;
    // Before Arrow 4, its writer compared the bytes of decimals as signed (PARQUET-1655). Another
    // calendar may change the order too.
    if ((isDecimalOfBytes && writer.startsWith("parquet-cpp version"))
        || leaf.type() == ColumnType.Simple.INT96
        || !times.conversion(leaf).equals(Conversion.NONE)
        || (leaf.width() > 0
            && (least.length != leaf.width() || greatest.length != leaf.width()))) {
      return Optional.empty();
    }
    Conversion conversion = LeafReader.conversion(leaf, times);
    try {
      return Optional.of(
          new RowGroup.Bounds(
              leaf.type(), converted(least, conversion), converted(greatest, conversion)));
    } catch (UnfitValueException reportedWhenRead) {
      return Optional.empty();
    }
  }

  private static byte[] converted(byte[] stored, Conversion conversion) {
    Bytes out = new Bytes();
    conversion.apply(
        Arrays.copyOf(stored, stored.length + Swar.SLACK_BYTES), 0, stored.length, out);
    return out.toArray();
  }
}
