package dev.joist.kernel.join;

import dev.joist.job.Side;
import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.Row;
import dev.joist.kernel.row.RowBatch;
import java.io.IOException;
import java.util.List;
import org.apache.commons.io.function.IOConsumer;
import org.jspecify.annotations.Nullable;

/** Matches equal keys, by looking probe rows up in a hash table. */
final class HashMatcher implements JoinMatcher {
  private final HashTable table;
  private final HashLookup lookup;
  private final MatchCounts counts;
  private final Side buildSide;
  private final boolean firstOnly;
  private final @Nullable ProbeSpellings spellings;
  private final Row buildRow;
  private final RowBatch buildRows;

  HashMatcher(HashTable table, MatchCounts counts, JoinCondition condition, Side buildSide) {
    this.table = table;
    this.counts = counts;
    this.buildSide = buildSide;
    firstOnly = condition.selection() instanceof Selection.First;
    spellings =
        buildSide == Side.LEFT && condition.right().key().cleans() ? new ProbeSpellings() : null;
    buildRow = condition.layout(buildSide).newRow();
    buildRows = condition.layout(buildSide).newBatch();
    lookup = new HashLookup(table, buildRows, condition.matchMissing());
  }

  @Override
  public void probe(RowBatch probed, MatchConsumer out) throws IOException {
    lookup.find(probed);
    counts.increment(lookup.slots(), lookup.found());
    if (spellings != null) {
      spellings.add(probed, lookup.slots(), lookup.found());
    }
    if (lookup.repeated() == 0 || firstOnly) {
      out.pairAndComplete(buildSide.other(), probed, buildRows, lookup.found(), lookup.repeated());
    } else {
      for (int row = 0; row < probed.count(); row++) {
        int slot = lookup.slots()[row];
        pairAll(
            probed.row(row),
            slot,
            (lookup.found() >>> row & 1) == 0 ? 0 : table.matches(slot),
            out);
      }
    }
  }

  private void pairAll(Row probeRow, int slot, int matches, MatchConsumer out) throws IOException {
    if (matches > 0 && out.wantsPairs(matches)) {
      Row left = buildSide == Side.LEFT ? buildRow : probeRow;
      Row right = buildSide == Side.LEFT ? probeRow : buildRow;
      for (int i = 0; i < matches; i++) {
        buildRow.read(table.arena().array(), table.match(slot, i));
        out.pair(left, right);
      }
    } else if (matches > 0) {
      out.skipPairs(buildSide.other(), probeRow, action -> forEachMatch(slot, action));
    }
    out.complete(buildSide.other(), probeRow, matches);
  }

  private void forEachMatch(int slot, IOConsumer<Row> action) throws IOException {
    for (int i = 0; i < table.matches(slot); i++) {
      buildRow.read(table.arena().array(), table.match(slot, i));
      action.accept(buildRow);
    }
  }

  @Override
  public byte[] findings() {
    if (spellings == null) {
      return counts.bytes();
    }
    Bytes both = new Bytes();
    both.add(counts.bytes());
    spellings.write(both);
    return both.toArray();
  }

  @Override
  public void addFindings(byte[] others) {
    counts.add(others);
    if (spellings != null) {
      spellings.addWritten(others, counts.bytes().length);
    }
  }

  @Override
  public List<IOConsumer<MatchConsumer>> completion(int maxParts) {
    return BuildParts.of(table.rows(), maxParts, this::complete);
  }

  private void complete(int from, int to, MatchConsumer out) throws IOException {
    if (from == 0) {
      if (spellings != null) {
        spellings.report(out.stats());
      }
      table.compareSpellings(out);
    }
    RowBatch batch = new RowBatch(buildRows.cells());
    int at = table.offsetOfPart(from);
    for (int done = from; done < to; done += batch.count()) {
      at = batch.read(table.arena(), at);
      complete(batch, done, out);
    }
  }

  private void complete(RowBatch batch, int firstRow, MatchConsumer out) throws IOException {
    long matched = 0;
    long multiple = 0;
    for (int row = 0; row < batch.count(); row++) {
      int slot = table.slotOfRow(firstRow + row);
      long matches = slot == HashTable.NOT_FOUND ? 0 : counts.count(slot);
      matched |= (matches + 1) >>> 1 << row;
      multiple |= matches >>> 1 << row;
    }
    out.complete(buildSide, batch, matched, multiple);
  }
}
