package dev.joist.format.delimited;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.greaterThan;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertIterableEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assertions.fail;

import dev.joist.cli.Shell;
import dev.joist.job.Column;
import dev.joist.job.Input;
import dev.joist.job.Job;
import dev.joist.job.Normalization;
import dev.joist.job.Output;
import dev.joist.job.Side;
import dev.joist.job.Step;
import dev.joist.kernel.key.RowLayout;
import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.Row;
import dev.joist.kernel.row.RowBatch;
import dev.joist.kernel.row.RowBuffer;
import dev.joist.kernel.row.RowTemplate;
import dev.joist.kernel.row.Span;
import dev.joist.physical.Plan;
import dev.joist.physical.ScanTask;
import dev.joist.plan.Plans;
import dev.joist.scan.ScanOperator;
import dev.joist.storage.ScratchFolders;
import dev.joist.table.BatchReader;
import dev.joist.table.Boundaries;
import dev.joist.table.LineIndex;
import dev.joist.table.RowReader;
import dev.joist.table.ScanContext;
import dev.joist.table.SharedTexts;
import dev.joist.table.Split;
import dev.joist.table.audit.BadRows;
import dev.joist.table.audit.DataFaultException;
import dev.joist.table.audit.InputStats;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Holds the short cuts of reading to the careful scanner, on files of plain and odd stretches. */
class ShortcutsTest {
  private static final List<String> PLAIN =
      List.of(
          "a", "k7", "", " ", "NA", " x", "é項😀", "\"q\"", "\"\"", "\"a,b\"", "\"a\"\"b\"", "#!");
  private static final List<String> UNQUOTED = List.of("a", "k", "k7", "17", "", " ", "é項", "#!");
  private static final List<String> ODD =
      List.of(
          "\"a\nb\"",
          "\"a\r\n" + "1,2,3\n".repeat(5) + "\"",
          "a\"b",
          "5\"",
          "\"a\"b",
          "a\tb",
          "\"a\tb\"",
          ",",
          "\n",
          "\r",
          "\rx\n",
          "\uFEFF",
          "\u00A0",
          "\1",
          "long".repeat(80));
  private static final List<String> ODD_LINES = List.of("", "  ", ",,", "k,a,b", "\"k\",a, b", "x");

  /**
   * An escape that no file holds changes no value, but leaves every record to the careful scanner.
   */
  private static final char UNUSED_ESCAPE = '~';

  @TempDir Path folder;
  @AutoClose final ScratchFolders scratch = new ScratchFolders();

