package dev.joist.storage;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.Serializable;
import java.nio.channels.Channels;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A path in a store.
 *
 * @param store the store
 * @param path absolute, with no slash at its end but the root's
 */
public record Location(Store store, String path) implements Serializable {

  public Location child(String name) {
    return new Location(store, (path.equals("/") ? "" : path) + "/" + name);
  }

  public Location parent() {
    return new Location(store, path.substring(0, Math.max(1, path.lastIndexOf('/'))));
  }

  public String name() {
    return path.substring(path.lastIndexOf('/') + 1);
  }

  public Store.Kind kind() throws IOException {
    return store.status(path).kind();
  }

  public boolean exists() throws IOException {
    return kind() != Store.Kind.NOTHING;
  }

  public Location canonical() throws IOException {
    return new Location(store, store.canonical(path));
  }

  /** The names in this directory, sorted. */
  public List<String> list() throws IOException {
    return store.list(path).stream().sorted().toList();
  }

  public InputStream open(long offset) throws IOException {
    return store.open(path, offset);
  }

  public OutputStream create() throws IOException {
    return new BufferedOutputStream(Channels.newOutputStream(store.create(path)));
  }

  public void renameTo(Location target, boolean replace) throws IOException {
    store.rename(path, target.path, replace);
  }

  public void delete() throws IOException {
    store.delete(path);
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
    return store.prefix() + path;
  }
}
