package dev.joist.storage;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.channels.WritableByteChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The machine's own files, and any that are mounted on it. */
enum LocalStorage implements FileStore {
  INSTANCE;

  /** Limits one read, because Java copies it through a native buffer of the same size. */
  private static final int MAX_READ_BYTES = 1 << 20;

  private static final int MAX_LINKS = 40;
  private static final int MAX_CLAIM_BYTES = 1 << 10;

  /**
   * The lock files that this process holds. They must never be opened again, even to test them,
   * because closing any descriptor of a file releases its POSIX lock.
   */
  private static final Set<String> CLAIMED = ConcurrentHashMap.newKeySet();

  @Override
  public String prefix() {
    return "";
  }

  @Override
  public String address() {
    return "";
  }

  @Override
  public Status status(String path) throws IOException {
    try {
      Map<String, Object> found =
          Files.readAttributes(
              Path.of(path), "unix:isDirectory,isRegularFile,size,ino,lastModifiedTime,ctime");
      Kind kind =
          Objects.equals(found.get("isDirectory"), true)
              ? Kind.DIRECTORY
              : Objects.equals(found.get("isRegularFile"), true) ? Kind.FILE : Kind.STREAM;
      // The version includes ctime, because a tool such as cp -p can set mtime back, but not ctime.
      return new Status(
          kind,
          (Long) requireNonNull(found.get("size")),
          Stream.of("ino", "lastModifiedTime", "ctime")
              .map(name -> brief(requireNonNull(found.get(name))))
              .collect(Collectors.joining(" ")),
          ((FileTime) requireNonNull(found.get("lastModifiedTime"))).toMillis());
    } catch (AccessDeniedException denied) {
      throw denied;
    } catch (FileSystemException | InvalidPathException absentOrUnreachable) {
      return Status.NOTHING;
    }
  }

  @Override
  public String fileId(String path) throws IOException {
    return String.valueOf(Files.readAttributes(Path.of(path), BasicFileAttributes.class).fileKey());
  }

  @Override
  public @Nullable String whyIrreplaceable(String path) throws IOException {
    return Host.isMountPoint(path) ? "a mount point" : null;
  }

  /**
   * Formats a number or a time in base 36. Versions are kept short, since the driver holds one for
   * every input file.
   */
  private static String brief(Object attribute) {
    long value =
        attribute instanceof FileTime time ? time.to(TimeUnit.NANOSECONDS) : (Long) attribute;
    return Long.toString(value, Character.MAX_RADIX);
  }

  @Override
  public boolean isBeingWritten(String path) {
    return false;
  }

  @Override
  public String canonical(String path) throws IOException {
    Path resolved = Path.of(path);
    for (int links = 0; links < MAX_LINKS; links++) {
      resolved = Path.of(resolved.toFile().getCanonicalPath());
      Path link = danglingLink(resolved);
      if (link == null) {
        return resolved.toString();
      }
      resolved =
          link.resolveSibling(Files.readSymbolicLink(link)).resolve(link.relativize(resolved));
    }
    throw new FileSystemException(path, null, "Too many levels of symbolic links");
  }

  private static @Nullable Path danglingLink(Path path) {
    for (Path at = path; at != null && !Files.exists(at); at = at.getParent()) {
      if (Files.isSymbolicLink(at)) {
        return at;
      }
    }
    return null;
  }

  @Override
  public List<String> list(String directory) throws IOException {
    try (Stream<Path> entries = Files.list(Path.of(directory))) {
      return entries.map(entry -> String.valueOf(entry.getFileName())).toList();
    }
  }

  @Override
  public InputStream open(String path, long offset) throws IOException {
    FileChannel channel = FileChannel.open(Path.of(path));
    return Channels.newInputStream(offset == 0 ? channel : channel.position(offset));
  }

  @Override
  public Positioned openPositioned(String path) throws IOException {
    FileChannel channel = FileChannel.open(Path.of(path));
    return new Positioned() {
      @Override
      public void readFully(long position, byte[] into, int offset, int length) throws IOException {
        for (int done = 0; done < length; ) {
          int size = Math.min(length - done, MAX_READ_BYTES);
          int read = channel.read(ByteBuffer.wrap(into, offset + done, size), position + done);
          if (read < 0) {
            throw new EOFException(path + " is shorter than when it was written");
          }
          done += read;
        }
      }

      @Override
      public void close() throws IOException {
        channel.close();
      }
    };
  }

  @Override
  public void copy(String path, WritableByteChannel to) throws IOException {
    try (FileChannel from = FileChannel.open(Path.of(path))) {
      for (long done = 0; done < from.size(); ) {
        done +=
            to instanceof LocalChannel file
                ? file.transfer(from, done, from.size() - done)
                : from.transferTo(done, from.size() - done, to);
      }
    }
  }

