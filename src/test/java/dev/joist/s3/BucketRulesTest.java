package dev.joist.s3;

import static dev.joist.s3.FaultProxy.error;
import static dev.joist.s3.S3Test.done;
import static dev.joist.s3.S3Test.rows;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.joist.cli.Shell;
import dev.joist.pipeline.Runners;
import dev.joist.s3.FaultProxy.Request;
import dev.joist.storage.Location;
import dev.joist.storage.LocationResolver;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Base64;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.beam.sdk.util.SerializableUtils;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Buckets, policies and stores that have rules of their own, which the proxy enforces. */
@Tag("s3")
class BucketRulesTest {
  private static final String LARGE = "k,a\n" + rows(10_000, "%d," + "x".repeat(1000) + "\n");
  private static final String ENCRYPTION = "x-amz-server-side-encryption";
  private static final String KMS_KEY = "arn:aws:kms:us-east-1:111122223333:key/dummy";
  private static final FaultProxy.Fault DENIED = error(403, "AccessDenied", "");
  private static final FaultProxy.Fault INVALID = error(400, "InvalidRequest", "");

  @RegisterExtension final Store store = new Store();
  private Shell shell;
  private FaultProxy proxy;

  @BeforeEach
  void writeRight(@TempDir Path folder) throws IOException {
    shell = new Shell(folder).write("r.csv", "k\n-1\n");
    proxy = store.proxy();
  }

  private FaultProxy.Rule refuse(Predicate<Request> breaksRule, FaultProxy.Fault answer) {
    return proxy.spoil(breaksRule, Integer.MAX_VALUE, answer);
  }

  /** Runs a join whose result is its left input. */
  private Shell.Result copy(String input, String output, String... more) {
    return shell.run("join " + input + " ~/r.csv --on k -o " + store.uri(output), more);
  }

  private static void assertSameRows(String expected, String found) {
    assertTrue(
        expected.lines().sorted().toList().equals(found.lines().sorted().toList()),
        "The rows are not as expected");
  }

  /** Writes and replaces a small file, a large one and a directory, and reads that. */
  private void assertAllKindsOfOutputWork() throws IOException {
    String small = store.write("small.csv", "k,a\n1,x\n2,y\n");
    done(copy(small, "out.csv"));
    assertEquals("k,a\n1,x\n2,y\n", store.read("out.csv"));
    shell.write("large.csv", LARGE);
    done(copy("~/large.csv", "out.csv", "--overwrite"));
    assertSameRows(LARGE, store.read("out.csv"));
    shell.write("medium.csv", LARGE.substring(0, LARGE.indexOf("\n2000,") + 1));
    done(
        copy(
            "~/medium.csv",
            "shuffled.csv",
            "--strategy=shuffle",
            "--task-memory=2000000",
            "--temp-dir=" + store.uri("")));
    assertSameRows(shell.read("medium.csv"), store.read("shuffled.csv"));
    done(copy(small, "out", "--partition-by=a"));
    String later = store.write("small.csv", "k,a\n3,y\n");
    done(copy(later, "out", "--partition-by=a", "--overwrite", "--other-partitions=keep"));
    done(copy(store.uri("out"), "read.csv"));
    assertEquals("k\n1\n3\n", store.read("read.csv"));
    done(copy(later, "out", "--overwrite", "--other-partitions=drop"));
    assertEquals(Map.of("_SUCCESS", "", "part-00000.csv", "k,a\n3,y\n"), store.directory("out"));
  }

  private void confineTo(String name) {
    String folder = store.uri(name).replaceFirst("s3://[^/]*/", "");
    refuse(
        request -> !request.is("^\\w+ /[^/]*/" + folder) && !request.prefix().startsWith(folder),
        DENIED);
  }

  @Test
  void theOnlyFolderThatAUserHasCanBeTheOutput() throws IOException {
    confineTo("team/");
    shell.write("l.csv", "k\n1\n");
    done(copy("~/l.csv", "team/"));
    Map<String, String> first = Map.of("_SUCCESS", "", "part-00000.csv", "k\n1\n");
    assertEquals(first, store.directory("team"));
    assertThat(copy("~/r.csv", "team/").err(), containsString("exists. Use --overwrite"));
    proxy.spoil(request -> request.is("^PUT .*/team/_SUCCESS"), 3, error(500, "InternalError", ""));
    assertEquals(1, copy("~/r.csv", "team/", "--overwrite").exit());
    assertEquals(first, store.directory("team"));
    done(copy("~/r.csv", "team/", "--overwrite"));
    assertEquals(Map.of("_SUCCESS", "", "part-00000.csv", "k\n-1\n"), store.directory("team"));
  }

