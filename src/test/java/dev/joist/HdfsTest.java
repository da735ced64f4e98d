package dev.joist;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.allOf;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.everyItem;
import static org.hamcrest.Matchers.hasItems;
import static org.hamcrest.Matchers.matchesPattern;
import static org.hamcrest.Matchers.not;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.joist.cli.Main;
import dev.joist.cli.Shell;
import dev.joist.cli.Shell.Result;
import dev.joist.format.DuckDb;
import dev.joist.job.Input;
import dev.joist.job.Job;
import dev.joist.job.Output;
import dev.joist.job.RunFailedException;
import dev.joist.job.Step;
import dev.joist.source.lake.DeltaTable;
import dev.joist.source.lake.IcebergTable;
import dev.joist.storage.Location;
import dev.joist.storage.LocationResolver;
import dev.joist.storage.Storage;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.PrivilegedExceptionAction;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.beam.sdk.io.hdfs.HadoopFileSystemOptions;
import org.apache.beam.sdk.options.PipelineOptionsFactory;
import org.apache.beam.sdk.util.SerializableUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.permission.AclEntry;
import org.apache.hadoop.hdfs.DistributedFileSystem;
import org.apache.hadoop.security.UserGroupInformation;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("slow")
class HdfsTest {
  private static final String LEFT = "k,a\n1,x\n2,y\n";
  private static final String RIGHT = "k,b\n1,p\n";
  private static final String JOINED = "k,a,b\n1,x,p\n2,y,\n";

  private static Hdfs hdfs;
  private static int tests;

  @RegisterExtension final Processes processes = new Processes();
  private Shell shell;
  private String home;
  private String join;

  @BeforeAll
  static void start(@TempDir Path disk) throws IOException {
    Configuration settings = new Configuration();
    settings.set("hadoop.security.key.provider.path", "jceks://file" + disk.resolve("keys.jceks"));
    hdfs = new Hdfs(disk.resolve("data"), settings);
  }

  @AfterAll
  static void stop() {
    hdfs.close();
  }

  @BeforeEach
  void writeInputs(@TempDir Path folder) throws IOException {
    shell = new Shell(folder);
    home = "/test" + tests++;
    join = "join " + write("l.csv", LEFT) + " " + write("r.csv", RIGHT) + " --on k";
  }

  private String write(String name, String text) throws IOException {
    return hdfs.write(home + "/" + name, text);
  }

  private String read(String name) throws IOException {
    return hdfs.read(home + "/" + name);
  }

  private String uri(String name) {
    return hdfs.uri(home + "/" + name);
  }

  private static Result done(Result result) {
    assertEquals(0, result.exit(), result.err());
    return result;
  }

  private static String rows(int count, String format) {
    return IntStream.range(0, count).mapToObj(format::formatted).collect(Collectors.joining());
  }

  private FileJoin overOldOutput() throws IOException {
    write("out.csv", "old\n");
    return FileJoin.of(
        Job.from(Input.of("left", uri("l.csv")))
            .join(Step.with(Input.of("right", uri("r.csv"))).on("k"))
            .withOutput(Output.to(uri("out.csv")).withOverwrite(true)));
  }

  @Test
  void tablesWithALogAreReadWhereTheyWereCopiedTo() throws Exception {
    try (DuckDb duck = new DuckDb(shell.path(""))) {
      DeltaTable.writeExample(shell.path("delta"), duck);
      IcebergTable.writeExample(shell.path("iceberg"), duck);
    }
    for (String name : shell.files()) {
      hdfs.write(home + "/" + name, Files.readAllBytes(shell.path(name)));
      Files.delete(shell.path(name));
    }

    assertEquals(
        "k\n1\n3\n",
        done(shell.run(
                "join --on k --how full --select k --snapshot 2999-01-01T00:00:00Z",
                uri("delta"),
                uri("iceberg")))
            .out());
  }

  @Test
  void rowsRejectsAndReportsGoToFullUrisWithNoConfiguration() throws IOException {
    write("l.csv", LEFT + "3,too,wide\n");
    done(
        shell.run(
            join,
            "--output=" + uri("new/out.csv"),
            "--rejects=" + uri("bad.csv"),
            "--left-unmatched=" + uri("alone.csv"),
            "--report=" + uri("report.json")));
    assertEquals(JOINED, read("new/out.csv"));
    assertEquals("k,a\n2,y\n", read("alone.csv"));
    assertThat(read("bad.csv"), containsString("left," + uri("l.csv") + ",4,"));
    assertThat(read("report.json"), matchesPattern("(?s).*\"rejected\" ?: 1.*"));
    assertThat(
        hdfs.list(home), contains("alone.csv", "bad.csv", "l.csv", "new", "r.csv", "report.json"));
  }