  @Override
  public WritableByteChannel create(String path) throws IOException {
    return new LocalChannel(path, createPrivate(path));
  }

  private static FileChannel createPrivate(String path) throws IOException {
    return FileChannel.open(
        Path.of(path),
        Set.of(StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE),
        permissions("rw-------"));
  }

  @Override
  public void createDirectory(String path, Access access) throws IOException {
    Files.createDirectory(
        Path.of(path), permissions(access == Access.OWNER_ONLY ? "rwx------" : "rwxrwxrwx"));
  }

  private static FileAttribute<?> permissions(String modes) {
    return PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString(modes));
  }

  @Override
  public void share(List<String> paths, String model) throws IOException {
    if (!Files.exists(Path.of(model))) {
      LocalPermissions.setDefault(paths.stream().map(Path::of).toList());
      return;
    }
    for (String path : paths) {
      LocalPermissions.copy(Path.of(model), Path.of(path));
    }
  }

  @Override
  public void force(String path) throws IOException {
    try (FileChannel written = FileChannel.open(Path.of(path))) {
      written.force(true);
    } catch (IOException failure) {
      // Some file systems cannot force a directory, and one that may be written need not be
      // readable.
      if (!Files.isDirectory(Path.of(path))) {
        throw failure;
      }
    }
  }

  @Override
  public void rename(String from, String to, IfExists ifExists) throws IOException {
    Path source = Path.of(from);
    Path target = Path.of(to);
    if (ifExists == IfExists.REPLACE) {
      Files.move(source, target, StandardCopyOption.ATOMIC_MOVE);
      return;
    }
    try {
      // Linking refuses an existing target atomically, where a rename can only look first.
      Files.createLink(target, source);
      Files.delete(source);
    } catch (FileSystemException cannotLink) {
      renameUnlessTaken(source, target);
    }
  }

  /**
   * Renames without a hard link, for directories and for file systems that have no links. It is
   * still safe for a directory, since a rename never replaces one that has entries.
   */
  private static void renameUnlessTaken(Path source, Path target) throws IOException {
    try {
      Files.move(source, target);
    } catch (FileSystemException failed) {
      throw Files.exists(target) ? new FileAlreadyExistsException(target.toString()) : failed;
    }
  }

  @Override
  public void delete(String path) throws IOException {
    Files.walkFileTree(
        Path.of(path),
        new SimpleFileVisitor<>() {
          @Override
          public FileVisitResult visitFile(Path file, BasicFileAttributes attributes)
              throws IOException {
            Files.deleteIfExists(file);
            return FileVisitResult.CONTINUE;
          }

          @Override
          public FileVisitResult visitFileFailed(Path file, IOException e) throws IOException {
            return e instanceof NoSuchFileException
                ? FileVisitResult.CONTINUE
                : super.visitFileFailed(file, e);
          }

          @Override
          public FileVisitResult postVisitDirectory(Path directory, @Nullable IOException e)
              throws IOException {
            Files.deleteIfExists(directory);
            return FileVisitResult.CONTINUE;
          }
        });
  }

  @Override
  public Closeable claim(String path) throws IOException {
    CLAIMED.add(path);
    // The file gets its name only once it is locked, so that no other run sees it unlocked.
    FileChannel channel = createPrivate(path + ".new");
    try {
      channel.tryLock();
      channel.write(UTF_8.encode(String.join("\n", Host.identities())));
      rename(path + ".new", path, IfExists.REPLACE);
    } catch (IOException noLocksHere) {
      // Locks do not work here. With no claim file, other runs never treat the folder as abandoned.
      channel.close();
    }
    return () -> {
      channel.close();
      CLAIMED.remove(path);
    };
  }

  @Override
  public boolean isAbandoned(String path) throws IOException {
    if (CLAIMED.contains(path)) {
      return false;
    }
    try (FileChannel channel =
        FileChannel.open(Path.of(path), StandardOpenOption.READ, StandardOpenOption.WRITE)) {
      byte[] content = Channels.newInputStream(channel).readNBytes(MAX_CLAIM_BYTES);
      List<String> claimant = new String(content, UTF_8).lines().toList();
      // On a network mount, locks may not be visible across machines, so only this machine's claims
      // are tested.
      boolean here = claimant.isEmpty() || !Collections.disjoint(claimant, Host.identities());
      return here && channel.tryLock() != null;
    } catch (OverlappingFileLockException beingTested) {
      return false;
    }
  }
}
