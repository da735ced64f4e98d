package dev.joist.storage.s3;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.HeadObjectResponse;
import software.amazon.awssdk.services.s3.model.ListObjectsV2Request;
import software.amazon.awssdk.services.s3.model.ListObjectsV2Response;
import software.amazon.awssdk.services.s3.model.S3Object;

/** One bucket, and the single requests that are made of it. */
public record Bucket(Endpoint endpoint, String name) implements Serializable {
  /**
   * One version of an object.
   *
   * @param eTag the store's text for that version
   */
  public record Stored(String key, long sizeBytes, String eTag, long modifiedMillis)
      implements Serializable {
    Stored(String key, long sizeBytes, String eTag, @Nullable Instant modified) {
      this(key, sizeBytes, eTag, modified == null ? 0 : modified.toEpochMilli());
    }
  }

  /**
   * What a listing found.
   *
   * @param prefixes the common prefixes of deeper keys, each with its closing slash
   */
  public record Level(List<Stored> objects, List<String> prefixes) {}

  public String uri(String key) {
    return "s3://" + name + (key.isEmpty() ? "" : "/" + key);
  }

  /**
   * Returns whether the bucket accepts Content-MD5. S3 Express does not, and only its buckets and
   * access points have these suffixes.
   */
  boolean takesMd5() {
    return !name.endsWith("--x-s3") && !name.endsWith("--xa-s3");
  }

  <T> T call(String key, Function<S3Client, T> request) throws IOException {
    try {
      return request.apply(endpoint.client());
    } catch (SdkException | UncheckedIOException failure) {
      throw Errors.translate(failure, this, key);
    }
  }

  /**
   * Makes a request that writes. A store does not say which rule of a policy denied a write, so
   * advice on encryption, a common cause, is added.
   */
  <T> T write(String key, Function<S3Client, T> request) throws IOException {
    try {
      return call(key, request);
    } catch (AccessDeniedException denied) {
      throw new AccessDeniedException(
          denied.getFile(), null, denied.getReason() + ". " + endpoint.encryption().advice());
    }
  }

  Optional<HeadObjectResponse> head(String key) throws IOException {
    try {
      return Optional.of(call(key, s3 -> s3.headObject(head -> head.bucket(name).key(key))));
    } catch (NoSuchFileException absent) {
      return Optional.empty();
    } catch (AccessDeniedException denied) {
      requireAbsent(key, denied);
      return Optional.empty();
    }
  }

  /**
   * Rethrows a denied HEAD request unless the key is in fact absent. A user who is confined to a
   * prefix is denied the folder's own name, and may be denied any missing key. Only a listing can
   * tell those cases from a forbidden object.
   */
  private void requireAbsent(String key, AccessDeniedException denied) throws IOException {
    try {
      if (firstKeyUnder(key).filter(key::equals).isEmpty()) {
        return;
      }
    } catch (AccessDeniedException outside) {
      if (mayList(key + "/")) {
        return;
      }
      // The listing's error is thrown because it has an error code, which a response to HEAD lacks.
      throw outside;
    } catch (RefusedRequestException unlistable) {
      // A directory bucket refuses to list such a prefix. It has no permissions by prefix either,
      // so the denial is real.
    }
    throw denied;
  }

  private boolean mayList(String prefix) throws IOException {
    try {
      firstKeyUnder(prefix);
      return true;
    } catch (AccessDeniedException denied) {
      return false;
    }
  }

  public Optional<Stored> find(String key) throws IOException {
    try {
      return head(key)
          .map(found -> new Stored(key, found.contentLength(), found.eTag(), found.lastModified()));
    } catch (RefusedRequestException unexplained) {
      // The answer to HEAD has no body, so only another request can say what is wrong.
      if (unexplained.status() == RefusedRequestException.BAD_REQUEST) {
        firstKeyUnder(key + "/");
      }
      throw unexplained;
    }
  }

