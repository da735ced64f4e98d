package dev.joist.table.file;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.joist.storage.Location;
import dev.joist.storage.codec.BlockInputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.util.Collections;
import java.util.List;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.io.IOUtils;

/** A ZIP file, whose entries are checked against its directory as they are read. For one thread. */
public final class ZipArchive implements Closeable {
  private static final String PART = "its ZIP data";

  private static final int MAX_PATH_BYTES = 4096;

  private final ZipFile zip;

  public ZipArchive(Location location, long sizeBytes) throws IOException {
    SeekableFile file = new SeekableFile(location, sizeBytes);
    try {
      zip =
          MalformedFileException.decoding(
              PART,
              () -> {
                ZipFile opened = ZipFile.builder().setSeekableByteChannel(file).get();
                ZipDirectory.check(opened, file);
                return opened;
              });
    } catch (IOException failure) {
      IOUtils.closeQuietly(file);
      throw failure;
    }
  }

  /** Returns its files, without folders and links. */
  public List<ZipArchiveEntry> files() {
    return Collections.list(zip.getEntries()).stream()
        .filter(entry -> !entry.isDirectory() && !isLink(entry))
        .toList();
  }

  /**
   * Returns whether an entry is a symbolic link. One flipped bit could mark a file as a link, so
   * its content must also look like a path.
   */
  private boolean isLink(ZipArchiveEntry entry) {
    if (!entry.isUnixSymlink() || entry.getSize() > MAX_PATH_BYTES) {
      return false;
    }
    try (InputStream in = open(entry)) {
      return new String(in.readAllBytes(), ISO_8859_1).chars().allMatch(letter -> letter >= ' ');
    } catch (IOException unreadable) {
      // The entry is treated as a file, so that choosing it gives the right error.
      return false;
    }
  }

  /** Returns whether the ZIP is an office document, which is read as one file and not unpacked. */
  public boolean isDocument() {
    return zip.getEntry("_rels/.rels") != null || isOpenDocument();
  }

  public boolean isOpenDocument() {
    return zip.getEntry("mimetype") != null && zip.getEntry("content.xml") != null;
  }

  /** Returns an entry's content. No more is unpacked than the directory declares. */
  public InputStream open(ZipArchiveEntry entry) throws IOException {
    if (!zip.canReadEntryData(entry)) {
      throw new MalformedFileException(
          entry.getName()
              + " is encrypted, or packed in a way that Joist cannot read. Unzip it first.");
    }
    CheckedInputStream in =
        new CheckedInputStream(
            MalformedFileException.decoding(PART, () -> zip.getInputStream(entry)), new CRC32());
    return new BlockInputStream() {
      private long left = entry.getSize();

      @Override
      public int read(byte[] into, int offset, int length) throws IOException {
        int count = MalformedFileException.decoding(PART, () -> in.read(into, offset, length));
        left -= Math.max(0, count);
        if (left < 0
            || (count < 0 && (left > 0 || in.getChecksum().getValue() != entry.getCrc()))) {
          throw MalformedFileException.damaged(PART);
        }
        return count;
      }

      @Override
      public void close() throws IOException {
        in.close();
      }
    };
  }

  @Override
  public void close() throws IOException {
    zip.close();
  }
}
