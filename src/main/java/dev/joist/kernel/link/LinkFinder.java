package dev.joist.kernel.link;

import dev.joist.job.Normalization;
import dev.joist.job.Side;
import dev.joist.kernel.sample.ValueCounts;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds the keys by which two inputs link up, by their values. Names only tip the balance. */
public final class LinkFinder {
  private static final int MAX_LINKS = 5;

  /** So many of the best overlaps are cleaned and counted as a join would. */
  private static final int CHECKED = 12;

  /** So many overlaps are tried together, two at a time. */
  private static final int COMBINED = 12;

  private static final double MIN_COVERAGE = 0.25;
  private static final double MIN_SCORE = 0.2;

  /** With a single column as good as this, no key of two is sought. */
  private static final double CONVINCING = 0.85;

  /** The harshest first, which is the order in which they are done without. */
  private static final List<Normalization> CLEANING =
      List.of(
          Normalization.PUNCTUATION,
          Normalization.ACCENTS,
          Normalization.INVISIBLE,
          Normalization.NUMBER,
          Normalization.UNICODE,
          Normalization.CASE,
          Normalization.TRIM);

  private final LinkSide left;
  private final LinkSide right;
  private final Map<Overlap, Cleaned> cleaned = new HashMap<>();

  /** An overlap under the mildest cleaning that finds it. */
  private record Cleaned(Overlap overlap, Set<Normalization> normalize) {}

  private LinkFinder(LinkSide left, LinkSide right) {
    this.left = left;
    this.right = right;
  }

  /** Returns the best first, and none that is under half as good. */
  public static List<Link> find(LinkSide left, LinkSide right) {
    LinkFinder finder = new LinkFinder(left, right);
    List<Overlap> overlaps =
        Overlap.ofAll(left, right).stream()
            .filter(overlap -> Math.max(overlap.ofLeft(), overlap.ofRight()) >= MIN_COVERAGE)
            .toList();
    List<Link> links =
        new ArrayList<>(
            best(
                    overlaps,
                    overlap -> finder.single(new Cleaned(overlap, Set.of()), false).score(),
                    CHECKED)
                .stream()
                .map(overlap -> finder.single(finder.clean(overlap), false))
                .toList());
    if (links.stream().noneMatch(link -> link.score() >= CONVINCING && !link.isDoubtful())) {
      links.addAll(finder.together(best(overlaps, finder::promiseAsPart, COMBINED)));
    }
    Set<List<List<LinkColumn>>> seen = new HashSet<>();
    double least = links.stream().mapToDouble(Link::score).max().orElse(0) / 2;
    return best(links, Link::score, links.size()).stream()
        .filter(link -> link.score() >= least)
        .filter(link -> seen.add(List.of(link.lefts(), link.rights())))
        .limit(MAX_LINKS)
        .toList();
  }

  /** Returns those that score enough. Of equals, the earlier comes first. */
  private static <T> List<T> best(List<T> items, ToDoubleFunction<T> score, int most) {
    return items.stream()
        .map(item -> Map.entry(item, score.applyAsDouble(item)))
        .filter(scored -> scored.getValue() >= MIN_SCORE)
        .sorted(Map.Entry.<T, Double>comparingByValue().reversed())
        .limit(most)
        .map(Map.Entry::getKey)
        .toList();
  }

  private LinkSide side(Side side) {
    return side == Side.LEFT ? left : right;
  }

  private Cleaned clean(Overlap loose) {
    return cleaned.computeIfAbsent(
        loose,
        absent -> {
          Overlap asWritten = loose.under(Set.of());
          if (sum(asWritten) >= sum(loose)) {
            return new Cleaned(asWritten, Set.of());
          }
          Cleaned best = new Cleaned(loose.under(Set.copyOf(CLEANING)), Set.copyOf(CLEANING));
          for (Normalization needless : CLEANING) {
            Set<Normalization> milder =
                best.normalize().stream()
                    .filter(each -> each != needless)
                    .collect(Collectors.toSet());
            Overlap without = loose.under(milder);
            // These three can make different keys equal, so a few more matches do not justify them.
            double slack =
                needless == Normalization.PUNCTUATION
                        || needless == Normalization.ACCENTS
                        || needless == Normalization.NUMBER
                    ? 0.01
                    : 0;
            best =
                sum(without) >= sum(best.overlap()) * (1 - slack)
                    ? new Cleaned(without, milder)
                    : best;
          }
          return best;
        });
  }

  private static double sum(Overlap overlap) {
    return overlap.ofLeft() + overlap.ofRight();
  }

  /**
   * Scores one column a side, in whichever direction is better.
   *
   * @param isConfirmed whether the rows that it matches agree in another column too
   */
  private Link single(Cleaned found, boolean isConfirmed) {
    Overlap overlap = found.overlap();
    boolean namesAgree = NameHint.agree(left, right, overlap);
    double best = 0;
    boolean isDoubtful = true;
    for (Side from : Side.values()) {
      LinkColumn own = overlap.column(from);
      double fit =
          overlap.of(from) < MIN_COVERAGE
              ? 0
              : overlap.of(from) * tellsApart(overlap, from.other());
      Evidence evidence =
          fit == 0
              ? Evidence.NONE
              : isConfirmed ? new Evidence(1, false) : Evidence.of(overlap, from, namesAgree);
      double score =
          fit
              * evidence.weight()
              // Of two links, the better is in more rows, has more values, and uses more of the
              // other side.
              * (0.7 + 0.3 * own.sample.filled() / side(from).rows())
              * (1 - 0.5 / Math.max(1, overlap.shared()))
              * (0.9 + 0.1 * overlap.of(from.other()));
      isDoubtful = score > best ? evidence.isDoubtful() : isDoubtful;
      best = Math.max(best, score);
    }
    return new Link(
        List.of(overlap.left()),
        List.of(overlap.right()),
        found.normalize(),
        Math.round(overlap.ofLeft() * overlap.left().sample.filled()),
        Math.round(overlap.ofRight() * overlap.right().sample.filled()),
        sidesWhere(side -> overlap.column(side).uniqueness == 1),
        isDoubtful,
        best * (namesAgree ? 1.15 : 1));
  }

