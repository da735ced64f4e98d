package dev.joist.kernel.join;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.joist.job.Side;
import dev.joist.kernel.key.KeyRule;
import dev.joist.kernel.key.RowLayout;
import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.Row;
import dev.joist.kernel.row.RowBatch;
import dev.joist.kernel.row.Slice;
import dev.joist.kernel.type.ValueForm;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

/** The flat table finds what a map of lists finds. */
class HashTableTest {
  private static final RowLayout KEY_ONLY =
      new RowLayout(
          new KeyRule(
              List.of(0), List.of(ValueForm.TEXT), Set.of(), List.of(), false, false, List.of()),
          List.of(),
          false,
          RowLayout.Keys.ACTUAL);

  private final HashTable table =
      new HashTable(
          new JoinCondition(
              KEY_ONLY,
              KEY_ONLY,
              null,
              new Selection.All(),
              null,
              new HashAlgorithm(new Selection.All())),
          Side.RIGHT);

  private record Encoded(Bytes encoded, int rows) implements Slice {
    @Override
    public int bytes() {
      return encoded.size();
    }

    @Override
    public void appendTo(Bytes out) {
      out.add(encoded.array(), 0, encoded.size());
    }
  }

  @Property(seed = "4", tries = 200)
  void everyKeyLeadsToItsRowsInTheirOrder(
      @ForAll long seed,
      @ForAll @IntRange(max = 3000) int rows,
      @ForAll @IntRange(min = 1, max = 4000) int keys)
      throws IOException {
    Random random = new Random(seed);
    Map<String, List<Integer>> simple = new HashMap<>();
    Bytes built = new Bytes();
    for (int i = 0; i < rows; i++) {
      String key = key(random.nextInt(keys));
      simple.computeIfAbsent(key, absent -> new ArrayList<>()).add(built.size());
      encode(key, built);
    }

    // The same table serves every try, as it serves partition after partition.
    table.load(List.of(new Encoded(built, rows)));

    for (int number = 0; number < keys; number++) {
      assertEquals(simple.getOrDefault(key(number), List.of()), lookUp(key(number)));
    }
  }

  @Property(seed = "7", tries = 12)
  void severalThreadsBuildTheTableThatOneBuilds(
      @ForAll long seed, @ForAll @IntRange(min = 1, max = 90_000) int keys) throws IOException {
    Random random = new Random(seed);
    List<Slice> slices = new ArrayList<>();
    for (int slice = 0; slice < 70; slice++) {
      Bytes built = new Bytes();
      int rows = random.nextInt(2_000);
      random.ints(rows, 0, keys).forEach(number -> encode(key(number), built));
      slices.add(new Encoded(built, rows));
    }
    List<String> sought = random.ints(500, 0, keys + 9).mapToObj(HashTableTest::key).toList();
    table.load(slices);
    List<List<Integer>> simple = sought.stream().map(this::lookUp).toList();

    assertTrue(table.tryLoad(slices, Long.MAX_VALUE, 16));

    assertEquals(simple, sought.stream().map(this::lookUp).toList());
  }

  @Property(seed = "8", tries = 4)
  void manyRowsOfFewKeysGetASmallIndex(
      @ForAll long seed,
      @ForAll @IntRange(min = 1, max = 3000) int keys,
      @ForAll @IntRange(min = 1, max = 16) int threads)
      throws IOException {
    Random random = new Random(seed);
    Map<String, List<Integer>> simple = new HashMap<>();
    List<Slice> slices = new ArrayList<>();
    for (int offset = 0; slices.size() < 20; ) {
      Bytes built = new Bytes();
      for (int number : random.ints(7_000, 0, keys).toArray()) {
        simple.computeIfAbsent(key(number), absent -> new ArrayList<>()).add(offset + built.size());
        encode(key(number), built);
      }
      slices.add(new Encoded(built, 7_000));
      offset += built.size();
    }

    assertTrue(table.tryLoad(slices, Long.MAX_VALUE, threads));

    assertTrue(table.capacity() < 5 * keys + 5);
    for (int number = 0; number < keys + 9; number++) {
      assertEquals(simple.getOrDefault(key(number), List.of()), lookUp(key(number)));
    }
  }

