package dev.joist.job;

import static dev.joist.job.Arguments.plus;
import static dev.joist.job.Arguments.require;

import java.math.BigDecimal;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One join of a job: the result so far, on the left, with one more input, on the right.
 *
 * <pre>{@code
 * Step.with(customers).on("customer", "id").withHow(How.INNER).withExpect(Cardinality.MANY_TO_ONE)
 * }</pre>
 */
public final class Step extends Value<Step> {
  /** How many rows {@link #withCombine} adds up, unless {@link #withMaxParts} says otherwise. */
  public static final int DEFAULT_MAX_PARTS = 4;

  /**
   * The least score that {@link #withLike} accepts, unless {@link #withMinScore} says otherwise.
   */
  public static final BigDecimal DEFAULT_MIN_SCORE = new BigDecimal("0.9");

  private final Input input;
  private List<String> leftOn = List.of();
  private List<String> rightOn = List.of();
  private How how = How.LEFT;
  private Set<Normalization> normalize = Set.of();
  private Map<String, Set<Normalization>> columnNormalize = Map.of();
  private boolean matchMissing;
  private boolean firstMatch;
  private boolean keepRightKeys;
  private @Nullable String indicator;
  private Strategy strategy = Strategy.AUTO;
  private Cardinality expect = Cardinality.MANY_TO_MANY;
  private Set<Side> requireMatch = Set.of();
  private long maxOutputRows = Long.MAX_VALUE;
  private @Nullable String leftUnmatched;
  private @Nullable String rightUnmatched;

  private @Nullable ZoneId timeZone;
  private @Nullable String asOf;
  private @Nullable String within;
  private @Nullable String between;
  private @Nullable String overlap;
  private List<String> and = List.of();
  private List<String> prefer = List.of();
  private List<String> aggregate = List.of();
  private OrderAs orderAs = OrderAs.VALUE;
  private boolean pair;
  private List<String> near = List.of();
  private List<String> sum = List.of();
  private List<String> elseKeys = List.of();
  private List<Pass> passes = List.of();
  private @Nullable String settle;
  private @Nullable String combine;
  private int maxParts = DEFAULT_MAX_PARTS;
  private List<String> like = List.of();
  private List<String> elseLike = List.of();
  private BigDecimal minScore = DEFAULT_MIN_SCORE;
  private @Nullable String score;
  private List<String> must = List.of();
  private @Nullable String review;
  private List<String> decisions = List.of();
  private Set<Side> unique = Set.of();
  private Map<Side, BigDecimal> requiredPercents = Map.of();
  private boolean wholeRows;
  private List<String> ignore = List.of();
  private Map<String, String> tolerances = Map.of();
  private List<String> generalTolerances = List.of();
  private boolean requireSame;
  private @Nullable String deleteWhen;
  private EmptyCells empty = EmptyCells.REFUSE;
  private @Nullable String changes;

  private Step(Input input) {
    this.input = input;
  }

  /**
   * A left join with this input. It still needs {@link #on}, or a condition such as {@link
   * #withAsOf}.
   */
  public static Step with(Input right) {
    return new Step(right);
  }

  /** Adds a key column that has the same name on both sides. */
  public Step on(String name) {
    return on(name, name);
  }

  /** Adds a key column by its name on each side. */
  public Step on(String left, String right) {
    return withLeftOn(plus(leftOn, left)).withRightOn(plus(rightOn, right));
  }

  /** Replaces the left's key columns. */
  public Step withLeftOn(List<String> names) {
    return changed(copy -> copy.leftOn = List.copyOf(names));
  }

  /** Replaces the right's key columns. */
  public Step withRightOn(List<String> names) {
    return changed(copy -> copy.rightOn = List.copyOf(names));
  }

  /**
   * Matches the one nearest right row that satisfies a condition such as {@code ts>=since}, with
   * {@code >=}, {@code >}, {@code <=}, {@code <}, or {@code ~} for either direction.
   */
  public Step withAsOf(String condition) {
    return changed(copy -> copy.asOf = condition);
  }

  /**
   * The greatest distance of an as-of match: a number or, for times, a duration such as {@code
   * 31d}. Default: any distance.
   */
  public Step withWithin(String distance) {
    return changed(copy -> copy.within = distance);
  }

  /**
   * Matches every right row whose range holds a value: {@code ts=from..to}, {@code ts=from..<to}
   * without its end, or {@code ip=network}.
   */
  public Step withBetween(String condition) {
    return changed(copy -> copy.between = condition);
  }

  /**
   * Matches every right row whose range shares a point with the left's: {@code
   * start..end=from..to}. Either side may have {@code ..<}, which leaves its end out.
   */
  public Step withOverlap(String condition) {
    return changed(copy -> copy.overlap = condition);
  }