  public boolean hasKeysUnder(String prefix) throws IOException {
    return firstKeyUnder(prefix).isPresent();
  }

  private Optional<String> firstKeyUnder(String prefix) throws IOException {
    ListObjectsV2Request.Builder request = listing(prefix).maxKeys(1);
    while (true) {
      ListObjectsV2Response page = page(request.build());
      if (!page.contents().isEmpty() || !page.isTruncated()) {
        return page.contents().stream().findFirst().map(S3Object::key);
      }
      request.continuationToken(page.nextContinuationToken());
    }
  }

  /** Returns the objects under a prefix, at any depth. */
  List<Stored> listAll(String prefix) throws IOException {
    return list(listing(prefix)).objects();
  }

  /** Returns what is under a prefix, down to the next slash. */
  public Level listLevel(String prefix) throws IOException {
    return list(listing(prefix).delimiter("/"));
  }

  private ListObjectsV2Request.Builder listing(String prefix) {
    return ListObjectsV2Request.builder().bucket(name).prefix(prefix);
  }

  private Level list(ListObjectsV2Request.Builder request) throws IOException {
    Level all = new Level(new ArrayList<>(), new ArrayList<>());
    while (true) {
      ListObjectsV2Response page = page(request.build());
      page.contents()
          .forEach(
              one ->
                  all.objects()
                      .add(new Stored(one.key(), one.size(), one.eTag(), one.lastModified())));
      page.commonPrefixes().forEach(common -> all.prefixes().add(common.prefix()));
      if (!page.isTruncated()) {
        return all;
      }
      request.continuationToken(page.nextContinuationToken());
    }
  }

  /**
   * Fetches one page of a listing, and retries an incomplete one. The SDK parses a response that
   * was cut off before its first byte as an empty listing.
   */
  private ListObjectsV2Response page(ListObjectsV2Request request) throws IOException {
    for (int attempt = 0; attempt < Endpoint.attempts(); attempt++) {
      ListObjectsV2Response page = call(request.prefix(), s3 -> s3.listObjectsV2(request));
      if (page.isTruncated() != null
          && (!page.isTruncated() || page.nextContinuationToken() != null)) {
        return page;
      }
    }
    throw new IOException(
        endpoint.describe() + " gave no whole listing of " + uri(request.prefix()));
  }

  /**
   * Returns the bytes between two offsets, or up to the object's end if that comes first.
   *
   * @param version the version to read, or null for whichever the first request finds
   */
  public InputStream read(String key, @Nullable Stored version, long from, long to) {
    return new RangedInput(this, key, version, from, to);
  }

  /** Returns the text of a small object. */
  Optional<String> readText(String key) throws IOException {
    try (InputStream in = read(key, null, 0, Long.MAX_VALUE)) {
      return Optional.of(new String(in.readAllBytes(), UTF_8));
    } catch (NoSuchFileException absent) {
      return Optional.empty();
    } catch (AccessDeniedException denied) {
      requireAbsent(key, denied);
      return Optional.empty();
    }
  }

  void writeText(String key, String text, Precondition precondition) throws IOException {
    try (Upload upload = new Upload(this, key, key)) {
      upload.write(ByteBuffer.wrap(text.getBytes(UTF_8)));
      upload.complete(precondition);
    }
  }

  public void delete(String key) throws IOException {
    delete(key, null);
  }

  /**
   * Deletes one version permanently. With no version id, a versioned bucket only adds a delete
   * marker.
   */
  void delete(String key, @Nullable String versionId) throws IOException {
    try {
      call(key, s3 -> s3.deleteObject(delete -> delete.bucket(name).key(key).versionId(versionId)));
    } catch (NoSuchFileException gone) {
      // Amazon reports success for a missing key, but some other stores answer 404.
    }
  }

  /** Deletes one by one, since stores disagree on the checksum that a bulk delete must have. */
  public void deleteAll(String prefix) throws IOException {
    Requests.forEach(listAll(prefix), object -> delete(object.key()));
  }
}
