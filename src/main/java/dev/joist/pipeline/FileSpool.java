package dev.joist.pipeline;

import static java.util.Objects.requireNonNull;

import dev.joist.kernel.PartitionJoin;
import dev.joist.storage.Location;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A spool in scratch files, each deleted once it has been read. */
final class FileSpool implements PartitionJoin.Spool {
  private final Location folder;
  private @Nullable Location last;

  FileSpool(Location folder) {
    this.folder = folder;
  }

  @Override
  public OutputStream write() throws IOException {
    last = folder.child(UUID.randomUUID().toString());
    return last.create();
  }

  @Override
  public InputStream read() throws IOException {
    Location file = requireNonNull(last);
    return new FilterInputStream(file.open(0)) {
      @Override
      public void close() throws IOException {
        super.close();
        file.delete();
      }
    };
  }
}
