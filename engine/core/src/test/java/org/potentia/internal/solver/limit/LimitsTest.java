package org.potentia.internal.solver.limit;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.potentia.internal.estimate.PowerEvaluator;
import org.potentia.internal.reward.RewardSource;
import org.potentia.internal.solver.Batch;
import org.potentia.internal.solver.Plan;
import org.potentia.internal.solver.Problem;
import org.potentia.internal.solver.Structure;
import org.potentia.internal.solver.limit.gain.LongRun;
import org.potentia.internal.solver.policy.Greedy;
import org.potentia.model.Grid;
import org.potentia.model.GridOptions;
import org.potentia.model.Mdp;
import org.potentia.model.Model;
import org.potentia.reward.Rewards;
import org.potentia.solver.AwkwardModels;
import org.potentia.solver.HardModels;
import org.potentia.solver.catalogue.Solvers;
import org.potentia.testing.Rows;

/** γ = 0 and γ = 1 on tiny models, sample by sample, against all policies. */
class LimitsTest {
  private static final int SAMPLES = 3;

  @ParameterizedTest
  @CsvSource({
    "0, BLACKWELL, true, 1e-4",
    "1, NONE, true, 1e-4",
    "1, NONE, false, 1e-10",
    "1, BLACKWELL, true, 1e-4",
    "1, AVERAGE, true, 1e-4"
  })
  void agreesWithEveryPolicyTried(int gamma, String ranking, boolean vectors, double tolerance) {
    var random = new SplittableRandom(ranking.hashCode() + gamma);
    for (int i = 0; i < 190; i++) {
      Mdp mdp = i < 150 ? AwkwardModels.draw(random, 6) : HardModels.oneWay(random, 5, i % 4 > 0);
      var problem =
          new Problem(
              new Structure(mdp),
              gamma,
              tolerance,
              vectors,
              !ranking.equals("NONE"),
              ranking.equals("AVERAGE"));
      check(Solvers.plan(i % 2 < gamma ? new LongRun() : Solvers.AUTO, problem), random);
    }
  }

  @Test
  void theBoundHoldsWithRareMovesAndInexactProbabilities() {
    var random = new SplittableRandom(2);
    for (int round = 0; round < 300; round++) {
      Mdp mdp = HardModels.draw(random, round);
      if (mdp.stateCount() <= 8 && mdp.choiceCount() <= 14) {
        check(new LongRun().plan(new Problem(new Structure(mdp), 1, 1e-4)), random);
      }
    }
  }

  /** With so small a slip, a few steps apart make a difference that doubles cannot hold. */
  @ParameterizedTest
  @CsvSource({
    "1, T......T/.T......, 1",
    "1, T......./........, 1",
    "1, T......./........, 0.5",
    "1, ......../........, 0.5",
    "1, T......./........, 1",
    "1, T......./........, 0.5",
    "1, T......T/.T......, 0.5",
    "1, ......../........, 0.1",
    "0, ......../........, 0.15",
    "0, ...../...../....., 0.07",
    "0, ......../........, 0.85"
  })
  void callsAreExactWhereRareEventsDecide(int gamma, String drawing, double chanceOfOne) {
    var options = GridOptions.DEFAULT.withSlip(15 * 0x1p-20).withTerminal("T");
    Mdp mdp = Model.of(Grid.drawn(List.of(drawing.split("/", -1)), options)).mdp();
    var problem = new Problem(new Structure(mdp), gamma, 1e-4, true, true, false);
    Batch batch = Solvers.AUTO.plan(problem).newBatch();
    var random = new SplittableRandom(5);
    long[] sure = new long[mdp.choiceCount()];
    long[] possible = sure.clone();
    for (int sample = 0; sample < 8; sample++) {
      double[] rewards =
          random
              .doubles(mdp.stateCount())
              .map(u -> chanceOfOne == 1 ? u : u < chanceOfOne ? 1 : 0)
              .toArray();
      AwkwardModels.solve(batch, new double[][] {rewards});
      AwkwardModels.rank(batch, new double[][] {rewards}, sure, possible);
      boolean[] optimal = LimitOracle.iterate(mdp, rewards, gamma);
      assertEquals(Arrays.toString(optimal), bits(sure, 0), Arrays.toString(rewards));
      assertEquals(Arrays.toString(optimal), bits(possible, 0), Arrays.toString(rewards));
    }
  }