  private static <T> T of(Random random, List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  private static byte[] text(Random random) {
    StringBuilder text = new StringBuilder("k,a,b\n");
    String lineEnd = of(random, List.of("\n", "\r\n"));
    for (int stretch = random.nextInt(12); stretch >= 0; stretch--) {
      boolean odd = stretch % 2 == 1;
      List<String> plain =
          random.nextBoolean() ? PLAIN : UNQUOTED.subList(0, 4 + random.nextInt(5));
      for (int row = random.nextInt(odd ? 6 : 1 << random.nextInt(13)); row >= 0; row--) {
        for (int column = 0; column < 3; column++) {
          text.append(of(random, odd && random.nextInt(3) == 0 ? ODD : plain));
          text.append(column < 2 ? "," : lineEnd);
        }
        text.append(odd && random.nextInt(3) == 0 ? of(random, ODD_LINES) + lineEnd : "");
      }
    }
    byte[] bytes = text.substring(0, text.length() - random.nextInt(2)).getBytes(UTF_8);
    for (int at = 0; at < bytes.length; at++) {
      bytes[at] = bytes[at] == 1 ? (byte) 0xE9 : bytes[at];
    }
    return bytes;
  }

  private Job job(long seed, UnaryOperator<Input> change) {
    Random random = new Random(seed);
    Input left =
        Plans.input(folder, "l")
            .withDelimiter(",")
            .withNullValues(of(random, List.of(List.of(), List.of("NA"))))
            .withDropMissing(random.nextInt(4) == 0);
    left = random.nextInt(3) == 0 ? left.withFileColumn("file") : left;
    left = random.nextInt(4) == 0 ? left.withWhere(List.of("a!=q")) : left;
    Step step = Step.with(Plans.input(folder, "r"));
    List<String> keys =
        of(random, List.of(List.of("k"), List.of("a"), List.of("b"), List.of("b", "k")));
    List<String> select =
        of(random, List.of(List.of(), List.of(), List.of("b", "k"), List.of("a")));
    return Job.from(change.apply(left))
        .join(
            step.withLeftOn(keys)
                .withRightOn(keys)
                .withSum(random.nextInt(4) == 0 ? List.of("b=") : List.of())
                .withNormalize(random.nextInt(4) == 0 ? Set.of(Normalization.TRIM) : Set.of()))
        .withOutput(
            Output.to("-")
                .withSelect(select.stream().map(Column::named).toList())
                .withDelimiter(random.nextInt(4) == 0 ? ";" : ","));
  }

  /**
   * Returns all that reading the left finds, with its splits in this order: rows, bad rows, counts.
   */
  private List<String> read(Job job, UnaryOperator<List<Split>> order) throws IOException {
    Plan plan = Plans.of(job, scratch);
    RowLayout layout = plan.joins().get(0).spec().condition().left();
    List<Split> splits =
        plan.scans().get(0).tasks().stream()
            .flatMap(task -> task.splits().stream())
            .map(part -> part.split())
            .toList();
    Map<Split, List<String>> found = new HashMap<>();
    InputStats sum = new InputStats();
    Boundaries boundaries = new Boundaries.Guessed(new LineIndex(), new SharedTexts());
    for (Split split : order.apply(splits)) {
      List<String> rows = new ArrayList<>();
      InputStats stats = new InputStats();
      ScanContext context =
          new ScanContext(
              0,
              0,
              plan.sources().get(0).parts().get(0).columns(),
              boundaries,
              stats,
              into(rows),
              read -> {});
      try (RowReader reader = new ScanOperator(split, layout, context)) {
        boolean more = true;
        while (more) {
          more = reader.read(batch -> describe(batch, layout, rows));
        }
      } catch (DataFaultException fault) {
        rows.add("fault " + fault.getMessage());
      }
      found.put(split, rows);
      sum.add(stats);
    }
    List<String> all = new ArrayList<>();
    // The careful scanner meets a bad row before it passes on the rows above it.
    for (String kind : List.of("row", "bad", "fault")) {
      splits.forEach(
          split ->
              found.get(split).stream().filter(line -> line.startsWith(kind)).forEach(all::add));
    }
    all.add(sum.report(job.inputs().get(0), 1, 0, 0, List.of()).toString());
    return all;
  }

  private static BadRows into(List<String> found) {
    return new BadRows() {
      @Override
      public boolean setsAside() {
        return true;
      }

      @Override
      public void reject(BadRow row) {
        found.add("bad " + row.location() + row.reason() + row.source().get());
      }
    };
  }

  /** Each row is described as it was handed on, and again once it has been stored. */
  private static void describe(RowBatch batch, RowLayout layout, List<String> rows)
      throws IOException {
    RowTemplate.Builder cells = new RowTemplate.Builder();
    for (int cell = 0; cell < layout.cells().size(); cell++) {
      cells.cell(Side.LEFT, cell);
      cells.constant(new byte[] {'|'});
    }
    for (int i = 0; i < batch.count(); i++) {
      RowBuffer inPlace = new RowBuffer(full -> fail());
      cells.build().write(batch, batch, 1L << i, inPlace);
      long label = batch.labelSpan(i);
      inPlace.bytes().add(batch.keyBytes(), Span.start(label), Span.end(label));

      Row stored = layout.newRow();
      stored.read(batch.row(i).copy(), 0);
      Bytes text = new Bytes();
      cells.build().write(stored, stored, text);
      text.add(stored.label());

      assertArrayEquals(inPlace.bytes().toArray(), text.toArray());
      assertTrue(batch.hasKeyOf(i, stored.bytes(), 0));
      assertEquals(stored.hash(), batch.hash(i));
      assertEquals(stored.isMissing(), (batch.missing() >>> i & 1) != 0);
      text.addWithLength(stored.key(), 0, stored.key().length);
      rows.add("row " + stored.isMissing() + new String(text.toArray(), ISO_8859_1));
    }
  }

  private void write(long seed) throws IOException {
    new Shell(folder).write("l", text(new Random(seed))).write("r", "k,a,b\n");
  }

  @Test
  void plainRecordsGiveWhatTheCarefulScannerDoes() throws IOException {
    for (long seed = 0; seed < 80; seed++) {
      write(seed);
      assertIterableEquals(
          read(job(seed, input -> input.withEscape(UNUSED_ESCAPE)), splits -> splits),
          read(job(seed, input -> input), splits -> splits),
          "seed " + seed);
    }
  }

  @Test
  void guessedSplitsInAnyOrderGiveTheRowsAndLinesOfTheWholeOrSayThatTheyGuessedWrong()
      throws IOException {
    int right = 0;
    int wrong = 0;
    for (long seed = 1000; seed < 1050; seed++) {
      write(seed);
      Random random = new Random(seed);
      Job job = job(seed, input -> input);
      List<String> whole = read(job, splits -> splits);
      if (whole.stream().anyMatch(line -> line.startsWith("fault"))) {
        continue;
      }
      try {
        List<String> inSplits =
            read(
                job.withSplitSize(1 + random.nextInt(1 << random.nextInt(14))),
                splits -> {
                  List<Split> shuffled = new ArrayList<>(splits);
                  Collections.shuffle(shuffled, random);
                  return shuffled;
                });
        assertIterableEquals(whole, inSplits, "seed " + seed);
        right++;
      } catch (Boundaries.WrongGuessException guess) {
        wrong++;
      }
    }
    assertTrue(right > 20 && wrong > 0, right + " right, " + wrong + " wrong");
  }

  @Test
  void valuesOfSeveralLinesMisleadNoGuess() throws IOException {
    String row = "\"first, line\n\nsecond\",\"1\n2\",3\n";
    new Shell(folder).write("l", "k,a,b\n" + row.repeat(2000)).write("r", "k,a,b\n");
    Job job = job(0, input -> input);

    assertIterableEquals(
        read(job, splits -> splits), read(job.withSplitSize(997), splits -> splits));
  }

  @Test
  void aFileColumnAndAFilterLeaveRecordsOnTheFastPath() throws IOException {
    new Shell(folder).write("l", "k,a,b\n" + "1,2,3\n".repeat(1000)).write("r", "k\n");
    Plan plan =
        Plans.of(
            Job.from(Plans.input(folder, "l").withFileColumn("file").withWhere(List.of("a=2")))
                .join(Step.with(Plans.input(folder, "r")).on("k")),
            scratch);
    ScanTask.FileSplit part = plan.scans().get(0).tasks().get(0).splits().get(0);
    ScanContext context =
        new ScanContext(
            0,
            0,
            part.columns(),
            new Boundaries.Surveyed(List.of()),
            new InputStats(),
            into(new ArrayList<>()),
            read -> {});
    AtomicInteger fast = new AtomicInteger();
    try (ScanOperator request =
            new ScanOperator(part.split(), plan.scans().get(0).layout(), context);
        BatchReader reader = part.split().open(request, context)) {
      reader.read(batch -> fast.addAndGet(batch.text() == null ? 0 : batch.rows()));
    }
    assertThat(fast.get(), greaterThan(990));
  }
}
