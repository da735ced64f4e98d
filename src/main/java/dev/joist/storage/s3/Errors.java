package dev.joist.storage.s3;

import dev.joist.job.InvalidJobException;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.util.Set;
import software.amazon.awssdk.awscore.exception.AwsServiceException;
import software.amazon.awssdk.core.exception.AbortedException;

/**
 * Turns the SDK's exceptions into those of a local disk. Of a store's answer only the status and
 * the code are kept, since its message may repeat the request's credentials.
 */
final class Errors {
  private static final int UNAUTHORIZED = 401;
  private static final int FORBIDDEN = 403;
  private static final int NOT_FOUND = 404;

  private static final Set<String> SIGN_IN_CODES =
      Set.of(
          "AuthorizationHeaderMalformed",
          "ExpiredToken",
          "InvalidAccessKeyId",
          "InvalidToken",
          "RequestTimeTooSkewed",
          "SignatureDoesNotMatch",
          "TokenRefreshRequired");

  private Errors() {}

  /**
   * Returns whether a conditional write collided with another request for its key. A retry shows
   * which of them won.
   */
  static boolean isConflict(Throwable failure) {
    return failure instanceof AwsServiceException answer
        && answer.statusCode() == RefusedRequestException.CONFLICT;
  }

  /**
   * Translates an SDK failure. It throws {@link InvalidJobException} for a problem that only the
   * user can fix, and returns any other.
   */
  static IOException translate(RuntimeException failure, Bucket bucket, String key) {
    if (failure instanceof AwsServiceException answer) {
      return ofAnswer(answer, bucket, key);
    }
    if (failure instanceof AbortedException) {
      Thread.currentThread().interrupt();
      return new InterruptedIOException();
    }
    Throwable root = failure;
    while (root.getCause() != null) {
      root = root.getCause();
    }
    if (root instanceof InvalidJobException known) {
      throw known;
    }
    return new IOException(
        "Cannot reach %s for %s (%s)"
            .formatted(
                bucket.endpoint().describe(),
                bucket.uri(key),
                root instanceof IOException ? root : root.getClass().getSimpleName()));
  }

  private static IOException ofAnswer(AwsServiceException answer, Bucket bucket, String key) {
    int status = answer.statusCode();
    String given = answer.awsErrorDetails() == null ? null : answer.awsErrorDetails().errorCode();
    String code = given != null && given.matches("[A-Za-z.]{1,40}") ? given : "";
    String reason = (status + " " + code).strip();
    String store = bucket.endpoint().describe();
    if (status == UNAUTHORIZED || SIGN_IN_CODES.contains(code)) {
      throw new InvalidJobException(
          ("%s refused the sign-in for %s (%s). Check the keys or the profile, AWS_REGION and this"
                  + " machine's clock.")
              .formatted(store, bucket.uri(""), reason));
    }
    if (code.equals("NoSuchBucket") || code.equals("InvalidBucketName")) {
      throw new InvalidJobException(
          "The bucket %s does not exist at %s. Check its name and AWS_ENDPOINT_URL, or create it."
              .formatted(bucket.name(), store));
    }
    if (code.startsWith("KMS.")) {
      throw new InvalidJobException(
          "%s cannot use the key for %s (%s). %s."
              .formatted(store, bucket.uri(key), reason, bucket.endpoint().encryption().advice()));
    }
    return switch (status) {
      case FORBIDDEN -> new AccessDeniedException(bucket.uri(key), null, reason);
      case NOT_FOUND -> new NoSuchFileException(bucket.uri(key));
      default ->
          new RefusedRequestException(
              "%s answered %s for %s".formatted(store, reason, bucket.uri(key)), status);
    };
  }
}
