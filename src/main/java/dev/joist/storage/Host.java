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

/** Facts about this machine that Java has no API for. */
final class Host {
  private static final Path KERNEL = Path.of("/proc/sys/kernel");
  private static final Path MOUNTS = Path.of("/proc/self/mountinfo");
  private static final int MOUNT_POINT_FIELD = 4;

  private Host() {}

  /**
   * Returns strings that identify this machine: its host name and, on Linux, its boot id. Either
   * may match. The host name survives a restart, and the boot id is shared by containers, whose
   * host names differ.
   */
  static List<String> identities() throws IOException {
    return Files.isDirectory(KERNEL)
        ? List.of(read(KERNEL.resolve("hostname")), read(KERNEL.resolve("random/boot_id")))
        : List.of(InetAddress.getLocalHost().getHostName());
  }

  /**
   * Returns an opaque id of this machine's PID namespace. Processes with the same id can look each
   * other up by PID.
   */
  static String processSpace() throws IOException {
    Path namespace = Path.of("/proc/self/ns/pid");
    String all =
        identities()
            + (Files.isSymbolicLink(namespace) ? Files.readSymbolicLink(namespace).toString() : "");
    return UUID.nameUUIDFromBytes(all.getBytes(UTF_8)).toString();
  }

  /** Returns whether a canonical path is a mount point. It is always false outside Linux. */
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
