package dev.joist.benchmark;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Stream;

/** The results as Markdown. */
final class Report {
  private final Results results;
  private final List<Dataset> datasets;

  Report(Results results, List<Dataset> datasets) {
    this.results = results;
    this.datasets = datasets;
  }

  String markdown() {
    return """
    ## Times

    Machine: %s.

    Versions: %s.

    | Work | Tool | Median (s) | Range (s) | Processor (s) | Serial share | Peak memory (MB) | Runs | Result | Invocation |
    |---|---|--:|--:|--:|--:|--:|--:|---|---|
    %s
    ## Targets

    | Work | Measure | Reached | Target | Verdict | Invocation |
    |---|---|--:|---|---|---|
    %s\
    """
        .formatted(
            distinct(Entry::machine),
            distinct(Entry::version),
            samples().map(Report::timeRow).collect(joining()),
            targetRows());
  }

  private Stream<Sample> samples() {
    return datasets.stream().flatMap(data -> results.newest(data).stream());
  }

  private String distinct(Function<Entry, String> property) {
    return samples().map(Sample::first).map(property).distinct().collect(joining("; "));
  }

  private static String timeRow(Sample sample) {
    Entry entry = sample.first();
    double[] times = sample.sorted(Trial::seconds);
    boolean timed = sample.status() != Sample.Status.FAILED;
    boolean finished = timed && sample.status() != Sample.Status.STOPPED;
    return row(
        entry.series(),
        entry.tool(),
        timed ? String.format(Locale.ROOT, "%.2f", sample.seconds()) : "",
        timed ? String.format(Locale.ROOT, "%.2f to %.2f", times[0], times[times.length - 1]) : "",
        finished ? String.format(Locale.ROOT, "%.2f", sample.processorSeconds()) : "",
        finished ? Math.round(100 * sample.serialShare()) + "%" : "",
        timed ? Math.round(sample.megabytes()) : "",
        times.length,
        sample.status() == Sample.Status.GRADED ? entry.trial().grade() : sample.status(),
        entry.invocation());
  }

  private String targetRows() {
    return Target.ALL.stream()
        .flatMap(
            target ->
                datasets.stream()
                    .filter(data -> data.work() == target.work())
                    .map(data -> targetRow(target, data)))
        .collect(joining());
  }

  private String targetRow(Target target, Dataset data) {
    List<Sample> samples = results.together(data, target.tools());
    if (samples.isEmpty()) {
      return row(data.name(), target.measure(), "", target.goal(), "not measured", "");
    }
    boolean valid = samples.stream().allMatch(Sample::valid);
    return row(
        data.name(),
        target.measure(),
        valid ? target.reached(samples) : "no valid result",
        target.goal(),
        valid && target.isMet(samples) ? "met" : "**missed**",
        samples.get(0).first().invocation());
  }

  private static String row(Object... cells) {
    return Stream.of(cells).map(Object::toString).collect(joining(" | ", "| ", " |\n"));
  }
}
