package dev.joist.storage;

import dev.joist.job.InvalidJobException;
import dev.joist.storage.s3.Bucket;
import dev.joist.storage.s3.Precondition;
import dev.joist.storage.s3.RepeatableUpload;
import dev.joist.storage.s3.ScratchPrefix;
import dev.joist.storage.s3.Upload;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.WritableByteChannel;
import java.nio.file.NoSuchFileException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.IOConsumer;
import org.jspecify.annotations.Nullable;

/**
 * One bucket of S3, or of a store that speaks its protocol.
 *
 * @param pinned if not null, the only version of a file that this storage may read
 */
record S3Storage(Bucket bucket, @Nullable Status pinned) implements ObjectStore {
  private static final Status DIRECTORY = new Status(Kind.DIRECTORY, 0, "");

  /** Hadoop's older clients and EMR mark a folder with an empty object of this ending. */
  private static final String FOLDER_MARKER = "_$folder$";

  private static String key(String path) {
    return path.substring(1);
  }

  private static String keyPrefix(String directory) {
    return directory.equals("/") ? "" : key(directory) + "/";
  }

  private static Precondition precondition(IfExists ifExists) {
    return ifExists == IfExists.FAIL ? Precondition.ABSENT : Precondition.NONE;
  }

  private static Status status(Bucket.Stored object) {
    return new Status(Kind.FILE, object.sizeBytes(), object.eTag(), object.modifiedMillis());
  }

  @Override
  public Status status(String path) throws IOException {
    if (path.equals("/")) {
      // Fails if there is no such bucket.
      bucket.hasKeysUnder("");
      return DIRECTORY;
    }
    Optional<Bucket.Stored> object = bucket.find(key(path));
    if (object.isPresent() && object.get().sizeBytes() > 0) {
      return status(object.get());
    }
    return bucket.hasKeysUnder(keyPrefix(path))
        ? DIRECTORY
        : object.map(S3Storage::status).orElse(Status.NOTHING);
  }

  @Override
  public String prefix() {
    return bucket.uri("");
  }

  @Override
  public String address() {
    return bucket.endpoint().url() + " " + prefix();
  }

  @Override
  public String fileId(String path) {
    return address() + path;
  }

  @Override
  public @Nullable String whyIrreplaceable(String path) {
    return path.equals("/") ? "a whole bucket" : null;
  }

  @Override
  public boolean isBeingWritten(String path) {
    return false;
  }

  @Override
  public String canonical(String path) {
    return path;
  }

  @Override
  public List<String> list(String directory) throws IOException {
    return List.copyOf(entries(directory).keySet());
  }

  @Override
  public SortedMap<String, Status> entries(String directory) throws IOException {
    String prefix = keyPrefix(directory);
    Bucket.Level level = bucket.listLevel(prefix);
    SortedMap<String, Status> entries = new TreeMap<>();
    for (String deeper : level.prefixes()) {
      if (deeper.length() == prefix.length() + 1) {
        throw new InvalidJobException(
            "Keys begin with %s, and no path has two slashes in a row. Copy them to other keys."
                .formatted(bucket.uri(deeper)));
      }
      entries.put(deeper.substring(prefix.length(), deeper.length() - 1), DIRECTORY);
    }
    for (Bucket.Stored object : level.objects()) {
      String name = object.key().substring(prefix.length());
      boolean taken = name.isEmpty() || entries.containsKey(name);
      if (object.sizeBytes() == 0 && (taken || name.endsWith(FOLDER_MARKER))) {
        continue;
      }
      if (taken) {
        throw new InvalidJobException(
            bucket.uri(object.key())
                + " is both a file and a folder. Give one of them another name.");
      }
      entries.put(name, status(object));
    }
    return entries;
  }

  @Override
  public Storage pinnedTo(Status version) {
    return new S3Storage(bucket, version);
  }

  private InputStream read(String path, long from, long to) {
    Bucket.Stored version =
        pinned == null
            ? null
            : new Bucket.Stored(
                key(path), pinned.sizeBytes(), pinned.version(), pinned.modifiedMillis());
    return bucket.read(key(path), version, from, to);
  }