  @Test
  void rangesAndStoredBlocksOnHdfsGiveEveryRowInParts() throws IOException {
    write("l.csv", "k,a\n" + rows(5000, "%1$d,left%1$d\n"));
    write("r.csv", "k,b\n" + rows(5000, "%1$d,right%1$d\n"));
    done(
        shell.run(
            join + " --strategy shuffle --split-size 30k --task-memory 1m --no-output-header",
            "--temp-dir=" + uri(""),
            "--output=" + uri("out")));
    assertEquals(
        rows(5000, "%1$d,left%1$d,right%1$d\n").lines().sorted().toList(),
        hdfs.partLines(home + "/out"));
    assertThat(hdfs.list(home), contains("l.csv", "out", "r.csv"));
  }

  @Test
  void localAndHdfsPathsMixInOneRun() throws IOException {
    String left = rows(2000, "%1$d,left%1$d\n");
    shell.write("l.csv", "k,a\n" + left);
    done(
        shell.run(
            "join ~/l.csv " + uri("r.csv") + " --on k --how anti -o ~/out.csv --left-unmatched",
            uri("alone.csv")));
    assertEquals("k,a\n" + left.replace("\n1,left1\n", "\n"), shell.read("out.csv"));
    assertEquals(shell.read("out.csv"), read("alone.csv"));
    assertThat(shell.files(), contains("l.csv", "out.csv"));
  }

  @Test
  void spacesPercentSignsAndGlobCharactersInNamesAreLiteral() throws IOException {
    String left = write("a b/100% [x]*.csv", LEFT);
    write("a b/100% x-decoy.csv", "k,a\n9,decoy\n");
    String right = write("a%20b/{r}?#.csv", RIGHT);
    done(shell.run("join --on k", left, right, "-o", uri("o u%41t*/é[1].csv")));
    assertEquals(JOINED, read("o u%41t*/é[1].csv"));
  }

  @Test
  void globsAndDirectoriesAreListed() throws IOException {
    write("left/1.csv", "k,a\n1,x\n");
    write("left/2.csv", "a,k\ny,2\n");
    write("left/3.txt", "k,a\n3,z\n");
    write("right/deep/part-0", RIGHT);
    write("right/_SUCCESS", "");
    assertEquals(JOINED, done(shell.run("join --on k", uri("left/*.csv"), uri("right"))).out());
  }

  @Test
  void otherPartitionsAreNamedAndThenKept() throws IOException {
    write("parts/a=old/part-00000.csv", "old\n");
    write("parts/a=x/part-00007.csv", "old\n");
    String replace = join + " --partition-by a --overwrite -o " + uri("parts");
    assertThat(shell.run(replace).err(), containsString("lacks: a=old."));
    done(shell.run(replace, "--other-partitions=keep"));
    assertThat(hdfs.list(home + "/parts"), contains("_SUCCESS", "a=old", "a=x", "a=y"));
    assertThat(hdfs.list(home + "/parts/a=x"), contains("part-00000.csv"));
    assertEquals("k,b\n1,p\n", read("parts/a=x/part-00000.csv"));
    assertEquals("old\n", read("parts/a=old/part-00000.csv"));
  }

  @Test
  void overwriteReplacesAFileOrADirectoryOnlyWhenAsked() throws IOException {
    write("out.csv", "old\n");
    write("parts/part-r-00007", "old\n");
    for (String name : List.of("out.csv", "parts")) {
      Result refused = shell.run(join, "-o", uri(name));
      assertEquals(2, refused.exit());
      assertThat(refused.err(), containsString("--overwrite"));
      done(shell.run(join, "--overwrite", "-o", uri(name)));
    }
    assertEquals(JOINED, read("out.csv"));
    assertThat(hdfs.list(home + "/parts"), contains("_SUCCESS", "part-00000.csv"));
    assertEquals(JOINED, read("parts/part-00000.csv"));
    assertThat(hdfs.list(home), contains("l.csv", "out.csv", "parts", "r.csv"));
  }

  @Test
  void wrongPathsAreRefusedBeforeTheRun() throws IOException {
    assertRefused("never replaced", shell.run(join, "--overwrite", "-o", uri("x/../l.csv")));
    assertRefused("colon", shell.run(join, "-o", uri("12:30.csv")));
    assertRefused("not a directory", shell.run(join, "-o", uri("l.csv/out.csv")));
    assertRefused("does not exist", shell.run("join --on k", uri("no.csv"), uri("r.csv")));
    assertEquals(LEFT, read("l.csv"));
  }

  private static void assertRefused(String reason, Result result) {
    assertThat(result.err(), containsString(reason));
    assertEquals(2, result.exit());
  }

