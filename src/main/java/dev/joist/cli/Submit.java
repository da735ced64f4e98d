package dev.joist.cli;

import dev.joist.driver.ExitCodes;

/** The command as {@code spark-submit} and {@code flink run} start it, with the engine provided. */
public final class Submit {
  private Submit() {}

  public static void main(String[] arguments) {
    boolean spark =
        Submit.class.getResource("/org/apache/beam/runners/spark/SparkRunner.class") != null;
    System.getProperties().putIfAbsent("joist.runner", spark ? "spark" : "flink");
    int code = new Cli(Main.standardError(), Launcher.ENGINE).run(arguments);
    // YARN takes any exit of a driver inside the cluster for a failure, so success only returns.
    if (code != ExitCodes.DONE) {
      System.exit(code);
    }
  }
}
