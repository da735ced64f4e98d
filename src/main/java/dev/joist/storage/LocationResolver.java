package dev.joist.storage;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.joist.job.InvalidJobException;
import dev.joist.runner.LocalOptions;
import dev.joist.storage.s3.Bucket;
import dev.joist.storage.s3.Endpoint;
import dev.joist.words.DatabaseUrls;
import java.io.Closeable;
import java.net.URLDecoder;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.beam.sdk.options.PipelineOptions;
import org.jspecify.annotations.Nullable;

/**
 * Turns the paths and URIs that users write into locations. Until it is closed, it keeps the
 * clients of their file systems open, and Hadoop's secrets out of the options.
 */
public final class LocationResolver implements AutoCloseable {
  private static final Pattern HDFS = Pattern.compile("(?is)hdfs:(?://([^/]*))?(/.*)?");
  private static final Pattern S3 = Pattern.compile("(?is)s3a?://([^/]*)(.*)");
  private static final Pattern FILE = Pattern.compile("(?is)file:(?://(?:localhost)?(?=/))?(.*)");
  private static final Pattern OTHER = Pattern.compile("(?s)(?i:hdfs:|[a-zA-Z][\\w+.-]+://).*");

  private static volatile boolean mayConfigureHadoopSecurity;

  private final PipelineOptions options;
  private final UnaryOperator<Storage> layer;
  private final Queue<Closeable> leases = new ConcurrentLinkedQueue<>();
  private @Nullable Endpoint endpoint;

  public LocationResolver(PipelineOptions options) {
    this(options, UnaryOperator.identity());
  }

  /** A resolver that wraps each storage with {@code layer}. */
  public LocationResolver(PipelineOptions options, UnaryOperator<Storage> layer) {
    this.options = options;
    this.layer = layer;
    if (options instanceof LocalOptions) {
      // Local options are never serialized, so no secrets need removing, and asking for Hadoop's
      // settings would load Hadoop.
      return;
    }
    try {
      leases.add(HadoopSettings.restrict(options)::run);
    } catch (NoClassDefFoundError absent) {
      // Hadoop is optional, and without it the options have none of its settings.
    }
  }

  /** Returns whether a path is a URI, and so must not be resolved against a folder. */
  public static boolean isUri(String given) {
    return FILE.matcher(given).matches()
        || OTHER.matcher(given).matches()
        || DatabaseUrls.isUrl(given);
  }

  /**
   * Lets the site's configuration turn on Kerberos. Hadoop does that for the whole JVM, so only the
   * command calls this. An engine's launcher, or a program that uses the library, does its own
   * login.
   */
  public static void allowHadoopSecurity() {
    mayConfigureHadoopSecurity = true;
  }

  static boolean mayConfigureHadoopSecurity() {
    return mayConfigureHadoopSecurity;
  }

  public Location locate(String given) {
    Location found = parse(given);
    return new Location(layer.apply(found.storage()), found.path());
  }

  private Location parse(String given) {
    Matcher hdfs = HDFS.matcher(given);
    if (hdfs.matches()) {
      return onHdfs(requireNonNullElse(hdfs.group(1), ""), requireNonNullElse(hdfs.group(2), "/"));
    }
    Matcher s3 = S3.matcher(given);
    if (s3.matches()) {
      return onS3(s3.group(1), s3.group(2));
    }
    Matcher file = FILE.matcher(given);
    if (file.matches() && !file.group(1).startsWith("//")) {
      return local(decode(file.group(1)));
    }
    if (given.regionMatches(true, 0, "viewfs:", 0, "viewfs:".length()) && isUri(given)) {
      throw new InvalidJobException(
          given
              + " is a ViewFs path, which Joist does not read. Give the hdfs: path that it is"
              + " mounted from.");
    }
    if (DatabaseUrls.isUrl(given)) {
      throw new InvalidJobException(
          given + " is a database, which can only be an input. Give the path of a file.");
    }
    if (isUri(given)) {
      throw new InvalidJobException(
          given
              + " is no location that Joist knows. Use a path, file:///PATH, hdfs://HOST/PATH or"
              + " s3://BUCKET/KEY.");
    }
    return local(given);
  }

  private Location onHdfs(String authority, String path) {
    if (path.contains(":") || !authority.matches("[\\w.:\\[\\]-]*")) {
      throw new InvalidJobException(
          "hdfs://" + authority + path + " is no HDFS path: it has a colon, or a malformed host.");
    }
    try {
      HadoopStorage storage = HadoopStorage.of(authority, options);
      leases.add(HadoopClients.lease(storage));
      return new Location(storage, Path.of(path).normalize().toString());
    } catch (NoClassDefFoundError absent) {
      throw new InvalidJobException(
          "An hdfs: path needs beam-sdks-java-io-hadoop-file-system and Hadoop's client on the"
              + " class path.");
    }
  }

  private Location onS3(String bucket, String path) {
    if (!bucket.matches("[\\w.-]+")) {
      // The message leaves out the path, since old Hadoop URIs have the secret key before the
      // bucket.
      throw new InvalidJobException(
          "An s3: path has no bucket, or more than its name. Write s3://BUCKET/KEY, and give keys"
              + " in AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY.");
    }
    Deque<String> names = new ArrayDeque<>();
    for (String name : path.split("/", -1)) {
      if (name.equals("..")) {
        names.pollLast();
      } else if (!name.isEmpty() && !name.equals(".")) {
        names.add(name);
      }
    }
    try {
      if (endpoint == null) {
        endpoint = Endpoint.configured();
      }
      return new Location(
          new S3Storage(new Bucket(endpoint, bucket), null), "/" + String.join("/", names));
    } catch (NoClassDefFoundError absent) {
      throw new InvalidJobException(
          "An s3: path needs the AWS SDK's s3 and url-connection-client on the class path.");
    }
  }

  /** A path on this machine. */
  public static Location local(String path) {
    try {
      return new Location(LocalStorage.INSTANCE, Path.of(path).toAbsolutePath().toString());
    } catch (InvalidPathException invalid) {
      throw new InvalidJobException(path + " is no valid path: " + invalid.getReason() + ".");
    }
  }

  private static String decode(String path) {
    boolean encoded = !Pattern.compile("%(?!\\p{XDigit}{2})").matcher(path).find();
    return encoded ? URLDecoder.decode(path.replace("+", "%2B"), UTF_8) : path;
  }

  @Override
  public void close() {
    for (Closeable lease = leases.poll(); lease != null; lease = leases.poll()) {
      Cleanup.attempt("close a client of HDFS", lease);
    }
  }
}
