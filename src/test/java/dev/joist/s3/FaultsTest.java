package dev.joist.s3;

import static dev.joist.s3.FaultProxy.before;
import static dev.joist.s3.FaultProxy.cutAfter;
import static dev.joist.s3.FaultProxy.error;
import static dev.joist.s3.FaultProxy.lostAnswer;
import static dev.joist.s3.S3Test.done;
import static dev.joist.s3.S3Test.rows;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.hasItem;
import static org.hamcrest.Matchers.hasSize;
import static org.hamcrest.Matchers.not;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.joist.Processes;
import dev.joist.cli.Main;
import dev.joist.cli.Shell;
import dev.joist.cli.Shell.Result;
import dev.joist.pipeline.Runners;
import dev.joist.storage.Listing;
import dev.joist.storage.Location;
import dev.joist.storage.LocationResolver;
import dev.joist.table.FileHead;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.apache.beam.sdk.util.SerializableUtils;
import org.apache.commons.codec.digest.DigestUtils;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A store that fails, and runs that meet. {@link Store} sees that none leaves anything behind. */
@Tag("s3")
class FaultsTest {
  private static final String LARGE = "k,a\n" + rows(12_000, "%d," + "x".repeat(1000) + "\n");
  private static final FaultProxy.Fault CONFLICT = error(409, "ConditionalRequestConflict", "");
  private static final String SMALL = "k,a\n1,x\n";
  private static final Map<String, String> OLD_PARTS =
      Map.of("_SUCCESS", "", "part-00000.csv", "old 0", "part-00009.csv", "old 9");
  private static final Map<String, String> OLD_PARTITIONS =
      Map.of("_SUCCESS", "", "a=old/part-00000.csv", "kept", "a=x/part-00009.csv", "old 9");

  @RegisterExtension final Store store = new Store();
  @RegisterExtension final Processes processes = new Processes();
  private Shell shell;
  private FaultProxy proxy;

  @BeforeEach
  void writeRight(@TempDir Path folder) throws IOException {
    shell = new Shell(folder).write("r.csv", "k\n-1\n");
    proxy = store.proxy();
  }

  /** Returns a command whose result is the text itself. */
  private String copy(String text, String output) {
    return "join %s %s --on k -o %s"
        .formatted(store.write("l.csv", text), shell.path("r.csv"), store.uri(output));
  }

  private Processes.Started start(String command) throws IOException {
    return processes.start(
        store.proxied(Processes.java(shell.path(""), Main.class, command.split(" "))));
  }

  private void assertResult(String expected) {
    assertTrue(expected.equals(store.read("out.csv")), "out.csv is not as expected");
  }

  @Test
  void throttlingIsWaitedOut() {
    List<FaultProxy.Rule> rules =
        Stream.of("GET .*l.csv", "list-type", "partNumber", "POST .*uploadId", "DELETE")
            .map(pattern -> proxy.once(pattern, error(503, "SlowDown", "")))
            .toList();
    done(shell.run(copy(LARGE, "out.csv")));
    assertResult(LARGE);
    assertTrue(rules.stream().allMatch(FaultProxy.Rule::tripped));
  }

  @Test
  void aCutReadGoesOnWhereItWas() {
    FaultProxy.Rule cuts = proxy.spoil(request -> request.is("GET .*l.csv"), 40, cutAfter(0.3));
    done(shell.run(copy(LARGE, "out.csv")));
    assertResult(LARGE);
    assertTrue(cuts.tripped());
  }