  @ParameterizedTest
  @ValueSource(strings = {"localhost:", "127.0.0.1:0"})
  void anotherSpellingOfTheNameNodeGetsPastNoGuard(String host) throws IOException {
    String alias = uri("").replace("127.0.0.1:", host);
    write("in/a.csv", LEFT);
    write("job.yaml", "{inputs: {l: {path: l.csv}, r: {path: r.csv}}, joins: [{with: r, on: k}]}");
    assertRefused("never replaced", shell.run(join, "--rejects", alias + "l.csv"));
    assertRefused(
        "both be written", shell.run(join, "-o", uri("o.csv"), "--rejects", alias + "o.csv"));
    assertRefused(
        "next run", shell.run("join --on k", uri("in"), uri("r.csv"), "-o", alias + "in/o.csv"));
    assertRefused("job file", shell.run("run", uri("job.yaml"), "--rejects", alias + "job.yaml"));
    assertEquals(LEFT, read("l.csv"));
  }

  @Test
  void whatIsReplacedPassesOnItsOwnerGroupModeAndAcl() throws IOException {
    write("out.csv", "old\n");
    write("parts/part-00000.csv", "old\n");
    List<String> before = new ArrayList<>();
    List<org.apache.hadoop.fs.Path> paths =
        Stream.of("out.csv", "parts", "parts/part-00000.csv")
            .map(name -> new org.apache.hadoop.fs.Path(home, name))
            .toList();
    for (org.apache.hadoop.fs.Path path : paths) {
      hdfs.files().setOwner(path, "ann", "staff");
      hdfs.files()
          .setAcl(path, AclEntry.parseAclSpec("user::rwx,user:bo:r-x,group::---,other::---", true));
      before.add(hdfs.files().getAclStatus(path) + hdfs.permissions(path.toString()));
    }
    done(shell.run(join, "--overwrite", "-o", uri("parts"), "--left-unmatched", uri("out.csv")));
    for (org.apache.hadoop.fs.Path path : paths) {
      assertEquals(
          before.remove(0), hdfs.files().getAclStatus(path) + hdfs.permissions(path.toString()));
    }
  }

  @Test
  void theRootOfAnEncryptionZoneIsNotReplaced() throws Exception {
    hdfs.createEncryptionZone(home + "/zone");
    assertRefused("encryption zone", shell.run(join, "--overwrite", "-o", uri("zone")));
    done(shell.run(join, "-o", uri("zone/result/")));
    assertEquals(JOINED, read("zone/result/part-00000.csv"));
  }

  /** A site's own client, which counts those that are open. */
  public static final class CountedClient extends DistributedFileSystem {
    static final AtomicInteger OPEN = new AtomicInteger();

    @Override
    public void initialize(URI uri, Configuration settings) throws IOException {
      assertEquals(
          "0ms", settings.get("dfs.client.failover.observer.auto-msync-period." + uri.getHost()));
      super.initialize(uri, settings);
      OPEN.incrementAndGet();
    }

    @Override
    public void close() throws IOException {
      super.close();
      OPEN.decrementAndGet();
    }
  }

  @Test
  void noSecretTravelsAndClientsAreClosedOnTheDriverAndOnWorkers() throws IOException {
    Configuration site = new Configuration(false);
    site.set("fs.hdfs.impl", CountedClient.class.getName());
    site.set("fs.s3a.access.key", "hush");
    site.set("hadoop.security.group.mapping.ldap.bind.password", "hush");
    List<Configuration> two = List.of(site, new Configuration(false));
    HadoopFileSystemOptions options = PipelineOptionsFactory.as(HadoopFileSystemOptions.class);
    options.setHdfsConfiguration(two);
    List<String> sent = new ArrayList<>();
    FaultInjector look =
        FaultInjector.once(
            call -> call.within("TaskReader"),
            () ->
                sent.add(new ObjectMapper().findAndRegisterModules().writeValueAsString(options)));
    overOldOutput().withStorageLayer(look).run(options);
    assertSame(two, options.getHdfsConfiguration());
    assertEquals(0, CountedClient.OPEN.get());

    Location onWorker;
    try (LocationResolver locator = new LocationResolver(options)) {
      onWorker = SerializableUtils.clone(locator.locate(uri("l.csv")));
    }
    sent.add(onWorker.storage().toString());
    assertThat(
        sent, everyItem(allOf(containsString("CountedClient"), not(containsString("hush")))));
    try (InputStream in = onWorker.open(0)) {
      assertTrue(onWorker.exists());
      assertEquals(1, CountedClient.OPEN.get());
      assertEquals(LEFT.length(), in.readAllBytes().length);
    }
    assertEquals(0, CountedClient.OPEN.get());
  }

