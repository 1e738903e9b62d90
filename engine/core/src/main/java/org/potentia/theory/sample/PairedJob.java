package org.potentia.theory.sample;

import java.util.Arrays;
import java.util.Map;
import org.potentia.estimate.Interval;
import org.potentia.internal.estimate.BatchEvaluator;
import org.potentia.internal.estimate.Job;
import org.potentia.internal.estimate.Means;
import org.potentia.internal.estimate.Tally;
import org.potentia.internal.reward.RewardSource;
import org.potentia.internal.theory.sample.PairedComparison;
import org.potentia.internal.theory.sample.Scorer;
import org.potentia.internal.theory.sample.Scorer.Call;
import org.potentia.internal.theory.sample.Scorer.Score;
import org.potentia.table.Table;
import org.potentia.theory.vote.Vote;

/**
 * A paired comparison as a job for the estimate engine.
 *
 * @param paired the sides
 * @param source the rewards
 * @param fold how many wins a loss cancels, in a vote
 * @param votes whether each sample's winner matters, and not just the mean scores
 */
record PairedJob(PairedComparison paired, RewardSource source, int fold, boolean votes)
    implements Job {
  private static final int FIRST = 0;
  private static final int SECOND = 1;

  /** A difference of probabilities is moved from [-1, 1] to [0, 1]. */
  private static final int DIFFERENCE = 2;

  private static final int GREATER = 3;
  private static final int LESS = 4;
  private static final int UNDECIDED = 5;

  /** 1 for a win and -fold for a loss, moved to [0, 1]. */
  private static final int LEAD = 6;

  @Override
  public int quantities() {
    return LEAD + 1;
  }

  @Override
  public int width() {
    return paired.width;
  }

  @Override
  public BatchEvaluator newEvaluator() {
    return new PairedEvaluator();
  }

  Difference difference(Tally tally) {
    var means = new Means(tally, source);
    double error = halfWidthFloor(tally);
    Interval difference =
        paired.ofProbabilities
            ? means
                .ofProbability(DIFFERENCE)
                .mapped(-1, 2)
                .widened(error)
                .undecidedBy(error)
                .within(-1, 1)
            : means.ofDifference(DIFFERENCE, FIRST, SECOND).widened(error);
    return new Difference(
        side(means, FIRST),
        side(means, SECOND),
        difference,
        error,
        tally.samples(),
        paired.ofProbabilities ? count(tally, UNDECIDED) : 0);
  }

  private Interval side(Means means, int quantity) {
    double error = halfWidthFloor(means.tally());
    return paired.ofProbabilities
        ? means.ofProbability(quantity).widened(error / 2).undecidedBy(error / 2).within(0, 1)
        : means.ofOptimum(quantity).widened(error / 2);
  }

  Vote vote(Tally tally) {
    long greater = count(tally, GREATER);
    long less = count(tally, LESS);
    return new Vote(greater, less, tally.samples() - greater - less - count(tally, UNDECIDED));
  }

  /** The vote, where the samples are an orbit's members. Undecided ones might go either way. */
  Poll poll(Tally tally, long orbitSize) {
    Vote vote = vote(tally);
    long undecided = count(tally, UNDECIDED);
    double low =
        Poll.lead(new Vote(vote.greater(), vote.less() + undecided, vote.equal()), 0, fold);
    double high =
        Poll.lead(new Vote(vote.greater() + undecided, vote.less(), vote.equal()), 0, fold);
    if (tally.samples() < orbitSize) {
      Interval lead = new Means(tally, source).ofProbability(LEAD).mapped(-fold, fold + 1.0);
      low = Math.max(-fold, low - (lead.mean() - lead.low()));
      high = Math.min(1, high + (lead.high() - lead.mean()));
    }
    return new Poll(vote, undecided, orbitSize, false, fold, low, high);
  }

  private static long count(Tally tally, int quantity) {
    return Math.round(tally.mean(quantity) * (double) tally.samples());
  }

  @Override
  public Table table(Tally tally) {
    return difference(tally).table();
  }

  @Override
  public double halfWidth(Tally tally) {
    return difference(tally).difference().halfWidth();
  }

  @Override
  public double halfWidthFloor(Tally tally) {
    return paired.ofProbabilities
        ? tally.mean(UNDECIDED)
        : 2 * source.rewardError(tally.errorBound());
  }

  @Override
  public Map<String, Object> method() {
    return paired.method;
  }

  private final class PairedEvaluator implements BatchEvaluator {
    private final Scorer scorer = paired.scorers.apply(source);
    private final Score[] scores = new Score[paired.width];
    private final double[] sums = new double[quantities()];

    @Override
    public double measure(long firstSample, int lanes) {
      double bound = scorer.score(firstSample, lanes, scores);
      for (int lane = 0; votes && lane < lanes; lane++) {
        Score score = scores[lane];
        if (score.call() == Call.UNDECIDED) {
          scores[lane] = new Score(score.first(), score.second(), scorer.decide(firstSample, lane));
        }
      }
      return bound;
    }

    @Override
    public void add(int fromLane, int toLane) {
      for (int lane = fromLane; lane < toLane; lane++) {
        Score score = scores[lane];
        double difference = score.first() - score.second();
        int wins = score.call() == Call.GREATER ? 1 : 0;
        int losses = score.call() == Call.LESS ? 1 : 0;
        sums[FIRST] += score.first();
        sums[SECOND] += score.second();
        sums[DIFFERENCE] += paired.ofProbabilities ? (difference + 1) / 2 : difference;
        sums[GREATER] += wins;
        sums[LESS] += losses;
        sums[UNDECIDED] += score.call() == Call.UNDECIDED ? 1 : 0;
        sums[LEAD] += (wins + (double) fold * (1 - losses)) / (fold + 1.0);
      }
    }

    @Override
    public void drainTo(double[] target) {
      System.arraycopy(sums, 0, target, 0, sums.length);
      Arrays.fill(sums, 0);
    }
  }
}
