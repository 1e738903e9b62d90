package org.potentia.internal.belief;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.potentia.belief.BeliefSettings;
import org.potentia.belief.Examples;
import org.potentia.estimate.Settings;
import org.potentia.internal.belief.bounds.BoundPlan;
import org.potentia.internal.belief.bounds.Refinement;
import org.potentia.internal.belief.bounds.ValueBounds;
import org.potentia.internal.belief.ranking.BoundsClassifier;
import org.potentia.internal.belief.ranking.ExactTies;
import org.potentia.internal.belief.ranking.OptimalChoices;
import org.potentia.internal.estimate.Planning;
import org.potentia.internal.reward.RewardSource;
import org.potentia.model.Mdp;
import org.potentia.model.Model;
import org.potentia.model.Pomdp;
import org.potentia.model.PomdpBuilder;
import org.potentia.reward.Rewards;
import org.potentia.table.Table;

/** Seeded properties of the bounds, on random tiny models. */
class BoundsTest {
  private static final int STATES = 4;
  private static final BeliefSettings FEW =
      BeliefSettings.DEFAULT.withBelief("uniform").withBudget(12);

  private static Pomdp randomPomdp(int seed, double noise) {
    var random = new Random(seed);
    Mdp mdp = Examples.randomMdp(random, STATES);
    return Examples.sensing(mdp, Examples.randomSensor(random, STATES), noise);
  }

  private static ValueBounds solved(StartBeliefs roots, Settings settings, int budget) {
    RewardSource source = Planning.source(settings, Model.of(roots.pomdp()));
    BoundPlan boundPlan = new Refinement(roots, settings, source, 1e-4, budget).run();
    var valueBounds = new ValueBounds(boundPlan, source, STATES);
    valueBounds.solve(0);
    return valueBounds;
  }

  @ParameterizedTest
  @CsvSource({"0, true", "3, false", "30, true"})
  void boundsAndVerdictsEncloseADeepSearch(int budget, boolean vectors) {
    int depth = 7;
    double gamma = 0.35;
    double tail = Math.pow(gamma, depth);
    double widest = 0;
    for (int seed = 0; seed < 10; seed++) {
      Pomdp pomdp = randomPomdp(seed, 0);
      var roots = new StartBeliefs(pomdp, FEW.rows(Model.of(pomdp)));
      Settings settings = Settings.DEFAULT.withGamma(gamma).withVectors(vectors).withSeed(seed);
      ValueBounds valueBounds = solved(roots, settings, budget);
      var optimalChoices = new OptimalChoices(roots, roots.equivalence());
      var ties = new ExactTies(roots, Planning.source(settings, Model.of(pomdp)).exact(), gamma);
      new BoundsClassifier(roots, valueBounds, null, 0, ties, 0).rank(0, optimalChoices);
      for (int lane = 0; lane < valueBounds.width(); lane += 5) {
        double[] found = search(roots, valueBounds, lane, gamma, depth);
        for (int choice = 0; choice < found.length; choice++) {
          double lower = valueBounds.lower().get(choice, lane) - valueBounds.slack();
          double upper = valueBounds.upper().get(choice, lane) + valueBounds.slack();
          assertTrue(lower <= found[choice] + tail && found[choice] <= upper, "seed " + seed);
          widest = Math.max(widest, upper - lower);
          double lead = found[choice] - found[choice ^ 1];
          assertTrue(lead < tail || optimalChoices.isPossible(choice, lane), "seed " + seed);
          assertTrue(
              lead > -tail || (optimalChoices.sure[choice] >> lane & 1) == 0, "seed " + seed);
        }
      }
    }
    assertEquals(budget < 30, widest > 3e-3, "widest gap " + widest);
  }

  private static double[] search(
      StartBeliefs roots, ValueBounds valueBounds, int lane, double gamma, int depth) {
    double[] rewards = new double[STATES];
    Arrays.setAll(rewards, state -> valueBounds.rewards().get(state, lane));
    var search = new DeepSearch(roots.pomdp(), gamma, rewards);
    double[] found = new double[roots.choiceCount()];
    for (int choice = 0; choice < found.length; choice++) {
      double[] belief = new double[STATES];
      Arrays.setAll(belief, roots.points().get(roots.owner(choice))::weight);
      found[choice] = search.afterAction(belief, roots.action(choice), depth);
    }
    return found;
  }

  /** No search is deep enough here, but each bound must still respect every other. */
  @ParameterizedTest
  @ValueSource(doubles = {0.9, 0.99})
  void coarseAndFineBoundsOverlap(double gamma) {
    for (int seed = 0; seed < 12; seed++) {
      Pomdp pomdp = randomPomdp(seed, 0);
      var roots = new StartBeliefs(pomdp, FEW.rows(Model.of(pomdp)));
      ValueBounds coarse = solved(roots, Settings.DEFAULT.withGamma(gamma), 0);
      ValueBounds fine = solved(roots, Settings.DEFAULT.withGamma(gamma), 40);
      for (int lane = 0; lane < Math.min(coarse.width(), fine.width()); lane++) {
        for (int choice = 0; choice < roots.choiceCount(); choice++) {
          assertTrue(
              Math.max(lowest(coarse, choice, lane), lowest(fine, choice, lane))
                  <= Math.min(highest(coarse, choice, lane), highest(fine, choice, lane)),
              "seed " + seed);
        }
      }
    }
  }

  private static double lowest(ValueBounds valueBounds, int choice, int lane) {
    return valueBounds.lower().get(choice, lane) - valueBounds.slack();
  }

