package dev.joist.pipeline.shuffle;

import dev.joist.kernel.join.Spill;
import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.Slice;
import dev.joist.pipeline.task.RunContext;
import dev.joist.storage.Location;
import dev.joist.storage.LocationResolver;
import dev.joist.storage.ScratchFolder;
import dev.joist.storage.blob.BlobFile;
import dev.joist.storage.blob.BlobReader;
import dev.joist.storage.blob.Frames;
import dev.joist.storage.codec.Codec;
import java.io.IOException;
import java.io.UncheckedIOException;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.IORunnable;
import org.jspecify.annotations.Nullable;

/**
 * A spill in one scratch file. Its small slices are read at random, which is too slow on an object
 * store, so in that case the file goes on the worker's local disk.
 */
public final class SpillFile implements Spill {
  private final IORunnable beforeWrite;
  private final @Nullable ScratchFolder local;
  private final Location folder;
  private final BlobFile file;
  private final BlobReader reader;

  public SpillFile(RunContext run) {
    this(run.scratch(), run::checkRunning);
  }

  /** A spill in a folder, which runs a check before each write. */
  public SpillFile(Location scratch, IORunnable beforeWrite) {
    this.beforeWrite = beforeWrite;
    local = scratch.isInObjectStore() ? localFolder() : null;
    folder = local == null ? scratch : local.folder();
    file = new BlobFile(folder, Codec.NONE);
    reader = new BlobReader(folder);
  }

  private static ScratchFolder localFolder() {
    try {
      return new ScratchFolder(LocationResolver.local(System.getProperty("java.io.tmpdir")));
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  @Override
  public Slice write(Bytes bytes, int rows) throws IOException {
    beforeWrite.run();
    long start = file.lengthBytes();
    file.write(bytes.array(), 0, bytes.size());
    return new Frames.Frame(reader, file.since(start), 0, bytes.size(), rows);
  }

  @Override
  public void finish() throws IOException {
    file.close();
  }

  @Override
  public void close() throws IOException {
    try (local) {
      IOUtils.close(file, reader);
      folder.child(file.since(0).file()).delete();
    }
  }
}
