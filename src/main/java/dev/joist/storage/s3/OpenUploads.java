package dev.joist.storage.s3;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import software.amazon.awssdk.services.s3.model.MultipartUpload;

/**
 * Finds and aborts a run's multipart uploads. Until an upload is aborted, the store keeps its
 * parts, which no listing of objects shows.
 */
final class OpenUploads {
  private static final String RECORDS = "uploads/";

  private OpenUploads() {}

  /**
   * Records an upload to a key outside its run's scratch prefix. Others may upload to that key too,
   * so a listing could not tell which upload to abort.
   */
  static void record(Bucket bucket, String scratchKey, String key, String uploadId)
      throws IOException {
    Optional<String> prefix = ScratchPrefix.of(scratchKey);
    if (prefix.isPresent() && !key.startsWith(prefix.get())) {
      bucket.writeText(
          prefix.get() + RECORDS + UUID.randomUUID(), uploadId + "\n" + key, Precondition.NONE);
    }
  }

  /**
   * Lists the open uploads under a prefix. It returns none if the user may not list them, since a
   * join can succeed without that.
   */
  static List<MultipartUpload> under(Bucket bucket, String prefix) throws IOException {
    try {
      return bucket.call(
          prefix,
          s3 ->
              s3
                  .listMultipartUploadsPaginator(list -> list.bucket(bucket.name()).prefix(prefix))
                  .uploads()
                  .stream()
                  .filter(upload -> upload.key().startsWith(prefix))
                  .toList());
    } catch (AccessDeniedException forbidden) {
      return List.of();
    }
  }

  /**
   * Aborts the uploads under a scratch prefix, and those that were {@linkplain #record recorded} in
   * it.
   */
  static void abortAll(Bucket bucket, String prefix, List<Bucket.Stored> objects)
      throws IOException {
    Requests.forEach(
        under(bucket, prefix), upload -> abort(bucket, upload.key(), upload.uploadId()));
    for (Bucket.Stored object : objects) {
      if (object.key().startsWith(prefix + RECORDS)) {
        String[] idAndKey = bucket.readText(object.key()).orElse("").split("\n", 2);
        if (idAndKey.length == 2) {
          abort(bucket, idAndKey[1], idAndKey[0]);
        }
      }
    }
  }

  static void abort(Bucket bucket, String key, String uploadId) throws IOException {
    try {
      bucket.call(
          key,
          s3 ->
              s3.abortMultipartUpload(
                  abort -> abort.bucket(bucket.name()).key(key).uploadId(uploadId)));
    } catch (NoSuchFileException ended) {
      // It was completed or aborted before.
    }
  }
}