  /**
   * Further conditions on a pair, such as {@code qty >= right.least}. They apply before an outer
   * join fills, and before a first or nearest match is chosen. Default: none.
   */
  public Step withAnd(List<String> conditions) {
    return changed(copy -> copy.and = List.copyOf(conditions));
  }

  /**
   * In a left or inner join, a left row takes only its first match in this order, such as {@code
   * updated desc}. A tie fails the job, unless {@link #withFirstMatch} lets file order decide.
   * Default: none.
   */
  public Step withPrefer(List<String> order) {
    return changed(copy -> copy.prefer = List.copyOf(order));
  }

  /**
   * In a left or inner join, writes each left row once with these columns over its matches, such as
   * {@code spent = sum(total)}, in place of the right's. Default: none.
   */
  public Step withAggregate(List<String> columns) {
    return changed(copy -> copy.aggregate = List.copyOf(columns));
  }

  /** How an as-of or range join compares its values. Default: {@link OrderAs#VALUE}. */
  public Step withOrderAs(OrderAs given) {
    return changed(copy -> copy.orderAs = given);
  }

  /** The kind of join. Default: {@link How#LEFT}. */
  public Step withHow(How given) {
    return changed(copy -> copy.how = given);
  }

  /** Differences between keys to overlook. Default: none. */
  public Step withNormalize(Set<Normalization> given) {
    return changed(copy -> copy.normalize = Set.copyOf(given));
  }

  /**
   * More differences to overlook in one key column, by its name on the left. In a diff it may be a
   * compared column.
   */
  public Step withNormalize(String column, Set<Normalization> given) {
    return changed(copy -> copy.columnNormalize = plus(columnNormalize, column, Set.copyOf(given)));
  }

  /** Replaces all that {@link #withNormalize(String, Set)} has asked for. */
  public Step withColumnNormalize(Map<String, Set<Normalization>> given) {
    return changed(copy -> copy.columnNormalize = Map.copyOf(given));
  }

  /** Whether missing key parts match each other. Default: false, so they match nothing. */
  public Step withMatchMissing(boolean given) {
    return changed(copy -> copy.matchMissing = given);
  }

  /** Whether, in a left or inner join, a left row takes only its first match. Default: false. */
  public Step withFirstMatch(boolean given) {
    return changed(copy -> copy.firstMatch = given);
  }

  /** Whether the result has the right's key columns too. Default: false. */
  public Step withKeepRightKeys(boolean given) {
    return changed(copy -> copy.keepRightKeys = given);
  }

  /**
   * The time zone to assume when a time with no zone is compared with an instant. Default: such a
   * comparison is refused.
   */
  public Step withTimeZone(ZoneId given) {
    return changed(copy -> copy.timeZone = given);
  }

  /** Adds a last column: {@code both}, {@code left_only} or {@code right_only}. */
  public Step withIndicator(String name) {
    require(!name.isEmpty(), "The indicator column needs a name.");
    return changed(copy -> copy.indicator = name);
  }

  /** How the two sides are brought together. Default: {@link Strategy#AUTO}. */
  public Step withStrategy(Strategy given) {
    return changed(copy -> copy.strategy = given);
  }

  /** Fails the job if a row matches more rows than this allows. Default: no limit. */
  public Step withExpect(Cardinality given) {
    return changed(copy -> copy.expect = given);
  }

  /** Fails the job if a row of these sides has no match or was rejected. Default: none. */
  public Step withRequireMatch(Set<Side> sides) {
    return changed(copy -> copy.requireMatch = Set.copyOf(sides));
  }

  /**
   * Fails the job, with no result published, if this join gives more rows. Past the limit, rows are
   * only counted. On a cluster, each task may first write up to this many to scratch space.
   * Default: no limit.
   */
  public Step withMaxOutputRows(long rows) {
    require(rows >= 0, "A row limit cannot be negative.");
    return changed(copy -> copy.maxOutputRows = rows);
  }

  /** Also writes this side's unmatched rows, with its own columns, to a file. */
  public Step withUnmatched(Side side, String path) {
    Arguments.path(path);
    return side == Side.LEFT
        ? changed(copy -> copy.leftUnmatched = path)
        : changed(copy -> copy.rightUnmatched = path);
  }

  /**
   * Whether each row is used at most once: a key's nth left row takes its nth right row. Default:
   * false.
   */
  public Step withPair(boolean given) {
    return changed(copy -> copy.pair = given);
  }

  /**
   * Matches only rows whose values differ by at most a tolerance, such as {@code
   * Amount=Betrag:0.02} or {@code Date:3d}. With {@link #withPair}, the closest pairs are taken
   * first. Default: none.
   */
  public Step withNear(List<String> conditions) {
    return changed(copy -> copy.near = List.copyOf(conditions));
  }

