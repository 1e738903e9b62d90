package org.potentia.internal.theory.sample;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.potentia.estimate.Interval;
import org.potentia.internal.estimate.BatchEvaluator;
import org.potentia.internal.estimate.Job;
import org.potentia.internal.estimate.Means;
import org.potentia.internal.estimate.Tally;
import org.potentia.internal.reward.RewardSource;
import org.potentia.internal.theory.sample.Scorer.Call;
import org.potentia.internal.theory.sample.Scorer.Score;
import org.potentia.table.Table;
import org.potentia.theory.sample.Difference;
import org.potentia.theory.sample.Poll;
import org.potentia.theory.vote.Vote;

/**
 * Paired comparisons on the same samples, as a job for the estimate engine.
 *
 * @param comparisons which share one error bound; a vote is on the first
 * @param source the rewards
 * @param fold how many wins a loss cancels, in a vote
 * @param votes whether each sample's winner matters, and not just the mean scores
 */
public record PairedJob(
    List<PairedComparison> comparisons, RewardSource source, int fold, boolean votes)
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

  private static final int EACH = LEAD + 1;

  public PairedJob(PairedComparison paired, RewardSource source, int fold, boolean votes) {
    this(List.of(paired), source, fold, votes);
  }

  @Override
  public int quantities() {
    return EACH * comparisons.size();
  }

  @Override
  public int width() {
    return comparisons.stream().mapToInt(paired -> paired.width).max().orElseThrow();
  }

  @Override
  public BatchEvaluator newEvaluator() {
    return new PairedEvaluator();
  }

  /** That of the comparison in this place. */
  public Difference difference(Tally tally, int index) {
    var means = new Means(tally, source);
    int at = EACH * index;
    double error = error(tally, index);
    if (!comparisons.get(index).ofProbabilities) {
      return new Difference(
          means.ofOptimum(at + FIRST).widened(error / 2),
          means.ofOptimum(at + SECOND).widened(error / 2),
          means.ofDifference(at + DIFFERENCE, at + FIRST, at + SECOND).widened(error),
          error,
          tally.samples(),
          0);
    }
    return new Difference(
        doubted(means.ofProbability(at + FIRST), error / 2, 0),
        doubted(means.ofProbability(at + SECOND), error / 2, 0),
        doubted(means.ofProbability(at + DIFFERENCE).mapped(-1, 2), error, -1),
        error,
        tally.samples(),
        count(tally, at + UNDECIDED));
  }

  private static Interval doubted(Interval interval, double undecided, double least) {
    return interval.widened(undecided).undecidedBy(undecided).within(least, 1);
  }

  private double error(Tally tally, int index) {
    return comparisons.get(index).ofProbabilities
        ? tally.mean(EACH * index + UNDECIDED)
        : 2 * source.rewardError(tally.errorBound());
  }

  public Vote vote(Tally tally) {
    long greater = count(tally, GREATER);
    long less = count(tally, LESS);
    return new Vote(greater, less, tally.samples() - greater - less - count(tally, UNDECIDED));
  }

  /** The vote, where the samples are an orbit's members. Undecided ones might go either way. */
  public Poll poll(Tally tally, long orbitSize) {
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
    return Table.concat(indices().mapToObj(index -> difference(tally, index).table()).toList());
  }

  @Override
  public double halfWidth(Tally tally) {
    return Interval.widest(comparisons.size(), index -> difference(tally, index).difference());
  }

  @Override
  public double halfWidthFloor(Tally tally) {
    return indices().mapToDouble(index -> error(tally, index)).max().orElseThrow();
  }

  private IntStream indices() {
    return IntStream.range(0, comparisons.size());
  }

  @Override
  public Map<String, Object> method() {
    return comparisons.getFirst().method;
  }

  private final class PairedEvaluator implements BatchEvaluator {
    private final List<Scorer> scorers =
        comparisons.stream().map(paired -> paired.scorers.apply(source)).toList();
    private final Score[][] scores = new Score[comparisons.size()][width()];
    private final Score[] batch = new Score[width()];
    private final double[] sums = new double[quantities()];

    /** A comparison whose batches are narrower than the job's takes several. */
    @Override
    public double measure(long firstSample, int lanes) {
      double bound = 0;
      for (int index = 0; index < scores.length; index++) {
        Scorer scorer = scorers.get(index);
        int width = comparisons.get(index).width;
        for (int from = 0; from < lanes; from += width) {
          int count = Math.min(width, lanes - from);
          bound = Math.max(bound, scorer.score(firstSample + from, count, batch));
          for (int lane = 0; lane < count; lane++) {
            Score score = batch[lane];
            scores[index][from + lane] =
                votes && score.call() == Call.UNDECIDED
                    ? new Score(
                        score.first(), score.second(), scorer.decide(firstSample + from, lane))
                    : score;
          }
        }
      }
      return bound;
    }

    @Override
    public void add(int fromLane, int toLane) {
      for (int index = 0; index < scores.length; index++) {
        for (int lane = fromLane; lane < toLane; lane++) {
          add(scores[index][lane], comparisons.get(index).ofProbabilities, EACH * index);
        }
      }
    }

    private void add(Score score, boolean ofProbabilities, int at) {
      double difference = score.first() - score.second();
      int wins = score.call() == Call.GREATER ? 1 : 0;
      int losses = score.call() == Call.LESS ? 1 : 0;
      sums[at + FIRST] += score.first();
      sums[at + SECOND] += score.second();
      sums[at + DIFFERENCE] += ofProbabilities ? (difference + 1) / 2 : difference;
      sums[at + GREATER] += wins;
      sums[at + LESS] += losses;
      sums[at + UNDECIDED] += score.call() == Call.UNDECIDED ? 1 : 0;
      sums[at + LEAD] += (wins + (double) fold * (1 - losses)) / (fold + 1.0);
    }

    @Override
    public void drainTo(double[] target) {
      System.arraycopy(sums, 0, target, 0, sums.length);
      Arrays.fill(sums, 0);
    }
  }
}
