package dev.joist.format;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.joist.cli.Shell;
import dev.joist.example.Examples;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.sql.SQLException;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/**
 * Examples whose files DuckDB writes or reads. They take the local runner, which starts at once.
 */
abstract class FormatExamples extends Examples {
  DuckDb duck;

  @BeforeEach
  void openDuckDb() throws SQLException {
    duck = new DuckDb(shell.path(""));
  }

  @AfterEach
  void closeDuckDb() throws SQLException {
    duck.close();
  }

  void parquet(String name, String query) throws SQLException, IOException {
    Files.createDirectories(shell.path(name).getParent());
    duck.run("COPY (" + query + ") TO '~/" + name + "' (FORMAT parquet)");
  }

  Shell.Result join(String left, String right, String options, String... more) {
    return shell.run("join ~/" + left + " ~/" + right + " --runner local " + options, more);
  }

  /** Joins a path with {@link #NAMES} on k. */
  Shell.Result join(String left, String options) {
    return join(left, "r.csv", "--on k " + options);
  }

  static void assertFails(int exit, String message, Shell.Result result) {
    assertEquals(exit, result.exit(), result.err());
    assertEquals("", result.out());
    assertSays(message, result);
  }

  static byte[] zip(Map<String, byte[]> members) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
      for (Map.Entry<String, byte[]> member : members.entrySet()) {
        zip.putNextEntry(new ZipEntry(member.getKey()));
        zip.write(member.getValue());
      }
    }
    return bytes.toByteArray();
  }

  /** Makes the directory of a ZIP claim another size for its last member. */
  static byte[] claiming(int size, byte[] zip) {
    ByteBuffer.wrap(zip)
        .order(ByteOrder.LITTLE_ENDIAN)
        .putInt(new String(zip, ISO_8859_1).lastIndexOf("PK\1\2") + 24, size);
    return zip;
  }
}
