package dev.joist.source.database.spool;

import dev.joist.storage.blob.Blob;
import dev.joist.table.SizeEstimate;
import dev.joist.table.Split;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Rows that have been fetched into scratch files.
 *
 * @param columns the columns that were fetched
 * @param blocks where the rows are, in their order
 */
public record Spool(List<SpooledColumn> columns, List<Block> blocks) {
  /**
   * Whole rows in one file.
   *
   * @param frames their frames
   * @param rows how many they are
   * @param textBytes their size as the database sent them
   */
  record Block(Blob.Stored frames, long rows, long textBytes) implements Serializable {}

  /** Returns these rows and then those of another spool of the same columns. */
  public Spool plus(Spool later) {
    return new Spool(
        IntStream.range(0, columns.size())
            .mapToObj(place -> columns.get(place).plus(later.columns.get(place)))
            .toList(),
        Stream.concat(blocks.stream(), later.blocks.stream()).toList());
  }

  public SizeEstimate size() {
    long bytes = blocks.stream().mapToLong(Block::textBytes).sum();
    return new SizeEstimate(bytes, bytes, blocks.stream().mapToLong(Block::rows).sum(), true);
  }

  /** Cuts it into splits of about this size. */
  public List<Split> splits(SpooledTable table, long targetBytes) {
    Map<String, List<Block>> byFile =
        blocks.stream()
            .collect(
                Collectors.groupingBy(
                    block -> block.frames().file(), LinkedHashMap::new, Collectors.toList()));
    List<Split> splits = new ArrayList<>();
    long rowsBefore = 0;
    for (List<Block> ofFile : byFile.values()) {
      for (List<Block> run : Split.pack(ofFile, Block::textBytes, targetBytes)) {
        Block whole = run.stream().reduce(Spool::joined).orElseThrow();
        splits.add(new SpoolSplit(table, columns, whole, rowsBefore));
        rowsBefore += whole.rows();
      }
    }
    return splits;
  }

  private static Block joined(Block one, Block next) {
    Blob.Stored frames = one.frames();
    return new Block(
        new Blob.Stored(
            frames.file(), frames.offset(), frames.lengthBytes() + next.frames().lengthBytes()),
        one.rows() + next.rows(),
        one.textBytes() + next.textBytes());
  }
}
