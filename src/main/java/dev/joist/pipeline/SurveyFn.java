package dev.joist.pipeline;

import static java.util.Objects.requireNonNull;

import dev.joist.plan.FilePlan;
import dev.joist.plan.Range;
import dev.joist.plan.Task;
import dev.joist.report.Progress;
import dev.joist.text.Place;
import dev.joist.text.Survey;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.util.HashMap;
import java.util.Map;
import java.util.function.LongConsumer;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.transforms.DoFn;
import org.jspecify.annotations.Nullable;

/** Sums up the range that a task leaves open, for the tasks that read on in that file. */
final class SurveyFn extends DoFn<Task, SurveyFn.Surveyed> {
  private static final long serialVersionUID = 1L;

  static final Coder<Surveyed> CODER = new SerializedCoder<>(Surveyed.class);

  private final Sealed<Run> sealed;

  record Surveyed(int file, long from, long to, Survey.Summary summary) implements Serializable {}

  SurveyFn(Run run) {
    sealed = new Sealed<>(Run.class, run);
  }

  @ProcessElement
  public void process(ProcessContext context) throws IOException {
    Range range = context.element().openRange().orElse(null);
    if (range == null) {
      return;
    }
    long start = range.isFirst() ? range.from() : range.from() - 1;
    Meter meter = sealed.open().meter();
    LongConsumer progress = bytes -> meter.advance(Progress.Phase.SURVEYING, bytes);
    try (InputStream in = range.file().text().open(start, progress)) {
      int previous = range.isFirst() ? '\n' : in.read();
      Survey.Summary summary =
          new Survey(range.file().dialect()).summarize(in, previous, range.to() - range.from());
      context.output(new Surveyed(range.fileNumber(), range.from(), range.to(), summary));
    }
  }

  /** Where the first record of a range begins, or null if none begins in it. */
  static @Nullable Place firstRecord(Range range, Iterable<Surveyed> surveys, int longestRecord)
      throws IOException {
    FilePlan file = range.file();
    if (range.isFirst()) {
      return file.data();
    }
    Map<Long, Surveyed> byStart = new HashMap<>();
    for (Surveyed surveyed : surveys) {
      if (surveyed.file() == range.fileNumber()) {
        byStart.put(surveyed.from(), surveyed);
      }
    }
    Survey.Summary before = Survey.Summary.EMPTY;
    for (long at = file.data().offset(); at < range.from(); ) {
      Surveyed next = requireNonNull(byStart.get(at), "The survey of a range is missing");
      before = before.then(next.summary());
      at = next.to();
    }
    try (InputStream in = new BufferedInputStream(file.text().open(range.from() - 1, read -> {}))) {
      // A record that goes on past the limit and a CRLF ends the run, in the range where it began.
      long farthest = range.from() + longestRecord + 2;
      long to = Math.min(Math.min(range.to(), file.textBytes()), farthest);
      return new Survey(file.dialect()).firstRecord(in, file.data(), before, range.from(), to);
    }
  }
}
