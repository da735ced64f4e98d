package dev.joist.equality;

import static java.util.Objects.requireNonNull;

import dev.joist.job.Side;
import dev.joist.kernel.key.KeyRule;
import dev.joist.kernel.key.Respelling;
import dev.joist.kernel.key.TextCleaner;
import dev.joist.kernel.reconcile.Equality;
import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.row.Swar;
import dev.joist.kernel.type.ColumnType;
import java.math.BigDecimal;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Applies a {@link SameValue} in one thread. */
final class ValueTest implements Equality.Test {
  private final SameValue rule;
  private final ValuePair pair;
  private final Bytes both = new Bytes();
  private final boolean hasDateFormat;

  /** Each has one entry for each side, or none. */
  private final List<TextCleaner> cleaners;

  private final List<Respelling.Speller> spellers;
  private @Nullable OptionAdvice advice;

  ValueTest(SameValue rule) {
    this.rule = rule;
    pair = new ValuePair(rule);
    hasDateFormat =
        rule.before().conventions().dateFormat() != null
            || rule.after().conventions().dateFormat() != null;
    cleaners =
        Stream.of(Side.values())
            .filter(any -> !rule.normalize().isEmpty())
            .map(
                side ->
                    new TextCleaner(rule.normalize(), rule.side(side).conventions().decimalComma()))
            .toList();
    spellers =
        rule.typed() == null ? List.of() : Stream.of(Side.values()).map(this::speller).toList();
  }

  private Respelling.Speller speller(Side side) {
    TypedSpelling spelling =
        new TypedSpelling(rule.side(requireNonNull(rule.typed())).type(), rule.zone());
    if (side != rule.typed()) {
      return spelling.open(rule.side(side).conventions());
    }
    return !spelling.isOwnText()
        ? spelling.open(KeyRule.Conventions.NONE)
        : (bytes, from, to, out) -> {
          out.add(bytes, from, to);
          return true;
        };
  }

  @Override
  public boolean isSame(byte[] olds, int oldAt, byte[] news, int newAt) {
    pair.set(olds, oldAt, news, newAt);
    Side typed = rule.typed();
    if (Bytes.isNull(olds, oldAt) || Bytes.isNull(news, newAt)) {
      return typed != null
          && (typed == Side.LEFT ? Bytes.isNull(olds, oldAt) : Bytes.isNull(news, newAt))
          && !(rule.side(typed).type() instanceof ColumnType.Binary)
          && !pair.side(typed.other()).take();
    }
    if (typed == null && pair.haveSameText()) {
      return !meansAnotherValue() || isTolerated();
    }
    return (typed != null && isSameTyped())
        || (!cleaners.isEmpty() && isSameCleaned())
        || (hasDateFormat && isSameDate())
        || isTolerated();
  }

  /** Returns whether one text is two values, as 1.250 and 02/03/2026 can be. */
  private boolean meansAnotherValue() {
    return (rule.readsAmountsDifferently()
            && pair.readNumbers()
            && pair.before.number.compare(0, pair.after.number) != 0)
        || (rule.readsDatesDifferently() && pair.readTimes() && !isSameDate());
  }

  private boolean isSameTyped() {
    both.clear();
    boolean read =
        spellers.get(0).respell(pair.before.bytes, pair.before.from, pair.before.to, both);
    int middle = both.size();
    return read
        && spellers.get(1).respell(pair.after.bytes, pair.after.from, pair.after.to, both)
        && halvesAreEqual(middle);
  }

  private boolean isSameCleaned() {
    both.clear();
    cleaners.get(0).clean(pair.before.bytes, pair.before.from, pair.before.to, both);
    int middle = both.size();
    cleaners.get(1).clean(pair.after.bytes, pair.after.from, pair.after.to, both);
    return halvesAreEqual(middle);
  }

  private boolean halvesAreEqual(int middle) {
    return both.size() == 2 * middle && Swar.equal(both.array(), 0, both.array(), middle, middle);
  }

  private boolean isSameDate() {
    BigDecimal seconds = pair.readTimes() ? pair.secondsApart(rule.zone()) : null;
    return seconds != null && seconds.signum() == 0;
  }

  private boolean isTolerated() {
    for (int i = 0; i < rule.tolerances().size(); i++) {
      Tolerance tolerance = rule.tolerances().get(i);
      BigDecimal seconds =
          tolerance.isForTimes() && pair.readTimes() ? pair.secondsApart(rule.zone()) : null;
      if (seconds != null
          ? tolerance.allows(BigDecimal.ZERO, seconds)
          : !tolerance.isForTimes()
              && pair.readNumbers()
              && tolerance.allows(pair.before.number.get(0), pair.after.number.get(0))) {
        return true;
      }
    }
    return false;
  }

  @Override
  public void advise(byte[] olds, int oldAt, byte[] news, int newAt, Consumer<String> options) {
    if (!Bytes.isNull(olds, oldAt) && !Bytes.isNull(news, newAt) && !pair.haveSameText()) {
      advice = advice == null ? new OptionAdvice(rule, pair) : advice;
      advice.advise(options);
    }
  }
}
