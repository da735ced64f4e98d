package dev.joist.storage.s3;

import dev.joist.storage.codec.BlockInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.io.UncheckedIOException;
import java.nio.file.NoSuchFileException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.core.ResponseInputStream;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.services.s3.model.GetObjectResponse;

/** Reads one version of an object in ranges, and goes on where it was if a connection drops. */
final class RangedInput extends BlockInputStream {
  /**
   * The first range of a read that gives no end. Such a reader may want only the head, so ranges
   * start small and grow.
   */
  private static final long FIRST_RANGE_BYTES = 1 << 20;

  private static final long MAX_RANGE_BYTES = 64 << 20;
  private static final Pattern CONTENT_RANGE = Pattern.compile("bytes (\\d+)-(\\d+)/(\\d+)");

  private final Bucket bucket;
  private final String key;
  private @Nullable String eTag;
  private long position;
  private long end;
  private long rangeBytes;
  private long rangeEnd;
  private @Nullable ResponseInputStream<GetObjectResponse> body;

  RangedInput(Bucket bucket, String key, Bucket.@Nullable Stored version, long from, long to) {
    this.bucket = bucket;
    this.key = key;
    eTag = version == null ? null : version.eTag();
    position = from;
    end = version == null ? to : Math.min(to, version.sizeBytes());
    rangeBytes = to == Long.MAX_VALUE ? FIRST_RANGE_BYTES : MAX_RANGE_BYTES;
  }

  @Override
  public int read(byte[] into, int offset, int length) throws IOException {
    int drops = 0;
    while (length > 0 && position < end) {
      if (body == null) {
        request();
        continue;
      }
      int count = readBody(body, into, offset, (int) Math.min(length, rangeEnd - position));
      if (count > 0) {
        position += count;
        if (position == rangeEnd) {
          close();
        }
        return count;
      }
      close();
      if (++drops == Endpoint.attempts()) {
        throw new IOException(
            "The connection dropped %d times at byte %d of %s"
                .formatted(drops, position, bucket.uri(key)));
      }
    }
    return length == 0 ? 0 : -1;
  }

  /** Returns -1 for a dropped connection, however the client reports it. */
  private static int readBody(InputStream body, byte[] into, int offset, int length)
      throws InterruptedIOException {
    try {
      return body.read(into, offset, length);
    } catch (IOException | SdkException | IllegalStateException | UncheckedIOException dropped) {
      if (Thread.currentThread().isInterrupted()) {
        throw new InterruptedIOException();
      }
      return -1;
    }
  }

  private void request() throws IOException {
    String range = "bytes=" + position + "-" + (Math.min(end, position + rangeBytes) - 1);
    rangeBytes = Math.min(MAX_RANGE_BYTES, 4 * rangeBytes);
    try {
      body =
          bucket.call(
              key,
              s3 ->
                  s3.getObject(
                      get -> get.bucket(bucket.name()).key(key).range(range).ifMatch(eTag)));
    } catch (NoSuchFileException gone) {
      throw eTag == null ? gone : changed();
    } catch (RefusedRequestException refused) {
      if (refused.status() == RefusedRequestException.RANGE_NOT_SATISFIABLE && eTag == null) {
        end = position;
        return;
      }
      throw refused.status() == RefusedRequestException.PRECONDITION_FAILED ? changed() : refused;
    }
    accept(body.response());
  }

  /** A store that ignored the range or the version would give wrong rows, so both are checked. */
  private void accept(GetObjectResponse response) throws IOException {
    Matcher range = CONTENT_RANGE.matcher(String.valueOf(response.contentRange()));
    boolean whole = !range.matches();
    if (eTag != null && !unquoted(eTag).equals(unquoted(response.eTag()))) {
      close();
      throw changed();
    }
    if ((whole ? 0 : Long.parseLong(range.group(1))) != position
        || (whole && response.contentLength() == null)) {
      close();
      throw new IOException(bucket.uri(key) + " is in a store that does not serve ranges of bytes");
    }
    eTag = response.eTag();
    end = Math.min(end, whole ? response.contentLength() : Long.parseLong(range.group(3)));
    rangeEnd = whole ? end : Math.min(end, Long.parseLong(range.group(2)) + 1);
  }

  private static String unquoted(@Nullable String eTag) {
    return String.valueOf(eTag).replace("\"", "");
  }

  private IOException changed() {
    return new IOException(
        bucket.uri(key) + " changed while it was being joined, so nothing was published");
  }

  @Override
  public void close() {
    if (body != null && position < rangeEnd) {
      body.abort();
    }
    IOUtils.closeQuietly(body);
    body = null;
  }
}
