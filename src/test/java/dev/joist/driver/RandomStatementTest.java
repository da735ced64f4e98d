package dev.joist.driver;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.greaterThan;
import static org.hamcrest.Matchers.lessThanOrEqualTo;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.joist.job.Column;
import dev.joist.job.How;
import dev.joist.job.Input;
import dev.joist.job.Job;
import dev.joist.job.Output;
import dev.joist.job.Pass;
import dev.joist.job.Step;
import dev.joist.job.Strategy;
import dev.joist.report.JoinReport;
import dev.joist.report.SideReport;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.LongSupplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Makes statements from known invoices, and from none. */
@Tag("slow")
class RandomStatementTest {
  @TempDir Path folder;

  private final StringBuilder bank = new StringBuilder();
  private final StringBuilder books = new StringBuilder();
  private final Set<String> truth = new TreeSet<>();
  private final Set<String> unnamedSets = new TreeSet<>();
  private int payments;
  private int invoices;
  private int unbalanced;

  private void clear() {
    bank.replace(0, bank.length(), "payment,memo,party,day,paid\n");
    books.replace(0, books.length(), "invoice,party,day,total\n");
    truth.clear();
    unnamedSets.clear();
    payments = 0;
    invoices = 0;
    unbalanced = 0;
  }

  private String invoice(int party, int day, long cents) {
    books.append(
        "INV-" + ++invoices + "," + party + "," + day + "," + BigDecimal.valueOf(cents, 2) + "\n");
    return "INV-" + invoices;
  }

  private void pay(String memo, int party, int day, long cents, Set<String> pairs, String... paid) {
    bank.append(
        ++payments
            + ","
            + memo
            + ","
            + party
            + ","
            + day
            + ","
            + BigDecimal.valueOf(cents, 2)
            + "\n");
    Stream.of(paid).forEach(each -> pairs.add(payments + "," + each));
  }

  private void addCase(Random random) {
    int party = random.nextInt(40);
    int day = random.nextInt(90);
    long cents = 10_000 + random.nextInt(900_000);
    long more = 10_000 + random.nextInt(900_000);
    String first = invoice(party, day, cents);
    switch (random.nextInt(8)) {
      case 0 -> pay("for " + first, party, day + 9, cents, truth, first);
      case 1 -> {
        String second = invoice(party, day, more);
        pay(second + " and " + first, party, day + 20, cents + more, truth, first, second);
      }
      case 2 -> {
        pay(first + " part", party, day, cents / 3, truth, first);
        pay(first + " rest", party, day + 30, cents - cents / 3, truth, first);
      }
      case 3 -> {
        pay(first, party, day, cents - 1 - random.nextInt(5_000), truth);
        unbalanced++;
      }
      case 4 -> {
        // The payment that comes in time takes the invoice, and its duplicate stays unbalanced.
        pay(first, party, day + 1, cents, truth, first);
        pay(first, party, day + 15, cents, truth);
        unbalanced++;
      }
      case 5 -> pay("thanks", party, day + 2, cents, truth, first);
      case 6 ->
          pay("", party, day + 1, cents + more, unnamedSets, first, invoice(party, day, more));
      default -> {}
    }
  }

  private JoinReport run(Step step, Input left, int seed) throws Exception {
    Files.writeString(folder.resolve("bank.csv"), bank);
    Files.writeString(folder.resolve("books.csv"), books);
    Job job =
        Job.from(left)
            .join(
                step.withHow(How.INNER)
                    .withSum(List.of("paid=total"))
                    .withStrategy(Strategy.values()[seed % Strategy.values().length]))
            .withOutput(
                Output.to(folder + "/out.csv")
                    .withOverwrite(true)
                    .withHeader(false)
                    .withSelect(List.of(Column.named("payment"), Column.named("invoice"))))
            .withSplitSize(1 << 12)
            .withTempDir(folder.toString());
    return new WatchedRun().run(job, seed % 3 == 0 ? 20_000 : 1 << 24).joins().get(0);
  }

  @Test
  void theTruthIsFound() throws Exception {
    Step step = Step.with(Input.of("books", folder + "/books.csv"));
    List<Pass> passes =
        List.of(
            Pass.of(step.on("memo", "invoice").withSettle("paid=total")),
            Pass.of(step.on("party").on("paid", "total").withNear(List.of("day:3")).withPair(true)),
            Pass.of(step.on("party").withNear(List.of("day:3")).withCombine("paid=total")));
    for (int seed = 0; seed < 8; seed++) {
      clear();
      Random random = new Random(seed);
      IntStream.range(0, 600).forEach(any -> addCase(random));

      JoinReport done =
          run(
              step.withPasses(passes),
              Input.of("bank", folder + "/bank.csv").withExtractAll("memo", "INV-\\d+"),
              seed);

      Set<String> found = new TreeSet<>(Files.readAllLines(folder.resolve("out.csv")));
      long combined = found.stream().filter(unnamedSets::contains).count();
      found.removeAll(unnamedSets);
      assertEquals(truth, found, "seed " + seed);
      // A true set that looks like chance is put before a person, never dropped.
      assertEquals(unnamedSets.size(), combined + done.right().ambiguous().rows(), "seed " + seed);
      assertThat("seed " + seed, (double) combined, greaterThan(0.9 * unnamedSets.size()));
      assertEquals(unbalanced, done.left().unbalanced().rows(), "seed " + seed);
      assertEquals(0, done.left().open().rows(), "seed " + seed);
    }
  }

  @ParameterizedTest
  @CsvSource({"5, 2000", "30, 150", "200, 20"})
  void amountsThatHaveNothingInCommonAreHardlyEverCombined(int candidates, int wholes)
      throws Exception {
    Random random = new Random(candidates);
    Map<String, LongSupplier> kinds =
        new TreeMap<>(
            Map.of(
                "cents", () -> 100 + random.nextInt(100_000),
                "small", () -> 100 + random.nextInt(3_000),
                "whole", () -> 100L * (1 + random.nextInt(1_000)),
                "round", () -> 5_000L * (1 + random.nextInt(40)),
                "some round",
                    () ->
                        random.nextBoolean()
                            ? 1_000L * (1 + random.nextInt(50))
                            : 100 + random.nextInt(50_000),
                "taxed", () -> Math.round(2_500 * (1 + random.nextInt(40)) * 1.077),
                "skewed", () -> 1 + Math.round(Math.exp(8 + 1.5 * random.nextGaussian()))));
    for (Map.Entry<String, LongSupplier> kind : kinds.entrySet()) {
      clear();
      for (int party = 0; party < wholes; party++) {
        pay("", party, 0, kind.getValue().getAsLong(), truth);
        for (int i = 0; i < candidates; i++) {
          invoice(party, 0, kind.getValue().getAsLong());
        }
      }
      JoinReport done =
          run(
              Step.with(Input.of("books", folder + "/books.csv"))
                  .on("party")
                  .withCombine("paid=total"),
              Input.of("bank", folder + "/bank.csv"),
              2);
      for (SideReport side : List.of(done.left(), done.right())) {
        assertThat(kind.getKey(), 100 * side.matched(), lessThanOrEqualTo(side.rows()));
      }
    }
  }
}