  /**
   * Further passes, each over the left rows that are still unmatched. Each is a key, such as {@code
   * email} or {@code name,zip=postcode}, and has this step's other rules. Default: none.
   */
  public Step withElse(List<String> keys) {
    return changed(copy -> copy.elseKeys = List.copyOf(keys));
  }

  /**
   * Matches in these passes, each over the left rows that are still unmatched, and not by its own
   * rules. Default: none.
   */
  public Step withPasses(List<Pass> given) {
    return changed(copy -> copy.passes = List.copyOf(given));
  }

  /**
   * Matches the rows that keys link only if their group's two totals agree: {@code Paid=Total}, or
   * {@code Paid=Total:0.02} with a tolerance. Default: none.
   */
  public Step withSettle(@Nullable String amounts) {
    return changed(copy -> copy.settle = amounts);
  }

  /**
   * Matches a row with several of the other side whose amounts add up to its own, where no other
   * set does and chance is unlikely. It is written as for {@link #withSettle}. Default: none.
   */
  public Step withCombine(@Nullable String amounts) {
    return changed(copy -> copy.combine = amounts);
  }

  /** The most rows that {@link #withCombine} adds up, from 2 to 16. Default: 4. */
  public Step withMaxParts(int parts) {
    require(parts >= 2 && parts <= 16, "A set has from 2 to 16 parts.");
    return changed(copy -> copy.maxParts = parts);
  }

  /**
   * A left row takes the right row that is most likely the same thing by these columns, or none.
   * Each is {@code NAME} or {@code LEFT=RIGHT}. Keys and conditions still hold. Default: none.
   */
  public Step withLike(List<String> columns) {
    return changed(copy -> copy.like = List.copyOf(columns));
  }

  /** A last pass, with no key, that matches as {@link #withLike} does. Default: none. */
  public Step withElseLike(List<String> columns) {
    return changed(copy -> copy.elseLike = List.copyOf(columns));
  }

  /** The least score that {@link #withLike} accepts: above 0.5, and at most 1. Default: 0.9. */
  public Step withMinScore(BigDecimal least) {
    require(
        least.compareTo(new BigDecimal("0.5")) > 0 && least.compareTo(BigDecimal.ONE) <= 0,
        "The least score must be above 0.5, so that a tie never passes, and at most 1.");
    return changed(copy -> copy.minScore = least.stripTrailingZeros());
  }

  /** The name of the result's column of scores. Default: {@code score}. */
  public Step withScore(String name) {
    require(!name.isEmpty(), "The column of scores needs a name.");
    return changed(copy -> copy.score = name);
  }

  /** The columns of {@link #withLike} in which a pair must agree to be accepted. Default: none. */
  public Step withMust(List<String> columns) {
    return changed(copy -> copy.must = List.copyOf(columns));
  }

  /**
   * Also writes the pairs that {@link #withLike} did not accept to a file, for a person to decide.
   */
  public Step withReview(String path) {
    Arguments.path(path);
    return changed(copy -> copy.review = path);
  }

  /** Files from {@link #withReview}, whose decisions are to be applied. Default: none. */
  public Step withDecisions(List<String> paths) {
    paths.forEach(Arguments::path);
    return changed(copy -> copy.decisions = List.copyOf(paths));
  }

  /**
   * Reports the exact totals of these columns, each {@code NAME} or {@code LEFT=RIGHT}. Default:
   * none.
   */
  public Step withSum(List<String> columns) {
    return changed(copy -> copy.sum = List.copyOf(columns));
  }

  /** Fails the job if a key repeats on these sides, matched or not. Default: none. */
  public Step withUnique(Set<Side> sides) {
    return changed(copy -> copy.unique = Set.copyOf(sides));
  }

  /**
   * Fails the job if this side is empty, or if less than this percentage of its rows, from 0 to
   * 100, has a match.
   */
  public Step withRequireMatch(Side side, BigDecimal percent) {
    require(
        percent.signum() >= 0 && percent.compareTo(BigDecimal.valueOf(100)) <= 0,
        "A share is from 0% to 100%.");
    return changed(copy -> copy.requiredPercents = plus(requiredPercents, side, percent));
  }

  /**
   * In a diff, whether to write whole rows, not a row for each value that differs. Default: false.
   */
  public Step withWholeRows(boolean given) {
    return changed(copy -> copy.wholeRows = given);
  }

  /** In a diff, the columns not to compare. Default: none. */
  public Step withIgnore(List<String> columns) {
    return changed(copy -> copy.ignore = List.copyOf(columns));
  }

  /** In a diff, treats a column's numbers as equal if they differ by at most {@code distance}. */
  public Step withTolerance(String column, BigDecimal distance) {
    require(distance.signum() >= 0, "A tolerance cannot be negative.");
    return withTolerance(column, distance.toString());
  }

