package dev.joist.transform;

import static dev.joist.transform.Joined.both;
import static dev.joist.transform.Joined.leftOnly;
import static dev.joist.transform.Joined.rightOnly;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertThrows;

import dev.joist.OnEveryRunner;
import dev.joist.cli.ProfileOptions;
import dev.joist.job.Cardinality;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.beam.sdk.PipelineResult;
import org.apache.beam.sdk.coders.ByteArrayCoder;
import org.apache.beam.sdk.coders.KvCoder;
import org.apache.beam.sdk.coders.NullableCoder;
import org.apache.beam.sdk.coders.StringUtf8Coder;
import org.apache.beam.sdk.coders.VarIntCoder;
import org.apache.beam.sdk.metrics.MetricNameFilter;
import org.apache.beam.sdk.metrics.MetricsFilter;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.testing.PAssert;
import org.apache.beam.sdk.testing.TestPipeline;
import org.apache.beam.sdk.transforms.Count;
import org.apache.beam.sdk.transforms.Create;
import org.apache.beam.sdk.transforms.Values;
import org.apache.beam.sdk.transforms.windowing.FixedWindows;
import org.apache.beam.sdk.transforms.windowing.IntervalWindow;
import org.apache.beam.sdk.transforms.windowing.Window;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.TimestampedValue;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.joda.time.Duration;
import org.joda.time.Instant;
import org.junit.Rule;
import org.junit.Test;
import org.junit.experimental.categories.Category;
import org.junit.runner.RunWith;
import org.junit.runners.Parameterized;

@Category(OnEveryRunner.class)
@RunWith(Parameterized.class)
public class JoinTest {
  private static final Duration MINUTE = Duration.standardMinutes(1);
  private static final KvCoder<Integer, String> CODER =
      KvCoder.of(VarIntCoder.of(), NullableCoder.of(StringUtf8Coder.of()));

  @Rule public final TestPipeline pipeline = TestPipeline.fromOptions(options());
  @Parameterized.Parameter public boolean broadcast;

  @Parameterized.Parameters(name = "broadcast={0}")
  public static List<Boolean> variants() {
    return List.of(false, true);
  }

  /**
   * TestPipeline counts its assertions when run returns, which Spark's own runner does at once. The
   * profile's bundle size would make a task of each element.
   */
  static PipelineOptions options() {
    return "spark".equals(System.getProperty("joist.runner"))
        ? ProfileOptions.create("--runner=TestSparkRunner", "--bundleSize=0")
        : ProfileOptions.create();
  }

  private PCollection<KV<Integer, String>> side(String name, List<KV<Integer, String>> rows) {
    return pipeline.apply(name, Create.of(rows).withCoder(CODER));
  }

  private <K, V> PCollection<KV<K, V>> join(
      PCollection<KV<K, String>> left, Join<K, String, String, V> join) {
    return left.apply(broadcast ? join.withBroadcastRight() : join);
  }

  private static <T> List<T> plus(List<T> some, T more) {
    return Stream.concat(some.stream(), Stream.of(more)).toList();
  }

  @Test
  public void eachKindGivesItsRows() {
    PCollection<KV<Integer, String>> left =
        side("Left", List.of(KV.of(1, "a"), KV.of(1, "b"), KV.of(2, "c")));
    PCollection<KV<Integer, String>> right =
        side("Right", List.of(KV.of(1, "x"), KV.of(1, "y"), KV.of(3, "z")));
    List<KV<Integer, Joined<String, String>>> pairs =
        List.of(
            KV.of(1, both("a", "x")),
            KV.of(1, both("a", "y")),
            KV.of(1, both("b", "x")),
            KV.of(1, both("b", "y")));
    KV<Integer, Joined<String, String>> c = KV.of(2, leftOnly("c"));
    KV<Integer, Joined<String, String>> z = KV.of(3, rightOnly("z"));

    PAssert.that(join(left, Join.inner(right))).containsInAnyOrder(pairs);
    PAssert.that(join(left, Join.left(right))).containsInAnyOrder(plus(pairs, c));
    PAssert.that(join(left, Join.right(right))).containsInAnyOrder(plus(pairs, z));
    PAssert.that(join(left, Join.full(right))).containsInAnyOrder(plus(plus(pairs, c), z));
    PAssert.that(join(left, Join.semi(right)))
        .containsInAnyOrder(List.of(KV.of(1, "a"), KV.of(1, "b")));
    PAssert.that(join(left, Join.anti(right))).containsInAnyOrder(List.of(KV.of(2, "c")));
    pipeline.run().waitUntilFinish();
  }

  @Test
  public void anEmptySideLeavesTheOtherUnmatched() {
    PCollection<KV<Integer, String>> some = side("Some", List.of(KV.of(1, "a")));
    PCollection<KV<Integer, String>> none = side("None", List.of());

    PAssert.that(join(some, Join.left(none))).containsInAnyOrder(List.of(KV.of(1, leftOnly("a"))));
    PAssert.that(join(none, Join.full(some))).containsInAnyOrder(List.of(KV.of(1, rightOnly("a"))));
    PAssert.that(join(some, Join.inner(none))).empty();
    pipeline.run().waitUntilFinish();
  }

