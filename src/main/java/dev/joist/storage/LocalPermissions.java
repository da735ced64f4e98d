package dev.joist.storage;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.stream.Stream;

/** Copies the mode, ACL, group and owner of an old local output to its replacement. */
final class LocalPermissions {
  private static final String MODE = "unix:mode";
  private static final int FILE_BITS = 0777;
  private static final int DIRECTORY_BITS = 07777;
  private static final int GROUP_BITS = 0070;

  private LocalPermissions() {}

  /**
   * Limits a mode's group permissions to those of others. It is used when the old file's group
   * cannot be kept, so that the new group gains no access.
   */
  static int forAnotherGroup(int mode) {
    return mode & (~GROUP_BITS | mode << 3);
  }

  static void copy(Path model, Path fresh) throws IOException {
    boolean directory = Files.isDirectory(model);
    if (directory) {
      copyAclOfDirectory(model, fresh);
    } else {
      copyAclOfFile(model, fresh);
    }
    int mode = (int) Files.getAttribute(model, MODE) & (directory ? DIRECTORY_BITS : FILE_BITS);
    setMode(fresh, tryCopy("unix:gid", model, fresh) ? mode : forAnotherGroup(mode));
    tryCopy("unix:uid", model, fresh);
  }

  /** Gives files the mode that a new file would get in the first one's directory. */
  static void setDefault(List<Path> files) throws IOException {
    // Java cannot read the umask, but a new file shows it.
    Path probe = Files.createFile(Path.of(files.get(0) + ".probe"));
    int mode = (int) Files.getAttribute(probe, MODE) & FILE_BITS;
    Files.delete(probe);
    for (Path file : files) {
      setMode(file, mode);
    }
  }

  private static void setMode(Path path, int mode) throws IOException {
    // A file system such as FAT fixes all modes and refuses chmod, so an equal mode is not set
    // again.
    if (((int) Files.getAttribute(path, MODE) & DIRECTORY_BITS) != mode) {
      Files.setAttribute(path, MODE, mode);
    }
  }

  private static boolean tryCopy(String attribute, Path model, Path fresh) throws IOException {
    Object value = Files.getAttribute(model, attribute);
    try {
      if (!Files.getAttribute(fresh, attribute).equals(value)) {
        Files.setAttribute(fresh, attribute, value);
      }
      return true;
    } catch (FileSystemException notPermitted) {
      return false;
    }
  }

  /**
   * Copies a directory's ACL. Java has no API for POSIX ACLs, but {@code Files.copy} makes an empty
   * directory with the same ACL, into which the new entries are moved.
   */
  private static void copyAclOfDirectory(Path model, Path fresh) throws IOException {
    Path copy = Files.copy(model, Path.of(fresh + ".new"), StandardCopyOption.COPY_ATTRIBUTES);
    try (Stream<Path> entries = Files.list(fresh)) {
      for (Path entry : entries.toList()) {
        Files.move(entry, copy.resolve(entry.getFileName()));
      }
    }
    Files.delete(fresh);
    Files.move(copy, fresh);
  }

  /**
   * Copies a file's ACL with GNU cp, if that is installed. {@code Files.copy} would copy the
   * content too.
   */
  private static void copyAclOfFile(Path model, Path fresh) throws IOException {
    long sizeInBytes = Files.size(fresh);
    try {
      new ProcessBuilder(
              "/bin/cp", "--attributes-only", "--preserve=mode", model.toString(), fresh.toString())
          .redirectOutput(Redirect.DISCARD)
          .redirectError(Redirect.DISCARD)
          .start()
          .onExit()
          .join();
    } catch (IOException noCp) {
      return;
    }
    if (Files.size(fresh) != sizeInBytes) {
      throw new IOException("This system's cp --attributes-only changed the content of " + fresh);
    }
  }
}
