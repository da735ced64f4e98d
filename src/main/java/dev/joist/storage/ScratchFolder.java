package dev.joist.storage;

import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.regex.Pattern;
import org.apache.commons.io.IOUtils;

/**
 * A run's scratch folder, which only its owner can enter. It is removed when it is closed or the
 * JVM shuts down. If the run is killed, the next run that makes a scratch folder in the same
 * directory removes it.
 */
public final class ScratchFolder implements Closeable {
  private static final String PREFIX = ".joist-";
  private static final Pattern NAME = Pattern.compile("\\.joist-[0-9a-f-]{36}(\\.gone)?");
  private static final String GONE = ".gone";
  private static final String CLAIM = "claim";

  /** The subfolder that holds an old output directory until its replacement is in place. */
  private static final String ASIDE = "aside";

  private final Location folder;
  private final Closeable claim;
  private final Thread onShutdown = new Thread(() -> IOUtils.closeQuietly(this), "joist-clean-up");
  private boolean closed;

  /** Makes a folder in a directory that exists. */
  public ScratchFolder(Location directory) throws IOException {
    if (directory.storage() instanceof ObjectStore store) {
      ObjectStore.Scratch scratch = store.newScratch(directory.path());
      folder = new Location(store, scratch.path());
      claim = scratch;
    } else {
      sweep(directory);
      folder = directory.canonical().child(PREFIX + UUID.randomUUID());
      claim = create(folder);
    }
    Runtime.getRuntime().addShutdownHook(onShutdown);
  }

  private static Closeable create(Location folder) throws IOException {
    folder.storage().createDirectory(folder.path(), Storage.Access.OWNER_ONLY);
    try {
      return ((FileStore) folder.storage()).claim(folder.child(CLAIM).path());
    } catch (IOException failure) {
      folder.delete();
      throw failure;
    }
  }

  /** Whether this is the name of some run's scratch folder. */
  public static boolean isName(String name) {
    return NAME.matcher(name).matches();
  }

  /** Undoes what killed runs left in a directory. */
  public static void sweep(Location directory) {
    for (String name : listQuietly(directory)) {
      Location folder = directory.child(name);
      try {
        if (isName(name)
            && (name.endsWith(GONE)
                || ((FileStore) folder.storage())
                    .isAbandoned(folder.canonical().child(CLAIM).path()))) {
          remove(folder, () -> {});
        }
      } catch (IOException notOurs) {
        // It is another user's, or another run is sweeping it: either way, no concern of this run.
      }
    }
  }

  private static List<String> listQuietly(Location directory) {
    try {
      return directory.list();
    } catch (IOException | UncheckedIOException unlistable) {
      return List.of();
    }
  }

  public Location folder() {
    return folder;
  }

  /** Returns what outputs are published through, if this is in an object store. */
  public Optional<ObjectStore.Scratch> inObjectStore() {
    return claim instanceof ObjectStore.Scratch scratch ? Optional.of(scratch) : Optional.empty();
  }

  /**
   * Replaces a directory beside this folder with a staged one. It is synchronized so that the
   * shutdown hook waits for it.
   */
  public synchronized void replaceDirectory(Location staged, Location target) throws IOException {
    Location aside = folder.child(ASIDE);
    folder.storage().createDirectory(aside.path(), Storage.Access.OWNER_ONLY);
    target.renameTo(aside.child(target.name()), IfExists.FAIL);
    staged.renameTo(target, IfExists.FAIL);
    ((FileStore) target.storage()).force(target.parent().path());
    aside.renameTo(folder.child("replaced-" + UUID.randomUUID()), IfExists.FAIL);
  }

  /**
   * Moves the entries of a staged directory into a directory beside this folder. If that fails,
   * closing this folder undoes it. It is synchronized so that the shutdown hook waits for it.
   *
   * @param replaced the only folders and files of the target that are replaced
   */
  public synchronized void replaceInDirectory(
      Location staged, Location target, Set<String> replaced) throws IOException {
    new PartialSwap(folder).publish(staged, target, replaced);
  }

  private static void remove(Location folder, Closeable claim) throws IOException {
    Location gone = folder;
    try (claim) {
      if (!folder.name().endsWith(GONE)) {
        restore(folder);
        // Renamed first, so that tasks that still run can add nothing while it is emptied.
        gone = folder.parent().child(folder.name() + GONE);
        folder.renameTo(gone, IfExists.REPLACE);
      }
    } catch (IOException failure) {
      // A full disk may refuse even a rename. The folder is then deleted in place, unless it holds
      // the only copy of an old output.
      if ((folder.child(ASIDE).exists() && !folder.child(ASIDE).list().isEmpty())
          || new PartialSwap(folder).isUnfinished()) {
        throw failure;
      }
      folder.delete();
    }
    gone.delete();
  }

  private static void restore(Location folder) throws IOException {
    new PartialSwap(folder).undo();
    Location aside = folder.child(ASIDE);
    for (String name : aside.exists() ? aside.list() : List.<String>of()) {
      if (!folder.parent().child(name).exists()) {
        aside.child(name).renameTo(folder.parent().child(name), IfExists.FAIL);
      }
    }
  }

  @Override
  public synchronized void close() throws IOException {
    if (closed) {
      return;
    }
    closed = true;
    try {
      if (folder.isInObjectStore()) {
        claim.close();
      } else {
        remove(folder, claim);
      }
    } finally {
      if (!isShuttingDown()) {
        Runtime.getRuntime().removeShutdownHook(onShutdown);
      }
    }
  }

  /** Whether the JVM is going down, which makes tasks fail as their files vanish. */
  public static boolean isShuttingDown() {
    try {
      Runtime.getRuntime().removeShutdownHook(new Thread(() -> {}));
      return false;
    } catch (IllegalStateException shuttingDown) {
      return true;
    }
  }
}
