package dev.joist.s3;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.net.URI;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import software.amazon.awssdk.core.checksums.RequestChecksumCalculation;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.services.s3.S3Client;

/**
 * A test's own prefix on the server that {@code scripts/with-s3} starts. Joist reaches it through a
 * proxy, and the test itself directly.
 */
public final class Store implements BeforeEachCallback, AfterEachCallback {
  private static final String BUCKET = System.getenv("JOIST_TEST_BUCKET");

  private final String prefix = UUID.randomUUID() + "/";
  private final Set<String> properties = new HashSet<>();
  private String bucket = BUCKET;
  private S3Client s3;
  private FaultProxy proxy;

  @Override
  public void beforeEach(ExtensionContext context) throws IOException {
    assertTrue(BUCKET != null, "Run these tests with scripts/with-s3");
    URI server = URI.create(System.getenv("AWS_ENDPOINT_URL"));
    assertEquals("127.0.0.1", server.getHost());
    assertEquals("true", System.getenv("AWS_EC2_METADATA_DISABLED"));
    s3 =
        S3Client.builder()
            .endpointOverride(server)
            .forcePathStyle(true)
            .disableS3ExpressSessionAuth(true)
            .requestChecksumCalculation(RequestChecksumCalculation.WHEN_REQUIRED)
            .build();
    proxy = new FaultProxy(server.getPort());
    set("aws.endpointUrl", proxy.url());
    set("aws.maxAttempts", "3");
  }

  /** Sets a system property until the test ends. */
  void set(String property, String value) {
    properties.add(property);
    System.setProperty(property, value);
  }

  /** Moves the test to a new bucket, whose name has this ending. */
  void useOwnBucket(String ending) {
    bucket = "joist-" + prefix.substring(0, 8) + ending;
    s3.createBucket(create -> create.bucket(bucket));
  }

  void useBucketWithVersions() {
    useOwnBucket("");
    s3.putBucketVersioning(
        put -> put.bucket(bucket).versioningConfiguration(to -> to.status("Enabled")));
  }

  /** The key of every version, and of every marker of a deleted key. */
  List<String> versions() {
    var all = s3.listObjectVersionsPaginator(list -> list.bucket(bucket).prefix(prefix));
    return Stream.concat(
            all.versions().stream().map(version -> version.key()),
            all.deleteMarkers().stream().map(marker -> marker.key()))
        .map(key -> key.substring(prefix.length()))
        .toList();
  }

  FaultProxy proxy() {
    return proxy;
  }

  /** Points a process at the proxy too. */
  ProcessBuilder proxied(ProcessBuilder command) {
    command.environment().put("AWS_ENDPOINT_URL", proxy.url());
    return command;
  }

  public String uri(String name) {
    return "s3://" + bucket + "/" + prefix + name;
  }

  public String write(String name, String text) {
    return write(name, text.getBytes(UTF_8));
  }

  /** Writes an object, and gives its URI. */
  public String write(String name, byte[] bytes) {
    s3.putObject(put -> put.bucket(bucket).key(prefix + name), RequestBody.fromBytes(bytes));
    return uri(name);
  }

  public byte[] bytes(String name) {
    return s3.getObjectAsBytes(get -> get.bucket(bucket).key(prefix + name)).asByteArray();
  }

  public String read(String name) {
    return new String(bytes(name), UTF_8);
  }

  /** Every key, hidden ones too. */
  public List<String> keys() {
    return s3.listObjectsV2Paginator(list -> list.bucket(bucket).prefix(prefix)).contents().stream()
        .map(object -> object.key().substring(prefix.length()))
        .sorted()
        .toList();
  }

  /** The text of each object in a directory, by its path there. */
  Map<String, String> directory(String name) {
    return keys().stream()
        .filter(key -> key.startsWith(name + "/"))
        .collect(Collectors.toMap(key -> key.substring(name.length() + 1), this::read));
  }

  List<String> openUploads() {
    return s3.listMultipartUploadsPaginator(list -> list.bucket(bucket)).uploads().stream()
        .map(upload -> upload.key())
        .filter(key -> key.contains(prefix))
        .toList();
  }

  /** No test may leave scratch or an upload, however its runs ended. */
  @Override
  public void afterEach(ExtensionContext context) throws IOException {
    properties.forEach(System::clearProperty);
    try (S3Client client = s3;
        FaultProxy open = proxy) {
      if (client != null && open != null) {
        assertEquals(List.of(), openUploads());
        assertEquals(
            List.of(),
            keys().stream().filter(key -> key.matches(".*(\\.joist-|/_temporary$).*")).toList());
      }
    }
  }
}
