package dev.joist.kernel.similar;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.NamedCsvRecord;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Fits the {@link NameWeights}, and prints them with how well they do. Its argument is a folder of
 * tasks. Each task is a folder with left.csv and right.csv (id, name) and truth.csv (left_id,
 * right_id). CONTRIBUTING.md says how to run it.
 */
final class NameWeightsFit {
  private static final double PENALTY = 1e-3;

  /**
   * The fitted log odds are shifted and flattened by hand. Labels have errors, so high scores are
   * less sure than the fit makes them. And the variants without partners make middling ones too
   * low.
   */
  private static final double SHIFT = 0.265;

  private static final double SLOPE = 0.86;

  /** One task in one variant, searched. A truth is the place of the true candidate, or -1. */
  private record Run(
      String task,
      String variant,
      double weight,
      TermCounts counts,
      List<Inquiry> rows,
      List<Integer> truths,
      long partners) {}

  /** The terms of each candidate of one row. */
  private record Choice(List<double[]> terms, int truth, double weight) {}

  private NameWeightsFit() {}

  public static void main(String[] arguments) throws IOException {
    List<Run> runs = new ArrayList<>();
    try (Stream<Path> folders = Files.list(Path.of(arguments[0]))) {
      for (Path task :
          folders.sorted().filter(each -> Files.exists(each.resolve("truth.csv"))).toList()) {
        addVariants(task, runs);
      }
    }
    List<String> tasks = runs.stream().map(Run::task).distinct().toList();
    addMadeUp(runs);
    Map<Run, NameWeights> heldOut = new IdentityHashMap<>();
    for (int each = 0; each < 2; each++) {
      int half = each;
      Predicate<Run> isLeftOut = run -> tasks.indexOf(run.task()) % 2 == half;
      NameWeights weights = fit(runs.stream().filter(isLeftOut.negate()).toList());
      runs.stream().filter(isLeftOut).forEach(run -> heldOut.put(run, weights));
    }
    NameWeights all = fit(runs);
    print(
        "Each half by the weights of the other",
        runs.stream().filter(heldOut::containsKey).toList(),
        heldOut::get);
    print("All by the weights of all", runs, run -> all);
    for (NameFeature feature : NameFeature.values()) {
      System.out.printf(Locale.ROOT, "%.3f, // %s%n", all.features()[feature.ordinal()], feature);
    }
    System.out.println(
        Arrays.stream(all.calibration())
            .mapToObj(weight -> String.format(Locale.ROOT, "%.3f", weight))
            .toList());
  }

  private static List<NamedCsvRecord> read(Path file) throws IOException {
    try (CsvReader<NamedCsvRecord> rows = CsvReader.builder().ofNamedCsvRecord(file)) {
      return rows.stream().toList();
    }
  }

  private static void addVariants(Path task, List<Run> runs) throws IOException {
    List<NamedCsvRecord> left = read(task.resolve("left.csv"));
    if (!left.get(0).getHeader().equals(List.of("id", "name"))) {
      return;
    }
    List<NamedCsvRecord> right = read(task.resolve("right.csv"));
    Map<String, String> partners = new HashMap<>();
    read(task.resolve("truth.csv"))
        .forEach(pair -> partners.put(pair.getField("left_id"), pair.getField("right_id")));
    Set<String> matched = Set.copyOf(partners.values());
    Set<String> few = new HashSet<>();
    left.stream().limit(13).forEach(row -> few.add(partners.get(row.getField("id"))));
    right.stream().limit(15).forEach(row -> few.add(row.getField("id")));
    Map<String, Predicate<String>> variants = new LinkedHashMap<>();
    variants.put("full", id -> true);
    variants.put("half", id -> !matched.contains(id) || Integer.parseInt(id) % 2 == 1);
    if (2 * matched.size() < right.size()) {
      variants.put("none", id -> !matched.contains(id));
    }
    variants.put("short", few::contains);
    for (Map.Entry<String, Predicate<String>> variant : variants.entrySet()) {
      boolean isShort = variant.getKey().equals("short");
      List<NamedCsvRecord> lefts =
          left.subList(0, isShort ? Math.min(20, left.size()) : left.size());
      List<NamedCsvRecord> rights =
          right.stream().filter(row -> variant.getValue().test(row.getField("id"))).toList();
      List<String> ids = rights.stream().map(row -> row.getField("id")).toList();
      runs.add(
          search(
              task.getFileName().toString(),
              variant.getKey(),
              isShort
                  ? 0.15
                  : (variant.getKey().equals("none") ? 0.25 : 1) * Math.min(1, left.size() / 100.0),
              lefts.stream().map(row -> row.getField("name")).toList(),
              rights.stream().map(row -> row.getField("name")).toList(),
              lefts.stream()
                  .map(row -> ids.indexOf(partners.getOrDefault(row.getField("id"), "")))
                  .toList()));
    }
  }

