package dev.joist.kernel.similar;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Lists of companies and people that no one has. The left has misspellings and other spellings of
 * some right names, and names that only resemble one: a sister company, a relative, a branch.
 *
 * @param partners for each left name, the number of its right name, or -1
 */
public record MadeUpNames(List<String> left, List<String> right, List<Integer> partners) {
  private static final List<String> TRADES =
      words(
          "Paper Logistics Bakery Dental Books Motors Fisheries Plumbing Catering Textiles Ceramics Optics Nursery Pharmacy Cycles Insurance Holdings Software Roofing Energy Media Foods Capital Partners Engineering Electric Travel Printing Steel Timber Medical Security Consulting Brewing Marine Design Systems Services International Manufacturing");
  private static final List<String> FORMS = words("Ltd Limited Inc LLC Corp Co. PLC");
  private static final List<String> REGIONS =
      words("North South East West Europe Asia Canada Retail Finance");
  private static final List<String> GIVEN =
      words(
          "Anna Anne Maria Mario Marta John Joan Jane James Janet Peter Petra Paul Paula David Daniel Daniela Michael Michelle Robert Roberta Laura Lars Sofia Omar Amir Amira Wei Yuki Elena Ivan Carlos Carla Thomas Emma Emil Oliver Olivia Simon Simone");
  private static final List<String> ONSETS =
      words("b br c ch d f g gr h j k l m n p pr r s sh st t th v w z");
  private static final List<String> VOWELS = words("a e i o u a e o ea ou ie");
  private static final List<String> ENDINGS =
      words("n r l s t ck m x rd ll ng ton son er wood field ford");

  private static List<String> words(String all) {
    return List.of(all.split(" "));
  }

  /** Makes so many names a side, of which a share on the left has a partner. */
  public static MadeUpNames of(long seed, boolean people, int rows, double matched) {
    Random random = new Random(seed);
    List<String> stems = Stream.generate(() -> stem(random)).limit(rows * 2L).toList();
    Set<String> taken = new HashSet<>();
    List<List<String>> rights = new ArrayList<>();
    while (rights.size() < rows) {
      List<String> name = people ? person(stems, random) : company(stems, random);
      if (taken.add(core(name))) {
        rights.add(name);
      }
    }
    List<String> lefts = new ArrayList<>();
    List<Integer> partners = new ArrayList<>();
    for (int row = 0; row < rows; row++) {
      boolean hasPartner = random.nextDouble() < matched;
      List<String> name = rights.get(row);
      while (!hasPartner && taken.contains(core(name))) {
        name =
            random.nextInt(5) == 0
                ? relative(rights.get(row), people, random)
                : people ? person(stems, random) : company(stems, random);
      }
      lefts.add(
          random.nextInt(3) == 0
              ? String.join(" ", name).toUpperCase(Locale.ROOT)
              : respelled(name, people, random));
      partners.add(hasPartner ? row : -1);
    }
    return new MadeUpNames(
        lefts, rights.stream().map(name -> String.join(" ", name)).toList(), partners);
  }

  private static String core(List<String> name) {
    return name.stream().filter(word -> !FORMS.contains(word)).sorted().toList().toString();
  }

  private static String pick(List<String> words, Random random) {
    return words.get(random.nextInt(words.size()));
  }

  private static String stem(Random random) {
    String word =
        pick(ONSETS, random)
            + pick(VOWELS, random)
            + (random.nextInt(4) == 0 ? "" : pick(ONSETS, random) + pick(VOWELS, random))
            + pick(ENDINGS, random);
    return word.substring(0, 1).toUpperCase(Locale.ROOT) + word.substring(1);
  }

  private static List<String> company(List<String> stems, Random random) {
    List<String> name = new ArrayList<>(List.of(pick(stems, random)));
    if (random.nextInt(4) == 0) {
      name.add(pick(random.nextBoolean() ? stems : TRADES, random));
    }
    name.add(pick(TRADES, random));
    if (random.nextBoolean()) {
      name.add(pick(FORMS, random));
    }
    return name;
  }

  private static List<String> person(List<String> stems, Random random) {
    return List.of(pick(GIVEN, random), pick(stems, random));
  }

  private static List<String> relative(List<String> of, boolean people, Random random) {
    List<String> name = new ArrayList<>(of);
    int trade = name.size() - (FORMS.contains(name.get(name.size() - 1)) ? 2 : 1);
    if (people) {
      name.set(0, pick(GIVEN, random));
    } else if (random.nextInt(3) == 0) {
      name.add(trade + 1, pick(REGIONS, random));
    } else {
      name.set(trade, pick(TRADES, random));
    }
    return name;
  }

  private static String respelled(List<String> original, boolean people, Random random) {
    List<String> name = new ArrayList<>(original);
    if (!people && random.nextBoolean()) {
      name.removeIf(FORMS::contains);
      if (random.nextBoolean()) {
        name.add(pick(FORMS, random));
      }
    }
    int word = random.nextInt(name.size());
    switch (random.nextInt(8)) {
      case 0, 1, 2, 3 -> name.set(word, misspelled(name.get(word), random));
      case 4 -> Collections.swap(name, 0, 1);
      case 5 ->
          name.set(
              1,
              people
                  ? pick(GIVEN, random).charAt(0) + ". " + name.get(1)
                  : name.get(1)
                      .substring(0, Math.min(name.get(1).length(), 4 + random.nextInt(3))));
      default -> {}
    }
    return String.join(" ", name);
  }

  private static String misspelled(String word, Random random) {
    StringBuilder text = new StringBuilder(word);
    int at = 1 + random.nextInt(word.length() - 1);
    switch (random.nextInt(4)) {
      case 0 -> text.deleteCharAt(at);
      case 1 -> text.insert(at, word.charAt(at));
      case 2 -> text.setCharAt(at, (char) ('a' + random.nextInt(26)));
      default -> text.deleteCharAt(at).insert(at - 1, word.charAt(at));
    }
    return text.toString();
  }
}
