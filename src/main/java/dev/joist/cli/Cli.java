package dev.joist.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joist.FileJoin;
import dev.joist.driver.ExitCodes;
import dev.joist.driver.FailureReports;
import dev.joist.driver.Failures;
import dev.joist.job.InvalidJobException;
import dev.joist.job.Job;
import dev.joist.job.JoistException;
import dev.joist.job.RunFailedException;
import dev.joist.physical.Plan;
import dev.joist.pipeline.Runners;
import dev.joist.report.CheckFailedException;
import dev.joist.report.Report;
import dev.joist.storage.LocationResolver;
import dev.joist.storage.NativeLibraries;
import dev.joist.storage.ScratchFolder;
import dev.joist.words.DatabaseUrls;
import dev.joist.words.Phrases;
import java.io.PrintStream;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.apache.beam.sdk.options.PipelineOptions;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.UnmatchedArgumentException;

/** One call of the command, from its arguments to its exit code. Rows go to {@link System#out}. */
final class Cli {
  private final PrintStream err;
  private final Launcher launcher;
  private final Instant started = Instant.now();
  private boolean verbose;
  private boolean joining;

  /**
   * The arguments before {@code --}. This and the next fields are volatile because the handler of
   * an uncaught exception reads them from another thread.
   */
  private volatile List<String> own = List.of();

  private volatile @Nullable Job job;
  private volatile boolean explaining;
  private volatile boolean hasJobFile;

  /**
   * A command that talks to this stream.
   *
   * @param launcher what started this JVM
   */
  Cli(PrintStream err, Launcher launcher) {
    this.err = err;
    this.launcher = launcher;
  }

  int run(String... given) {
    List<String> arguments = List.of(given);
    int dashes = arguments.contains("--") ? arguments.indexOf("--") : arguments.size();
    own = arguments.subList(0, dashes);
    explaining = !own.isEmpty() && own.get(0).equals(Commands.EXPLAIN);
    try {
      // Before parsing, whose errors quote the arguments.
      for (String word : own) {
        if (DatabaseUrls.holdsPassword(word)) {
          throw new InvalidJobException(DatabaseUrls.PASSWORD_REFUSAL);
        }
      }
      return parseAndRun(
          explaining ? Commands.explained(own) : own,
          arguments.subList(Math.min(dashes + 1, arguments.size()), arguments.size()));
    } catch (RuntimeException | Error failure) {
      Throwable explained =
          failure instanceof UnsatisfiedLinkError unloaded
              ? NativeLibraries.explain(unloaded)
              : failure;
      complain(explained);
      // The library reports the failures that it knows by itself.
      if (!(joining && failure instanceof JoistException)) {
        report(explained);
      }
      return ExitCodes.of(explained);
    }
  }

  private void report(Throwable failure) {
    if (explaining) {
      // Nothing was to run, so the last run's reports still hold.
      return;
    }
    Job known = job;
    // Never overwrite here: the report's path could be that of the job file itself.
    FailureReports reports =
        known == null
            ? UnparsedArguments.reports(own)
            : FailureReports.of(known).withoutOverwrite();
    // Any argument may be the password, since --set can put it into a job file's URL.
    boolean showsPassword = Failures.message(failure).contains(DatabaseUrls.PASSWORD_REFUSAL);
    reports.write(
        Failures.report(failure, started, showsPassword ? null : retype(own)),
        () -> new LocationResolver(Runners.localOptions()));
  }

  private int parseAndRun(List<String> arguments, List<String> forBeam) {
    String command = arguments.isEmpty() ? "" : arguments.get(0);
    if (command.equals(Commands.HELP)) {
      print(Help.about(arguments.subList(1, arguments.size())));
      return ExitCodes.DONE;
    }
    if (Commands.ALL.contains(command)
        && !command.equals(Commands.RUN)
        && !command.equals(Commands.INSPECT)) {
      Optional<Flags> simple =
          SimpleArguments.read(command, arguments.subList(1, arguments.size()));
      if (simple.isPresent()) {
        return execute(Request.of(command, simple.get()), forBeam);
      }
    }
    CommandLine commands =
        Commands.of(
            Commands.ALL.contains(command) ? List.of(command) : Commands.ALL,
            arguments.contains("--help") || arguments.contains("-h")
                ? Commands.Use.HELP
                : Commands.Use.PARSING);
    ParseResult parsed = parse(commands, arguments);
    if (Commands.ALL.contains(command)
        && parsed.subcommand().isUsageHelpRequested()
        && !arguments.contains("--help")) {
      print(Help.summary(command));
      return ExitCodes.DONE;
    }
    if (CommandLine.printHelpIfRequested(parsed)) {
      return ExitCodes.DONE;
    }
    if (!parsed.hasSubcommand()) {
      commands.usage(err);
      return ExitCodes.WRONG_REQUEST;
    }
    ParseResult given = parsed.subcommand();
    hasJobFile = command.equals(Commands.RUN);
    return execute(Request.of(given.commandSpec().name(), Flags.of(given)), forBeam);
  }

  private int execute(Request request, List<String> forBeam) {
    execute(
        new Request(
            request.job().withCommand(retype(own)),
            request.commandOptions().plusBeamOptions(forBeam),
            request.goal(),
            request.jobFile(),
            request.warnings()));
    return ExitCodes.DONE;
  }

