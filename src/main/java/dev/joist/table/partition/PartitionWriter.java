package dev.joist.table.partition;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.RowBuffer;
import dev.joist.kernel.row.Span;
import dev.joist.storage.Location;
import dev.joist.storage.blob.Blob;
import dev.joist.storage.blob.BlobFile;
import dev.joist.storage.blob.BlobWriter;
import dev.joist.storage.codec.Codec;
import dev.joist.table.Fragment;
import dev.joist.table.FragmentWriter;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.IOUtils;

/**
 * Writes one task's rows of a {@link PartitionedSink}. Its fragment is a run, sorted by folder,
 * that {@link SortedRuns} can merge.
 */
final class PartitionWriter implements FragmentWriter {
  private static final int MAX_HELD_BYTES = 8 << 20;

  /** What a folder costs in the heap, besides its rows. */
  private static final int FOLDER_BYTES = 300;

  /**
   * A folder with fewer bytes of rows than this gets no part from this task. The driver merges such
   * rows.
   */
  private static final int MIN_PART_BYTES = 1 << 20;

  private final PartitionedSink sink;
  private final Location folder;
  private final BlobFile spill;
  private final BlobWriter merged;
  private final List<Blob> runs = new ArrayList<>();

  /** The buffered rows of each folder, keyed by its encoded partition values. */
  private final Map<String, Held> held = new HashMap<>();

  private long heldBytes;

  private record Held(String path, List<Bytes> batches) {}

  PartitionWriter(PartitionedSink sink, Location folder) {
    this.sink = sink;
    this.folder = folder;
    spill = new BlobFile(folder, Codec.NONE);
    merged = new BlobWriter(folder);
  }

  @Override
  public void append(Bytes records) throws IOException {
    byte[] bytes = records.array();
    for (int at = 0; at < records.size(); ) {
      long values = Span.content(bytes, at);
      long row = Span.content(bytes, Span.end(values));
      at = Span.end(row);
      List<Bytes> batches = heldFor(bytes, values).batches();
      if (batches.isEmpty() || batches.get(batches.size() - 1).size() >= RowBuffer.BATCH_BYTES) {
        batches.add(new Bytes());
      }
      batches.get(batches.size() - 1).add(bytes, Span.start(row), at);
      heldBytes += Span.length(row);
    }
    if (heldBytes >= MAX_HELD_BYTES) {
      writeRun();
    }
  }

  private Held heldFor(byte[] bytes, long values) {
    String key = new String(bytes, Span.start(values), Span.length(values), ISO_8859_1);
    Held rows = held.get(key);
    if (rows == null) {
      rows = new Held(sink.path(bytes, Span.start(values)), new ArrayList<>());
      held.put(key, rows);
      heldBytes += FOLDER_BYTES;
    }
    return rows;
  }

  private void writeRun() throws IOException {
    long start = spill.lengthBytes();
    for (Held rows : held.values().stream().sorted(Comparator.comparing(Held::path)).toList()) {
      for (Bytes batch : rows.batches()) {
        byte[] header = SortedRuns.header(rows.path(), false, batch.size());
        spill.write(header, 0, header.length);
        spill.write(batch.array(), 0, batch.size());
      }
    }
    runs.add(spill.since(start));
    held.clear();
    heldBytes = 0;
  }

  @Override
  public Fragment finish() throws IOException {
    writeRun();
    spill.close();
    try (SortedRuns sorted = new SortedRuns(folder, runs)) {
      while (sorted.hasNext()) {
        List<SortedRuns.Entry> entries = sorted.next();
        String path = entries.get(0).path();
        if (entries.stream().mapToLong(SortedRuns.Entry::bytes).sum() >= MIN_PART_BYTES) {
          byte[] part = SortedRuns.serialize(sorted.write(entries, sink.parts()));
          add(path, true, part, part.length);
        } else {
          Bytes rows = new Bytes();
          for (SortedRuns.Entry entry : entries) {
            rows.add(sorted.content(entry).array(), 0, entry.bytes());
          }
          add(path, false, rows.array(), rows.size());
        }
      }
    }
    folder.child(spill.since(0).file()).delete();
    return new Fragment(merged.finish(), merged.fileBytes(), Fragment.Form.PARTIAL);
  }

  private void add(String path, boolean isFragment, byte[] content, int length) throws IOException {
    byte[] header = SortedRuns.header(path, isFragment, length);
    merged.write(header, header.length);
    merged.write(content, length);
  }

  @Override
  public void close() throws IOException {
    IOUtils.close(spill, merged);
  }
}