  private static double highest(ValueBounds valueBounds, int choice, int lane) {
    return valueBounds.upper().get(choice, lane) + valueBounds.slack();
  }

  @ParameterizedTest
  @CsvSource({"0, uniform", "1e-7, uniform", "0.9, 'normal(1,2)'", "1, bernoulli(0.5)"})
  void fullObservationGivesTheMdpsAnswer(double gamma, String rewards) {
    Settings settings =
        Settings.DEFAULT
            .withGamma(gamma)
            .withRewards(Rewards.parse(rewards))
            .withSamples(200)
            .withTolerance(1e-6);
    for (int seed = 0; seed < 5; seed++) {
      Mdp mdp = Examples.randomMdp(new Random(seed), 6);
      PomdpBuilder seeing = Pomdp.builder(mdp);
      for (int state = 0; state < mdp.stateCount(); state++) {
        seeing.addForAnyAction(state, seeing.observation(mdp.stateName(state)), 1);
      }
      Model model = Model.of(seeing.build());
      assertSameTables(model, settings, "power", "value");
      assertSameTables(
          model, settings.withTable(Settings.Rows.ACTIONS), "optimality_probability", "next_power");
    }
  }

  private static void assertSameTables(Model model, Settings settings, String... columns) {
    Table expected = Examples.estimate(Model.of(model.mdp()), BeliefSettings.DEFAULT, settings);
    Table actual = Examples.estimate(model, BeliefSettings.DEFAULT, settings);
    assertEquals(expected.columns(), actual.columns().subList(0, expected.columns().size()));
    for (int row = 0; row < expected.rows().size(); row++) {
      for (String column : columns) {
        assertEquals(expected.number(row, column), actual.number(row, column), 2e-4, column);
      }
    }
  }

  @Test
  void betterObservationsNeverLowerPower() {
    Settings settings = Settings.DEFAULT.withSamples(64).withGamma(0.8);
    int provenGains = 0;
    for (int seed = 0; seed < 8; seed++) {
      Table worse = null;
      for (double noise : new double[] {0.5, 0.2, 0}) {
        Table better =
            Examples.estimate(
                Model.of(randomPomdp(seed, noise)), FEW.withValueOfSeeing(), settings);
        for (int row = 0; worse != null && row < better.rows().size(); row++) {
          double gain = better.number(row, "power") - worse.number(row, "power");
          double doubt = better.number(row, "error_bound") + worse.number(row, "error_bound");
          assertTrue(gain >= -doubt, "seed " + seed);
          assertTrue(better.number(row, "value_of_seeing") >= -doubt - 1e-4, "seed " + seed);
          provenGains += gain > doubt ? 1 : 0;
        }
        worse = better;
      }
    }
    assertTrue(provenGains > 10, provenGains + " proven gains");
  }

  @ParameterizedTest
  @ValueSource(doubles = {0.3, 0.9})
  void nextPowerIsWithinItsBound(double gamma) {
    Model model = Model.of(randomPomdp(3, 0.1));
    Settings settings =
        Settings.DEFAULT
            .withGamma(gamma)
            .withRewards(Rewards.parse("uniform(-5,15)"))
            .withSamples(300)
            .withTable(Settings.Rows.ACTIONS);
    Table coarse = Examples.estimate(model, FEW.withBudget(0), settings);
    Table fine = Examples.estimate(model, FEW.withBudget(200), settings);
    double closest = 0;
    for (int row = 0; row < coarse.rows().size(); row++) {
      double bound =
          coarse.number(row, "next_power_error_bound") + fine.number(row, "next_power_error_bound");
      double error = Math.abs(coarse.number(row, "next_power") - fine.number(row, "next_power"));
      closest = Math.max(closest, error / bound);
    }
    assertTrue(closest > 0.2 && closest <= 1, "error over bound: " + closest);
  }

  /** A chance so small that it underflows once multiplied by a belief. */
  @Test
  void vanishingObservationsChangeNothing() {
    Settings settings = Settings.DEFAULT.withSamples(64);
    Table plain = Examples.estimate(Model.of(randomPomdp(3, 0)), FEW, settings);
    Table noisy = Examples.estimate(Model.of(randomPomdp(3, 1e-320)), FEW, settings);
    for (int row = 0; row < plain.rows().size(); row++) {
      double doubt = plain.number(row, "error_bound") + noisy.number(row, "error_bound");
      assertEquals(plain.number(row, "power"), noisy.number(row, "power"), doubt);
    }
  }

  @Test
  void errorBoundIsHalfTheMeanGapForAnyRewards() {
    Model model = Model.of(randomPomdp(3, 0.1));
    for (String rewards : List.of("uniform(-5,15)", "normal(3,10)")) {
      Settings settings = Settings.DEFAULT.withRewards(Rewards.parse(rewards)).withSamples(300);
      Table coarse = Examples.estimate(model, FEW.withBudget(0), settings);
      Table fine = Examples.estimate(model, FEW.withBudget(200), settings);
      for (int row = 0; row < coarse.rows().size(); row++) {
        double error = coarse.number(row, "error_bound");
        assertTrue(fine.number(row, "error_bound") < error / 3);
        assertEquals(fine.number(row, "power"), coarse.number(row, "power"), 1.34 * error);
        assertTrue(coarse.number(row, "power_low") < coarse.number(row, "power") - error);
        assertTrue(coarse.number(row, "power_high") > coarse.number(row, "power") + error);
      }
    }
  }
}
