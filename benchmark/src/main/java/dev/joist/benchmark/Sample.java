package dev.joist.benchmark;

import java.util.List;
import java.util.function.ToDoubleFunction;

/** The runs of one tool on one work, in one invocation. */
record Sample(List<Entry> entries, Status status) {
  /** What is known of the results, from best to worst. */
  enum Status {
    AGREES("agrees"),
    UNCHECKED("nothing to check against"),
    /** Tools may differ, so each is graded by the truth. */
    GRADED("graded"),
    NO_RESULT("none"),
    /** Its time is a lower bound. */
    STOPPED("stopped unfinished"),
    DIFFERS("DIFFERS"),
    FAILED("FAILED");

    private final String text;

    Status(String text) {
      this.text = text;
    }

    /** Whether the figures count: a wrong answer is not a fast one. */
    boolean valid() {
      return this != DIFFERS && this != FAILED;
    }

    @Override
    public String toString() {
      return text;
    }
  }

  Entry first() {
    return entries.get(0);
  }

  boolean valid() {
    return status.valid();
  }

  double seconds() {
    return median(Trial::seconds);
  }

  double processorSeconds() {
    return median(Trial::processorSeconds);
  }

  double serialShare() {
    return median(Trial::serialShare);
  }

  double megabytes() {
    return median(Trial::megabytes);
  }

  double[] sorted(ToDoubleFunction<Trial> figure) {
    return entries.stream().map(Entry::trial).mapToDouble(figure).sorted().toArray();
  }

  private double median(ToDoubleFunction<Trial> figure) {
    double[] values = sorted(figure);
    return (values[(values.length - 1) / 2] + values[values.length / 2]) / 2;
  }
}
