package org.potentia.theory;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.potentia.Power;
import org.potentia.estimate.Settings;
import org.potentia.internal.estimate.Planning;
import org.potentia.internal.theory.option.DecisionProcess;
import org.potentia.internal.theory.sample.PairedComparison;
import org.potentia.internal.theory.vote.ExactComparison;
import org.potentia.internal.theory.vote.PowerComparison;
import org.potentia.internal.theory.vote.Reward;
import org.potentia.model.Mdp;
import org.potentia.model.MdpBuilder;
import org.potentia.model.Model;
import org.potentia.reward.Rewards;
import org.potentia.table.Table;
import org.potentia.theory.option.Options;
import org.potentia.theory.sample.Sampling;

/**
 * Section 5 of the paper, for the estimates on random small models. Each claim holds sample by
 * sample, and all estimates share their samples, so only the solver's tolerance is allowed for.
 */
class PowerPropertiesTest {
  private static final int STATES = 5;
  private static final int MODELS = 25;
  private static final double LOW = -1;
  private static final double HIGH = 2;
  private static final double TOLERANCE = 1e-7;
  private static final double[] GAMMAS = {0, 0.001, 0.3, 0.31, 0.9, 0.999, 1};
  private static final Settings SETTINGS =
      Settings.DEFAULT
          .withRewards(Rewards.uniform(LOW, HIGH))
          .withSamples(64)
          .withTolerance(TOLERANCE);

  private final Random random = new Random(1);

  private static double[] power(Mdp mdp, double gamma) {
    Table table = Power.of(mdp).estimate(SETTINGS.withGamma(gamma));
    return IntStream.range(0, STATES).mapToDouble(state -> table.number(state, "power")).toArray();
  }

  private static final class BestReward implements ExactComparison {
    @Override
    public Result judge(Reward reward) {
      return new Result(
          IntStream.range(0, STATES).mapToDouble(reward::get).max().orElseThrow(), LOW, 1);
    }

    @Override
    public boolean givesProbabilities() {
      return false;
    }

    @Override
    public long cost() {
      return STATES;
    }
  }

  /** The mean of a comparison's first score, on the estimates' samples. */
  private static double mean(ExactComparison comparison, Mdp mdp) {
    PairedComparison paired = PairedComparison.of(comparison, STATES);
    return new Sampling(SETTINGS)
        .difference((_, _) -> paired, Planning.source(SETTINGS, Model.of(mdp)))
        .first()
        .mean();
  }

  @Test
  void estimatesMatchTheBestListedOption() {
    for (int i = 0; i < MODELS; i++) {
      Mdp mdp = Examples.random(random, STATES).build();
      Options start = Options.at(DecisionProcess.of(mdp), 0);
      for (double gamma : GAMMAS) {
        assertEquals(
            mean(PowerComparison.ofStates(start, start, gamma), mdp),
            power(mdp, gamma)[0],
            TOLERANCE);
      }
    }
  }

  /**
   * If a policy's rewards, less their average, never sum past B, its normalised value has a slope
   * of at most 3B. On a path into a cycle B is the states times the range. With chance there is no
   * such simple constant; ten times as much covers these models, and still rules out a jump.
   */
  @Test
  void lemma53PowerIsLipschitzUpToBothLimits() {
    for (int i = 0; i < MODELS; i++) {
      Mdp mdp = Examples.random(random, STATES).build();
      double slope = 3 * STATES * (HIGH - LOW) * (mdp.isDeterministic() ? 1 : 10);
      for (double gamma : new double[] {0, random.nextDouble(0.99), 1 - 1e-4}) {
        double[] before = power(mdp, gamma);
        double[] after = power(mdp, Math.min(1, gamma + 1e-4));
        for (int state = 0; state < STATES; state++) {
          assertEquals(before[state], after[state], slope * 1e-4);
        }
      }
    }
  }

  @Test
  void proposition54NoStateBeatsTheBestRewardAndAHubAttainsIt() {
    for (int i = 0; i < MODELS; i++) {
      MdpBuilder builder = Examples.random(random, STATES);
      Mdp mdp = builder.build();
      for (int state = 0; state < STATES; state++) {
        builder
            .add(builder.choice(0, "to" + state), state, 1)
            .add(builder.choice(state, "rest"), state, 1);
      }
      double best = mean(new BestReward(), mdp);
      for (double gamma : GAMMAS) {
        assertTrue(Arrays.stream(power(mdp, gamma)).allMatch(power -> power <= best + TOLERANCE));
        assertEquals(best, power(builder.build(), gamma)[0], TOLERANCE);
      }
    }
  }

  @Test
  void proposition55NeighboursDifferByAtMostOneStep() {
    for (int i = 0; i < MODELS; i++) {
      MdpBuilder builder = Examples.random(random, STATES);
      int other = random.nextInt(1, STATES);
      Mdp mdp =
          builder
              .add(builder.choice(0, "there"), other, 1)
              .add(builder.choice(other, "back"), 0, 1)
              .build();
      for (double gamma : GAMMAS) {
        double[] power = power(mdp, gamma);
        assertEquals(power[0], power[other], (HIGH - LOW) * (1 - gamma) + 2 * TOLERANCE);
      }
    }
  }
}
