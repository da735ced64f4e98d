package dev.joist.cli;

/** Keeps the logs of Beam and the engines off the terminal, unless they are asked for. */
final class Logs {
  private Logs() {}

  /** Must come before the first use of Beam, which is when the logger reads its level. */
  static void configure(boolean verbose) {
    System.getProperties()
        .putIfAbsent("org.slf4j.simpleLogger.defaultLogLevel", verbose ? "warn" : "off");
    if (verbose) {
      System.getProperties().putIfAbsent("org.slf4j.simpleLogger.log.dev.joist.driver", "info");
    }
    // The AWS SDK's warnings quote settings and answers, which may hold credentials.
    System.getProperties().putIfAbsent("org.slf4j.simpleLogger.log.software.amazon", "off");
  }
}
