package dev.joist.table.file;

import dev.joist.job.JoistException;
import java.io.IOException;
import java.io.UncheckedIOException;
import org.apache.commons.io.function.IOSupplier;

/** A binary file that cannot be read on. The message is the problem, and then the way out. */
public final class MalformedFileException extends IOException {
  private static final long serialVersionUID = 1L;

  public MalformedFileException(String message) {
    super(message);
  }

  /** Returns the failure for a part of a file that is not as its format demands. */
  public static MalformedFileException damaged(String part) {
    return new MalformedFileException(
        part + " is cut off or damaged. Fetch or write the file again.");
  }

  /**
   * Runs a decoder on part of a {@link SeekableFile}. Libraries throw all kinds of exception on
   * damaged data, so any failure that does not come from the storage is reported as damage.
   */
  public static <T> T decoding(String part, IOSupplier<T> decoder) throws IOException {
    try {
      return decoder.get();
    } catch (UncheckedIOException ofStorage) {
      throw ofStorage.getCause();
    } catch (MalformedFileException | JoistException known) {
      throw known;
    } catch (IOException | RuntimeException | StackOverflowError failure) {
      MalformedFileException damage = damaged(part);
      damage.initCause(failure);
      throw damage;
    }
  }
}
