package dev.joist.commit;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Writes to standard output, a device or a pipe, and distinguishes a broken pipe from other
 * failures.
 */
final class StreamOutput extends OutputStream {
  private static final int TYPE_BITS = 0xF000;
  private static final int PIPE = 0x1000;
  private static final int SOCKET = 0xC000;

  private final String path;
  private final OutputStream out;

  /** The reader closed its end, as {@code head} does. */
  static final class ReaderLeftException extends IOException {
    private static final long serialVersionUID = 1L;
  }

  StreamOutput(Destination stream) throws IOException {
    path = stream.location().path();
    out =
        stream.equals(Destination.STANDARD_OUTPUT) ? System.out : new FileOutputStream(path, true);
  }

  @Override
  public void write(int value) throws IOException {
    write(new byte[] {(byte) value}, 0, 1);
  }

  @Override
  public void write(byte[] bytes, int offset, int length) throws IOException {
    try {
      out.write(bytes, offset, length);
      if (out instanceof PrintStream standard && standard.checkError()) {
        throw new IOException("Standard output cannot be written: its disk may be full");
      }
    } catch (IOException failure) {
      // The message of a broken pipe depends on the locale, so the type of the file is checked
      // instead.
      int type = (int) Files.getAttribute(Path.of(path), "unix:mode") & TYPE_BITS;
      throw type == PIPE || type == SOCKET ? new ReaderLeftException() : failure;
    }
  }

  @Override
  public void close() throws IOException {
    if (!(out instanceof PrintStream)) {
      out.close();
    }
  }
}
