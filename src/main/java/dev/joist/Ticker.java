package dev.joist;

import dev.joist.pipeline.Meter;
import dev.joist.report.Progress;
import java.util.Timer;
import java.util.TimerTask;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Passes a run's progress to a listener at a steady pace, and once more at the end. */
final class Ticker implements AutoCloseable {
  private static final long EVERY_MILLISECONDS = 200;

  private final Meter meter;
  private final @Nullable Consumer<Progress> listener;
  private final Timer timer = new Timer("joist-progress", true);
  private boolean stopped;

  Ticker(Meter meter, @Nullable Consumer<Progress> listener) {
    this.meter = meter;
    this.listener = listener;
  }

  void start() {
    timer.schedule(
        new TimerTask() {
          @Override
          public void run() {
            tick();
          }
        },
        EVERY_MILLISECONDS,
        EVERY_MILLISECONDS);
  }

  private synchronized void tick() {
    if (listener != null && !stopped) {
      listener.accept(meter.progress());
    }
  }

  @Override
  public synchronized void close() {
    timer.cancel();
    tick();
    stopped = true;
  }
}
