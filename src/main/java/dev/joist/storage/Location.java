package dev.joist.storage;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.Serializable;
import java.nio.channels.Channels;
import java.nio.file.AccessDeniedException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A path in a file system.
 *
 * @param storage the file system
 * @param path absolute, with no slash at its end but the root's
 */
public record Location(Storage storage, String path) implements Serializable {

  public Location child(String name) {
    return new Location(storage, (path.equals("/") ? "" : path) + "/" + name);
  }

  public Location parent() {
    return new Location(storage, path.substring(0, Math.max(1, path.lastIndexOf('/'))));
  }

  public String name() {
    return path.substring(path.lastIndexOf('/') + 1);
  }

  public boolean isLocal() {
    return storage instanceof LocalStorage;
  }

  public boolean isInObjectStore() {
    return storage instanceof ObjectStore;
  }

  public Storage.Kind kind() throws IOException {
    return storage.status(path).kind();
  }

  public boolean exists() throws IOException {
    return kind() != Storage.Kind.NOTHING;
  }

  public Location canonical() throws IOException {
    return new Location(storage, storage.canonical(path));
  }

  /** Returns this if it exists, else the nearest directory above it that does. */
  Location nearestExisting() throws IOException {
    return exists() ? this : parent().nearestExisting();
  }

  /**
   * Returns whether both locations are the same regular file, even if reached through different
   * links, descriptors or host names.
   */
  public boolean isSameFile(Location other) throws IOException {
    return kind() == Storage.Kind.FILE
        && other.kind() == Storage.Kind.FILE
        && storage.fileId(path).equals(other.storage.fileId(other.path));
  }

  /**
   * Returns whether this path names the same place in another storage, as it does when one name
   * node has two host names.
   */
  public boolean isAlsoIn(Storage other) throws IOException {
    if (storage.prefix().isEmpty() || other.prefix().isEmpty()) {
      return storage.prefix().equals(other.prefix());
    }
    if (storage instanceof ObjectStore || other instanceof ObjectStore) {
      return storage.equals(other);
    }
    if (storage.address().equals(other.address())) {
      return true;
    }
    String existing = nearestExisting().path;
    try {
      // A directory's id changes when others write in it, so it is read both before and after.
      String before = storage.fileId(existing);
      String there = other.fileId(existing);
      return there.equals(before) || there.equals(storage.fileId(existing));
    } catch (AccessDeniedException onlyThere) {
      return false;
    }
  }

  /** The names in this directory, sorted. */
  public List<String> list() throws IOException {
    return storage.list(path).stream().sorted().toList();
  }

  public InputStream open(long offset) throws IOException {
    return storage.open(path, offset);
  }

  public OutputStream create() throws IOException {
    return new BufferedOutputStream(Channels.newOutputStream(storage.create(path)));
  }

  public void renameTo(Location target, IfExists ifExists) throws IOException {
    storage.rename(path, target.path, ifExists);
  }

  public void delete() throws IOException {
    storage.delete(path);
  }

  /** The names that lead from a directory down to this, or null if this is not in it. */
  public @Nullable List<String> below(Location directory) {
    if (equals(directory)) {
      return List.of();
    }
    String start = directory.child("").toString();
    String whole = toString();
    return whole.startsWith(start) ? List.of(whole.substring(start.length()).split("/")) : null;
  }

  @Override
  public String toString() {
    return storage.prefix() + path;
  }
}
