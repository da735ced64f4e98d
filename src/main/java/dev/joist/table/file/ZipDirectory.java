package dev.joist.table.file;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Collections;
import java.util.List;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.io.IOUtils;

/**
 * Checks a ZIP's directory against the rest of the file. No checksum covers the directory, and the
 * library takes a damaged record for its end, so members would vanish unnoticed.
 */
final class ZipDirectory {
  private static final String END_SIGNATURE = "PK\5\6";
  private static final int END_BYTES = 22;
  private static final int COUNT_IN_END = 10;
  private static final int MAX_SHORT = 0xFFFF;

  private static final int ZIP64_LOCATOR_SIGNATURE = 0x07064B50;
  private static final int ZIP64_LOCATOR_BYTES = 20;
  private static final int OFFSET_IN_ZIP64_LOCATOR = 8;
  private static final int COUNT_IN_ZIP64_END = 32;

  private static final int HEADER_SIGNATURE = 0x04034B50;
  private static final int HEADER_BYTES = 30;
  private static final int NAME_LENGTH_IN_HEADER = 26;

  private ZipDirectory() {}

  static void check(ZipFile zip, SeekableFile file) throws IOException {
    List<ZipArchiveEntry> entries = Collections.list(zip.getEntriesInPhysicalOrder());
    // If two archives are concatenated, the library finds only the second one's directory.
    if (zip.getFirstLocalFileHeaderOffset() > 0 || !endRecordCounts(entries.size(), file)) {
      throw new IOException("The directory does not list all members");
    }
    for (ZipArchiveEntry entry : entries) {
      if (!agreesWithHeader(entry, file)) {
        throw new IOException("A member is not the one that the directory names");
      }
    }
  }

  private static boolean endRecordCounts(int entries, SeekableFile file) throws IOException {
    int length = (int) Math.min(file.size(), ZIP64_LOCATOR_BYTES + END_BYTES + MAX_SHORT);
    ByteBuffer tail = read(file, file.size() - length, length);
    int end =
        ISO_8859_1.decode(tail.slice()).toString().lastIndexOf(END_SIGNATURE, length - END_BYTES);
    int locator = end - ZIP64_LOCATOR_BYTES;
    if (locator >= 0 && tail.getInt(locator) == ZIP64_LOCATOR_SIGNATURE) {
      long zip64End = tail.getLong(locator + OFFSET_IN_ZIP64_LOCATOR);
      return read(file, zip64End + COUNT_IN_ZIP64_END, Long.BYTES).getLong() == entries;
    }
    // Past 65,535 entries, writers without ZIP64 either let the count wrap around or cap it.
    int count = tail.getChar(end + COUNT_IN_END);
    return count == (entries & MAX_SHORT) || count == Math.min(entries, MAX_SHORT);
  }

  private static boolean agreesWithHeader(ZipArchiveEntry entry, SeekableFile file)
      throws IOException {
    byte[] name = entry.getRawName();
    ByteBuffer header = read(file, entry.getLocalHeaderOffset(), HEADER_BYTES + name.length);
    boolean agrees =
        header.getInt(0) == HEADER_SIGNATURE
            && header.getChar(NAME_LENGTH_IN_HEADER) == name.length;
    for (int at = 0; at < name.length; at++) {
      agrees &= portable(name[at]) == portable(header.get(HEADER_BYTES + at));
    }
    return agrees;
  }

  /**
   * Normalizes one byte of a name. Windows tools may write the two copies of a name with different
   * slashes and code pages, so all non-ASCII bytes count as equal.
   */
  private static int portable(byte letter) {
    return letter == '\\' ? '/' : Math.max(-1, letter);
  }

  private static ByteBuffer read(SeekableFile file, long from, int length) throws IOException {
    return ByteBuffer.wrap(IOUtils.readFully(file.range(from, from + length), length))
        .order(ByteOrder.LITTLE_ENDIAN);
  }
}
