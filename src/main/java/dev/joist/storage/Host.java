package dev.joist.storage;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;

/** What the system tells of this machine, and Java does not. */
final class Host {
  private static final Path KERNEL = Path.of("/proc/sys/kernel");
  private static final Path MOUNTS = Path.of("/proc/self/mountinfo");
  private static final int MOUNT_POINT_FIELD = 4;

  private Host() {}

  /**
   * Returns texts that other machines do not have. Its name outlasts a restart, and the id of its
   * boot is shared by its containers, which each have a name of their own.
   */
  static List<String> identities() throws IOException {
    return Files.isDirectory(KERNEL)
        ? List.of(read(KERNEL.resolve("hostname")), read(KERNEL.resolve("random/boot_id")))
        : List.of(InetAddress.getLocalHost().getHostName());
  }

  /** Returns a word that only processes which see each other's ids share. It names no machine. */
  static String processSpace() throws IOException {
    Path namespace = Path.of("/proc/self/ns/pid");
    String all =
        identities()
            + (Files.isSymbolicLink(namespace) ? Files.readSymbolicLink(namespace).toString() : "");
    return UUID.nameUUIDFromBytes(all.getBytes(UTF_8)).toString();
  }

  /** Whether something is mounted at a canonical path. Only Linux tells. */
  static boolean isMountPoint(String path) throws IOException {
    String escaped =
        path.replace("\\", "\\134")
            .replace(" ", "\\040")
            .replace("\t", "\\011")
            .replace("\n", "\\012");
    return Files.exists(MOUNTS)
        && List.of(read(MOUNTS).split("\n", -1)).stream()
            .anyMatch(mount -> mount.split(" ", -1)[MOUNT_POINT_FIELD].equals(escaped));
  }

  private static String read(Path file) throws IOException {
    // Buffered, as some of these files end after the first read, however little it asked for.
    try (InputStream in = new BufferedInputStream(Files.newInputStream(file))) {
      return new String(in.readAllBytes(), UTF_8).strip();
    }
  }
}
