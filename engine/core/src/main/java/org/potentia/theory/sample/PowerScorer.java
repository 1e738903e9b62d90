package org.potentia.theory.sample;

import java.util.Arrays;
import org.potentia.estimate.PowerMeter;
import org.potentia.exact.RationalVector;
import org.potentia.reward.RewardSource;
import org.potentia.solver.Batch;
import org.potentia.solver.Plan;

/** Scores by the solver's POWER. Sides that it cannot tell apart count as equal. */
final class PowerScorer implements Scorer {
  private final PowerMeter meter;
  private final Mixture first;
  private final Mixture second;

  /** A distribution over the solver's rows. */
  private static final class Mixture {
    private final int[] rows;
    private final double[] weights;

    Mixture(RationalVector states, Plan plan) {
      rows = Arrays.stream(states.support()).map(plan.problem().structure()::row).toArray();
      weights = states.roundedValues();
    }

    double power(Batch batch, int lane) {
      double sum = 0;
      for (int k = 0; k < rows.length; k++) {
        sum += weights[k] * batch.power(rows[k], lane);
      }
      return sum;
    }
  }

  PowerScorer(RewardSource source, Plan plan, RationalVector first, RationalVector second) {
    this.meter = new PowerMeter(source, plan);
    this.first = new Mixture(first, plan);
    this.second = new Mixture(second, plan);
  }

  @Override
  public double score(long firstSample, int lanes, Score[] scores) {
    double bound = meter.measure(firstSample, lanes);
    for (int lane = 0; lane < lanes; lane++) {
      double mine = first.power(meter.batch(), lane);
      double theirs = second.power(meter.batch(), lane);
      int sign = Math.abs(mine - theirs) <= 2 * bound ? 0 : Double.compare(mine, theirs);
      scores[lane] = new Score(mine, theirs, Call.of(sign));
    }
    return bound;
  }
}
