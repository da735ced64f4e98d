package dev.joist.storage.codec;

import dev.joist.job.RunFailedException;
import dev.joist.words.Phrases;
import java.io.BufferedInputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.zip.CRC32;
import org.tukaani.xz.CorruptedInputException;
import org.tukaani.xz.XZInputStream;

/**
 * Decompresses an xz file with a smaller dictionary than its header declares, where that saves
 * heap. {@code xz -9} declares 64 MiB even for two lines, and the library allocates all of it. A
 * smaller dictionary gives the same content, or fails if the data refers further back.
 */
final class SmallHeapXz extends BlockInputStream {
  /** Four times what {@code xz -9} needs. */
  private static final int MAX_DICTIONARY_BYTES = 256 << 20;

  private static final int MAX_MEMORY_KIB = (MAX_DICTIONARY_BYTES >> 10) + (4 << 10);

  /**
   * A file shorter than this is measured, and its content is at most {@link #MAX_GROWTH} times its
   * length.
   */
  private static final int SHORT_FILE_BYTES = 2 << 10;

  private static final int MAX_GROWTH = 8_000;

  private final InputStream content;
  private final long heapBytes;
  private final long maxContentBytes;
  private long namedBytes;
  private long givenBytes;
  private long position;

  SmallHeapXz(BufferedInputStream compressed, long heapBytes) throws IOException {
    this.heapBytes = heapBytes;
    compressed.mark(SHORT_FILE_BYTES);
    int length = compressed.readNBytes(SHORT_FILE_BYTES).length;
    compressed.reset();
    maxContentBytes = length < SHORT_FILE_BYTES ? (long) length * MAX_GROWTH : Long.MAX_VALUE;
    content =
        new XZInputStream(
            new FilterInputStream(compressed) {
              @Override
              public int read(byte[] into, int offset, int wanted) throws IOException {
                // The library reads a block's header into an array of its own, after its first
                // byte.
                if (offset != 1 || wanted != into.length - 1 || into.length != 4 * (into[0] + 1)) {
                  return in.read(into, offset, wanted);
                }
                int count = in.readNBytes(into, offset, wanted);
                shrinkDictionary(into);
                return count == 0 ? -1 : count;
              }
            },
            MAX_MEMORY_KIB);
  }

  /**
   * Lowers the dictionary size in a block's header, and updates the checksum. A header ends with
   * LZMA2's filter id, a length of 1, the size's code, zeros, and the checksum.
   */
  private void shrinkDictionary(byte[] header) {
    int end = header.length - Integer.BYTES;
    ByteBuffer fields = ByteBuffer.wrap(header).order(ByteOrder.LITTLE_ENDIAN);
    int code = end - 1;
    while (code > 0 && header[code] == 0) {
      code--;
    }
    if (fields.getInt(end) != checksum(header, end)
        || code < 2
        || header[code - 2] != 0x21
        || header[code - 1] != 1
        || header[code] < 0
        || header[code] > 40
        || dictionaryBytes(header[code]) > MAX_DICTIONARY_BYTES) {
      return;
    }
    namedBytes = dictionaryBytes(header[code]);
    // A dictionary that can fit in the heap is not shrunk for the heap's sake, since the content
    // may need all of it.
    long most =
        Math.min(
            2 * Math.min(maxContentBytes, namedBytes),
            namedBytes < heapBytes * 0.6 ? namedBytes : heapBytes / 3);
    while (header[code] > 0 && dictionaryBytes(header[code]) > most) {
      header[code]--;
    }
    givenBytes = dictionaryBytes(header[code]);
    fields.putInt(end, checksum(header, end));
  }

  private static long dictionaryBytes(int code) {
    return (2L | (code & 1)) << (code / 2 + 11);
  }

  private static int checksum(byte[] bytes, int length) {
    CRC32 checksum = new CRC32();
    checksum.update(bytes, 0, length);
    return (int) checksum.getValue();
  }

  @Override
  public int read(byte[] into, int offset, int length) throws IOException {
    try {
      int count = content.read(into, offset, length);
      position += Math.max(0, count);
      return count;
    } catch (CorruptedInputException tooFarBack) {
      // Real damage throws the same exception. It is reported as damage once the heap allows the
      // full dictionary.
      if (givenBytes < namedBytes && position + length > givenBytes) {
        throw heapTooSmall(tooFarBack);
      }
      throw tooFarBack;
    } catch (OutOfMemoryError full) {
      if (givenBytes > heapBytes / 8) {
        throw heapTooSmall(full);
      }
      throw full;
    }
  }

  private RunFailedException heapTooSmall(Throwable cause) {
    long enough = 2 * Long.highestOneBit(Math.max(3 * namedBytes, heapBytes * 3 / 2));
    return new RunFailedException(
        "Out of memory: an xz input needs a dictionary of %s in the heap. Give Java more, such as with JAVA_OPTS=-Xmx%dm, or unpack the file first."
            .formatted(Phrases.size(namedBytes), enough >> 20),
        cause);
  }

  @Override
  public void close() throws IOException {
    content.close();
  }
}
