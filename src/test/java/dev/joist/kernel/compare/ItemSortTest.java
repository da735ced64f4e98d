package dev.joist.kernel.compare;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import java.util.Arrays;
import java.util.Comparator;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ItemSortTest {
  @Test
  void agreesWithAStableSortWhateverTheSpreadOfTheRanks() {
    Random random = new Random(25);
    for (int round = 0; round < 400; round++) {
      int count = random.nextInt(1 << random.nextInt(14));
      int shift = random.nextInt(Long.SIZE);
      boolean skewed = random.nextBoolean();
      long[] given = new long[count];
      Arrays.setAll(
          given, any -> random.nextLong() >> (skewed ? random.nextInt(Long.SIZE) : shift));
      if (round % 8 == 0) {
        Arrays.sort(given);
      }
      int from = round % 3 == 0 ? count / 3 : 0;
      int[] items = IntStream.range(0, count).toArray();
      long[] ranks = given.clone();

      new ItemSort(ranks, items).sort(from, count, (one, other) -> one % 3 - other % 3);

      Stream<Integer> sorted =
          IntStream.range(from, count)
              .boxed()
              .sorted(
                  Comparator.<Integer>comparingLong(item -> given[item])
                      .thenComparingInt(item -> item % 3));
      assertArrayEquals(
          IntStream.concat(IntStream.range(0, from), sorted.mapToInt(item -> item)).toArray(),
          items);
      assertArrayEquals(Arrays.stream(items).mapToLong(item -> given[item]).toArray(), ranks);
    }
  }
}
