package dev.joist.benchmark;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.Stream;

/**
 * Made-up companies or people, which share no key. Seven of ten left rows are a right row that is
 * spelled differently, and name it in the column partner, which no tool is told of.
 *
 * @param columns those that are compared
 */
record SimilarWorks(List<String> columns) implements Scenario {
  static final SimilarWorks NAMES = new SimilarWorks(List.of("name"));
  static final SimilarWorks PEOPLE =
      new SimilarWorks(List.of("first_name", "surname", "born", "city", "email"));

  private static final List<String> ONSETS =
      words("b br c ch d f g gr h j k l m n p pr r s sh st t th v w z");
  private static final List<String> VOWELS = words("a e i o u a e o ea ou ie");
  private static final List<String> ENDINGS =
      words("n r l s t ck m x rd ll ng ton son er wood field ford");
  private static final List<String> TRADES =
      words(
          "paper logistics bakery dental books motors plumbing catering textiles optics pharmacy insurance holdings software roofing energy media foods capital partners engineering electric travel printing steel medical security consulting marine design systems services");
  private static final List<String> FORMS = words("ltd limited inc llc gmbh corp");

  /**
   * The share of the true pairs that a tool wrote, and how many pairs it wrote that are not true.
   */
  record Grade(double found, long wrong) {}

  private static List<String> words(String all) {
    return List.of(all.split(" "));
  }

  private static String pick(List<String> words, SplittableRandom random) {
    return words.get(random.nextInt(words.size()));
  }

  /** Returns one of so many words, of which the first are far more common than the last. */
  private static String word(int kinds, int kind, SplittableRandom chooser) {
    SplittableRandom random =
        new SplittableRandom(31L * (int) (kinds * Math.pow(chooser.nextDouble(), 2)) + kind);
    StringBuilder word = new StringBuilder();
    for (int syllables = 1 + (random.nextInt(6) + 2) / 3; syllables > 0; syllables--) {
      word.append(pick(ONSETS, random)).append(pick(VOWELS, random));
    }
    return word.append(pick(ENDINGS, random)).toString();
  }

  private List<String> thing(SplittableRandom random) {
    if (columns.size() == 1) {
      String second = random.nextBoolean() ? word(400_000, 0, random) + " " : "";
      return List.of(
          word(400_000, 0, random)
              + " "
              + second
              + pick(TRADES, random)
              + (random.nextBoolean() ? " " + pick(FORMS, random) : ""));
    }
    String first = word(2_000, 1, random);
    String surname = word(40_000, 2, random);
    return List.of(
        first,
        surname,
        LocalDate.of(1940, 1, 1).plusDays(random.nextInt(24_000)).toString(),
        word(1_000, 3, random),
        first.charAt(0) + surname + random.nextInt(100) + "@" + word(50, 4, random) + ".example");
  }

  private static String core(List<String> thing) {
    return Stream.of(String.join(" ", thing).split(" "))
        .filter(word -> !FORMS.contains(word))
        .sorted()
        .toList()
        .toString();
  }

  private List<String> respelled(List<String> thing, SplittableRandom random) {
    List<String> parts = new ArrayList<>(columns.size() == 1 ? words(thing.get(0)) : thing);
    for (int changes = columns.size() == 1 ? 1 : 1 + random.nextInt(2); changes > 0; changes--) {
      int part = random.nextInt(parts.size());
      switch (random.nextInt(6)) {
        case 0 -> Collections.swap(parts, 0, 1);
        case 1 -> {
          if (columns.size() > 1) {
            parts.set(part, "");
          } else if (!parts.removeIf(FORMS::contains)) {
            parts.add(pick(FORMS, random));
          }
        }
        default -> parts.set(part, misspelled(parts.get(part), random));
      }
    }
    return columns.size() == 1 ? List.of(String.join(" ", parts).toUpperCase(Locale.ROOT)) : parts;
  }

  private static String misspelled(String word, SplittableRandom random) {
    if (word.length() < 2) {
      return word;
    }
    StringBuilder text = new StringBuilder(word);
    int at = 1 + random.nextInt(word.length() - 1);
    switch (random.nextInt(3)) {
      case 0 -> text.deleteCharAt(at);
      case 1 -> text.insert(at, word.charAt(at));
      default -> text.deleteCharAt(at).insert(at - 1, word.charAt(at));
    }
    return text.toString();
  }

  @Override
  public void generate(Dataset data) throws IOException, InterruptedException {
    if (Files.exists(data.left())) {
      return;
    }
    int rows = data.work().leftRows(data.scale().doubleValue());
    SplittableRandom random = new SplittableRandom(1);
    Set<String> taken = new HashSet<>();
    List<List<String>> things =
        Stream.generate(() -> thing(random))
            .filter(thing -> taken.add(core(thing)))
            .limit(rows)
            .toList();
    DataFiles.make(
        data.right(),
        file -> {
          try (RowWriter out = new RowWriter(file)) {
            write("id", columns, out);
            for (int row = 0; row < rows; row++) {
              write("r" + row, things.get(row), out);
            }
          }
        });
    DataFiles.make(
        data.left(),
        file -> {
          try (RowWriter out = new RowWriter(file)) {
            write("partner", columns, out);
            for (int row = 0; row < rows; row++) {
              int partner = (int) (row * 2_147_483_647L % rows);
              if (hasPartner(row)) {
                write("r" + partner, respelled(things.get(partner), random), out);
              } else {
                write(
                    "none" + row,
                    Stream.generate(() -> thing(random))
                        .filter(thing -> !taken.contains(core(thing)))
                        .findFirst()
                        .orElseThrow(),
                    out);
              }
            }
          }
        });
  }

  private static boolean hasPartner(int row) {
    return row % 10 < 7;
  }

  private static void write(String id, List<String> values, RowWriter out) throws IOException {
    out.field(id);
    for (String value : values) {
      out.field(value);
    }
    out.endRow();
  }

  @Override
  public List<String> arguments(Dataset data) {
    return Commands.words(
        "join",
        data.files(),
        "--like",
        String.join(",", columns),
        "--how",
        "inner",
        "--select",
        "partner,id");
  }

  @Override
  public String query(Dataset data) {
    throw new UnsupportedOperationException("DuckDB has no index of similar values");
  }

  /** Grades a result that has each left row's partner, and the id that the tool gave it. */
  static Grade grade(Dataset data, Path output) throws IOException {
    List<String> lines = Files.readAllLines(output);
    long right =
        lines.stream().map(line -> line.split(",")).filter(pair -> pair[0].equals(pair[1])).count();
    return new Grade(
        right / (0.7 * data.work().leftRows(data.scale().doubleValue())), lines.size() - 1 - right);
  }

  /**
   * Returns the share of true partners that are the best or the next candidate in a file for
   * review.
   */
  static double shareInReview(Dataset data, Path review) throws IOException, InterruptedException {
    String count =
        Processes.firstLine(
            Commands.sql(
                    """
                    COPY (SELECT count(*) FROM %s l JOIN %s r ON partner = id
                    SEMI JOIN (SELECT left_name, unnest([best_name, next_name]) AS shown FROM %s) v
                    ON l.name = left_name AND r.name = shown) TO '/dev/stdout' (HEADER false)"""
                        .formatted(
                            FileFormat.CSV.read(data.left()),
                            FileFormat.CSV.read(data.right()),
                            FileFormat.CSV.read(review)))
                .toArray(String[]::new));
    return Long.parseLong(count) / (0.7 * data.work().leftRows(data.scale().doubleValue()));
  }
}
