package dev.joist.storage;

import dev.joist.job.RunFailedException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;

/** Snappy, which Beam's own runners use, and zstd unpack a native library and load it. */
public final class NativeLibraries {
  private NativeLibraries() {}

  /**
   * Makes Snappy and zstd unpack their libraries into a scratch folder, since otherwise every
   * killed run would leave a copy behind. The folder is in the home directory if the temporary
   * directory is mounted noexec.
   */
  public static void unpackIntoScratch() {
    for (String property : List.of("java.io.tmpdir", "user.home")) {
      try {
        ScratchFolder untilExit =
            new ScratchFolder(LocationResolver.local(System.getProperty(property)));
        String folder = untilExit.folder().path();
        if (allowsPrograms(Path.of(folder))) {
          System.getProperties().putIfAbsent("org.xerial.snappy.tempdir", folder);
          System.getProperties().putIfAbsent("ZstdTempFolder", folder);
          return;
        }
        untilExit.close();
      } catch (IOException unusable) {
        // If no folder will do, loading a library fails, and says so.
      }
    }
  }

  private static boolean allowsPrograms(Path folder) throws IOException {
    Path probe =
        Files.createFile(
            folder.resolve("probe"),
            PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
    boolean allowed = Files.isExecutable(probe);
    Files.delete(probe);
    return allowed;
  }

  /** Returns what to tell the user of a library that did not load. */
  public static RunFailedException explain(UnsatisfiedLinkError failure) {
    return new RunFailedException(
        ("A native library did not load (%s). If the temporary folder is mounted noexec, name"
                + " another with JAVA_OPTS=-Djava.io.tmpdir=DIR.")
            .formatted(String.valueOf(failure.getMessage()).lines().findFirst().orElse("")),
        failure);
  }
}
