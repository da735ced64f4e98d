package dev.joist.storage.s3;

import dev.joist.kernel.row.Bytes;
import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.WritableByteChannel;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.CompleteMultipartUploadRequest;
import software.amazon.awssdk.services.s3.model.CompletedPart;
import software.amazon.awssdk.services.s3.model.CopyPartResult;
import software.amazon.awssdk.services.s3.model.CreateMultipartUploadRequest;
import software.amazon.awssdk.services.s3.model.HeadObjectResponse;
import software.amazon.awssdk.services.s3.model.PutObjectRequest;
import software.amazon.awssdk.services.s3.model.UploadPartCopyRequest;
import software.amazon.awssdk.services.s3.model.UploadPartRequest;
import software.amazon.awssdk.utils.Md5Utils;

/**
 * Writes one object, which nobody sees until it is completed: a small one in one request, a large
 * one in parts. Closing it before that leaves nothing. For one thread only.
 */
public final class Upload implements WritableByteChannel {
  /** The metadata key that holds this upload's id, by which a retry recognizes its own object. */
  private static final String WRITER = "joist-write";

  private final Bucket bucket;
  private final String key;
  private final String scratchKey;
  private final PartSizes sizes;
  private final String writeId = UUID.randomUUID().toString();
  private final List<CompletedPart> parts = new ArrayList<>();
  private final List<Long> partLengths = new ArrayList<>();
  private Bytes held = new Bytes();
  private @Nullable String uploadId;
  private boolean open = true;

  /**
   * Set while bytes are being added. If adding fails it stays set, so an upload that lost bytes
   * cannot be completed.
   */
  private boolean incomplete;

  /**
   * An upload that has made no request yet.
   *
   * @param scratchKey any key in the run's scratch prefix, whose removal aborts the upload
   */
  public Upload(Bucket bucket, String key, String scratchKey) {
    this(bucket, key, scratchKey, new PartSizes.Free());
  }

  Upload(Bucket bucket, String key, String scratchKey, PartSizes sizes) {
    this.sizes = sizes;
    this.bucket = bucket;
    this.key = key;
    this.scratchKey = scratchKey;
  }

  private int partBytes() {
    return sizes.sentBytes(parts.size());
  }

  private void checkUsable() throws IOException {
    if (incomplete || !open) {
      throw new IOException("The upload of " + bucket.uri(key) + " has failed or ended");
    }
  }

  @Override
  public int write(ByteBuffer bytes) throws IOException {
    checkUsable();
    incomplete = true;
    int length = bytes.remaining();
    while (bytes.hasRemaining()) {
      int count = Math.min(bytes.remaining(), partBytes() - held.size());
      int at = held.extend(count);
      bytes.get(held.array(), at, count);
      if (held.size() == partBytes()) {
        sendHeld();
      }
    }
    incomplete = false;
    return length;
  }

  /**
   * Appends a range of another object. Whatever is large enough for a part is copied inside the
   * store, and the rest is downloaded.
   */
  public void append(Bucket source, String sourceKey, long from, long to) throws IOException {
    checkUsable();
    long start = held.size() == 0 ? from : from + Math.max(0, sizes.leastBytes() - held.size());
    long copied =
        source.endpoint().equals(bucket.endpoint()) && start < to
            ? sizes.copyableBytes(to - start, parts.size())
            : 0;
    if (copied == 0) {
      download(source, sourceKey, from, to);
      return;
    }
    download(source, sourceKey, from, start);
    incomplete = true;
    sendHeld();
    long end = start + copied;
    long step = sizes.copiedBytes(copied, parts.size());
    for (long at = start; at < end; at += step) {
      copyPart(source, sourceKey, at, Math.min(end, at + step));
    }
    incomplete = false;
    download(source, sourceKey, end, to);
  }