  @Property(seed = "5", tries = 200)
  void countsOfSeveralTasksAddUpToNoneOneOrMore(
      @ForAll long seed, @ForAll @IntRange(min = 1, max = 200) int slots) {
    Random random = new Random(seed);
    List<MatchCounts> tasks = Stream.generate(() -> new MatchCounts(slots)).limit(3).toList();
    int[] simple = new int[slots];
    for (int i = 0; i < slots; i++) {
      int slot = random.nextInt(slots);
      simple[slot]++;
      tasks.get(random.nextInt(3)).increment(new int[] {0, slot}, 0b10);
    }

    MatchCounts sum = new MatchCounts(slots);
    tasks.forEach(task -> sum.add(task.bytes()));

    for (int slot = 0; slot < slots; slot++) {
      assertEquals(Math.min(simple[slot], 2), sum.count(slot));
    }
  }

  @Property(seed = "9", tries = 200)
  void aBatchIsCountedAsItsRowsAre(
      @ForAll long seed, @ForAll @IntRange(min = 1, max = 200) int slots) {
    Random random = new Random(seed);
    MatchCounts counts = new MatchCounts(slots);
    int[] simple = new int[slots];
    for (int batch = 0; batch < 4; batch++) {
      int[] found = random.ints(RowBatch.MAX_ROWS, 0, slots).toArray();
      long rows = random.nextLong();
      IntStream.range(0, found.length)
          .forEach(row -> simple[found[row]] += (int) (rows >>> row & 1));
      counts.increment(found, rows);
    }

    for (int slot = 0; slot < slots; slot++) {
      assertEquals(Math.min(simple[slot], 2), counts.count(slot));
    }
  }

  @Test
  void keysWhoseSlotsHoldTheSameHashBitsAreToldApart() throws IOException {
    Map<Long, String> byBits = new HashMap<>();
    Row row = KEY_ONLY.newRow();
    for (int number = 0, pairs = 0; pairs < 3; number++) {
      String key = Integer.toString(number);
      Bytes built = new Bytes();
      encode(key, built);
      row.read(built.array(), 0);
      // The bits that a slot keeps, and those that choose one of four slots.
      String twin = byBits.put(row.hash() & 0x3FFFFFFFC0000000L, key);
      if (twin != null) {
        pairs++;
        table.load(List.of(new Encoded(built, 1)));
        assertEquals(List.of(), lookUp(twin));
        int second = built.size();
        encode(twin, built);
        table.load(List.of(new Encoded(built, 2)));
        assertEquals(List.of(0), lookUp(key));
        assertEquals(List.of(second), lookUp(twin));
      }
    }
  }

  @Test
  void aLookupFindsTheSameWhetherMostKeysAreAbsentOrPresent() throws IOException {
    int rows = 70_000;
    Bytes built = new Bytes();
    IntStream.rangeClosed(0, rows).forEach(number -> encode(key(number % rows), built));
    table.load(List.of(new Encoded(built, rows + 1)));
    RowBatch firstRows = new RowBatch(0);
    HashLookup lookup = new HashLookup(table, firstRows, false);
    RowBatch batch = new RowBatch(0);
    Random random = new Random(6);

    for (int round = 0; round < 4000; round++) {
      int[] numbers = random.ints(64, 0, round / 1000 % 2 == 0 ? 20 * rows : rows).toArray();
      numbers[round % 64] = 0;
      Bytes sought = new Bytes();
      IntStream.of(numbers).forEach(number -> encode(key(number), sought));
      batch.read(sought, 0);
      batch.hashKeys();
      lookup.find(batch);

      for (int row = 0; row < numbers.length; row++) {
        assertEquals(numbers[row] < rows, (lookup.found() >>> row & 1) != 0);
        assertEquals(numbers[row] < rows, batch.hasKeyOf(row, firstRows));
        assertEquals(numbers[row] == 0, (lookup.repeated() >>> row & 1) != 0);
      }
    }
  }

  /** Keys of many lengths, some of which differ only at their end. */
  private static String key(int number) {
    return "x".repeat(number % 97 == 0 ? 300 : number % 20) + number;
  }

  private static void encode(String key, Bytes out) {
    out.add(0);
    int length = out.openLength();
    out.add(key.getBytes(UTF_8));
    out.closeLength(length);
  }

  private List<Integer> lookUp(String key) {
    Bytes sought = new Bytes();
    encode(key, sought);
    RowBatch batch = new RowBatch(0);
    batch.read(sought, 0);
    batch.hashKeys();
    RowBatch firstRows = new RowBatch(0);
    HashLookup lookup = new HashLookup(table, firstRows, false);
    lookup.find(batch);
    int slot = lookup.slots()[0];
    List<Integer> found = new ArrayList<>();
    for (int i = 0; lookup.found() != 0 && i < table.matches(slot); i++) {
      assertTrue(batch.hasKeyOf(0, firstRows));
      assertEquals(table.matches(slot) > 1, lookup.repeated() != 0);
      found.add(table.match(slot, i));
    }
    return found;
  }
}
