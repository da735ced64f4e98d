package dev.joist.storage.s3;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.greaterThan;
import static org.hamcrest.Matchers.greaterThanOrEqualTo;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Sizes that no test can afford to upload. */
class PartSizesTest {
  private final PartSizes free = new PartSizes.Free();

  @Test
  void sentPartsAreEqualFor40GigabytesAndHoldTerabytes() {
    assertEquals(1, IntStream.range(0, 5000).map(free::sentBytes).distinct().count());
    assertThat(
        IntStream.range(0, PartSizes.MAX_PARTS).mapToLong(free::sentBytes).sum(),
        greaterThan(2L << 40));
  }

  @ParameterizedTest
  @ValueSource(longs = {8 << 20, (256 << 20) + 1, (512 << 20) + 1, (1L << 40) + 1})
  void theLastCopiedPartIsLargeEnoughToBeFollowed(long bytes) {
    long last = (bytes - 1) % free.copiedBytes(bytes, 0) + 1;
    assertThat(last, greaterThanOrEqualTo((long) PartSizes.MIN_BYTES));
  }

  @Test
  void equalPartsAreLargeEnoughForTheirObject() {
    long bytes = 1L << 40;
    assertThat(
        (long) PartSizes.Equal.forObjectOf(bytes).partBytes() * PartSizes.MAX_PARTS,
        greaterThanOrEqualTo(bytes));
  }
}