  @Override
  public InputStream open(String path, long offset) {
    return read(path, offset, Long.MAX_VALUE);
  }

  @Override
  public Positioned openPositioned(String path) {
    return new Positioned() {
      @Override
      public void readFully(long position, byte[] into, int offset, int length) throws IOException {
        try (InputStream in = read(path, position, position + length)) {
          IOUtils.readFully(in, into, offset, length);
        }
      }

      @Override
      public void close() {}
    };
  }

  @Override
  public void copy(String path, WritableByteChannel to) throws IOException {
    Bucket.Stored object =
        bucket.find(key(path)).orElseThrow(() -> new NoSuchFileException(prefix() + path));
    copy(path, 0, object.sizeBytes(), to);
  }

  @Override
  public void copy(String path, long from, long to, WritableByteChannel out) throws IOException {
    if (out instanceof UploadChannel channel) {
      channel.upload.append(bucket, key(path), from, to);
      return;
    }
    try (InputStream in = read(path, from, to)) {
      if (IOUtils.copy(in, Channels.newOutputStream(out), 128 << 10) < to - from) {
        throw new EOFException(prefix() + path + " is incomplete");
      }
    }
  }

  @Override
  public WritableByteChannel create(String path) {
    return new UploadChannel(new Upload(bucket, key(path), key(path))) {
      @Override
      void endContent() throws IOException {
        try (upload) {
          upload.complete(Precondition.NONE);
        }
      }
    };
  }

  private static class UploadChannel implements WritableByteChannel {
    final Upload upload;
    private boolean open = true;

    UploadChannel(Upload upload) {
      this.upload = upload;
    }

    @Override
    public int write(ByteBuffer bytes) throws IOException {
      return upload.write(bytes);
    }

    @Override
    public boolean isOpen() {
      return open;
    }

    void endContent() throws IOException {
      upload.endContent();
    }

    @Override
    public void close() throws IOException {
      if (open) {
        open = false;
        endContent();
      }
    }
  }

  @Override
  public void createDirectory(String path, Access access) {
    // Nothing to do: a directory exists as soon as a key has its prefix.
  }

  /** Copies the object and then deletes the source. Only the target's appearance is atomic. */
  @Override
  public void rename(String from, String to, IfExists ifExists) throws IOException {
    try (Upload upload = new Upload(bucket, key(to), key(from))) {
      copy(from, new UploadChannel(upload));
      upload.complete(precondition(ifExists));
    }
    deleteFile(from);
  }

  @Override
  public void deleteFile(String path) throws IOException {
    bucket.delete(key(path));
  }

  @Override
  public void delete(String path) throws IOException {
    bucket.deleteAll(key(path) + "/");
    deleteFile(path);
  }

  @Override
  public Scratch newScratch(String directory) throws IOException {
    ScratchPrefix keys = ScratchPrefix.under(bucket, keyPrefix(directory), Host.processSpace());
    return new Scratch() {
      @Override
      public String path() {
        return "/" + keys.prefix().substring(0, keys.prefix().length() - 1);
      }

      @Override
      public PendingFile writeFile(String path, IOConsumer<WritableByteChannel> content)
          throws IOException {
        RepeatableUpload file =
            new RepeatableUpload(
                bucket,
                key(path),
                keys.prefix(),
                upload -> {
                  try (WritableByteChannel out = new UploadChannel(upload)) {
                    content.accept(out);
                  }
                });
        return ifExists -> file.complete(precondition(ifExists));
      }

      @Override
      public void publishDirectory(
          String target,
          Map<String, String> parts,
          @Nullable Set<String> replaced,
          IfExists ifExists)
          throws IOException {
        Map<String, String> sources = new HashMap<>();
        parts.forEach((part, path) -> sources.put(part, key(path)));
        keys.publishDirectory(keyPrefix(target), sources, replaced, ifExists == IfExists.REPLACE);
      }

      @Override
      public void close() throws IOException {
        keys.close();
      }
    };
  }
}