  private void download(Bucket source, String sourceKey, long from, long to) throws IOException {
    try (InputStream in = source.read(sourceKey, null, from, to)) {
      if (IOUtils.copy(in, Channels.newOutputStream(this), 256 << 10) < to - from) {
        throw new EOFException(source.uri(sourceKey) + " is incomplete");
      }
    } catch (IOException | RuntimeException failure) {
      incomplete = true;
      throw failure;
    }
  }

  private void copyPart(Bucket source, String sourceKey, long from, long to) throws IOException {
    UploadPartCopyRequest request =
        UploadPartCopyRequest.builder()
            .sourceBucket(source.name())
            .sourceKey(sourceKey)
            .copySourceRange("bytes=" + from + "-" + (to - 1))
            .destinationBucket(bucket.name())
            .destinationKey(key)
            .uploadId(begin())
            .partNumber(nextPart())
            .build();
    CopyPartResult copied = send(s3 -> s3.uploadPartCopy(request)).copyPartResult();
    addPart(copied == null ? null : copied.eTag(), to - from);
  }

  private void sendHeld() throws IOException {
    if (held.size() > 0) {
      UploadPartRequest request =
          UploadPartRequest.builder()
              .bucket(bucket.name())
              .key(key)
              .uploadId(begin())
              .partNumber(nextPart())
              .contentMD5(heldDigest())
              .build();
      addPart(send(s3 -> s3.uploadPart(request, heldBody())).eTag(), held.size());
      held.clear();
    }
  }

  /**
   * Returns the MD5 of the buffered bytes, or null if the bucket refuses one. The store verifies
   * it, and a bucket with Object Lock requires it.
   */
  private @Nullable String heldDigest() throws IOException {
    return bucket.takesMd5()
        ? Md5Utils.md5AsBase64(new ByteArrayInputStream(held.array(), 0, held.size()))
        : null;
  }

  private RequestBody heldBody() {
    return RequestBody.fromContentProvider(
        () -> new ByteArrayInputStream(held.array(), 0, held.size()),
        held.size(),
        "application/octet-stream");
  }

  private int nextPart() throws IOException {
    if (parts.size() == PartSizes.MAX_PARTS) {
      throw new IOException(bucket.uri(key) + " is too large for one object. Write a directory");
    }
    return parts.size() + 1;
  }

  private void addPart(@Nullable String eTag, long bytes) throws IOException {
    partLengths.add(bytes);
    parts.add(CompletedPart.builder().partNumber(parts.size() + 1).eTag(confirmed(eTag)).build());
  }

  /**
   * Fails if a response lacks its ETag or id. The SDK parses a response that was cut off before its
   * first byte as an empty success.
   */
  private String confirmed(@Nullable String answer) throws IOException {
    if (answer == null) {
      throw new IOException("The store did not confirm a write to " + bucket.uri(key));
    }
    return answer;
  }

  private String begin() throws IOException {
    if (uploadId == null) {
      CreateMultipartUploadRequest request =
          CreateMultipartUploadRequest.builder()
              .bucket(bucket.name())
              .key(key)
              .metadata(Map.of(WRITER, writeId))
              .serverSideEncryption(bucket.endpoint().encryption().algorithm())
              .ssekmsKeyId(bucket.endpoint().encryption().kmsKey())
              .build();
      uploadId =
          ScratchPrefix.whileOpen(
              scratchKey,
              () -> {
                String id =
                    confirmed(
                        bucket.write(key, s3 -> s3.createMultipartUpload(request)).uploadId());
                uploadId = id;
                OpenUploads.record(bucket, scratchKey, key, id);
                return id;
              });
    }
    return uploadId;
  }

  private <T> T send(Function<S3Client, T> request) throws IOException {
    return ScratchPrefix.whileOpen(scratchKey, () -> bucket.write(key, request));
  }

  /**
   * Sends the buffered bytes as the last part, unless the object is small enough for a single
   * request. Nothing may be added afterwards.
   */
  public void endContent() throws IOException {
    checkUsable();
    if (uploadId != null) {
      incomplete = true;
      sendHeld();
      held = new Bytes();
      incomplete = false;
    }
  }

