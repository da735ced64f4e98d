package dev.joist.transform;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.stringContainsInOrder;
import static org.joda.time.Duration.standardMinutes;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.util.List;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.coders.BigEndianIntegerCoder;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.coders.DoubleCoder;
import org.apache.beam.sdk.coders.KvCoder;
import org.apache.beam.sdk.coders.StringUtf8Coder;
import org.apache.beam.sdk.coders.VarIntCoder;
import org.apache.beam.sdk.transforms.Create;
import org.apache.beam.sdk.transforms.windowing.AfterPane;
import org.apache.beam.sdk.transforms.windowing.AfterWatermark;
import org.apache.beam.sdk.transforms.windowing.DefaultTrigger;
import org.apache.beam.sdk.transforms.windowing.FixedWindows;
import org.apache.beam.sdk.transforms.windowing.Never;
import org.apache.beam.sdk.transforms.windowing.Repeatedly;
import org.apache.beam.sdk.transforms.windowing.Sessions;
import org.apache.beam.sdk.transforms.windowing.Trigger;
import org.apache.beam.sdk.transforms.windowing.Window;
import org.apache.beam.sdk.transforms.windowing.WindowFn;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;

/** No pipeline here is run: each is refused while it is built. */
class JoinArgumentsTest {
  private final Pipeline pipeline = Pipeline.create();

  private <K> PCollection<KV<K, String>> keyedBy(Coder<K> keys) {
    return pipeline.apply(Create.empty(KvCoder.of(keys, StringUtf8Coder.of())));
  }

  private PCollection<KV<Integer, String>> windowed(WindowFn<Object, ?> windows) {
    return keyedBy(VarIntCoder.of()).apply(Window.into(windows));
  }

  private static void assertRefused(Executable build, String... reason) {
    assertThat(
        assertThrows(IllegalArgumentException.class, build).getMessage(),
        stringContainsInOrder(reason));
  }

  @Test
  void differentKeyCodersAreRefused() {
    assertRefused(
        () -> keyedBy(VarIntCoder.of()).apply(Join.left(keyedBy(BigEndianIntegerCoder.of()))),
        "same key coder",
        "VarIntCoder",
        "BigEndianIntegerCoder");
  }

  @Test
  void aKeyCoderThatIsNotDeterministicIsRefused() {
    assertRefused(
        () -> keyedBy(DoubleCoder.of()).apply(Join.left(keyedBy(DoubleCoder.of()))),
        "deterministic",
        "DoubleCoder");
  }

  @Test
  void differentWindowsAreRefused() {
    PCollection<KV<Integer, String>> left = windowed(FixedWindows.of(standardMinutes(1)));
    assertRefused(
        () -> left.apply(Join.left(keyedBy(VarIntCoder.of()))),
        "same windows",
        "FixedWindows",
        "GlobalWindows");
    assertRefused(
        () -> left.apply(Join.inner(windowed(FixedWindows.of(standardMinutes(2))))),
        "same windows",
        "size");
  }

  @Test
  void windowsThatMergeCannotBeBroadcast() {
    PCollection<KV<Integer, String>> side = windowed(Sessions.withGapDuration(standardMinutes(1)));
    assertRefused(
        () -> side.apply(Join.<Integer, String, String>left(side).withBroadcastRight()),
        "do not merge",
        "withBroadcastRight");
  }

  private PCollection<KV<Integer, String>> triggered(Trigger trigger, int lateMinutes) {
    return keyedBy(VarIntCoder.of())
        .apply(
            Window.<KV<Integer, String>>into(FixedWindows.of(standardMinutes(1)))
                .triggering(trigger)
                .withAllowedLateness(standardMinutes(lateMinutes))
                .discardingFiredPanes());
  }

  @Test
  void aTriggerThatCanFireTwiceIsRefusedOnEitherSide() {
    Trigger.OnceTrigger each = AfterPane.elementCountAtLeast(1);
    for (PCollection<KV<Integer, String>> twice :
        List.of(
            triggered(DefaultTrigger.of(), 1),
            triggered(Repeatedly.forever(each), 0),
            triggered(AfterWatermark.pastEndOfWindow().withEarlyFirings(each), 0),
            triggered(AfterWatermark.pastEndOfWindow().withLateFirings(each), 1))) {
      assertRefused(() -> twice.apply(Join.left(twice)), "side's trigger", "Never.ever()");
      assertRefused(() -> twice.apply(Join.inner(twice)), "side's trigger");
      assertRefused(
          () -> twice.apply(Join.anti(triggered(DefaultTrigger.of(), 0))), "left side's trigger");
    }
  }

  @Test
  void aTriggerThatCannotHideAMatchIsTaken() {
    PCollection<KV<Integer, String>> waiting = triggered(Never.ever(), 5);
    PCollection<KV<Integer, String>> eager = triggered(DefaultTrigger.of(), 5);
    PCollection<KV<Integer, String>> accumulating =
        eager.apply(Window.<KV<Integer, String>>configure().accumulatingFiredPanes());

    assertDoesNotThrow(() -> waiting.apply(Join.full(waiting)));
    assertDoesNotThrow(() -> accumulating.apply(Join.inner(accumulating)));
    assertDoesNotThrow(
        () -> eager.apply(Join.<Integer, String, String>anti(waiting).withBroadcastRight()));
  }
}
