package dev.joist.kernel.similar;

import dev.joist.kernel.row.Bytes;
import dev.joist.kernel.stats.LikeStats;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Searches for the partners of left rows, and gives each row its {@link Verdict}. For one thread.
 */
public final class Judge {
  /** A candidate is worth a look if it has this score, in thousandths, or this cosine. */
  private static final int LEAST_SCORE_TO_SHOW = 50;

  private static final double LEAST_COSINE_TO_SHOW = 0.6;

  /** So many rows are searched together if that costs no loading of shards. */
  private static final int FEW_ROWS = 64;

  /** About what the search for one row holds, for each compared column. */
  private static final int BYTES_PER_VALUE = 4 << 10;

  private final Table left;
  private final LikeRules rules;

  private final CandidateFinder finder;
  private final Model.Scale scale;
  private final int batchRows;

  /** Takes the encoded verdicts of some rows. */
  public interface Sink {
    void accept(Bytes verdicts, int rows) throws IOException;
  }

  private record Scored(Candidate candidate, int score, Model.@Nullable Doubt doubt) {
    Verdict.Choice choice() {
      return new Verdict.Choice(candidate.number(), candidate.row(), score);
    }
  }

  Judge(
      Table left,
      Table right,
      LikeRules rules,
      Conditions conditions,
      Survey survey,
      Survey.Memory memory) {
    this.left = left;
    this.rules = rules;

    finder = survey.newFinder(right, memory, conditions);
    scale = survey.newScale();
    batchRows =
        survey.shards() == 1
            ? FEW_ROWS
            : (int) Math.max(FEW_ROWS, memory.taskBytes() / BYTES_PER_VALUE / rules.names().size());
  }

  /** Passes on a verdict for each left row from one number up to another, in their order. */
  public void judge(int from, int to, Sink out) throws IOException {
    List<Optional<Inquiry>> batch = new ArrayList<>();
    Bytes verdicts = new Bytes();
    left.forEach(
        from,
        to,
        (number, row) -> {
          batch.add(
              left.canMatch(row)
                  ? Optional.of(new Inquiry(left, row, rules.decisions()))
                  : Optional.empty());
          if (batch.size() == batchRows || number == to - 1) {
            finder.find(batch.stream().flatMap(Optional::stream).toList());
            verdicts.clear();
            for (Optional<Inquiry> inquiry : batch) {
              inquiry
                  .map(this::verdict)
                  .orElse(Verdict.unmatched(LikeStats.Outcome.NO_CANDIDATE))
                  .write(verdicts);
            }
            out.accept(verdicts, batch.size());
            batch.clear();
          }
        });
  }

  private Verdict verdict(Inquiry inquiry) {
    Decisions.Ruling ruling = inquiry.ruling;
    if (ruling.matchesNone()) {
      return Verdict.unmatched(LikeStats.Outcome.RULED_OUT);
    }
    List<Scored> all = ranked(inquiry);
    List<Scored> forced =
        all.stream().filter(each -> ruling.forces(each.candidate().values())).toList();
    if (forced.size() == 1) {
      return verdict(LikeStats.Outcome.DECIDED, forced, "");
    }
    if (forced.size() > 1) {
      return verdict(LikeStats.Outcome.TO_REVIEW, forced, "both were chosen");
    }
    // The others' scores stay as they are: saying no to one candidate is no yes to the next.
    boolean hadForbidden = all.removeIf(each -> ruling.forbids(each.candidate().values()));
    if (all.isEmpty()
        || (all.get(0).score() < LEAST_SCORE_TO_SHOW
            && all.get(0).candidate().cosine() < LEAST_COSINE_TO_SHOW)) {
      return new Verdict(
          hadForbidden ? LikeStats.Outcome.RULED_OUT : LikeStats.Outcome.NO_CANDIDATE,
          Verdict.Choice.NONE,
          Verdict.Choice.NONE,
          ruling.isFinal() ? Verdict.PARTNER_IS_MISSING : "");
    }
    String doubt = ruling.isFinal() ? Verdict.PARTNER_IS_MISSING : doubt(all);
    return doubt != null
        ? verdict(LikeStats.Outcome.TO_REVIEW, all, doubt)
        : verdict(
            all.get(0).score() == Verdict.CERTAIN
                ? LikeStats.Outcome.EQUAL
                : LikeStats.Outcome.SIMILAR,
            all,
            "");
  }

  /** Returns a row's candidates, the best first. Two equal rows share their score. */
  private List<Scored> ranked(Inquiry inquiry) {
    List<Model.Evidence> evidence =
        inquiry.isSettled ? List.of(new Model.Evidence(0, null)) : scale.weigh(inquiry);
    double[] logOdds = new double[evidence.size()];
    Arrays.setAll(logOdds, i -> evidence.get(i).logOdds());
    double[] scores = Model.scores(logOdds, 0);
    List<Scored> ranked = new ArrayList<>(scores.length);
    for (int i = 0; i < scores.length; i++) {
      Candidate candidate = inquiry.candidates.get(i);
      int score =
          inquiry.isProvedBy(candidate.values())
              ? Verdict.CERTAIN
              : (int)
                  Math.min(
                      Verdict.CERTAIN - 1,
                      Math.round(evidence.get(i).limit(scores[i]) * Verdict.CERTAIN));
      ranked.add(
          new Scored(
              candidate, candidate.twin() == null ? score : score / 2, evidence.get(i).doubt()));
    }
    ranked.sort((one, other) -> other.score() - one.score());
    return ranked;
  }

  private @Nullable String doubt(List<Scored> ranked) {
    Scored best = ranked.get(0);
    if (best.candidate().twin() != null) {
      return "it stands more than once on the right";
    }
    Model.Doubt doubt = best.doubt();
    if (doubt != null && doubt.bars()) {
      return doubt.reason();
    }
    if (best.score() >= rules.minScore()) {
      return null;
    }
    if (ranked.size() > 1 && 3 * ranked.get(1).score() > best.score()) {
      return "the next is likely too";
    }
    return doubt == null ? "the score is too low" : doubt.reason();
  }

  private static Verdict verdict(LikeStats.Outcome outcome, List<Scored> ranked, String reason) {
    Scored best = ranked.get(0);
    byte[] twin = best.candidate().twin();
    Verdict.Choice next =
        twin != null
            ? new Verdict.Choice(0, twin, best.score())
            : ranked.size() > 1 ? ranked.get(1).choice() : Verdict.Choice.NONE;
    return new Verdict(outcome, best.choice(), next, reason);
  }
}
