package dev.joist.commit;

import dev.joist.storage.IfExists;
import dev.joist.storage.Location;
import dev.joist.storage.ObjectStore;
import dev.joist.storage.s3.DirectorySwap;
import java.io.IOException;
import java.nio.channels.WritableByteChannel;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.apache.commons.io.function.IOConsumer;
import org.jspecify.annotations.Nullable;

/**
 * An output in an object store. A file is an upload that is completed last. A directory's parts
 * wait in the scratch folder beside it, and the store copies them.
 */
final class UploadedOutput implements StagedOutput {
  private final Destination destination;
  private final Location folder;
  private final ObjectStore store;
  private final ObjectStore.Scratch scratch;
  private final Map<String, String> parts = new HashMap<>();
  private ObjectStore.@Nullable PendingFile pending;

  /** The paths to replace in an old directory, or null to replace all of it. */
  private @Nullable Set<String> replaced;

  UploadedOutput(Destination destination, Location folder, ObjectStore.Scratch scratch) {
    this.destination = destination;
    this.folder = folder;
    this.scratch = scratch;
    store = (ObjectStore) folder.storage();
  }

  @Override
  public void writeFile(IOConsumer<WritableByteChannel> content) throws IOException {
    pending = scratch.writeFile(destination.location().path(), content);
  }

  @Override
  public void adoptFile(Location file) throws IOException {
    writeFile(out -> file.storage().copy(file.path(), out));
  }

  @Override
  public void writePart(String part, IOConsumer<WritableByteChannel> content) throws IOException {
    String staged = folder.child(UUID.randomUUID().toString()).path();
    parts.put(part, staged);
    scratch.writeFile(staged, content).publish(IfExists.REPLACE);
  }

  @Override
  public void adoptPart(String part, Location file) throws IOException {
    if (file.parent().equals(folder)) {
      parts.put(part, file.path());
    } else {
      writePart(part, out -> file.storage().copy(file.path(), out));
    }
  }

  @Override
  public void replaceOnly(Set<String> paths) {
    replaced = paths;
  }

  @Override
  public void prepare() {
    // Nothing to do: the bucket's policy sets the permissions.
  }

  @Override
  public void publish(boolean replacing) throws IOException {
    if (pending != null) {
      pending.publish(destination.ifExists());
    } else {
      scratch.publishDirectory(
          destination.location().path(), parts, replaced, destination.ifExists());
    }
  }

  @Override
  public void takeBack() throws IOException {
    Location target = destination.location();
    // For a directory, only _SUCCESS is deleted. Closing the scratch folder then sees an unfinished
    // swap, and undoes it.
    store.deleteFile((pending != null ? target : target.child(DirectorySwap.SUCCESS)).path());
  }
}
