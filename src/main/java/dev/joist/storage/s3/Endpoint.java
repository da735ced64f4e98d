package dev.joist.storage.s3;

import dev.joist.job.InvalidJobException;
import java.io.Serializable;
import java.net.URI;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import javax.xml.stream.XMLStreamException;
import software.amazon.awssdk.auth.credentials.AwsCredentials;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProvider;
import software.amazon.awssdk.auth.credentials.DefaultCredentialsProvider;
import software.amazon.awssdk.awscore.retry.AwsRetryStrategy;
import software.amazon.awssdk.core.SdkSystemSetting;
import software.amazon.awssdk.core.checksums.RequestChecksumCalculation;
import software.amazon.awssdk.core.checksums.ResponseChecksumValidation;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.http.urlconnection.UrlConnectionHttpClient;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.regions.providers.AwsProfileRegionProvider;
import software.amazon.awssdk.regions.providers.AwsRegionProviderChain;
import software.amazon.awssdk.regions.providers.DefaultAwsRegionProviderChain;
import software.amazon.awssdk.regions.providers.SystemSettingsRegionProvider;
import software.amazon.awssdk.retries.api.RetryStrategy;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.S3ClientBuilder;

/**
 * Where requests go. It travels to the workers, so it holds no credential: each JVM signs in by
 * itself.
 *
 * @param url the address of a store other than Amazon's, or empty
 * @param region the region to sign for, until a bucket names its own
 * @param encryption what every write asks for
 */
public record Endpoint(String url, String region, Encryption encryption) implements Serializable {
  private static final int ATTEMPTS = 8;

  /** A store may say nothing while it copies a part. */
  private static final Duration READ_TIMEOUT = Duration.ofMinutes(2);

  /** The clients of this JVM. They own no threads or connections, so they are never closed. */
  private static final Map<Endpoint, S3Client> CLIENTS = new ConcurrentHashMap<>();

  /** Returns what the SDK's variables, properties and profile say. */
  public static Endpoint configured() {
    try {
      Optional<URI> url;
      try (S3Client usual = builder().region(Region.US_EAST_1).build()) {
        url = usual.serviceClientConfiguration().endpointOverride();
      }
      if (url.isPresent()
          && (url.get().getHost() == null || url.get().toString().matches(".*[@?].*"))) {
        throw badSettings();
      }
      return new Endpoint(
          url.map(URI::toString).orElse(""),
          configuredRegion(url.isEmpty()).id(),
          Encryption.configured());
    } catch (SdkException | IllegalArgumentException | NullPointerException refused) {
      // The SDK's message would repeat the setting, which may hold a secret.
      throw badSettings();
    }
  }

  private static InvalidJobException badSettings() {
    return new InvalidJobException(
        "The AWS settings cannot be used. AWS_ENDPOINT_URL, if it is set, must be like"
            + " https://HOST:PORT, with no keys in it, and the files in ~/.aws must be well-formed.");
  }

  private static Region configuredRegion(boolean onAws) {
    try {
      return onAws
          ? new DefaultAwsRegionProviderChain().getRegion()
          : new AwsRegionProviderChain(
                  new SystemSettingsRegionProvider(), new AwsProfileRegionProvider())
              .getRegion();
    } catch (SdkException none) {
      return Region.US_EAST_1;
    }
  }

  private static S3ClientBuilder builder() {
    return S3Client.builder()
        .httpClientBuilder(UrlConnectionHttpClient.builder().socketTimeout(READ_TIMEOUT));
  }

  /** Returns how often a request is sent, and a read begun anew, before it counts as failed. */
  static int attempts() {
    return SdkSystemSetting.AWS_MAX_ATTEMPTS.getIntegerValue().orElse(ATTEMPTS);
  }

  S3Client client() {
    return CLIENTS.computeIfAbsent(this, Endpoint::newClient);
  }

  private S3Client newClient() {
    AwsCredentialsProvider usual = DefaultCredentialsProvider.builder().build();
    RetryStrategy retries =
        AwsRetryStrategy.standardRetryStrategy().toBuilder()
            .maxAttempts(attempts())
            // Many tasks share the client, and throttling is when they most need their retries.
            .circuitBreakerEnabled(false)
            // Java's HTTP client reports no error for a truncated response, so only the XML parser
            // notices.
            .retryOnExceptionOrCauseInstanceOf(XMLStreamException.class)
            .retryOnException(Errors::isConflict)
            .build();
    S3ClientBuilder builder =
        builder()
            .region(Region.of(region))
            .credentialsProvider(() -> signIn(usual))
            .overrideConfiguration(settings -> settings.retryStrategy(retries))
            // Many compatible stores refuse the newer checksums and chunked uploads.
            .requestChecksumCalculation(RequestChecksumCalculation.WHEN_REQUIRED)
            .responseChecksumValidation(ResponseChecksumValidation.WHEN_REQUIRED)
            .serviceConfiguration(settings -> settings.chunkedEncodingEnabled(false));
    return url.isEmpty()
        ? builder.crossRegionAccessEnabled(true).build()
        : builder.endpointOverride(URI.create(url)).forcePathStyle(true).build();
  }

  private static AwsCredentials signIn(AwsCredentialsProvider provider) {
    try {
      return provider.resolveCredentials();
    } catch (SdkException none) {
      throw new InvalidJobException(
          "No AWS credentials were found. Set AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY, or"
              + " AWS_PROFILE, or sign in again with aws login or aws sso login. On a cluster each"
              + " worker needs its own.");
    }
  }

  String describe() {
    return url.isEmpty() ? "Amazon S3" : url;
  }
}
