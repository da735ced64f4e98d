package dev.joist.kernel;

import dev.joist.job.Side;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * Joins partitions in bounded memory. The smaller side is built. If even that is too large it is
 * taken in pieces, and the other side is streamed past each of them.
 */
public final class PartitionJoin {
  private final Emitter emitter;
  private final long tableMemory;
  private final Spool spool;
  private final Bytes buffer = new Bytes();
  private @Nullable HashTable table;
  private Side tableSide = Side.RIGHT;

  /** Keeps one byte for each streamed row from one piece to the next, outside the heap. */
  public interface Spool {
    OutputStream write() throws IOException;

    /** Reads, once, what was last written. */
    InputStream read() throws IOException;
  }

  public PartitionJoin(Emitter emitter, long tableMemory, Spool spool) {
    this.emitter = emitter;
    this.tableMemory = tableMemory;
    this.spool = spool;
  }

  /** Joins one partition, whose slices are in file order. */
  public void join(List<Slice> left, List<Slice> right) throws IOException {
    boolean buildRight = emitter.expansion().firstMatch() || weight(right) <= weight(left);
    Side built = buildRight ? Side.RIGHT : Side.LEFT;
    if (table == null || tableSide != built) {
      table = emitter.expansion().newTable(built);
      tableSide = built;
    }
    List<List<Slice>> pieces = pieces(buildRight ? right : left);
    List<Slice> streamed = buildRight ? left : right;
    for (int piece = 0; piece < pieces.size(); piece++) {
      table.load(pieces.get(piece));
      Prober prober = new Prober(emitter, table, table.newHits(), built);
      if (pieces.size() == 1) {
        Slice.forEach(streamed, buffer, prober::probe);
      } else {
        probePiece(prober, streamed, piece == 0, piece == pieces.size() - 1);
      }
      prober.settleBuiltRows();
    }
  }

  private void probePiece(Prober prober, List<Slice> streamed, boolean first, boolean last)
      throws IOException {
    try (InputStream earlier = first ? InputStream.nullInputStream() : spool.read();
        OutputStream later = last ? OutputStream.nullOutputStream() : spool.write()) {
      for (Slice slice : streamed) {
        byte[] marks = new byte[slice.rows()];
        if (!first) {
          IOUtils.readFully(earlier, marks);
        }
        Slice.forEach(List.of(slice), buffer, batch -> prober.probe(batch, marks, last));
        later.write(marks);
      }
    }
  }

  private List<List<Slice>> pieces(List<Slice> slices) {
    List<List<Slice>> pieces = new ArrayList<>();
    int from = 0;
    long weight = 0;
    for (int i = 0; i < slices.size(); i++) {
      if (i > from && weight + slices.get(i).weight() > tableMemory) {
        pieces.add(slices.subList(from, i));
        from = i;
        weight = 0;
      }
      weight += slices.get(i).weight();
    }
    pieces.add(slices.subList(from, slices.size()));
    return pieces;
  }

  private static long weight(List<Slice> slices) {
    return slices.stream().mapToLong(Slice::weight).sum();
  }
}
