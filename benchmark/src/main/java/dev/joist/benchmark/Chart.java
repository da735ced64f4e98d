package dev.joist.benchmark;

import java.util.List;
import java.util.Locale;
import java.util.function.ToDoubleFunction;

/** The results as an SVG bar chart: a panel for each work, with time beside memory. */
final class Chart {
  private static final int WIDTH = 800;
  private static final int ROW = 20;
  private static final int TIME_X = 120;
  private static final int MEMORY_X = 520;

  private final StringBuilder body = new StringBuilder();
  private int y = ROW;

  private Chart() {}

  static String svg(Results results, List<Dataset> datasets) {
    Chart chart = new Chart();
    for (Dataset data : datasets) {
      // The tenth is left out: beside the others, its bar would pass for the same work.
      List<Sample> samples =
          results.newest(data).stream()
              .filter(sample -> sample.valid() && sample.first().tool() != Tool.JOIST_TENTH)
              .toList();
      if (!samples.isEmpty()) {
        chart.panel(data.name(), samples);
      }
    }
    return String.format(
        Locale.ROOT,
        """
        <svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" font-family="sans-serif" font-size="13">
        <title>Wall time and peak memory of a left join; shorter is better</title>
        <rect width="100%%" height="100%%" fill="white"/>
        %s</svg>
        """,
        WIDTH,
        chart.y,
        chart.body);
  }

  private void panel(String name, List<Sample> samples) {
    add("<text x=\"10\" y=\"%d\" font-weight=\"bold\">%s</text>", y, name);
    text(TIME_X, y, "wall time");
    text(MEMORY_X, y, "peak memory");
    for (int i = 0; i < samples.size(); i++) {
      text(10, baseline(i), samples.get(i).first().tool().toString());
    }
    bars(samples, Sample::seconds, "%.2f s", TIME_X, 310);
    bars(samples, Sample::megabytes, "%.0f MB", MEMORY_X, 200);
    y = baseline(samples.size()) + ROW / 2;
  }

  private void bars(
      List<Sample> samples, ToDoubleFunction<Sample> figure, String format, int x, int longest) {
    double most = samples.stream().mapToDouble(figure).max().orElseThrow();
    for (int i = 0; i < samples.size(); i++) {
      double value = figure.applyAsDouble(samples.get(i));
      int length = Math.max(1, (int) (longest * value / most));
      String colour =
          samples.get(i).first().tool().role() == Tool.Role.SUBJECT ? "#1f6feb" : "#a8b1bb";
      add(
          "<rect x=\"%d\" y=\"%d\" width=\"%d\" height=\"14\" fill=\"%s\"/>",
          x, baseline(i) - 12, length, colour);
      text(x + length + 6, baseline(i), String.format(Locale.ROOT, format, value));
    }
  }

  private int baseline(int index) {
    return y + ROW * (index + 1);
  }

  private void text(int x, int baseline, String text) {
    add("<text x=\"%d\" y=\"%d\">%s</text>", x, baseline, text);
  }

  private void add(String format, Object... values) {
    body.append(String.format(Locale.ROOT, format, values)).append('\n');
  }
}