  /** Amazon tells that a key is missing only to those who may list the bucket. */
  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aUserWhoIsConfinedToOneFolderWorksInIt(boolean missingKeysAreForbidden) throws IOException {
    confineTo("");
    proxy.always(
        "^(HEAD|GET) [^?]*$",
        server -> {
          byte[] answer = server.call();
          boolean missing = new String(answer, ISO_8859_1).startsWith("HTTP/1.1 404");
          return missing && missingKeysAreForbidden ? DENIED.answer(server) : answer;
        });
    store.write("small.csv", "k,a\n0,w\n");
    for (String input : List.of("", "*.csv")) {
      assertEquals(
          "k,a\n0,w\n", done(shell.run("join " + store.uri(input) + " ~/r.csv --on k")).out());
    }
    assertAllKindsOfOutputWork();
  }

  @Test
  void aForbiddenFileIsNotTakenForAMissingOne() {
    refuse(request -> request.is("^(HEAD|GET) [^?]*secret.csv"), DENIED);
    String secret = store.write("secret.csv", "k\n1\n");
    assertThat(copy(secret, "out.csv").err(), containsString("No permission to use " + secret));
  }

  @Test
  void objectLockGetsItsChecksumsAndKeepsEveryVersion() throws IOException {
    store.useBucketWithVersions();
    FaultProxy.Rule retained = proxy.always("^DELETE .*versionId", DENIED);
    refuse(
        request ->
            request.is("^PUT")
                && request.header("x-amz-copy-source").isEmpty()
                && request.header("Content-MD5").isEmpty(),
        INVALID);
    assertAllKindsOfOutputWork();
    assertTrue(retained.tripped());
  }

  @Test
  void aBucketWithVersionsKeepsThoseOfOutputsAndNoneOfScratch() throws IOException {
    store.useBucketWithVersions();
    assertAllKindsOfOutputWork();
    assertEquals(2, Collections.frequency(store.versions(), "out.csv"));
    assertEquals(
        List.of(), store.versions().stream().filter(key -> key.contains(".joist-")).toList());
  }

  private void demandEncryption(String algorithm, String key) {
    proxy.withhold(ENCRYPTION + ".*");
    refuse(
        request ->
            request.is("^PUT [^?]*$|^POST .*\\?uploads")
                && !(request.header(ENCRYPTION).equals(Optional.of(algorithm))
                    && request.header(ENCRYPTION + "-aws-kms-key-id").orElse("").equals(key)),
        DENIED);
    refuse(request -> request.is("uploadId") && request.header(ENCRYPTION).isPresent(), INVALID);
  }

  @ParameterizedTest
  @CsvSource({"AES256, '', AES256", "'', " + KMS_KEY + ", aws:kms"})
  void everyWriteAsksForTheEncryptionThatAPolicyDemands(String algorithm, String key, String sent)
      throws IOException {
    demandEncryption(sent, key);
    Shell.Result refused = copy("~/r.csv", "out.csv");
    assertEquals(2, refused.exit());
    assertThat(refused.err(), containsString("set JOIST_S3_ENCRYPTION"));
    store.set("joist.s3.encryption", algorithm);
    store.set("joist.s3.kmsKey", key);
    assertAllKindsOfOutputWork();
  }

  @Test
  void theEncryptionTravelsToWorkersThatHaveNoSetting() throws IOException {
    demandEncryption("AES256", "");
    store.set("joist.s3.encryption", "AES256");
    try (LocationResolver resolver = new LocationResolver(Runners.localOptions())) {
      Location sent = SerializableUtils.clone(resolver.locate(store.uri("fragment")));
      store.set("joist.s3.encryption", "");
      sent.create().close();
    }
    assertEquals(List.of("fragment"), store.keys());
  }

