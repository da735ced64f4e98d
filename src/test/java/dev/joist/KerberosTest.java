package dev.joist;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.matchesPattern;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.joist.cli.Main;
import dev.joist.cli.Shell;
import dev.joist.cli.Shell.Result;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.minikdc.MiniKdc;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/**
 * Hadoop's login is one for a whole JVM, so the secured HDFS and the command each get their own.
 */
@Tag("slow")
class KerberosTest {
  @RegisterExtension final Processes processes = new Processes();

  /** Serves a KDC and an HDFS on loopback until its standard input ends. */
  static final class Site {
    public static void main(String[] arguments) throws Exception {
      MiniKdc kdc =
          new MiniKdc(MiniKdc.createConf(), Files.createDirectory(Path.of("kdc")).toFile());
      kdc.start();
      Files.copy(kdc.getKrb5conf().toPath(), Path.of("krb5.conf"));
      Path keytab = Path.of("keytab").toAbsolutePath();
      kdc.createPrincipal(keytab.toFile(), "hdfs/localhost");
      Configuration site = new Configuration(false);
      site.set("hadoop.security.authentication", "kerberos");
      site.set("dfs.block.access.token.enable", "true");
      site.set("dfs.data.transfer.protection", "authentication");
      site.set("ignore.secure.ports.for.testing", "true");
      site.set("dfs.web.authentication.kerberos.principal", "hdfs/localhost@" + kdc.getRealm());
      for (String node : new String[] {"namenode", "datanode"}) {
        site.set("dfs." + node + ".kerberos.principal", "hdfs/localhost@" + kdc.getRealm());
        site.set("dfs." + node + ".keytab.file", keytab.toString());
      }
      Configuration whole = new Configuration();
      whole.addResource(site);
      try (Hdfs hdfs = new Hdfs(Path.of("disk").toAbsolutePath(), whole)) {
        hdfs.write("/l.csv", "k,a\n1,x\n");
        hdfs.write(
            "/job.yaml",
            "{inputs: {l: {path: l.csv}, r: {path: l.csv}}, joins: [{with: r, on: k}]}");
        site.set("fs.defaultFS", hdfs.uri(""));
        try (OutputStream out = Files.newOutputStream(Path.of("core-site.xml"))) {
          site.writeXml(out);
        }
        Files.createFile(Path.of("ready"));
        System.in.readAllBytes();
        System.out.print(hdfs.read("/out.csv"));
      } finally {
        kdc.stop();
      }
      System.exit(0);
    }
  }

  private Result run(Shell shell, boolean loggedIn) throws IOException, InterruptedException {
    ProcessBuilder joist =
        Processes.java(
            shell.path(""),
            Main.class,
            "run",
            "hdfs:///job.yaml",
            "--quiet",
            "-o",
            "hdfs:///out.csv");
    joist.command().add(1, "-Djava.security.krb5.conf=krb5.conf");
    joist.environment().put("HADOOP_CONF_DIR", shell.path("").toString());
    joist.environment().put("KRB5CCNAME", shell.path("no-tickets").toString());
    if (loggedIn) {
      joist.environment().put("KRB5PRINCIPAL", "hdfs/localhost@EXAMPLE.COM");
      joist.environment().put("KRB5KEYTAB", shell.path("keytab").toString());
    }
    return processes.run(joist);
  }

  @Test
  void theSitesConfigurationTurnsKerberosOnAndARefusalSaysWhy(@TempDir Path folder)
      throws Exception {
    Shell shell = new Shell(folder);
    Processes.Started site = processes.start(Processes.java(folder, Site.class));
    site.await(() -> Files.exists(shell.path("ready")));

    Result refused = run(shell, false);
    assertThat(
        refused.err(), matchesPattern("joist: .*needs a Kerberos login.*KERBEROS.*kinit.*\n"));
    assertEquals(2, refused.exit());

    assertEquals(new Result(0, "", ""), run(shell, true));
    assertEquals("k,a,a_r\n1,x,x\n", site.finish().out());
  }
}
