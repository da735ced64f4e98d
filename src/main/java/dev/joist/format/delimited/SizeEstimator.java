package dev.joist.format.delimited;

import dev.joist.storage.codec.Codec;
import dev.joist.storage.codec.DamagedArchiveException;
import dev.joist.table.FileHead;
import dev.joist.table.ReadOptions;
import dev.joist.table.SizeEstimate;
import dev.joist.table.file.TextFile;
import java.io.IOException;
import java.io.InputStream;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Finds how much text the files of one input hold. It decompresses files only up to the size that
 * could be broadcast. Several threads may call it at once.
 */
final class SizeEstimator {
  private static final int PAGE_BYTES = 64 << 10;

  private final long maxSampledBytes;
  private final long maxDecodedBytes;
  private final AtomicLong decodedBytes = new AtomicLong();
  private final AtomicLong encodedBytes = new AtomicLong();
  private final AtomicLong sampledBytes = new AtomicLong();
  private final AtomicLong sampledLines = new AtomicLong();

  SizeEstimator(ReadOptions options) {
    boolean counted = options.rowEstimate() == ReadOptions.RowEstimate.COUNTED;
    maxSampledBytes = counted ? Long.MAX_VALUE : PAGE_BYTES;
    maxDecodedBytes = options.exactSizeBytes();
  }

  SizeEstimate estimate(TextFile file, FileHead head) throws IOException {
    long textBytes = 0;
    long countedBytes = 0;
    long lines = 0;
    boolean whole = false;
    if (wantsMore(file)) {
      byte[] page = new byte[PAGE_BYTES];
      try (InputStream in =
          file.open(head, file.isPlain() ? read -> {} : encodedBytes::addAndGet)) {
        do {
          int length = in.readNBytes(page, 0, page.length);
          textBytes += length;
          decodedBytes.addAndGet(file.isPlain() ? 0 : length);
          if (sampledBytes.get() < maxSampledBytes) {
            countedBytes += length;
            lines += sample(page, length);
          }
          whole = length < page.length;
        } while (!whole && wantsMore(file));
      } catch (DamagedArchiveException reportedWhenRead) {
        // A bad row before the damage comes first, so reading decides what is reported.
        whole = true;
      }
    }
    if (!whole) {
      double growth = (double) decodedBytes.get() / Math.max(1, encodedBytes.get());
      textBytes =
          file.isPlain()
              ? file.sizeBytes() - file.markBytes()
              : Math.max(textBytes, (long) (file.sizeBytes() * growth));
    }
    double linesPerByte = (sampledLines.get() + 1.0) / (sampledBytes.get() + 1);
    return new SizeEstimate(
        textBytes,
        // An encoding that grows as UTF-8 must not turn a file that looks small into a large one.
        file.codec() == Codec.NONE ? Math.min(file.sizeBytes(), textBytes) : textBytes,
        lines + (long) ((textBytes - countedBytes) * linesPerByte),
        whole || file.isPlain());
  }

  private boolean wantsMore(TextFile file) {
    return file.isPlain()
        ? sampledBytes.get() < maxSampledBytes
        : decodedBytes.get() <= maxDecodedBytes;
  }

  /** Returns the line ends of a page. */
  private long sample(byte[] page, int length) {
    long lines = 0;
    for (int at = 0; at < length; at++) {
      lines += page[at] == '\r' || (page[at] == '\n' && (at == 0 || page[at - 1] != '\r')) ? 1 : 0;
    }
    sampledBytes.addAndGet(length);
    sampledLines.addAndGet(lines);
    return lines;
  }
}