  @Test
  void aWorkerOfAnotherUserIsToldWhoseTheRunIs() throws IOException {
    UserGroupInformation guest = UserGroupInformation.createRemoteUser("guest");
    UnaryOperator<Storage> workersAreGuests =
        storage ->
            FaultInjector.always(
                    call -> call.is("list", "faults"),
                    () ->
                        guest.doAs(
                            (PrivilegedExceptionAction<List<String>>)
                                () -> storage.list(home + "/" + hdfs.list(home).get(0))))
                .apply(storage);
    FileJoin shared = overOldOutput().withStorageLayer(workersAreGuests);
    assertThat(
        assertThrows(RunFailedException.class, () -> shared.run(PipelineOptionsFactory.create()))
            .getMessage(),
        matchesPattern(
            ".*user=guest.*:" + System.getProperty("user.name") + ":.*Workers must run as.*"));
  }

  @Test
  void aDirectoryOfAnotherUserIsAWrongRequest() throws Exception {
    done(shell.run(join, "-o", uri("owner.csv")));
    PrivilegedExceptionAction<Result> run = () -> shell.run(join, "-o", uri("guest.csv"));
    UserGroupInformation guest = UserGroupInformation.createRemoteUser("guest");
    assertRefused("No permission to write in " + hdfs.uri(home), guest.doAs(run));
    run = () -> shell.run("join --on k", uri("l.csv/x"), uri("r.csv"));
    assertRefused("does not exist", guest.doAs(run));
  }

  @Test
  void scratchIsTheOwnersAloneAndTheOutputIsAsReadableAsAnyFile() throws IOException {
    List<String> modes = new ArrayList<>();
    FaultInjector look =
        FaultInjector.once(
            call -> call.is("share", ""),
            () -> {
              String scratch = home + "/" + hdfs.list(home).get(0);
              modes.add(hdfs.permissions(scratch));
              for (String name : hdfs.list(scratch)) {
                modes.add(hdfs.permissions(scratch + "/" + name));
              }
            });
    overOldOutput().withStorageLayer(look).run(PipelineOptionsFactory.create());
    assertThat(modes, hasItems("rwx------", "rw-------"));
    assertThat(modes, everyItem(matchesPattern("rw.------")));
    assertEquals("rw-r--r--", hdfs.permissions(home + "/out.csv"));
  }

  @Test
  void aLostHdfsEndsTheRunAndLeavesTheOldOutput() throws IOException {
    FaultInjector lose = FaultInjector.once(call -> call.within("TaskReader"), hdfs::stopNameNode);
    FileJoin interrupted = overOldOutput().withStorageLayer(lose);
    try {
      assertThrows(
          RunFailedException.class, () -> interrupted.run(PipelineOptionsFactory.create()));
      Result down = shell.run(join);
      assertEquals(1, down.exit());
      assertThat(down.err(), matchesPattern("joist: .*Cannot reach " + hdfs.uri("") + ".*\n"));
    } finally {
      hdfs.restartNameNode();
    }
    assertEquals("old\n", read("out.csv"));
    done(shell.run(join, "--overwrite", "-o", uri("out.csv")));
    assertEquals(JOINED, read("out.csv"));
  }

  @Test
  void hadoopConfDirGivesTheHostOfPathsAndOfTheJobFile() throws Exception {
    shell.write(
        "conf/core-site.xml",
        "<configuration><property><name>fs.defaultFS</name><value>%s</value></property></configuration>"
            .formatted(hdfs.uri("")));
    write(
        "job.yaml",
        "{inputs: {l: {path: l.csv}, r: {path: r.csv}}, joins: [{with: r, on: k}], output: {path:"
            + " o.csv}}");
    ProcessBuilder command =
        Processes.java(
            shell.path(""), Main.class, "run", "--quiet", "hdfs://" + home + "/job.yaml");
    command.environment().put("HADOOP_CONF_DIR", shell.path("conf").toString());
    assertEquals(new Result(0, "", ""), processes.run(command));
    assertEquals(JOINED, read("o.csv"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"user-class", "worker-department"})
  void aClassicJobTurnsInIntoPartsAndSuccess(String job) throws IOException {
    try (Stream<Path> inputs = Files.list(Path.of("data", job, "input"))) {
      for (Path input : inputs.toList()) {
        write("in/" + input.getFileName(), Files.readString(input));
      }
    }
    done(shell.run("run pipelines/" + job + ".yaml", uri("in"), uri("out")));
    assertTrue(hdfs.list(home + "/out").contains("_SUCCESS"));
    assertEquals(
        Files.readAllLines(Path.of("data", job, "expected.txt")).stream().sorted().toList(),
        hdfs.partLines(home + "/out"));
  }
}
