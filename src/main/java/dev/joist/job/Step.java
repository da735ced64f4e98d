package dev.joist.job;

import static dev.joist.job.Arguments.plus;
import static dev.joist.job.Arguments.require;

import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One join of a job: the result so far, on the left, with one more input, on the right.
 *
 * <pre>{@code
 * Step.with(customers).on("customer", "id").withHow(How.INNER).withExpect(Cardinality.MANY_TO_ONE)
 * }</pre>
 */
public final class Step extends Value<Step> {
  private final Input input;
  private List<String> leftOn = List.of();
  private List<String> rightOn = List.of();
  private How how = How.LEFT;
  private Set<Normalization> normalize = Set.of();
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

  private Step(Input input) {
    this.input = input;
  }

  /** A left join with this input. It still needs a key: see {@link #on}. */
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

  /** Default: {@link How#LEFT}. */
  public Step withHow(How given) {
    return changed(copy -> copy.how = given);
  }

  /** Differences between keys to overlook. Default: none. */
  public Step withNormalize(Set<Normalization> given) {
    return changed(copy -> copy.normalize = Set.copyOf(given));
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

  /** Adds a last column: {@code both}, {@code left_only} or {@code right_only}. */
  public Step withIndicator(String name) {
    require(!name.isEmpty(), "The indicator column needs a name.");
    return changed(copy -> copy.indicator = name);
  }

  /** Default: {@link Strategy#AUTO}. */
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

  /** Fails the job, before it writes them, if there are more rows. It costs a counting pass. */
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

  public Input input() {
    return input;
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
}
