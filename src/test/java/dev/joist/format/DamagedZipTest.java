package dev.joist.format;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.joist.example.Examples;
import dev.joist.storage.LocationResolver;
import dev.joist.table.file.MalformedFileException;
import dev.joist.table.file.ZipArchive;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Map;
import java.util.TreeMap;
import org.apache.commons.compress.archivers.zip.UnixStat;
import org.apache.commons.compress.archivers.zip.Zip64Mode;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipArchiveOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class DamagedZipTest extends Examples {
  private static final Map<String, String> MEMBERS = Map.of("a.csv", "k\n1\n", "b.csv", "k\n2\n");

  private static byte[] zip(Zip64Mode mode, Map<String, String> members) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ZipArchiveOutputStream zip = new ZipArchiveOutputStream(bytes)) {
      zip.setUseZip64(mode);
      for (Map.Entry<String, String> member : new TreeMap<>(members).entrySet()) {
        ZipArchiveEntry entry = new ZipArchiveEntry(member.getKey());
        entry.setUnixMode(member.getKey().equals("link") ? UnixStat.LINK_FLAG : UnixStat.FILE_FLAG);
        zip.putArchiveEntry(entry);
        zip.write(member.getValue().getBytes(UTF_8));
        zip.closeArchiveEntry();
      }
    }
    return bytes.toByteArray();
  }

  private Map<String, String> unzip(byte[] bytes) throws IOException {
    String path = shell.write("l.zip", bytes).path("l.zip").toString();
    Map<String, String> members = new TreeMap<>();
    try (ZipArchive zip = new ZipArchive(LocationResolver.local(path), bytes.length)) {
      for (ZipArchiveEntry entry : zip.files()) {
        try (InputStream in = zip.open(entry)) {
          members.put(entry.getName(), new String(in.readAllBytes(), UTF_8));
        }
      }
    }
    return members;
  }

  @ParameterizedTest
  @EnumSource(names = {"Never", "Always"})
  void noChangedBitOfTheDirectoryLosesOrRenamesAMember(Zip64Mode mode) throws IOException {
    byte[] whole = zip(mode, MEMBERS);
    assertEquals(MEMBERS, unzip(whole));

    int directory = new String(whole, ISO_8859_1).indexOf("PK\1\2");
    for (int bit = Byte.SIZE * directory; bit < Byte.SIZE * whole.length; bit++) {
      byte[] damaged = whole.clone();
      damaged[bit / Byte.SIZE] ^= (byte) (1 << bit % Byte.SIZE);
      try {
        assertEquals(MEMBERS, unzip(damaged), "bit " + bit);
      } catch (MalformedFileException refused) {
        // As good as the right members.
      }
    }
  }

  @Test
  void aLinkIsNoFile() throws IOException {
    assertEquals(
        Map.of("a.csv", "k\n"),
        unzip(zip(Zip64Mode.Never, Map.of("a.csv", "k\n", "link", "a.csv"))));
  }

  @Test
  void twoArchivesEndToEndAreRefused() throws IOException {
    ByteArrayOutputStream both = new ByteArrayOutputStream();
    both.write(zip(Zip64Mode.Never, Map.of("a.csv", "k\n1\n")));
    both.write(zip(Zip64Mode.Never, Map.of("b.csv", "k\n2\n")));
    shell.write("l.zip", both.toByteArray());

    FormatExamples.assertFails(3, "its ZIP data is cut off or damaged", readPath("l.zip", ""));
  }
}