  /**
   * Makes the object appear.
   *
   * @throws FileAlreadyExistsException if another object is there, against the precondition
   */
  public void complete(Precondition precondition) throws IOException {
    endContent();
    try {
      confirmed(uploadId == null ? put(precondition) : completeParts(precondition));
      uploadId = null;
    } catch (IOException failure) {
      // If a response is lost, the retry is refused although the first request took effect. So this
      // checks whose object is there.
      boolean interrupted = Thread.interrupted();
      try {
        Optional<HeadObjectResponse> there = bucket.head(key);
        if (there.isEmpty() || !isOwn(there.get())) {
          boolean taken =
              there.isPresent()
                  && !precondition.equals(Precondition.NONE)
                  && !there.get().eTag().equals(precondition.ifMatch());
          throw taken ? new FileAlreadyExistsException(bucket.uri(key)) : explain(failure);
        }
      } finally {
        if (interrupted) {
          Thread.currentThread().interrupt();
        }
      }
    }
    close();
  }

  /**
   * Converts a refusal that a new upload could overcome into a {@code BeginAgainException}, and
   * returns any other failure unchanged.
   */
  private IOException explain(IOException failure) {
    if (uploadId == null) {
      return failure;
    }
    int status = failure instanceof RefusedRequestException refused ? refused.status() : 0;
    if (status == RefusedRequestException.BAD_REQUEST && !hasEqualParts()) {
      long bytes = partLengths.stream().mapToLong(Long::longValue).sum();
      return new RepeatableUpload.BeginAgainException(failure, PartSizes.Equal.forObjectOf(bytes));
    }
    // A conflict aborts the upload, so the SDK's retry may have been told that there is no such
    // upload.
    return status == RefusedRequestException.CONFLICT || failure instanceof NoSuchFileException
        ? new RepeatableUpload.BeginAgainException(failure, sizes)
        : failure;
  }

  private boolean hasEqualParts() {
    int last = partLengths.size() - 1;
    return partLengths.subList(0, last).stream().allMatch(partLengths.get(0)::equals)
        && partLengths.get(last) <= partLengths.get(0);
  }

  private boolean isOwn(HeadObjectResponse object) {
    return object.metadata().containsValue(writeId);
  }

  private @Nullable String put(Precondition precondition) throws IOException {
    PutObjectRequest request =
        PutObjectRequest.builder()
            .bucket(bucket.name())
            .key(key)
            .metadata(Map.of(WRITER, writeId))
            .serverSideEncryption(bucket.endpoint().encryption().algorithm())
            .ssekmsKeyId(bucket.endpoint().encryption().kmsKey())
            .contentMD5(heldDigest())
            .ifNoneMatch(precondition.ifNoneMatch())
            .ifMatch(precondition.ifMatch())
            .build();
    return send(s3 -> s3.putObject(request, heldBody())).eTag();
  }

  private @Nullable String completeParts(Precondition precondition) throws IOException {
    CompleteMultipartUploadRequest request =
        CompleteMultipartUploadRequest.builder()
            .bucket(bucket.name())
            .key(key)
            .uploadId(uploadId)
            .multipartUpload(upload -> upload.parts(parts))
            .ifNoneMatch(precondition.ifNoneMatch())
            .ifMatch(precondition.ifMatch())
            .build();
    return send(s3 -> s3.completeMultipartUpload(request)).eTag();
  }

  @Override
  public boolean isOpen() {
    return open;
  }

  @Override
  public void close() {
    open = false;
    held = new Bytes();
    try {
      if (uploadId != null) {
        OpenUploads.abort(bucket, key, uploadId);
      }
    } catch (IOException later) {
      // It is aborted again when the scratch prefix is removed, and a failure reported then.
    }
    uploadId = null;
  }
}
