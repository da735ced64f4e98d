package dev.joist.table.file;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.joist.job.InvalidJobException;
import dev.joist.storage.Listing;
import dev.joist.storage.Location;
import dev.joist.storage.LocationResolver;
import dev.joist.table.FileHead;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ZipMembersTest {
  @TempDir Path folder;
  private final List<String> hidden = new ArrayList<>();

  private List<String> chosen(String glob, String members) throws IOException {
    Location scratch = LocationResolver.local(folder.toString());
    Location zip = scratch.child("z");
    try (ZipOutputStream out = new ZipOutputStream(zip.create())) {
      for (String name : members.split(" ", -1)) {
        out.putNextEntry(new ZipEntry(name));
      }
    }
    try (FileHead head =
        new FileHead(new Listing.Found("z", zip, zip.storage().status(zip.path())))) {
      return ZipMembers.unpack(head, glob, () -> scratch, false, hidden::add).orElseThrow().stream()
          .map(Listing.Found::name)
          .toList();
    }
  }

  @ParameterizedTest
  @CsvSource({
    ", z/_day=1/a.csv, z/_late.csv z/_notes.txt z/_old/b.csv",
    "*.csv, z/_day=1/a.csv, z/_late.csv z/_old/b.csv",
    "_*.csv, z/_late.csv, ''",
    "_old/b.csv, z/_old/b.csv, ''"
  })
  void aHiddenMemberIsToldUnlessItIsAMarkerOrUnwanted(String glob, String read, String told)
      throws IOException {
    assertEquals(
        List.of(read),
        chosen(glob, "_day=1/a.csv _late.csv _notes.txt _old/b.csv _SUCCESS __MACOSX/._a.csv"));
    assertEquals(told, String.join(" ", hidden));
  }

  @Test
  void anArchiveOfOnlyHiddenFilesSaysHowToReadOne() {
    assertThat(
        assertThrows(InvalidJobException.class, () -> chosen(null, "_late.csv")).getMessage(),
        containsString("\"_late.csv\". Name one with --member."));
  }
}
