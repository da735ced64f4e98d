package dev.joist.storage.s3;

import java.io.Closeable;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.apache.commons.io.function.IOConsumer;
import software.amazon.awssdk.services.s3.model.HeadObjectResponse;

/**
 * A lease that marks a scratch prefix as in use. An object store has no locks that end with their
 * process, so this object names the process and is rewritten every minute.
 */
final class Claim implements Closeable {
  static final String NAME = "claim";

  private static final Duration RENEWAL = Duration.ofMinutes(1);
  private static final Duration EXPIRY = Duration.ofMinutes(20);

  private final ScheduledExecutorService renewer =
      Executors.newSingleThreadScheduledExecutor(
          renewal -> {
            Thread thread = new Thread(renewal, "joist-claim");
            thread.setDaemon(true);
            return thread;
          });

  /**
   * Claims a prefix.
   *
   * @param machine the id of this process's PID namespace
   */
  @SuppressWarnings("FutureReturnValueIgnored") // A renewal throws nothing.
  Claim(Bucket bucket, String prefix, String machine, Precondition precondition)
      throws IOException {
    IOConsumer<Precondition> write =
        expected ->
            bucket.writeText(
                prefix + NAME,
                machine + " " + ProcessHandle.current().pid() + " " + UUID.randomUUID(),
                expected);
    write.accept(precondition);
    renewer.scheduleWithFixedDelay(
        () -> {
          try {
            write.accept(Precondition.NONE);
          } catch (IOException | RuntimeException failure) {
            // The renewal is tried many more times before the claim expires.
          }
        },
        RENEWAL.toSeconds(),
        RENEWAL.toSeconds(),
        TimeUnit.SECONDS);
  }

  /**
   * If a prefix is abandoned, returns the precondition with which exactly one run can take over its
   * claim.
   */
  static Optional<Precondition> ifAbandoned(Bucket bucket, String prefix, String machine)
      throws IOException {
    Optional<HeadObjectResponse> claim = bucket.head(prefix + NAME);
    if (claim.isEmpty()) {
      return Optional.of(Precondition.ABSENT);
    }
    String[] owner = bucket.readText(prefix + NAME).orElse("").split(" ", -1);
    boolean dead =
        owner.length == 3
            && owner[0].equals(machine)
            && ProcessHandle.of(Long.parseLong(owner[1])).isEmpty();
    return dead || hasExpired(claim.get())
        ? Optional.of(Precondition.still(claim.get().eTag()))
        : Optional.empty();
  }

  /** Compares the claim's age with the store's clock, since this machine's clock may be wrong. */
  private static boolean hasExpired(HeadObjectResponse claim) {
    return claim
        .sdkHttpResponse()
        .firstMatchingHeader("Date")
        .map(now -> DateTimeFormatter.RFC_1123_DATE_TIME.parse(now, Instant::from))
        .filter(now -> now.isAfter(claim.lastModified().plus(EXPIRY)))
        .isPresent();
  }

  @Override
  public void close() {
    renewer.shutdown();
  }
}
