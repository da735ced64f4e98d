package dev.joist.kernel;

import dev.joist.job.Side;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Streams one side's rows past a hash table of the other's. */
public final class Prober {
  private static final int LOOKAHEAD = 128;

  private final Emitter emitter;
  private final HashTable table;
  private final Hits hits;
  private final Side built;
  private final boolean matchMissing;
  private final boolean firstMatch;
  private final Row builtRow;
  private final Row streamedRow;
  private final long[] hashes = new long[LOOKAHEAD];
  private final int[] candidates = new int[LOOKAHEAD];

  @SuppressWarnings("unused") // See HashTable.locate.
  private long touched;

  public Prober(Emitter emitter, HashTable table, Hits hits, Side built) {
    this.emitter = emitter;
    this.table = table;
    this.hits = hits;
    this.built = built;
    Expansion expansion = emitter.expansion();
    matchMissing = expansion.matchMissing();
    firstMatch = expansion.firstMatch();
    builtRow = expansion.side(built).layout().newRow();
    streamedRow = expansion.side(built.other()).layout().newRow();
  }

  /** Joins rows with a table that holds all that they could match. */
  public void probe(Bytes batch) throws IOException {
    probe(batch, null, true);
  }

  /**
   * Joins rows with a table that may hold just one piece of the built side.
   *
   * @param marks each row's matches in the pieces so far, capped at two; this piece's are added
   * @param lastPiece whether the rows' fate is known after this piece
   */
  void probe(Bytes batch, byte @Nullable [] marks, boolean lastPiece) throws IOException {
    int at = 0;
    for (int done = 0; at < batch.size(); done += LOOKAHEAD) {
      int count = hashAhead(batch, at);
      touched += table.locate(hashes, count, candidates);
      at = join(batch.array(), at, count, marks, done, lastPiece);
    }
  }

  private int hashAhead(Bytes batch, int from) {
    int count = 0;
    for (int at = from; count < LOOKAHEAD && at < batch.size(); count++) {
      at = streamedRow.read(batch.array(), at);
      hashes[count] = streamedRow.hash();
    }
    return count;
  }

  private int join(
      byte[] rows, int from, int count, byte @Nullable [] marks, int firstMark, boolean lastPiece)
      throws IOException {
    int at = from;
    for (int i = 0; i < count; i++) {
      at = streamedRow.read(rows, at);
      int matches = marks == null ? 0 : marks[firstMark + i];
      int slot =
          streamedRow.canMatch(matchMissing)
              ? table.find(streamedRow, hashes[i], candidates[i])
              : HashTable.NOT_FOUND;
      if (slot != HashTable.NOT_FOUND) {
        hits.hit(slot);
        int found = table.matches(slot);
        pairs(slot, !firstMatch ? found : matches == 0 ? 1 : 0);
        matches += found;
      }
      if (lastPiece) {
        emitter.settle(built.other(), streamedRow, matches);
      } else if (marks != null) {
        marks[firstMark + i] = (byte) Math.min(matches, 2);
      }
    }
    return at;
  }

  private void pairs(int slot, int count) throws IOException {
    if (emitter.countPairs(count)) {
      Row left = built == Side.LEFT ? builtRow : streamedRow;
      Row right = built == Side.LEFT ? streamedRow : builtRow;
      for (int i = 0; i < count; i++) {
        builtRow.read(table.bytes(), table.match(slot, i));
        emitter.pair(left, right);
      }
    }
  }

  /** Settles the table's own rows, in their order, once the hits are those of the whole stream. */
  public void settleBuiltRows() throws IOException {
    int at = 0;
    for (int i = 0; i < table.rows(); i++) {
      at = builtRow.read(table.bytes(), at);
      int slot = table.slotOfRow(i);
      emitter.settle(built, builtRow, slot == HashTable.NOT_FOUND ? 0 : hits.count(slot));
    }
  }
}
