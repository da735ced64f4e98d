package dev.joist.cli;

import java.util.List;
import java.util.stream.Stream;

/**
 * The options that concern the command itself, not its job.
 *
 * @param runner direct, spark or flink
 * @param quiet whether to drop the summary, warnings and progress
 * @param verbose whether to show stack traces and the runner's logs
 * @param beamOptions what goes to Beam; of two with one name, the later counts
 */
record Session(String runner, boolean quiet, boolean verbose, List<String> beamOptions) {
  /** An installed build holds one runner, which its launcher names. */
  static Session usual() {
    return new Session(System.getProperty("joist.runner", "direct"), false, false, List.of());
  }

  Session withRunner(String given) {
    return new Session(given, quiet, verbose, beamOptions);
  }

  Session withQuiet(boolean given) {
    return new Session(runner, given, verbose, beamOptions);
  }

  Session withVerbose(boolean given) {
    return new Session(runner, quiet, given, beamOptions);
  }

  Session plusBeamOptions(List<String> more) {
    return new Session(
        runner, quiet, verbose, Stream.concat(beamOptions.stream(), more.stream()).toList());
  }
}