  /** Ties in every sample, which a deterministic model settles without policy iteration. */
  @ParameterizedTest
  @CsvSource({
    "0, uniform",
    "0, bernoulli",
    "0, one_state",
    "1, uniform",
    "1, bernoulli",
    "1, one_state"
  })
  void rewardsOnOneVariableKeepTheirTies(int gamma, String spec) {
    var random = new SplittableRandom(6);
    for (int round = 0; round < 24; round++) {
      Mdp mdp =
          HardModels.withLight(
              random,
              switch (round % 4) {
                case 0 -> AwkwardModels.draw(random, 5);
                case 1 -> Model.of(Grid.open(2, 3, GridOptions.DEFAULT.withStay(false))).mdp();
                default -> HardModels.oneWay(random, 6, round % 4 == 2);
              });
      var source =
          new RewardSource(Rewards.parse(spec + ";by(agent)").on(Model.of(mdp)), round, true);
      var problem = new Problem(new Structure(mdp), gamma, 1e-4, true, true, false);
      var evaluator = new PowerEvaluator(source, Solvers.AUTO.plan(problem));
      int lanes = Math.min(SAMPLES, evaluator.batch().plan().width());
      long[] sure = new long[mdp.choiceCount()];
      long[] possible = sure.clone();
      evaluator.measure(0, lanes);
      Solvers.ranker(evaluator.batch(), source.exact()).rank(0, lanes, sure, possible);
      for (int lane = 0; lane < lanes; lane++) {
        double[] rewards = problem.structure().byState(evaluator.batch().rewards(), lane);
        String optimal = Arrays.toString(LimitOracle.iterate(mdp, rewards, gamma));
        assertEquals(optimal, bits(sure, lane), "round " + round);
        assertEquals(optimal, bits(possible, lane), "round " + round);
      }
    }
  }

  private static void check(Plan plan, SplittableRandom random) {
    Problem problem = plan.problem();
    Mdp mdp = problem.mdp();
    Batch batch = plan.newBatch();
    double[][] rewards = new double[Math.min(SAMPLES, plan.width())][];
    Arrays.setAll(rewards, _ -> AwkwardModels.rewards(random, mdp.stateCount()));
    double bound = AwkwardModels.solve(batch, rewards);
    assertTrue(bound <= problem.tolerance());
    long[] sure = new long[mdp.choiceCount()];
    long[] possible = sure.clone();
    if (problem.ranked()) {
      AwkwardModels.rank(batch, rewards, sure, possible);
    }
    for (int lane = 0; lane < rewards.length; lane++) {
      double[] sample = rewards[lane];
      Supplier<String> about = () -> Rows.of(mdp) + " with " + Arrays.toString(sample);
      var oracle = new LimitOracle(mdp, sample, (int) problem.gamma());
      for (int state = 0; state < sample.length; state++) {
        double power =
            problem.gamma() == 1
                ? oracle.value(state)
                : mdp.expectation(Greedy.choice(mdp, state, sample), sample);
        assertEquals(power, batch.power(problem.structure().row(state), lane), bound, about);
      }
      if (problem.ranked()) {
        String optimal = Arrays.toString(oracle.optimalChoices(problem.averageOptimal()));
        assertEquals(optimal, bits(sure, lane), about);
        assertEquals(optimal, bits(possible, lane), about);
      }
    }
  }

  private static String bits(long[] marks, int lane) {
    return Arrays.stream(marks).mapToObj(mark -> (mark >>> lane & 1) == 1).toList().toString();
  }
}
