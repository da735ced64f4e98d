package dev.joist.commit;

import dev.joist.storage.FileStore;
import dev.joist.storage.IfExists;
import dev.joist.storage.Location;
import dev.joist.storage.ScratchFolder;
import dev.joist.storage.Storage;
import java.io.IOException;
import java.nio.channels.WritableByteChannel;
import java.nio.file.FileAlreadyExistsException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import org.apache.commons.io.function.IOConsumer;
import org.jspecify.annotations.Nullable;

/** An output that is staged whole beside its destination, and then renamed into place. */
final class RenamedOutput implements StagedOutput {
  private static final String SUCCESS = "_SUCCESS";

  private final Destination destination;
  private final Location target;
  private final ScratchFolder beside;
  private final Location whole;
  private final FileStore storage;
  private final List<String> parts = new ArrayList<>();
  private final Set<String> folders = new HashSet<>();

  /** The paths to replace in an old directory, or null to replace all of it. */
  private @Nullable Set<String> replaced;

  RenamedOutput(Destination destination, ScratchFolder beside) throws IOException {
    this.destination = destination;
    this.beside = beside;
    target = destination.location();
    whole = beside.folder().child("whole-" + UUID.randomUUID());
    storage = (FileStore) whole.storage();
    if (isDirectory()) {
      storage.createDirectory(whole.path(), Storage.Access.USUAL);
    }
  }

  private boolean isDirectory() {
    return destination.kind() == Storage.Kind.DIRECTORY;
  }

  @Override
  public void writeFile(IOConsumer<WritableByteChannel> content) throws IOException {
    write(whole, content);
  }

  @Override
  public void adoptFile(Location file) throws IOException {
    adopt(file, whole);
  }

  @Override
  public void writePart(String part, IOConsumer<WritableByteChannel> content) throws IOException {
    write(newPart(part), content);
  }

  @Override
  public void adoptPart(String part, Location file) throws IOException {
    adopt(file, newPart(part));
  }

  /** Returns where a part goes, and makes the folders above it. */
  private Location newPart(String path) throws IOException {
    for (int slash = path.indexOf('/'); slash >= 0; slash = path.indexOf('/', slash + 1)) {
      // If a file system treats two names as one, as by ignoring case, creating the second folder
      // fails. Otherwise two partitions would be mixed.
      if (folders.add(path.substring(0, slash))) {
        storage.createDirectory(whole.child(path.substring(0, slash)).path(), Storage.Access.USUAL);
      }
    }
    parts.add(whole.child(path).path());
    return whole.child(path);
  }

  private void adopt(Location file, Location as) throws IOException {
    if (file.parent().equals(beside.folder())) {
      file.renameTo(as, IfExists.REPLACE);
    } else {
      write(as, out -> file.storage().copy(file.path(), out));
    }
  }

  private void write(Location file, IOConsumer<WritableByteChannel> content) throws IOException {
    try (WritableByteChannel out = storage.create(file.path())) {
      content.accept(out);
    }
  }

  @Override
  public void replaceOnly(Set<String> paths) {
    replaced = paths;
  }

  @Override
  public void prepare() throws IOException {
    if (isDirectory()) {
      newPart(SUCCESS).create().close();
    }
    boolean replacing = target.exists();
    if (replacing) {
      // A rename may reach the disk before the data does, and a power cut would then lose both
      // versions. Files are synced before they get the old permissions, which may not let this user
      // open them.
      for (String file : isDirectory() ? parts : List.of(whole.path())) {
        storage.force(file);
      }
    }
    if (isDirectory()) {
      storage.share(parts, modelPart(target).path());
    }
    if (!isDirectory() || replacing) {
      storage.share(List.of(whole.path()), target.path());
    }
    if (isDirectory() && replacing) {
      for (String folder : folders) {
        storage.force(whole.child(folder).path());
      }
      storage.force(whole.path());
    }
  }

  /**
   * Returns the first part of the old directory, whose permissions the new parts get. If there is
   * none, it returns a path that does not exist.
   */
  private static Location modelPart(Location directory) throws IOException {
    for (String name : directory.exists() ? directory.list() : List.<String>of()) {
      if (name.startsWith("part-") || name.contains("=")) {
        return name.contains("=") && directory.child(name).kind() == Storage.Kind.DIRECTORY
            ? modelPart(directory.child(name))
            : directory.child(name);
      }
    }
    return directory.child("part-");
  }

  @Override
  public void publish(boolean replacing) throws IOException {
    if (replacing && replaced != null) {
      beside.replaceInDirectory(whole, target, replaced);
    } else if (replacing && isDirectory()) {
      beside.replaceDirectory(whole, target);
    } else {
      createDirectories(target.parent());
      whole.renameTo(target, isDirectory() ? IfExists.FAIL : destination.ifExists());
    }
  }

  private static void createDirectories(Location directory) throws IOException {
    if (!directory.exists()) {
      createDirectories(directory.parent());
      try {
        directory.storage().createDirectory(directory.path(), Storage.Access.USUAL);
      } catch (FileAlreadyExistsException madeMeanwhile) {
        // Another run created the directory, which serves just as well.
      }
    }
  }

  @Override
  public void takeBack() throws IOException {
    target.renameTo(whole, IfExists.REPLACE);
  }
}