  @Test
  public void aNullValueIsNoAbsentSideAndKeysAreEqualByTheirBytes() {
    KvCoder<byte[], String> coder = KvCoder.of(ByteArrayCoder.of(), CODER.getValueCoder());
    List<KV<byte[], String>> lefts = List.of(KV.of(new byte[] {1}, "a"), KV.of(new byte[0], null));
    List<KV<byte[], String>> rights = List.of(KV.of(new byte[] {1}, null));
    PCollection<KV<byte[], String>> left = pipeline.apply("L", Create.of(lefts).withCoder(coder));
    PCollection<KV<byte[], String>> right = pipeline.apply("R", Create.of(rights).withCoder(coder));

    PAssert.that(join(left, Join.left(right)).apply(Values.create()))
        .containsInAnyOrder(List.of(both("a", null), leftOnly(null)));
    pipeline.run().waitUntilFinish();
  }

  @Test
  @Category(Slow.class)
  public void twentyThousandValuesOnOneKeyMeetEveryMatch() {
    List<String> many = IntStream.range(0, 20_000).mapToObj(Integer::toString).toList();
    PCollection<KV<Integer, String>> hot =
        side("Hot", many.stream().map(value -> KV.of(1, value)).toList());
    PCollection<KV<Integer, String>> few = side("Few", List.of(KV.of(1, "x"), KV.of(1, "y")));

    PAssert.thatSingleton(join(hot, Join.inner(few)).apply("Count left", Count.globally()))
        .isEqualTo(40_000L);
    PAssert.thatSingleton(join(few, Join.left(hot)).apply("Count right", Count.globally()))
        .isEqualTo(40_000L);
    pipeline.run().waitUntilFinish();
  }

  private PCollection<KV<Integer, String>> timed(String name, List<Integer> seconds) {
    List<TimestampedValue<KV<Integer, String>>> rows =
        seconds.stream()
            .map(at -> TimestampedValue.of(KV.of(1, name + at), Instant.ofEpochSecond(at)))
            .toList();
    return pipeline
        .apply(name, Create.timestamped(rows).withCoder(CODER))
        .apply("Window " + name, Window.into(FixedWindows.of(MINUTE)));
  }

  private static IntervalWindow minute(int number) {
    return new IntervalWindow(Instant.ofEpochSecond(60L * number), MINUTE);
  }

  @Test
  public void fixedWindowsAreJoinedOneByOne() {
    PCollection<Joined<String, String>> rows =
        join(timed("L", List.of(10, 70)), Join.full(timed("R", List.of(50, 130))))
            .apply(Values.create());

    PAssert.that(rows).inWindow(minute(0)).containsInAnyOrder(List.of(both("L10", "R50")));
    PAssert.that(rows).inWindow(minute(1)).containsInAnyOrder(List.of(leftOnly("L70")));
    PAssert.that(rows).inWindow(minute(2)).containsInAnyOrder(List.of(rightOnly("R130")));
    pipeline.run().waitUntilFinish();
  }

  @Test
  public void aGlobalRightSideServesEveryWindowIfItIsBroadcast() {
    PCollection<KV<Integer, String>> left = timed("L", List.of(10, 70));
    Join<Integer, String, String, Joined<String, String>> lookup = Join.left(keys("R", 1));
    if (!broadcast) {
      assertThat(
          assertThrows(IllegalArgumentException.class, () -> join(left, lookup)).getMessage(),
          containsString("withBroadcastRight()"));
      pipeline.enableAbandonedNodeEnforcement(false);
      return;
    }
    PCollection<Joined<String, String>> rows = join(left, lookup).apply(Values.create());

    PAssert.that(rows).inWindow(minute(0)).containsInAnyOrder(List.of(both("L10", "R")));
    PAssert.that(rows).inWindow(minute(1)).containsInAnyOrder(List.of(both("L70", "R")));
    pipeline.run().waitUntilFinish();
  }

  private PCollection<KV<Integer, String>> keys(String name, Integer... keys) {
    return side(name, Stream.of(keys).map(key -> KV.of(key, name)).toList());
  }

  @Test
  public void metricsCountTheMatchedAndUnmatchedValuesOfEachSide() {
    join(
        keys("L", 1, 1, 1, 2),
        Join.<Integer, String, String>left(keys("R", 1, 3, 3)).withExpect(Cardinality.MANY_TO_ONE));
    join(
        keys("A", 5),
        Join.<Integer, String, String>full(keys("B", 5, 5, 6)).withExpect(Cardinality.ONE_TO_MANY));
    PipelineResult result = pipeline.run();
    result.waitUntilFinish();

    Map<String, Long> sums = new HashMap<>();
    result
        .metrics()
        .queryMetrics(
            MetricsFilter.builder().addNameFilter(MetricNameFilter.inNamespace(Join.class)).build())
        .getCounters()
        .forEach(
            counter -> sums.merge(counter.getName().getName(), counter.getAttempted(), Long::sum));
    assertEquals(
        Map.of(
            "left_matched",
            4L,
            "left_unmatched",
            1L,
            "right_matched",
            broadcast ? 2L : 3L,
            "right_unmatched",
            broadcast ? 1L : 3L),
        sums);
  }

  private void assertExpectationFails(Cardinality expected, String message) {
    join(
        keys("L", 7, 7, 8),
        Join.<Integer, String, String>semi(keys("R", 7, 8, 8)).withExpect(expected));
    Exception failure = assertThrows(Exception.class, () -> pipeline.run().waitUntilFinish());
    assertThat(ExceptionUtils.getStackTrace(failure), containsString(message));
  }

  @Test
  public void aLeftValueWithTwoMatchesFailsManyToOne() {
    assertExpectationFails(Cardinality.MANY_TO_ONE, "the key 8 has 2 values on the right");
  }

  @Test
  public void aRightValueWithTwoMatchesFailsOneToMany() {
    assertExpectationFails(Cardinality.ONE_TO_MANY, "the key 7 has 2 values on the left");
  }
}