  private static ParseResult parse(CommandLine commands, List<String> arguments) {
    try {
      return commands.parseArgs(arguments.toArray(String[]::new));
    } catch (ParameterException wrong) {
      CommandLine.Model.CommandSpec command = wrong.getCommandLine().getCommandSpec();
      String nearest = "";
      if (wrong instanceof UnmatchedArgumentException unmatched && unmatched.isUnknownOption()) {
        String flag = unmatched.getUnmatched().get(0).split("=", 2)[0];
        nearest =
            Phrases.near(flag, command.optionsMap().keySet())
                .map(near -> " The nearest is " + near + ".")
                .orElse("");
      }
      throw new InvalidJobException(
          wrong.getMessage() + "." + nearest + " See " + command.qualifiedName() + " --help.");
    }
  }

  /**
   * The command as a shell would take it. Beam's options are left out, as they may hold secrets.
   */
  private static String retype(List<String> arguments) {
    return arguments.stream().map(Phrases::forShell).collect(Collectors.joining(" ", "joist ", ""));
  }

  /** Turns a check's arguments into a join's. Its reports are left out, as they now exist. */
  private static List<String> asJoin(List<String> check) {
    List<String> join = new ArrayList<>(List.of(Commands.JOIN));
    for (Iterator<String> words = check.listIterator(1); words.hasNext(); ) {
      String word = words.next();
      if (word.equals("--report")) {
        words.next();
      } else if (!word.startsWith("--report=")) {
        join.add(word);
      }
    }
    return join;
  }

  private void execute(Request request) {
    job = request.job();
    CommandOptions commandOptions = request.commandOptions();
    verbose = commandOptions.verbose();
    Logs.configure(verbose);
    if (!commandOptions.quiet()) {
      request.warnings().forEach(warning -> err.println("warning: " + Phrases.visible(warning)));
    }
    ProgressLine progress =
        new ProgressLine(
            err, Boolean.getBoolean("joist.terminal"), request.job().output().path().equals("-"));
    FileJoin join =
        commandOptions.quiet()
            ? FileJoin.of(request.job())
            : FileJoin.of(request.job()).withProgress(progress);
    try (RunnerProfile profile = new RunnerProfile(request, launcher)) {
      PipelineOptions options = profile.options();
      if (request.jobFile() != null) {
        try (LocationResolver resolver = new LocationResolver(options)) {
          request.checkJobFileIsKept(resolver);
        }
      }
      if (explaining) {
        print(explain(request, options));
        return;
      }
      joining = true;
      String command = own.get(0);
      if (command.equals(Commands.INSPECT)) {
        String contents = join.inspect(options).toText();
        progress.erase();
        print(contents);
      } else if (command.equals(Commands.CHECK) && request.job().steps().get(0).namesNoMatch()) {
        String keys = join.findKey(options).toText(retype(asJoin(own)));
        progress.erase();
        print(keys);
      } else {
        tell(
            request,
            request.goal() == Plan.Goal.CHECK ? join.check(options) : join.run(options),
            progress);
      }
    } catch (CheckFailedException failed) {
      tell(request, failed.report(), progress);
      throw failed;
    } finally {
      progress.erase();
    }
  }

  private static String explain(Request request, PipelineOptions options) {
    if (request.goal() == Plan.Goal.CHECK) {
      throw new InvalidJobException(
          "explain shows the plan of a run, not of a check. Drop --check.");
    }
    return FileJoin.of(request.job()).explain(options);
  }

  private static void print(String text) {
    System.out.writeBytes(text.getBytes(UTF_8));
    System.out.flush();
  }

  private void tell(Request request, Report report, ProgressLine progress) {
    progress.erase();
    boolean readerLeft = report.status() == Report.Status.OK && !report.written();
    if (request.goal() == Plan.Goal.CHECK) {
      print(report.toText());
    } else if (!request.commandOptions().quiet() && !readerLeft) {
      err.print(progress.withoutShownWarnings(report.toText()));
    }
  }

  /**
   * Reports a failure that ended another thread, and returns whether the run must end too. It must
   * after an {@link Error}, or it could wait for that thread forever.
   */
  boolean threadFailed(Thread thread, Throwable failure) {
    RunFailedException explained =
        failure instanceof OutOfMemoryError
            ? RunFailedException.outOfMemory(failure)
            : new RunFailedException("Thread " + thread.getName() + " failed: " + failure, failure);
    complain(explained);
    boolean fatal = failure instanceof Error && !ScratchFolder.isShuttingDown();
    if (fatal) {
      report(explained);
    }
    return fatal;
  }

  private void complain(Throwable failure) {
    // After Ctrl-C, tasks fail because their files are being removed, which is no news.
    if (ScratchFolder.isShuttingDown()) {
      return;
    }
    List<String> lines =
        failure instanceof CheckFailedException failed
            ? failed.report().failures()
            : List.of(Failures.message(failure));
    if (failure instanceof InvalidJobException wrong) {
      say(String.join("\n", wrong.lines().stream().map(Phrases::visible).toList()));
    } else {
      lines.forEach(line -> say(Phrases.visible(line)));
    }
    if (verbose) {
      failure.printStackTrace(err);
    }
  }

  private void say(String error) {
    err.println("joist: " + (hasJobFile ? JobKeys.in(error) : error));
  }
}
