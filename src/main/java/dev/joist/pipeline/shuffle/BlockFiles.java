package dev.joist.pipeline.shuffle;

import dev.joist.pipeline.task.RunContext;
import dev.joist.storage.blob.Blob;
import dev.joist.storage.blob.BlobFile;
import dev.joist.storage.codec.Codec;
import java.io.Closeable;
import java.io.IOException;
import java.util.Arrays;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.IOConsumer;

/**
 * The scratch files for one task's stored blocks. If no task can run twice, each file holds a few
 * adjacent groups and is deleted once they are joined. Later writes then reuse its disk space and
 * page cache.
 */
final class BlockFiles implements Closeable {
  private static final int MAX_FILES = 8;

  private final RunContext run;
  private final int groups;
  private final BlobFile[] files;

  BlockFiles(RunContext run, int groups) {
    this.run = run;
    this.groups = groups;
    // Otherwise use one file, since each costs requests and buffers.
    boolean several = run.environment().deletesBlocksEarly() && run.scratch().isLocal();
    files = new BlobFile[several ? Math.min(groups, MAX_FILES) : 1];
    Arrays.setAll(files, any -> new BlobFile(run.scratch(), Codec.NONE));
  }

  /** Stores a block of a group, which the caller writes to the file that it is given. */
  Blob store(int group, IOConsumer<BlobFile> writing) throws IOException {
    BlobFile file = files[(int) ((long) group * files.length / groups)];
    long start = file.lengthBytes();
    writing.accept(file);
    Blob.Stored block = file.since(start);
    run.environment().retain(block);
    return block;
  }

  long lengthBytes() {
    return Arrays.stream(files).mapToLong(BlobFile::lengthBytes).sum();
  }

  /** Makes the blocks readable. */
  @Override
  public void close() throws IOException {
    IOUtils.close(files);
  }
}