  @Test
  void readsThatAreAlwaysCutFailTheRunAndBlameNoFile() throws IOException {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(packed)) {
      out.write(LARGE.getBytes(UTF_8));
    }
    proxy.once("GET .*l.csv.gz", cutAfter(0.5));
    proxy.always("GET .*l.csv.gz", cutAfter(0));
    Result result =
        shell.run("join " + store.write("l.csv.gz", packed.toByteArray()) + " ~/r.csv --on k");
    assertEquals(1, result.exit(), result.err());
    assertThat(result.err(), containsString("The connection dropped 3 times"));
  }

  @ParameterizedTest
  @ValueSource(doubles = {0, 0.5})
  void aCutListingIsNotTakenForAShortOne(double share) {
    store.write("in/a/1.csv", "k\n1\n");
    store.write("in/b/2.csv", "k\n2\n");
    FaultProxy.Rule cut = proxy.once("prefix=.*in%2Fb%2F", cutAfter(share));
    assertEquals("k\n1\n2\n", done(shell.run("join " + store.uri("in") + " ~/r.csv --on k")).out());
    assertTrue(cut.tripped());
  }

  @Test
  void anInputThatIsReplacedMeanwhileFailsTheRun() {
    String command = copy(LARGE, "out.csv");
    proxy.spoil(
        request -> request.is("GET .*l.csv") && !request.header("Range").get().contains("=0-"),
        1,
        before(() -> store.write("l.csv", LARGE.replace('x', 'y'))));
    Result result = shell.run(command);
    assertEquals(1, result.exit(), result.err());
    assertThat(result.err(), containsString("l.csv changed while it was being joined"));
    assertThat(store.keys(), contains("l.csv"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"joist-.*partNumber=2", "out.csv.*partNumber=1", "POST .*out.csv.uploadId"})
  void aFailedPartLeavesTheOldObject(String request) {
    store.write("out.csv", "old");
    proxy.always(request, error(500, "InternalError", ""));
    Result result = shell.run(copy(LARGE, "out.csv"), "--overwrite", "--split-size=99000000");
    assertEquals(1, result.exit(), result.err());
    assertThat(result.err(), containsString("answered 500 InternalError"));
    assertResult("old");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aWriteWhoseAnswerIsLostStillCounts(boolean large) {
    FaultProxy.Rule lost =
        proxy.once(large ? "POST .*out.csv.uploadId" : "PUT .*out.csv$", lostAnswer());
    done(shell.run(copy(large ? LARGE : SMALL, "out.csv")));
    assertResult(large ? LARGE : SMALL);
    assertTrue(lost.tripped());
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aRivalThatWritesAtTheLastMomentWins(boolean large) {
    proxy.once(
        large ? "POST .*out.csv.uploadId" : "PUT .*out.csv$",
        before(() -> store.write("out.csv", "rival")));
    Result result = shell.run(copy(large ? LARGE : SMALL, "out.csv"));
    assertEquals(2, result.exit(), result.err());
    assertThat(result.err(), containsString("perhaps another run"));
    assertResult("rival");
  }

  @ParameterizedTest
  @ValueSource(strings = {"out.csv", "out"})
  void aConditionalWriteThatMeetsAConflictIsSentAgain(String output) {
    FaultProxy.Rule conflict =
        proxy.spoil(request -> request.header("If-None-Match").isPresent(), 1, CONFLICT);
    done(shell.run(copy(SMALL, output)));
    assertEquals(SMALL, store.read(output.equals("out") ? "out/part-00000.csv" : output));
    assertTrue(conflict.tripped());
  }

  @Test
  void anUploadThatAConflictEndsIsBegunAgain() {
    String completion = "POST .*out.csv.uploadId";
    proxy.once(completion, CONFLICT);
    proxy.once(completion, error(404, "NoSuchUpload", ""));
    done(shell.run(copy(LARGE, "out.csv")));
    assertResult(LARGE);
    assertThat(proxy.requests("POST .*out.csv.uploads"), hasSize(2));
  }

  @Test
  void ofTwoRunsThatLockADirectoryTogetherOneWins() throws Exception {
    CyclicBarrier both = new CyclicBarrier(2);
    proxy.spoil(
        request -> request.is("PUT .*/_temporary"),
        2,
        before(() -> both.await(2, TimeUnit.MINUTES)));
    List<String> texts = List.of(SMALL, "k,a\n2,y\n");
    List<Processes.Started> runs = new ArrayList<>();
    for (String text : texts) {
      shell.write(runs.size() + ".csv", text);
      runs.add(start("join " + runs.size() + ".csv r.csv --on k -o " + store.uri("out")));
    }
    List<Integer> exits = List.of(runs.get(0).finish().exit(), runs.get(1).finish().exit());
    assertEquals(Set.of(0, 2), Set.copyOf(exits));
    assertEquals(
        Map.of("_SUCCESS", "", "part-00000.csv", texts.get(exits.indexOf(0))),
        store.directory("out"));
  }

  private String overOldParts() {
    OLD_PARTS.forEach((name, text) -> store.write("out/" + name, text));
    return copy(SMALL, "out") + " --overwrite";
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "PUT .*/aside/part-00009",
        "PUT .*/out/part-",
        "DELETE .*/out/part-00009",
        "PUT .*/out/_SUCCESS"
      })
  void aDirectoryThatCannotBeReplacedIsPutBack(String step) {
    proxy.spoil(request -> request.is(step), 3, error(500, "InternalError", ""));
    assertEquals(1, shell.run(overOldParts()).exit());
    assertEquals(OLD_PARTS, store.directory("out"));
  }

  private String besideOtherPartitions() {
    OLD_PARTITIONS.forEach((name, text) -> store.write("out/" + name, text));
    return copy("k,a\n1,x\n2,y\n", "out") + " --partition-by a --overwrite";
  }

  @Test
  void otherPartitionsAreNamedOrKeptUntouchedOrDropped() {
    String command = besideOtherPartitions();
    assertThat(shell.run(command).err(), containsString("lacks: a=old."));
    done(shell.run(command, "--other-partitions=keep", "--how=semi"));
    assertEquals(OLD_PARTITIONS, store.directory("out"));
    done(shell.run(command, "--other-partitions=keep"));
    Map<String, String> result =
        Map.of("_SUCCESS", "", "a=x/part-00000.csv", "k\n1\n", "a=y/part-00000.csv", "k\n2\n");
    Map<String, String> merged = store.directory("out");
    assertEquals("kept", merged.remove("a=old/part-00000.csv"));
    assertEquals(result, merged);
    assertEquals(List.of(), proxy.requests("(PUT|DELETE) .*old/"));
    done(shell.run(command, "--other-partitions=drop"));
    assertEquals(result, store.directory("out"));
  }

  @Test
  void aFailureOrAKillAmongKeptPartitionsLosesNothing() throws Exception {
    String command = besideOtherPartitions() + " --other-partitions keep";
    proxy.spoil(request -> request.is("PUT .*/out/_SUCCESS"), 3, error(500, "InternalError", ""));
    assertEquals(1, shell.run(command).exit());
    assertEquals(OLD_PARTITIONS, store.directory("out"));
    endAt("PUT .*/out/_SUCCESS", command, true);
    done(shell.run(copy(SMALL, "other.csv")));
    assertEquals(OLD_PARTITIONS, store.directory("out"));
  }

  @Test
  void aDirectoryHasNoMarkerWhileItIsAMix() {
    List<Map<String, String>> seen = new CopyOnWriteArrayList<>();
    proxy.always("(PUT|DELETE) .*/out/", before(() -> seen.add(store.directory("out"))));
    done(shell.run(overOldParts()));
    Map<String, String> fresh = Map.of("_SUCCESS", "", "part-00000.csv", SMALL);
    seen.forEach(state -> state.remove("_temporary"));
    assertEquals(
        Set.of(OLD_PARTS, fresh),
        seen.stream().filter(state -> state.containsKey("_SUCCESS")).collect(Collectors.toSet()));
  }

  @Test
  void aDirectoryIsTakenBackIfItsReportCannotBeWritten() {
    proxy.always("PUT .*report.json", error(403, "AccessDenied", ""));
    Result result = shell.run(copy(SMALL, "out"), "--report", store.uri("report.json"));
    assertThat(result.err(), containsString("No permission to use " + store.uri("report.json")));
    assertThat(store.keys(), contains("l.csv"));
  }

  /** Ends a run as it makes a request, which takes effect afterwards if the run waits for it. */
  private void endAt(String request, String command, boolean forcibly) throws Exception {
    CompletableFuture<Process> run = new CompletableFuture<>();
    FaultProxy.Rule rule =
        proxy.once(
            request,
            server -> {
              if (forcibly) {
                run.get().destroyForcibly().waitFor();
                return new byte[0];
              }
              run.get().destroy();
              run.get().waitFor(1, TimeUnit.SECONDS);
              return server.call();
            });
    Processes.Started started = start(command);
    run.complete(started.process());
    assertEquals(forcibly ? 137 : 143, started.finish().exit());
    assertTrue(rule.tripped());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"POST .*joist-.*uploads", "joist-.*partNumber=1", "out.csv.*partNumber=1"})
  void anInterruptLeavesTheOldObject(String request) throws Exception {
    store.write("out.csv", "old");
    endAt(request, copy(LARGE, "out.csv") + " --overwrite --split-size=99000000", false);
    assertResult("old");
  }

  @Test
  void theNextRunAbortsTheUploadOfAKilledOne() throws Exception {
    String command = copy(LARGE, "out.csv");
    endAt("out.csv.*partNumber=1", command, true);
    assertThat(store.openUploads(), hasSize(1));
    done(shell.run(command));
    assertResult(LARGE);
  }

  @Test
  void theNextRunPutsBackTheDirectoryOfAKilledOne() throws Exception {
    endAt("DELETE .*/out/part-00009", overOldParts(), true);
    assertThat(
        shell.run("join " + store.uri("out") + " ~/r.csv --on k").err(),
        containsString("has not finished"));
    done(shell.run(copy(SMALL, "other.csv")));
    assertEquals(OLD_PARTS, store.directory("out"));
  }

  @Test
  void theScratchOfAnotherMachineStaysUntilItsClaimIsOld() {
    String claim = ".joist-" + UUID.randomUUID() + "/claim";
    store.write(claim, "elsewhere 999999999 x");
    done(shell.run(copy(SMALL, "out.csv")));
    assertThat(store.keys(), hasItem(claim));
    proxy.always(
        "HEAD .*" + claim,
        server ->
            new String(server.call(), ISO_8859_1)
                .replaceFirst("Last-Modified: .*", "Last-Modified: Wed, 01 Jan 2020 00:00:00 GMT")
                .getBytes(ISO_8859_1));
    done(shell.run(copy(SMALL, "out.csv"), "--overwrite"));
    assertThat(store.keys(), contains("l.csv", "out.csv"));
  }

  @Test
  void whatOnlyTheUserCanMendIsNamed() {
    Result noBucket = shell.run("join s3://no-such-bucket/l.csv ~/r.csv --on k");
    assertEquals(2, noBucket.exit());
    assertThat(noBucket.err(), containsString("The bucket no-such-bucket does not exist"));
    assertThat(
        shell.run("join ~/r.csv ~/r.csv --on k -o s3://no-such-bucket/out.csv").err(),
        containsString("The bucket no-such-bucket does not exist"));
    assertThat(
        shell.run("join " + store.uri("none.csv") + " ~/r.csv --on k").err(),
        containsString("none.csv does not exist"));
  }

  @Test
  void aRefusedSignInIsNamedAndNoCredentialIs() throws Exception {
    String command = copy(SMALL, "out.csv") + " --verbose";
    ProcessBuilder wrong =
        store.proxied(Processes.java(shell.path(""), Main.class, command.split(" ")));
    wrong.environment().put("AWS_SECRET_ACCESS_KEY", "dummy-wrong");
    Result refused = processes.run(wrong);
    assertEquals(2, refused.exit());
    assertThat(refused.err(), containsString("refused the sign-in"));

    wrong.environment().remove("AWS_SECRET_ACCESS_KEY");
    Result none = processes.run(wrong);
    assertThat(none.err(), containsString("No AWS credentials were found"));

    proxy.always("GET", error(400, "InvalidRequest", "Credential=dummy-key-id"));
    Result echoed = start(command).finish();
    assertThat(echoed.err(), containsString("400 InvalidRequest"));

    Result inUri = shell.run("join s3a://dummy-key-id:dummy-secret@bucket/l.csv ~/r.csv --on k");
    store.set("aws.endpointUrl", proxy.url().replace("//", "//dummy-key-id:dummy-secret@"));
    Result inEndpoint = shell.run(command);
    assertEquals(List.of(2, 2), List.of(inUri.exit(), inEndpoint.exit()));
    assertThat(
        List.of(refused, none, echoed, inUri, inEndpoint).toString(),
        not(containsString("dummy-")));
  }

  @Test
  void theSessionOfAwsLoginSignsIn() throws Exception {
    String session = "arn:aws:iam::111122223333:user/dummy";
    shell.write("config", "[default]\nlogin_session = " + session + "\n");
    shell.write(
        "cache/" + DigestUtils.sha256Hex(session) + ".json",
        """
        {"accessToken": {"accessKeyId": "dummy-login", "secretAccessKey": "dummy",
          "sessionToken": "dummy", "accountId": "111122223333", "expiresAt": "2999-01-01T00:00:00Z"},
         "tokenType": "aws_sigv4", "clientId": "dummy", "refreshToken": "dummy", "dpopKey": "dummy"}
        """);
    ProcessBuilder command =
        store.proxied(
            Processes.java(shell.path(""), Main.class, copy(SMALL, "out.csv").split(" ")));
    command.environment().keySet().removeAll(Set.of("AWS_ACCESS_KEY_ID", "AWS_SECRET_ACCESS_KEY"));
    command.environment().put("AWS_CONFIG_FILE", shell.path("config").toString());
    command.environment().put("AWS_LOGIN_CACHE_DIRECTORY", shell.path("cache").toString());
    proxy.withhold("x-amz-security-token");
    done(processes.run(command));
    assertResult(SMALL);
    assertThat(
        proxy.requests("").get(0).header("Authorization").orElseThrow(),
        containsString("Credential=dummy-login/"));
  }

  @Test
  void noCredentialTravelsToWorkersOrIntoAReport() throws IOException {
    done(
        shell.run(
            copy(SMALL, "out.csv"),
            "--report",
            store.uri("a.json"),
            "--report",
            store.uri("a.html")));
    try (LocationResolver resolver = new LocationResolver(Runners.localOptions())) {
      Listing listing = new Listing(List.of(), List.of());
      listing.add("l.csv", resolver.locate(store.uri("l.csv")));
      Location pinned = new FileHead(listing.files().get(0)).location();
      String sent = new String(SerializableUtils.serializeToByteArray(pinned), ISO_8859_1);
      assertThat(sent, containsString(proxy.url()));
      assertThat(sent + store.read("a.json") + store.read("a.html"), not(containsString("dummy-")));
    }
  }
}
