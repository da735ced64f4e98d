package dev.joist.storage.s3;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joist.job.InvalidJobException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.FileAlreadyExistsException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.s3.model.CopyObjectRequest;
import software.amazon.awssdk.services.s3.model.CopyObjectResult;

/**
 * Replaces the parts of a directory in an object store. That cannot be atomic, so the directory is
 * locked, and has no {@code _SUCCESS} while it mixes old and new parts. The journal and the backup
 * are in the run's scratch prefix, so a later run can undo the swap after a kill.
 */
public final class DirectorySwap {
  /** Readers of Hadoop's directories know this name as that of a writer at work. */
  public static final String LOCK = "_temporary";

  public static final String SUCCESS = "_SUCCESS";

  private static final String SEPARATOR = "\0";

  /**
   * The largest object that is copied in one request. A copy sends nothing until it ends, so a
   * larger one could time out.
   */
  private static final long MAX_SINGLE_COPY_BYTES = 256 << 20;

  private final Bucket bucket;
  private final String scratch;

  /**
   * The key of the journal, which names the directory. It is written before the directory is
   * locked.
   */
  private final String journal;

  /**
   * The key of the list of replaced paths. There is no such object if the whole directory is
   * replaced.
   */
  private final String scope;

  private final String backup;
  private final String backupDone;

  DirectorySwap(Bucket bucket, String scratch) {
    this.bucket = bucket;
    this.scratch = scratch;
    journal = scratch + "swap";
    scope = scratch + "swap-only";
    backup = scratch + "aside/";
    backupDone = scratch + "aside-complete";
  }

  /** Swaps the parts in. After a failure, {@link #recover} restores the directory. */
  void publish(
      String directory,
      Map<String, String> sources,
      @Nullable Set<String> replaced,
      boolean replace)
      throws IOException {
    Map<String, Bucket.Stored> staged = new HashMap<>();
    bucket.listAll(scratch).forEach(object -> staged.put(object.key(), object));
    Map<String, Bucket.Stored> parts = new HashMap<>();
    for (Map.Entry<String, String> source : sources.entrySet()) {
      Bucket.Stored part = staged.get(source.getValue());
      if (part == null) {
        throw new IOException("The staged file " + bucket.uri(source.getValue()) + " is missing");
      }
      parts.put(source.getKey(), part);
    }
    Set<String> only = replaced == null ? null : new HashSet<>(replaced);
    if (only != null) {
      parts.keySet().forEach(part -> only.add(folderOrFile(part)));
      bucket.writeText(scope, String.join(SEPARATOR, only), Precondition.NONE);
    }
    bucket.writeText(journal, directory, Precondition.NONE);
    lock(directory, replace);
    Map<String, Bucket.Stored> old = objectsIn(directory, only);
    if (!replace && !old.isEmpty()) {
      throw new FileAlreadyExistsException(bucket.uri(directory));
    }
    copyAll(old, backup);
    bucket.writeText(backupDone, "", Precondition.NONE);
    bucket.delete(directory + SUCCESS);
    replaceParts(directory, parts, only);
    bucket.writeText(directory + SUCCESS, "", Precondition.NONE);
    // The lock is released when the scratch prefix is closed, where a failure cannot fail a run
    // that has published.
  }

  private void lock(String directory, boolean replace) throws IOException {
    try (Upload lock = new Upload(bucket, directory + LOCK, scratch)) {
      lock.write(ByteBuffer.wrap(scratch.getBytes(UTF_8)));
      lock.complete(Precondition.ABSENT);
    } catch (FileAlreadyExistsException locked) {
      if (!replace) {
        throw locked;
      }
      throw new InvalidJobException(
          ("Another run is writing %s. Run this one when it has ended. If it was killed on another"
                  + " machine, its lock lapses 20 minutes after that.")
              .formatted(bucket.uri(directory)));
    }
  }

  /**
   * Unlocks the directory that this prefix's run locked. If the swap was left half done, it first
   * restores the old parts.
   */
  void recover() throws IOException {
    String directory = bucket.readText(journal).orElse(null);
    if (directory == null || !bucket.readText(directory + LOCK).orElse("").equals(scratch)) {
      return;
    }
    if (bucket.head(backupDone).isPresent() && bucket.head(directory + SUCCESS).isEmpty()) {
      Map<String, Bucket.Stored> old = objectsIn(backup, null);
      Bucket.Stored marker = old.remove(SUCCESS);
      replaceParts(
          directory,
          old,
          bucket.readText(scope).map(paths -> Set.of(paths.split(SEPARATOR))).orElse(null));
      if (marker != null) {
        copy(marker, directory + SUCCESS);
      }
    }
    bucket.delete(directory + LOCK);
  }

  /**
   * Returns objects by their paths, less the lock, scratch keys and the empty ones that stand for
   * folders.
   *
   * @param only the paths of the folders and files that count, or null if all do
   */
  private Map<String, Bucket.Stored> objectsIn(String directory, @Nullable Set<String> only)
      throws IOException {
    Map<String, Bucket.Stored> objects = new HashMap<>();
    for (Bucket.Stored object : bucket.listAll(directory)) {
      String path = object.key().substring(directory.length());
      if (!object.key().endsWith("/")
          && !path.equals(LOCK)
          && ScratchPrefix.of(path).isEmpty()
          && (only == null || only.contains(folderOrFile(path)))) {
        objects.put(path, object);
      }
    }
    return objects;
  }

  /** Returns the folder that a file is in, or the file itself if it is in none. */
  private static String folderOrFile(String path) {
    return path.contains("/") ? path.substring(0, path.lastIndexOf('/')) : path;
  }

  private void replaceParts(
      String directory, Map<String, Bucket.Stored> parts, @Nullable Set<String> only)
      throws IOException {
    copyAll(parts, directory);
    Set<String> stale = new HashSet<>(objectsIn(directory, only).keySet());
    stale.removeAll(parts.keySet());
    Requests.forEach(stale, path -> bucket.delete(directory + path));
    if (!sizes(objectsIn(directory, only)).equals(sizes(parts))) {
      throw new IOException(bucket.uri(directory) + " was changed while it was being written");
    }
  }

  private static Map<String, Long> sizes(Map<String, Bucket.Stored> objects) {
    Map<String, Long> sizes = new HashMap<>();
    objects.forEach((path, object) -> sizes.put(path, object.sizeBytes()));
    return sizes;
  }

  private void copyAll(Map<String, Bucket.Stored> objects, String directory) throws IOException {
    Requests.forEach(objects.entrySet(), one -> copy(one.getValue(), directory + one.getKey()));
  }

  private void copy(Bucket.Stored source, String key) throws IOException {
    if (source.sizeBytes() > MAX_SINGLE_COPY_BYTES) {
      try (Upload upload = new Upload(bucket, key, scratch)) {
        upload.append(bucket, source.key(), 0, source.sizeBytes());
        upload.complete(Precondition.NONE);
      }
      return;
    }
    CopyObjectRequest request =
        CopyObjectRequest.builder()
            .sourceBucket(bucket.name())
            .sourceKey(source.key())
            .destinationBucket(bucket.name())
            .destinationKey(key)
            .serverSideEncryption(bucket.endpoint().encryption().algorithm())
            .ssekmsKeyId(bucket.endpoint().encryption().kmsKey())
            .build();
    CopyObjectResult copied = bucket.write(key, s3 -> s3.copyObject(request)).copyObjectResult();
    if (copied == null || copied.eTag() == null) {
      throw new IOException("The store did not confirm a write to " + bucket.uri(key));
    }
  }
}