  /**
   * Returns how well one side's column tells its rows apart. One that many rows share, such as a
   * status, links nothing. One that a few share does, if most of its own values are met too.
   */
  private static double tellsApart(Overlap overlap, Side side) {
    double uniqueness = overlap.column(side).uniqueness;
    if (uniqueness >= 0.9) {
      return uniqueness;
    }
    return uniqueness >= 0.05 && overlap.shared() >= 10
        ? 0.8 * Math.pow(uniqueness, 0.25) * Math.sqrt(overlap.of(side))
        : 0;
  }

  private static Set<Side> sidesWhere(Predicate<Side> holds) {
    return Stream.of(Side.values()).filter(holds).collect(Collectors.toSet());
  }

  /** The parts of one key have mostly the same values on both sides. */
  private double promiseAsPart(Overlap overlap) {
    return overlap.shared() < 2
        ? 0
        : Math.max(overlap.ofLeft(), overlap.ofRight())
                * (MIN_SCORE + Math.min(overlap.ofLeft(), overlap.ofRight()))
            + (NameHint.agree(left, right, overlap) ? 1 : 0);
  }

  private List<Link> together(List<Overlap> parts) {

    List<Link> links = new ArrayList<>();
    for (int later = 1; later < parts.size(); later++) {
      for (Overlap first : parts.subList(0, later)) {
        Overlap second = parts.get(later);
        if (!first.left().equals(second.left()) && !first.right().equals(second.right())) {
          List<Overlap> both =
              Stream.of(first, second)
                  .sorted(Comparator.comparingInt(part -> part.left().place))
                  .toList();
          PairOfKeys keys = new PairOfKeys(left, right, both, column -> column.loose);
          confirmed(first, second, keys).ifPresent(links::add);
          confirmed(second, first, keys).ifPresent(links::add);
          if (ofTwo(both, keys, Set.of()).score() >= MIN_SCORE) {
            Set<Normalization> normalize =
                both.stream()
                    .flatMap(part -> clean(part).normalize().stream())
                    .collect(Collectors.toSet());
            links.add(
                ofTwo(
                    both,
                    new PairOfKeys(
                        left, right, both, column -> column.keys(column.values, normalize)),
                    normalize));
          }
        }
      }
    }
    return links;
  }

  /**
   * Row numbers do link two inputs if the rows that they match agree in something else, as two
   * versions of a table do.
   */
  private Optional<Link> confirmed(Overlap key, Overlap witness, PairOfKeys both) {
    if (Math.max(key.left().uniqueness, key.right().uniqueness) < 1
        || witness.shared() < 3
        || (witness.left().uniqueness == 1 && witness.left().domain() instanceof Domain.Counted)) {
      return Optional.empty();
    }
    PairOfKeys alone = new PairOfKeys(left, right, List.of(key), column -> column.loose);
    ValueCounts values = witness.left().values;
    double commonest =
        IntStream.range(0, values.size()).map(values::count).max().orElseThrow()
            / (double) witness.left().sampled;
    return alone.found(Side.LEFT) >= 3
            && commonest < 0.6
            && Stream.of(Side.values())
                .allMatch(side -> both.found(side) >= 0.8 * alone.found(side))
        ? Optional.of(single(clean(key), true))
        : Optional.empty();
  }

  private Link ofTwo(List<Overlap> parts, PairOfKeys keys, Set<Normalization> normalize) {
    double best = 0;
    boolean isDoubtful = true;
    for (Side from : Side.values()) {
      Side to = from.other();
      double coverage = keys.coverage(from);
      if (keys.uniqueness(to) < 0.9
          || keys.found(from) < 3
          || coverage < MIN_COVERAGE
          || parts.stream().anyMatch(part -> part.column(to).uniqueness >= 0.9)) {
        continue;
      }
      // The share of all combinations that one side has is how many of the other's would match by
      // chance.
      double chance =
          side(to).rows()
              / parts.stream()
                  .mapToDouble(
                      part ->
                          part.column(to).sample.distinct() / Math.max(part.of(from), MIN_COVERAGE))
                  .reduce(1, (one, other) -> one * other);
      boolean isBeyondChance = Evidence.isBeyond(chance, coverage) && keys.found(from) >= 10;
      boolean partsAreLinks =
          parts.stream()
              .allMatch(
                  part ->
                      Evidence.of(part, from, NameHint.agree(left, right, part)).weight() > 0
                          || Math.min(part.ofLeft(), part.ofRight()) > 0.9);
      double score =
          coverage
              * keys.uniqueness(to)
              * (isBeyondChance ? 0.95 : partsAreLinks && coverage > 0.7 ? 0.8 : 0);
      isDoubtful =
          score > best
              ? !isBeyondChance
                  && parts.stream()
                      .allMatch(
                          part ->
                              Evidence.of(part, from, NameHint.agree(left, right, part))
                                  .isDoubtful())
              : isDoubtful;
      best = Math.max(best, score);
    }
    return new Link(
        parts.stream().map(Overlap::left).toList(),
        parts.stream().map(Overlap::right).toList(),
        normalize,
        keys.matched(Side.LEFT),
        keys.matched(Side.RIGHT),
        sidesWhere(side -> keys.uniqueness(side) == 1),
        isDoubtful,
        best);
  }
}