  /**
   * In a diff, how far apart a column's values may be: {@code 0.01}, a share of the old value such
   * as {@code 0.1%}, or a time such as {@code 2s}.
   */
  public Step withTolerance(String column, String distance) {
    return changed(copy -> copy.tolerances = plus(tolerances, column, distance));
  }

  /** Likewise for all numbers or, if it is a time, for all times. A column's own tolerance wins. */
  public Step withTolerance(String distance) {
    return changed(copy -> copy.generalTolerances = plus(generalTolerances, distance));
  }

  /** Whether a diff fails the job on any difference, after writing them all. Default: false. */
  public Step withRequireSame(boolean given) {
    return changed(copy -> copy.requireSame = given);
  }

  /**
   * In applying changes, what is true of one that deletes its row, such as {@code op = 'd'}.
   * Default: none does.
   */
  public Step withDeleteWhen(String condition) {
    return changed(copy -> copy.deleteWhen = condition);
  }

  /**
   * In applying changes, what an empty cell of text or a workbook means. Default: {@link
   * EmptyCells#REFUSE}.
   */
  public Step withEmpty(EmptyCells meaning) {
    return changed(copy -> copy.empty = meaning);
  }

  /** In applying changes, also writes what was done to this file, in the form of a diff. */
  public Step withChanges(String path) {
    Arguments.path(path);
    return changed(copy -> copy.changes = path);
  }

  public Input input() {
    return input;
  }

  /** Returns whether it has neither a key nor any other way of matching rows. */
  public boolean namesNoMatch() {
    return how() != How.CROSS
        && !wholeRows()
        && Stream.of(leftOn(), rightOn(), and(), near(), like(), elseKeys(), elseLike(), passes())
            .allMatch(List::isEmpty)
        && Stream.of(asOf(), between(), overlap(), settle(), combine()).allMatch(Objects::isNull);
  }

  public List<String> leftOn() {
    return leftOn;
  }

  public List<String> rightOn() {
    return rightOn;
  }

  public How how() {
    return how;
  }

  public Set<Normalization> normalize() {
    return normalize;
  }

  public Map<String, Set<Normalization>> columnNormalize() {
    return columnNormalize;
  }

  public boolean matchMissing() {
    return matchMissing;
  }

  public boolean firstMatch() {
    return firstMatch;
  }

  public boolean keepRightKeys() {
    return keepRightKeys;
  }

  public @Nullable String indicator() {
    return indicator;
  }

  public Strategy strategy() {
    return strategy;
  }

  public Cardinality expect() {
    return expect;
  }

  public Set<Side> requireMatch() {
    return requireMatch;
  }

  public long maxOutputRows() {
    return maxOutputRows;
  }

  public @Nullable String unmatched(Side side) {
    return side == Side.LEFT ? leftUnmatched : rightUnmatched;
  }

  public @Nullable ZoneId timeZone() {
    return timeZone;
  }

  public @Nullable String asOf() {
    return asOf;
  }

  public @Nullable String within() {
    return within;
  }

  public @Nullable String between() {
    return between;
  }

  public @Nullable String overlap() {
    return overlap;
  }

  public List<String> and() {
    return and;
  }

  public List<String> prefer() {
    return prefer;
  }

  public List<String> aggregate() {
    return aggregate;
  }

  public OrderAs orderAs() {
    return orderAs;
  }

  public boolean pair() {
    return pair;
  }

  public List<String> near() {
    return near;
  }

  public List<String> elseKeys() {
    return elseKeys;
  }

  public List<Pass> passes() {
    return passes;
  }

  public @Nullable String settle() {
    return settle;
  }

  public @Nullable String combine() {
    return combine;
  }

  public int maxParts() {
    return maxParts;
  }

  public List<String> like() {
    return like;
  }

  public List<String> elseLike() {
    return elseLike;
  }

  public BigDecimal minScore() {
    return minScore;
  }

  public @Nullable String score() {
    return score;
  }

  public List<String> must() {
    return must;
  }

  public @Nullable String review() {
    return review;
  }

  public List<String> decisions() {
    return decisions;
  }

  public List<String> sum() {
    return sum;
  }

  public Set<Side> unique() {
    return unique;
  }

  public Map<Side, BigDecimal> requiredPercents() {
    return requiredPercents;
  }

  public boolean wholeRows() {
    return wholeRows;
  }

  public List<String> ignore() {
    return ignore;
  }

  public Map<String, String> tolerances() {
    return tolerances;
  }

  public List<String> generalTolerances() {
    return generalTolerances;
  }

  public boolean requireSame() {
    return requireSame;
  }

  public @Nullable String deleteWhen() {
    return deleteWhen;
  }

  public EmptyCells empty() {
    return empty;
  }

  public @Nullable String changes() {
    return changes;
  }
}