  @Test
  void anEncryptionThatCannotWorkIsNamed() {
    store.set("joist.s3.kmsKey", KMS_KEY);
    proxy.always("^PUT", error(400, "KMS.NotFoundException", ""));
    assertThat(copy("~/r.csv", "out.csv").err(), containsString("JOIST_S3_KMS_KEY"));
    store.set("joist.s3.encryption", "AES256");
    assertThat(copy("~/r.csv", "out.csv").err(), containsString("AES256 takes no key"));
    store.set("joist.s3.encryption", "yes");
    assertThat(copy("~/r.csv", "out.csv").err(), containsString("must be one of AES256, aws:kms"));
  }

  @Test
  void aDirectoryBucketOfS3ExpressWorksAndIsSwept() throws IOException {
    store.useOwnBucket("--use1-az4--x-s3");
    proxy.withhold("x-amz-s3session-token");
    FaultProxy.Rule session =
        proxy.always(
            "\\?session",
            FaultProxy.answer(
                200,
                """
                <CreateSessionResult><Credentials><AccessKeyId>dummy</AccessKeyId>
                <SecretAccessKey>dummy</SecretAccessKey><SessionToken>dummy</SessionToken>
                <Expiration>2999-01-01T00:00:00Z</Expiration></Credentials></CreateSessionResult>
                """));
    refuse(request -> !request.prefix().matches("(.*/)?"), INVALID);
    refuse(
        request ->
            request.header("Content-MD5").isPresent() || request.is("[?&]version|start-after"),
        error(501, "NotImplemented", ""));
    proxy.always("list-type", server -> inReverseOrder(new String(server.call(), ISO_8859_1)));
    store.write(".joist-" + UUID.randomUUID() + "/of-a-killed-run", "");
    assertAllKindsOfOutputWork();
    assertTrue(session.tripped());
  }

  private static byte[] inReverseOrder(String listing) {
    Pattern entry = Pattern.compile("<(Contents|CommonPrefixes)>.*?</\\1>");
    Deque<String> entries =
        entry
            .matcher(listing)
            .results()
            .map(MatchResult::group)
            .collect(Collectors.toCollection(ArrayDeque::new));
    return entry.matcher(listing).replaceAll(any -> entries.removeLast()).getBytes(ISO_8859_1);
  }

  /** Whether the parts that were sent for an upload break the rule of Cloudflare R2. */
  private boolean hasUnequalParts(Request completion) {
    SortedMap<Integer, Long> sizes = new TreeMap<>();
    for (Request part : proxy.requests("partNumber")) {
      if (part.parameter("uploadId").equals(completion.parameter("uploadId"))) {
        sizes.put(
            Integer.valueOf(part.parameter("partNumber")),
            part.header("x-amz-copy-source-range")
                .map(range -> range.split("[=-]"))
                .map(range -> Long.parseLong(range[2]) - Long.parseLong(range[1]) + 1)
                .orElseGet(() -> Long.valueOf(part.header("Content-Length").orElseThrow())));
      }
    }
    long first = sizes.get(1);
    return sizes.remove(sizes.lastKey()) > first
        || sizes.values().stream().anyMatch(size -> size != first);
  }

  @ParameterizedTest
  @ValueSource(strings = {"out.csv", "out.parquet"})
  void aStoreThatWantsEqualPartsGetsThem(String output) throws IOException {
    FaultProxy.Rule unequal =
        refuse(
            request -> request.is("^POST .*uploadId") && hasUnequalParts(request),
            error(400, "InvalidPart", ""));
    Random random = new Random(1);
    StringBuilder text = new StringBuilder("k,a\n");
    for (byte[] noise = new byte[3000]; text.length() < 42_000_000; random.nextBytes(noise)) {
      text.append("1,").append(Base64.getEncoder().encodeToString(noise)).append('\n');
    }
    shell.write("l.csv", text.toString());
    done(copy("~/l.csv", output, "--split-size=21000000"));
    assertTrue(unequal.tripped());
    done(copy(store.uri(output), "out"));
    done(shell.run("join " + store.uri("out") + " ~/r.csv --on k -o ~/back.csv"));
    assertTrue(shell.read("back.csv").contentEquals(text), "The rows are not as expected");
  }
}