  private static void addMadeUp(List<Run> runs) throws IOException {
    int seed = 0;
    for (boolean people : List.of(false, true)) {
      for (int rows :
          List.of(20, 20, 20, 20, 20, 20, 20, 20, 20, 20, 300, 3_000, 30_000, 200_000)) {
        MadeUpNames names = MadeUpNames.of(++seed, people, rows, 0.65);
        int lefts = Math.min(rows, 2_000);
        runs.add(
            search(
                "made-up",
                (people ? "people " : "companies ") + rows,
                rows == 20 ? 0.1 : 0.7,
                names.left().subList(0, lefts),
                names.right(),
                names.partners().subList(0, lefts)));
      }
    }
  }

  private static Run search(
      String task,
      String variant,
      double weight,
      List<String> lefts,
      List<String> rights,
      List<Integer> partners)
      throws IOException {
    Table left = ListedValues.table(lefts.stream().map(List::of).toList(), 1);
    Table right = ListedValues.table(rights.stream().map(List::of).toList(), 1);
    TermCounts counts = new TermCounts(left, right, Long.MAX_VALUE);
    Shard shard = new Shard(right, counts, 0, 1);
    Map<Inquiry, Integer> rows = new LinkedHashMap<>();
    left.forEach(
        (number, row) -> {
          if (left.canMatch(row)) {
            rows.put(new Inquiry(left, row, Decisions.NONE), partners.get(number));
          }
        });
    new CandidateFinder(right, counts, new Shards(1, only -> shard), Conditions.NONE)
        .find(List.copyOf(rows.keySet()));
    List<Integer> truths = new ArrayList<>();
    rows.forEach(
        (row, partner) ->
            truths.add(row.candidates.stream().map(Candidate::number).toList().indexOf(partner)));
    return new Run(
        task,
        variant,
        weight / lefts.size(),
        counts,
        List.copyOf(rows.keySet()),
        truths,
        partners.stream().filter(partner -> partner >= 0).count());
  }

  private static NameWeights fit(List<Run> runs) {
    // The features must not learn how many rows have a partner, so that is given as a term of its
    // own.
    double[] features =
        Arrays.copyOf(
            maximize(
                choices(
                    runs,
                    run -> {
                      double share = (run.partners() + 6.5) / (run.rows().size() + 10);
                      double offset =
                          Math.max(-2, Math.min(1, Model.logit(share) - Model.logit(0.65)));
                      return values ->
                          DoubleStream.concat(Arrays.stream(values), DoubleStream.of(offset))
                              .toArray();
                    })),
            NameFeature.COUNT);
    NameWeights uncalibrated = new NameWeights(features, new double[0]);
    double[] calibration =
        maximize(
            choices(
                runs.stream().filter(run -> !run.task().equals("made-up")).toList(),
                run -> {
                  NameModel model = NameModel.fit(run.rows(), run.counts(), uncalibrated);
                  return values -> model.terms(uncalibrated.evidence(values));
                }));
    Arrays.setAll(calibration, term -> SLOPE * (calibration[term] + (term == 0 ? SHIFT : 0)));
    return new NameWeights(features, calibration);
  }

  private static List<Choice> choices(
      List<Run> runs, Function<Run, UnaryOperator<double[]>> termsOfFeatures) {
    List<Choice> choices = new ArrayList<>();
    for (Run run : runs) {
      NamePair.Comparer comparer = new NamePair.Comparer(run.counts());
      UnaryOperator<double[]> toTerms = termsOfFeatures.apply(run);
      for (int row = 0; row < run.rows().size(); row++) {
        List<NamePair> pairs = comparer.compare(run.rows().get(row));
        List<double[]> terms = new ArrayList<>();
        for (int place = 0; place < pairs.size(); place++) {
          double[] values = new double[NameFeature.COUNT];
          NameFeature.measure(pairs, place, run.counts().greatestWeight(), values);
          terms.add(toTerms.apply(values));
        }
        if (!terms.isEmpty() && !run.rows().get(row).isSettled) {
          choices.add(new Choice(terms, run.truths().get(row), run.weight()));
        }
      }
    }
    return choices;
  }

