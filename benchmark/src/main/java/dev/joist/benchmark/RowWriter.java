package dev.joist.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** Writes comma-separated rows, a field at a time. */
final class RowWriter implements Closeable {
  private static final int CHUNK = 1 << 16;

  private final StringBuilder text = new StringBuilder();
  private final OutputStream out;

  RowWriter(Path file) throws IOException {
    out = Files.newOutputStream(file);
  }

  RowWriter field(String value) {
    text.append(value).append(',');
    return this;
  }

  RowWriter field(long value) {
    text.append(value).append(',');
    return this;
  }

  RowWriter money(int cents) {
    text.append(cents / 100).append('.').append(cents / 10 % 10).append(cents % 10).append(',');
    return this;
  }

  RowWriter quoted(String value) {
    text.append('"').append(value.replace("\"", "\"\"")).append("\",");
    return this;
  }

  void endRow() throws IOException {
    text.setCharAt(text.length() - 1, '\n');
    if (text.length() >= CHUNK) {
      flush();
    }
  }

  private void flush() throws IOException {
    out.write(text.toString().getBytes(UTF_8));
    text.setLength(0);
  }

  @Override
  public void close() throws IOException {
    try (out) {
      flush();
    }
  }
}
