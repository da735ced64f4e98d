package dev.joist.table.partition;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.Swar;
import dev.joist.storage.Location;
import dev.joist.storage.blob.Blob;
import dev.joist.storage.blob.BlobReader;
import dev.joist.table.Fragment;
import dev.joist.table.FragmentWriter;
import dev.joist.table.TableSink;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;

/**
 * Merges blobs whose entries are sorted by the path of their folder. An entry is a header, that
 * path, and then either whole rows or the fragment that they were written to. The merge reads only
 * headers and paths, so it holds no content in memory, however many runs there are.
 */
final class SortedRuns implements Closeable {
  private static final int HEADER_BYTES = 2 * Integer.BYTES + 1;

  private final Location folder;
  private final List<Blob> runs;
  private final BlobReader reader;
  private final Bytes buffer = new Bytes();
  private final PriorityQueue<Entry> heads =
      new PriorityQueue<>(Comparator.comparing(Entry::path).thenComparingInt(Entry::run));

  /** An entry, whose content is still in its run. */
  record Entry(String path, boolean isFragment, int run, long start, int bytes) {}

  SortedRuns(Location folder, List<Blob> runs) throws IOException {
    this.folder = folder;
    this.runs = runs;
    reader = new BlobReader(folder);
    reader.expectBlobs(runs);
    for (int run = 0; run < runs.size(); run++) {
      advance(run, 0);
    }
  }

  /** Returns what stands before an entry's content. */
  static byte[] header(String path, boolean isFragment, int bytes) {
    byte[] name = path.getBytes(UTF_8);
    Bytes header = new Bytes();
    header.addInt(name.length);
    header.addInt(bytes);
    header.add(isFragment ? 1 : 0);
    header.add(name);
    return header.toArray();
  }

  private void advance(int run, long at) throws IOException {
    if (at < runs.get(run).lengthBytes()) {
      buffer.clear();
      reader.read(runs.get(run), at, HEADER_BYTES, buffer);
      int pathBytes = Swar.getInt(buffer.array(), 0);
      reader.read(runs.get(run), at + HEADER_BYTES, pathBytes, buffer);
      byte[] header = buffer.array();
      heads.add(
          new Entry(
              new String(header, HEADER_BYTES, pathBytes, UTF_8),
              header[HEADER_BYTES - 1] != 0,
              run,
              at + buffer.size(),
              Swar.getInt(header, Integer.BYTES)));
    }
  }

  boolean hasNext() {
    return !heads.isEmpty();
  }

  /** Returns all the entries of the next folder, in the order of their runs. */
  List<Entry> next() throws IOException {
    String path = heads.element().path();
    List<Entry> entries = new ArrayList<>();
    while (hasNext() && heads.element().path().equals(path)) {
      Entry entry = heads.remove();
      entries.add(entry);
      advance(entry.run(), entry.start() + entry.bytes());
    }
    return entries;
  }

  /** Returns an entry's content, which is valid until the next call. */
  Bytes content(Entry entry) throws IOException {
    buffer.clear();
    reader.read(runs.get(entry.run()), entry.start(), entry.bytes(), buffer);
    return buffer;
  }

  /** Writes entries of rows as one fragment. */
  Fragment write(List<Entry> entries, TableSink sink) throws IOException {
    try (FragmentWriter writer = sink.open(folder)) {
      for (Entry entry : entries) {
        writer.append(content(entry));
      }
      return writer.finish();
    }
  }

  static byte[] serialize(Fragment fragment) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
      out.writeObject(fragment);
    }
    return bytes.toByteArray();
  }

  Fragment fragment(Entry entry) throws IOException {
    try (ObjectInputStream in =
        new ObjectInputStream(new ByteArrayInputStream(content(entry).toArray()))) {
      return (Fragment) in.readObject();
    } catch (ClassNotFoundException impossible) {
      throw new IOException(impossible);
    }
  }

  @Override
  public void close() throws IOException {
    reader.close();
  }
}