  /** Returns the most likely weights, by Newton's method. */
  private static double[] maximize(List<Choice> choices) {
    int size = choices.get(0).terms().get(0).length;
    double[] weights = new double[size];
    for (int round = 0; round < 12; round++) {
      // The second derivatives, with the first in one more column.
      double[][] system = new double[size][size + 1];
      for (int i = 0; i < size; i++) {
        system[i][i] = i == 0 ? 1e-6 : 2 * PENALTY;
        system[i][size] = system[i][i] * weights[i];
      }
      choices.forEach(choice -> addDerivatives(choice, weights, system));
      for (int pivot = 0; pivot < size; pivot++) {
        for (int row = 0; row < size; row++) {
          double factor = row == pivot ? 0 : system[row][pivot] / system[pivot][pivot];
          for (int column = pivot; column <= size; column++) {
            system[row][column] -= factor * system[pivot][column];
          }
        }
      }
      double step = round < 4 ? 0.6 : 1;
      Arrays.setAll(weights, i -> weights[i] - step * system[i][size] / system[i][i]);
    }
    return weights;
  }

  private static void addDerivatives(Choice choice, double[] weights, double[][] system) {
    int size = weights.length;
    double[] scores =
        Model.scores(
            choice.terms().stream()
                .mapToDouble(terms -> NameWeights.product(weights, terms))
                .toArray(),
            0);
    double[] mean = new double[size];
    for (int place = 0; place < scores.length; place++) {
      double[] terms = choice.terms().get(place);
      for (int i = 0; i < size; i++) {
        mean[i] += scores[place] * terms[i];
        system[i][size] +=
            choice.weight() * (scores[place] - (place == choice.truth() ? 1 : 0)) * terms[i];
      }
      addOuter(terms, choice.weight() * scores[place], system);
    }
    addOuter(mean, -choice.weight(), system);
  }

  private static void addOuter(double[] terms, double factor, double[][] system) {
    for (int i = 0; i < terms.length; i++) {
      for (int j = 0; j < terms.length; j++) {
        system[i][j] += factor * terms[i] * terms[j];
      }
    }
  }

  private static void print(String title, List<Run> runs, Function<Run, NameWeights> weights) {
    System.out.println(title + ": precision, recall and share joined at 0.9, and F1 at 0.501");
    Map<String, List<double[]>> figures = new TreeMap<>();
    for (Run run : runs) {
      double[] sure = figures(run, weights.apply(run), 0.8995);
      double[] likely = figures(run, weights.apply(run), 0.5005);
      figures
          .computeIfAbsent(
              run.task().replaceAll("-[A-Z].*", "") + " " + run.variant(),
              absent -> new ArrayList<>())
          .add(
              new double[] {
                sure[0],
                sure[1],
                sure[2],
                2 * likely[0] * likely[1] / Math.max(1e-9, likely[0] + likely[1])
              });
    }
    figures.forEach(
        (name, each) ->
            System.out.println(
                name
                    + IntStream.range(0, 4)
                        .mapToObj(
                            i ->
                                String.format(
                                    Locale.ROOT,
                                    " %.4f",
                                    each.stream()
                                        .mapToDouble(one -> one[i])
                                        .average()
                                        .orElseThrow()))
                        .collect(Collectors.joining())));
  }

  private static double[] figures(Run run, NameWeights weights, double least) {
    Model.Scale scale = NameModel.fit(run.rows(), run.counts(), weights).newScale(run.counts());
    double accepted = 0;
    double right = 0;
    for (int row = 0; row < run.rows().size(); row++) {
      Inquiry inquiry = run.rows().get(row);
      List<Model.Evidence> evidence = scale.weigh(inquiry);
      double[] scores =
          Model.scores(evidence.stream().mapToDouble(Model.Evidence::logOdds).toArray(), 0);
      for (int place = 0; place < scores.length; place++) {
        if ((inquiry.isSettled || evidence.get(place).limit(scores[place]) >= least)
            && inquiry.candidates.get(place).twin() == null) {
          accepted++;

          right += place == run.truths().get(row) ? 1 : 0;
        }
      }
    }
    return new double[] {
      accepted == 0 ? 1 : right / accepted,
      right / Math.max(1, run.partners()),
      accepted / run.rows().size()
    };
  }
}
