package dev.joist.storage.s3;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.io.function.IOSupplier;
import org.jspecify.annotations.Nullable;

/**
 * The scratch keys of one run. Closing it deletes them and aborts the run's open uploads. If the
 * run is killed, the next run that makes a scratch prefix under the same parent does that.
 * Thread-safe.
 */
public final class ScratchPrefix implements Closeable {
  static final String NAME_START = ".joist-";
  private static final Pattern PREFIX = Pattern.compile("(?s)(?:.*/)?\\.joist-[0-9a-f-]{36}/");

  /**
   * The upper half of the UUID of every prefix that this JVM makes. It lets the JVM recognize its
   * own prefixes after they are closed.
   */
  private static final long JVM_ID = UUID.randomUUID().getMostSignificantBits();

  private static final String OWN_NAME_START =
      NAME_START + new UUID(JVM_ID, 0).toString().substring(0, 18);

  private static final Map<String, ScratchPrefix> OPEN = new ConcurrentHashMap<>();

  private final Bucket bucket;
  private final String prefix;
  private final Claim claim;

  /**
   * Each write holds the read lock, and closing takes the write lock, so that no write is in flight
   * when the keys are deleted.
   */
  private final ReadWriteLock writes = new ReentrantReadWriteLock();

  private ScratchPrefix(Bucket bucket, String prefix, String machine, Precondition precondition)
      throws IOException {
    this.bucket = bucket;
    this.prefix = prefix;
    if (OPEN.putIfAbsent(prefix, this) != null) {
      throw new FileAlreadyExistsException(bucket.uri(prefix));
    }
    try {
      claim = new Claim(bucket, prefix, machine, precondition);
    } catch (IOException | RuntimeException failure) {
      OPEN.remove(prefix);
      throw failure;
    }
  }

  /**
   * Makes a prefix, and removes the abandoned ones beside it.
   *
   * @param parent empty, or ending in a slash
   * @param machine the id of this process's PID namespace
   */
  public static ScratchPrefix under(Bucket bucket, String parent, String machine)
      throws IOException {
    sweep(bucket, parent, machine);
    UUID id = new UUID(JVM_ID, UUID.randomUUID().getLeastSignificantBits());
    return new ScratchPrefix(bucket, parent + NAME_START + id + "/", machine, Precondition.NONE);
  }

  public String prefix() {
    return prefix;
  }

  /** Returns the scratch prefix that a key is in. */
  static Optional<String> of(String key) {
    Matcher found = PREFIX.matcher(key);
    return found.lookingAt() ? Optional.of(found.group()) : Optional.empty();
  }

  /**
   * Runs a write, unless this JVM has closed the scratch prefix that holds {@code key}. A task may
   * outlive its run, and its write would otherwise recreate the prefix.
   */
  static <T> T whileOpen(String key, IOSupplier<T> write) throws IOException {
    String prefix = of(key).orElse("");
    if (!prefix.contains(OWN_NAME_START)) {
      return write.get();
    }
    ScratchPrefix open = OPEN.get(prefix);
    if (open != null) {
      open.writes.readLock().lock();
      try {
        if (OPEN.containsKey(prefix)) {
          return write.get();
        }
      } finally {
        open.writes.readLock().unlock();
      }
    }
    throw new IOException("The run has ended");
  }

  private static void sweep(Bucket bucket, String parent, String machine) throws IOException {
    try {
      sweepAmong(bucket, parent + NAME_START, parent, machine);
    } catch (RefusedRequestException refused) {
      if (refused.status() != RefusedRequestException.BAD_REQUEST) {
        throw refused;
      }
      // A directory bucket lists only whole folders.
      sweepAmong(bucket, parent, parent, machine);
    }
  }

  private static void sweepAmong(Bucket bucket, String listed, String parent, String machine)
      throws IOException {
    Set<String> all = new HashSet<>(bucket.listLevel(listed).prefixes());
    Set<String> withUploads = new HashSet<>();
    OpenUploads.under(bucket, listed).stream()
        .filter(upload -> upload.key().startsWith(parent + NAME_START))
        .forEach(upload -> of(upload.key()).ifPresent(withUploads::add));
    all.addAll(withUploads);
    for (String prefix : all) {
      try {
        // A run's claim is its first key, so one with other keys and no claim has ended.
        if (PREFIX.matcher(prefix).matches()
            && !OPEN.containsKey(prefix)
            && (withUploads.contains(prefix) || bucket.hasKeysUnder(prefix))) {
          removeIfAbandoned(bucket, prefix, machine);
        }
      } catch (IOException notOurs) {
        // It is another user's, or another run is sweeping it: either way, no concern of this run.
      }
    }
  }

  private static void removeIfAbandoned(Bucket bucket, String prefix, String machine)
      throws IOException {
    Optional<Precondition> takeOver =
        prefix.contains(OWN_NAME_START)
            ? Optional.of(Precondition.NONE)
            : Claim.ifAbandoned(bucket, prefix, machine);
    if (takeOver.isPresent()) {
      new ScratchPrefix(bucket, prefix, machine, takeOver.get()).close();
    }
  }

  /**
   * Publishes objects of this bucket as the parts of a directory. It is synchronized so that {@link
   * #close} waits for it.
   *
   * @param sources the key of each part, by its path in the directory
   * @param replaced the folders and files to replace, or null to replace the whole directory
   * @throws FileAlreadyExistsException if the directory is taken
   */
  public synchronized void publishDirectory(
      String directory,
      Map<String, String> sources,
      @Nullable Set<String> replaced,
      boolean replace)
      throws IOException {
    new DirectorySwap(bucket, prefix).publish(directory, sources, replaced, replace);
  }

  @Override
  public synchronized void close() throws IOException {
    try (claim) {
      new DirectorySwap(bucket, prefix).recover();
    } finally {
      writes.writeLock().lock();
      try {
        OPEN.remove(prefix);
      } finally {
        writes.writeLock().unlock();
      }
    }
    List<Bucket.Stored> objects = bucket.listAll(prefix);
    OpenUploads.abortAll(bucket, prefix, objects);
    if (!ScratchVersions.deleteAll(bucket, prefix)) {
      Requests.forEach(objects, object -> bucket.delete(object.key()));
    }
  }
}
