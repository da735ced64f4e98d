package dev.joist.source.database;

import static dev.joist.source.database.Server.assertFails;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.joist.FileJoin;
import dev.joist.cli.Shell;
import dev.joist.job.Input;
import dev.joist.job.Job;
import dev.joist.job.Output;
import dev.joist.job.RunFailedException;
import dev.joist.job.Step;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.options.PipelineOptionsFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

@NeedsServers
class ServerSignInTest {
  private static final String ONE_ROW = "SELECT 1 AS k, 'a-mark-to-find' AS v";

  @TempDir static Path folder;

  static List<Server> servers() throws IOException {
    return List.of(
        Server.postgreSql(folder.resolve("postgresql")), Server.mariaDb(folder.resolve("mariadb")));
  }

  @ParameterizedTest
  @MethodSource("servers")
  void thePasswordIsNotInTheJobGraphAndNeitherIsTheQuery(Server server) {
    Job job =
        Job.from(Input.of("l", server.url()).withQuery(ONE_ROW))
            .join(Step.with(Input.of("r", server.shell().path("r.csv").toString())).on("k"))
            .withOutput(Output.to(server.shell().path("joined.csv").toString()));
    PipelineOptions options = PipelineOptionsFactory.create();
    options.setRunner(GraphRecorder.class);

    RunFailedException stopped =
        assertThrows(RunFailedException.class, () -> FileJoin.of(job).run(options));

    assertTrue(stopped.getMessage().contains("The graph is recorded"), stopped.getMessage());
    assertTrue(GraphRecorder.graph().contains(server.url()));
    assertFalse(GraphRecorder.graph().contains(server.password()));
    assertFalse(GraphRecorder.graph().contains("a-mark-to-find"));
  }

  @ParameterizedTest
  @MethodSource("servers")
  void noPasswordReachesAReportALogOrAnError(Server server)
      throws IOException, InterruptedException {
    for (String password : List.of(server.password(), "a-wrong-password")) {
      Shell.Result result =
          server.joinApart(
              Map.of(
                  "JOIST_DB_PASSWORD",
                  password,
                  "JAVA_TOOL_OPTIONS",
                  "-Dorg.slf4j.simpleLogger.defaultLogLevel=trace"),
              "--query",
              ONE_ROW,
              "--verbose",
              "--report",
              "report.json",
              "--report",
              "report.html");

      if (password.equals(server.password())) {
        assertEquals("k,v\n1,a-mark-to-find\n", result.out(), result.err());
      } else {
        assertFails(2, "refused the sign-in", result);
      }
      for (String shown :
          List.of(
              result.err(),
              server.shell().read("report.json"),
              server.shell().read("report.html"))) {
        assertFalse(shown.contains(password), shown);
      }
    }
  }

  @Test
  void thePasswordFileOfPsqlComesBeforeTheGeneralVariable()
      throws IOException, InterruptedException {
    Server server = servers().get(0);
    server.shell().write("pgpass", "127.0.0.1:*:joist:joist:" + server.password() + "\n");

    Shell.Result result =
        server.joinApart(
            Map.of("PGPASSFILE", "pgpass", "JOIST_DB_PASSWORD", "of-another"), "--query", ONE_ROW);

    assertEquals(0, result.exit(), result.err());
  }

  @ParameterizedTest
  @MethodSource("servers")
  void tlsIsUsedAndTheServerIsVerified(Server server) {
    String cipher =
        server.url().startsWith("mysql")
            ? "SELECT 1 AS k, variable_value AS v FROM information_schema.session_status WHERE variable_name = 'ssl_version'"
            : "SELECT 1 AS k, version AS v FROM pg_stat_ssl WHERE pid = pg_backend_pid()";
    String verified = server.url() + "?sslmode=verify-full&sslrootcert=" + Server.certificate();

    assertEquals("k,v\n1,TLSv1.3\n", server.at(verified).join("--query", cipher).out());
    assertEquals(
        "k,v\n1,TLSv1.3\n",
        server.at(server.url() + "?sslmode=require").join("--query", cipher).out());
    assertFails(
        1,
        "No secure connection",
        server.at(verified.replace("127.0.0.1", "localhost")).join("--query", cipher));
    assertFails(
        1,
        "No secure connection",
        server.at(server.url() + "?sslmode=verify-full").join("--query", cipher));
  }

  @ParameterizedTest
  @MethodSource("servers")
  void aWrongDatabaseOrPortIsNamed(Server server) throws IOException {
    assertFails(2, "cannot be opened", server.at(server.url() + "_absent").join());
    // A port that is bound, and so nobody else's, but on which nothing listens.
    try (Socket deaf = new Socket()) {
      deaf.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
      assertFails(
          1,
          "cannot be reached",
          server.at(server.url().replaceFirst(":\\d+/", ":" + deaf.getLocalPort() + "/")).join());
    }
  }
}
