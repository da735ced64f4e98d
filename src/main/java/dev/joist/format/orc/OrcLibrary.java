package dev.joist.format.orc;

import dev.joist.table.file.SeekableFile;
import java.io.IOException;
import java.io.UncheckedIOException;
import org.apache.commons.io.function.IOSupplier;
import org.apache.hadoop.conf.Configuration;
import org.apache.orc.OrcFile;
import org.apache.orc.Reader;

/** Calls ORC's library, and keeps damage apart from the other failures that it wraps. */
final class OrcLibrary {
  /** A stripe that takes the heap divided by this may itself be the reason that memory ran out. */
  private static final int HEAP_SHARES = 16;

  private OrcLibrary() {}

  /** Reads a file's footer. */
  static Reader open(SeekableFile file) throws IOException {
    return call(
        0,
        () ->
            OrcFile.createReader(
                OneFileSystem.PATH,
                OrcFile.readerOptions(new Configuration(false))
                    .filesystem(new OneFileSystem(file))
                    .maxLength(file.size())));
  }

  /** Runs a step that the footer says will need at most about so many bytes. */
  static <T> T call(long declaredBytes, IOSupplier<T> step) throws IOException {
    try {
      return step.get();
    } catch (IOException | RuntimeException | OutOfMemoryError failure) {
      for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
        if (cause instanceof UncheckedIOException ofStorage) {
          throw ofStorage;
        }
        if (cause instanceof LinkageError missing) {
          throw missing;
        }
        if (cause instanceof OutOfMemoryError full) {
          throw blameLength(declaredBytes, full);
        }
      }
      throw failure;
    }
  }

  /**
   * The library allocates whatever length it reads. If that fails while most of the heap is free,
   * and the footer declares far less, then the length is damaged. Otherwise the heap really is too
   * small.
   */
  private static IOException blameLength(long declaredBytes, OutOfMemoryError full) {
    Runtime runtime = Runtime.getRuntime();
    long heap = runtime.maxMemory();
    if (runtime.totalMemory() - runtime.freeMemory() > heap / 2
        || declaredBytes > heap / HEAP_SHARES) {
      throw full;
    }
    return new IOException("A length is far beyond what the footer declares", full);
  }
}
