package dev.joist.plan;

import dev.joist.storage.DamagedArchiveException;
import java.io.IOException;
import java.io.InputStream;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.commons.io.IOUtils;

/** Finds how much text an input's files hold, by unpacking only as much as can be broadcast. */
final class Gauge {
  private static final int SAMPLE = 64 << 10;

  private long unpacked;
  private double growth = 1;
  private boolean exact = true;
  private long sampled;
  private long sampledLines;

  long textBytes(TextFile file) throws IOException {
    if (sampled < SAMPLE) {
      sample(file);
    }
    if (file.isPlain()) {
      return file.size() - file.markLength();
    }
    long room = InputPlan.ALWAYS_SMALL + 1 - unpacked;
    long text = 0;
    if (room > 0) {
      AtomicLong read = new AtomicLong();
      try (InputStream in = file.open(0, read::addAndGet)) {
        text = IOUtils.skip(in, room);
      } catch (DamagedArchiveException reportedWhenRead) {
        // A bad row before the damage comes first, so reading decides what is reported.
        return file.size();
      }
      unpacked += text;
      growth = (double) text / Math.max(1, read.get());
    }
    exact &= text < room;
    return text < room ? text : Math.max(text, (long) (file.size() * growth));
  }

  private void sample(TextFile file) throws IOException {
    try (InputStream in = file.open(0, read -> {})) {
      byte previous = 0;
      for (byte value : in.readNBytes(SAMPLE)) {
        sampled++;
        sampledLines += value == '\r' || (value == '\n' && previous != '\r') ? 1 : 0;
        previous = value;
      }
    } catch (DamagedArchiveException reportedWhenRead) {
      // As above.
    }
  }

  boolean isExact() {
    return exact;
  }

  /** An estimate of the rows in this much text. */
  long rows(long bytes) {
    return (long) ((double) bytes * (sampledLines + 1) / (sampled + 1));
  }
}
