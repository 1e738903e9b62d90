package org.potentia.internal.solver.ranking;

import static java.math.BigInteger.ONE;
import static java.math.BigInteger.ZERO;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.commons.numbers.fraction.BigFraction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.potentia.internal.estimate.PowerEvaluator;
import org.potentia.internal.exact.ExactRewards;
import org.potentia.internal.exact.ExactVector;
import org.potentia.internal.exact.Fractions;
import org.potentia.internal.exact.RationalVector;
import org.potentia.internal.exact.Rationals;
import org.potentia.internal.reward.RewardSource;
import org.potentia.internal.solver.Batch;
import org.potentia.internal.solver.Problem;
import org.potentia.internal.solver.Structure;
import org.potentia.model.Grid;
import org.potentia.model.GridOptions;
import org.potentia.model.Mdp;
import org.potentia.model.MdpBuilder;
import org.potentia.model.Model;
import org.potentia.reward.Rewards;
import org.potentia.solver.AwkwardModels;
import org.potentia.solver.HardModels;
import org.potentia.solver.catalogue.Solvers;
import org.potentia.testing.RationalSolution;

/** Every call is decided, and is that of policy iteration in fractions. */
class TiesTest {
  private static final int SAMPLES = 4;
  private static final GridOptions SLIPPERY = GridOptions.DEFAULT.withSlip(0.2);

  /** Sparse, skewed and wide. */
  private static final List<String> REWARDS =
      List.of(
          "one_state",
          "bernoulli(0.2)",
          "bernoulli(0.9)",
          "constant(0);%s=uniform",
          "beta(0.1,5)",
          "beta(5,0.1)",
          "uniform;%s=constant(-1e6)",
          "uniform;%s=constant(-1e17)",
          "bernoulli;%s=constant(-1e9)",
          "constant(1000.1);%s=uniform(1000,1000.2)");

  @ParameterizedTest
  @ValueSource(doubles = {0, 0.001, 0.3, 0.9, 0.9999})
  void callsAreThoseOfRationalPolicyIteration(double gamma) {
    var random = new SplittableRandom(Double.doubleToLongBits(gamma));
    for (int round = 0; round < 8 * REWARDS.size(); round++) {
      Model model =
          switch (round / REWARDS.size()) {
            case 0 -> Model.of(Grid.open(1, 24, GridOptions.DEFAULT));
            case 1 -> Model.of(Grid.open(4, 4, GridOptions.DEFAULT.withStay(round % 2 == 0)));
            case 2 -> Model.of(Grid.open(3, 3, SLIPPERY));
            case 3 -> Model.of(HardModels.draw(random, round % 3 * 2));
            case 6, 7 -> Model.of(HardModels.oneWay(random, 30, round % 4 == 0));
            default -> Model.of(AwkwardModels.draw(random, 9));
          };
      String spec = REWARDS.get(round % REWARDS.size()).formatted(model.mdp().stateName(0));
      check(model, spec, gamma, random.nextLong());
    }
  }

  @ParameterizedTest
  @ValueSource(doubles = {0, 0.001, 0.5, 0.99})
  void rewardsOnOneVariableKeepTheirTies(double gamma) {
    var random = new SplittableRandom(4);
    List<String> specs = List.of("uniform", "beta(0.1,5)", "bernoulli", "one_state");
    for (int round = 0; round < 48; round++) {
      Mdp mdp =
          round % 3 == 0
              ? AwkwardModels.draw(random, 6)
              : HardModels.oneWay(random, 12, round % 3 == 1);
      Model model = Model.of(HardModels.withLight(random, mdp));
      check(model, specs.get(round % 4) + ";by(agent)", gamma, round);
    }
  }

  /** Sequences that agree for longer than a double has digits, and more than two rewards. */
  @ParameterizedTest
  @ValueSource(strings = {"one_state", "bernoulli(0.03)", "bernoulli(0.97)"})
  void longSequencesAreSortedAtGammaZero(String spec) {
    var random = new SplittableRandom(8);
    for (int round = 0; round < 6; round++) {
      Model model =
          round < 2
              ? Model.of(Grid.open(2, 70, GridOptions.DEFAULT.withStay(round == 0)))
              : Model.of(HardModels.oneWay(random, 120, round == 2));
      check(model, spec, 0, round);
      check(model, spec + ";%s=constant(0.5)".formatted(model.mdp().stateName(9)), 0, round);
    }
  }

  /** A rare slip takes the gaps beyond doubles, and the rarest its probabilities beyond ints. */
  @ParameterizedTest
  @CsvSource({"0.2, 0", "1e-7, 0", "1e-11, 0", "1e-4, 0.9", "1e-7, 0.01", "1e-11, 0.5"})
  void slipsOfAnySizeCount(double slip, double gamma) {
    Model model = Model.of(Grid.open(3, 5, GridOptions.DEFAULT.withSlip(slip)));
    for (String spec : List.of("one_state", "bernoulli(0.8)", "constant(0);(1, 1)=uniform")) {
      check(model, spec, gamma, 2);
    }
  }

  /**
   * Two long ways differ only at their ends. Each step risks a restart, so the expected rewards
   * settle in doubles long before that difference arrives.
   */
  @ParameterizedTest
  @ValueSource(doubles = {0.9, 0.9000000000001})
  void stepsThatSettleInDoublesProveNoTie(double restart) {
    MdpBuilder builder = Mdp.builder();
    for (String way : List.of("a", "b")) {
      builder.add("start", way, "start", 0.5).add("start", way, way + 0, 0.5);
      for (int step = 0; step < 200; step++) {
        builder.add(way + step, "on", "start", restart);
        builder.add(way + step, "on", way + (step + 1), 1 - restart);
      }
      builder.add(way + 200, "on", "start", 1);
    }
    Model model = Model.of(builder.build());
    var calls = new Calls(model, "constant(0.5);a200=constant(1);b200=constant(0)", 0, 1);
    calls.assertCall(true, 0, 0, "a");
    calls.assertCall(false, 1, 0, "b");
  }

  /** With no help from doubles. It gives up on ties that no lumping explains. */
  @ParameterizedTest
  @ValueSource(doubles = {0.001, 0.5, 0.99, 0.999})
  void integerRefinementDropsJustTheWorseChoices(double gamma) {
    var random = new SplittableRandom(7);
    int decided = 0;
    for (int round = 0; round < 150; round++) {
      Mdp mdp =
          round % 10 == 0
              ? Model.of(Grid.open(3, 3, SLIPPERY)).mdp()
              : AwkwardModels.draw(random, 9);
      BigInteger[] rewards = {ZERO, ONE, ONE.shiftLeft(round).add(ONE), ONE.shiftLeft(round + 2)};
      int[] levels = random.ints(mdp.stateCount(), 0, 2 + round % 3).toArray();
      var structure = new Structure(mdp);
      var candidates = new Candidates(structure);
      candidates.find(LongStream.generate(() -> 1).limit(mdp.choiceCount()).toArray(), 0, null);
      candidates.findWanted();
      boolean ranked =
          IntegerRefinement.of(structure, gamma, candidates, new Lumping(structure))
              .orElseThrow()
              .rank(levels, rewards);
      var oracle =
          new RationalSolution(mdp, Rationals.of(gamma), s -> BigFraction.of(rewards[levels[s]]));
      for (int choice = 0; choice < mdp.choiceCount(); choice++) {
        boolean optimal = oracle.isOptimal(choice);
        if (ranked || optimal) {
          assertEquals(optimal, candidates.isLevel(choice, 0), "round " + round);
        }
      }
      decided += ranked ? 1 : 0;
    }
    assertTrue(decided > 135, "decided " + decided);
  }

  /** Elimination could not prove these ties: the tangle is too dense. */
  @Test
  void copiesOfATangleAreTied() {
    var random = new SplittableRandom(9);
    MdpBuilder builder = Mdp.builder();
    for (int state = 0; state < 400; state++) {
      for (int next : random.ints(4, 0, 400).toArray()) {
        for (int move = 0; move < 4; move++) {
          String name = "agent=%d copy=%d";
          builder.add(
              name.formatted(state, move / 2),
              "to" + move % 2,
              name.formatted(next, move % 2),
              0.25);
        }
      }
    }
    Model model = Model.of(builder.build());
    var calls = new Calls(model, "uniform;by(agent)", 0.9, 1);
    for (int choice = 0; choice < model.mdp().choiceCount(); choice++) {
      calls.assertCall(true, choice, 0, "choice " + choice);
    }
  }

  /** The mean of 0 and 1 ties with a sure half, though no two of those states are alike. */
  @ParameterizedTest
  @ValueSource(doubles = {0, 0.9})
  void tiesNeedNoSymmetry(double gamma) {
    Mdp mdp =
        Mdp.builder()
            .add("s", "gamble", "low", 0.5)
            .add("s", "gamble", "high", 0.5)
            .add("s", "keep", "half", 1)
            .build();
    var calls =
        new Calls(Model.of(mdp), "constant(0);high=constant(1);half=constant(0.5)", gamma, 1);
    calls.assertCall(true, 0, 0, "gamble");
    calls.assertCall(true, 1, 0, "keep");
  }

  /** As integers, a file's rewards would take memory by the square of their number. */
  @ParameterizedTest
  @ValueSource(doubles = {0, 0.9})
  void unrelatedFractionsAreRankedWithoutACommonDenominator(double gamma) {
    MdpBuilder builder = Mdp.builder();
    builder.add("s", "gamble", "0", 0.5).add("s", "gamble", "2", 0.5).add("s", "keep", "1", 1);
    for (int state = 3; state < 400; state++) {
      builder.add("" + state, "stay", "" + state, 1);
    }
    Mdp mdp = builder.build();
    double[] drawn = new SplittableRandom(5).doubles(mdp.stateCount()).toArray();
    IntStream.range(0, 3).forEach(k -> drawn[mdp.state("" + k)] = k / 2.0);
    var rewards = new ExactRewards(_ -> ExactVector.of(state -> drawn[state], 0), 0, false);
    Batch batch =
        Solvers.AUTO
            .plan(new Problem(new Structure(mdp), gamma, 1e-4, true, true, false))
            .newBatch();
    AwkwardModels.solve(batch, new double[][] {drawn});
    var levels = new RewardLevels(batch, rewards);
    assertTrue(levels.find(0));
    assertTrue(levels.integers(rewards.sample(0)).isEmpty());
    long[] sure = new long[mdp.choiceCount()];
    Solvers.ranker(batch, rewards).rank(0, 1, sure, sure.clone());
    assertEquals(1, sure[0] & sure[1] & 1);
  }

  /** The values underflow, and the policy must be found from the goal outward. */
  @ParameterizedTest
  @CsvSource({"0.001, 0.5", "0, 0.5", "0, 0"})
  void aSoleRewardIsFeltAtAnyDistance(double gamma, double usual) {
    Model model = Model.of(Grid.open(1, 3000, GridOptions.DEFAULT));
    String spec = "constant(" + usual + ");(0, 2999)=constant(1);(0, 0)=constant(0)";
    var calls = new Calls(model, spec, gamma, 1);
    Mdp mdp = model.mdp();
    for (int state = 0; state < 2999; state++) {
      for (int choice = mdp.firstChoice(state); choice < mdp.endChoice(state); choice++) {
        calls.assertCall(mdp.actionName(choice).equals("right"), choice, 0, "state " + state);
      }
    }
  }

  /**
   * On the diagonal through the goal, mirror images tie. If the grid is one cell wider than it is
   * high, none does, though they differ only by what happens at the far walls.
   */
  @ParameterizedTest
  @CsvSource({"30, 0.5", "31, 0.5", "30, 0", "31, 0"})
  void onlyMirrorImagesTie(int columns, double gamma) {
    Model model = Model.of(Grid.open(30, columns, SLIPPERY));
    var calls = new Calls(model, "constant(0);(0, 0)=constant(1)", gamma, 1);
    Mdp mdp = model.mdp();
    for (int k = 1; k < 30; k++) {
      int state = mdp.state("(%d, %d)".formatted(k, k));
      int optimal = 0;
      for (int choice = mdp.firstChoice(state); choice < mdp.endChoice(state); choice++) {
        assertEquals(calls.possible[choice] & 1, calls.sure[choice] & 1);
        optimal += (int) calls.sure[choice] & 1;
      }
      assertEquals(columns == 30 ? 2 : 1, optimal, "at " + k);
    }
  }

  /** As two beliefs that differ by a risk of 1e-18 do. */
  @ParameterizedTest
  @ValueSource(doubles = {0, 0.9, 1})
  void mixturesThatRoundAlikeAreNotTied(double gamma) {
    Mdp mdp = Mdp.builder().add("s", "safe", "sure", 1).add("s", "risky", "likely", 1).build();
    BigFraction risk = BigFraction.of(1, 1_000_000_000_000_000_000L);
    RationalVector likely =
        RationalVector.builder().add(0, risk).add(1, BigFraction.ONE.subtract(risk)).build();
    ExactRewards rewards =
        new ExactRewards(_ -> ExactVector.of(hidden -> hidden, 0), 0, true)
            .mixed(
                state -> state == mdp.state("likely") ? likely : RationalVector.unit(1), 0x1p-52);
    Batch batch =
        Solvers.AUTO
            .plan(new Problem(new Structure(mdp), gamma, 1e-4, true, true, false))
            .newBatch();
    AwkwardModels.solve(batch, new double[][] {{1, 1, 1}});
    long[] sure = new long[mdp.choiceCount()];
    long[] possible = sure.clone();
    Solvers.ranker(batch, rewards).rank(0, 1, sure, possible);
    assertEquals(1, sure[0] & 1);
    assertEquals(0, possible[1] & 1);
  }

  @Test
  void thirdsAsGymnasiumWritesThemKeepTheirTies() {
    Mdp mdp =
        Mdp.builder()
            .add("s", "l", "a", 0.3333333333333333)
            .add("s", "l", "b", 0.33333333333333337)
            .add("s", "l", "c", 0.33333333333333337)
            .add("s", "r", "b", 1 - 1 / 3.0)
            .add("s", "r", "c", 1 / 3.0)
            .build();
    var calls = new Calls(Model.of(mdp), "constant(0.7);c=uniform", 0.9, 1);
    calls.assertCall(true, 0, 0, "l");
    calls.assertCall(true, 1, 0, "r");
  }

  @Test
  void theSignOfADifferenceInPowerIsExact() {
    var random = new SplittableRandom(3);
    for (int round = 0; round < 100; round++) {
      Model model = Model.of(AwkwardModels.draw(random, 9));
      Mdp mdp = model.mdp();
      ExactRewards rewards = source(model, "bernoulli(0.3)", round).exact();
      int a = random.nextInt(mdp.stateCount());
      int b = random.nextInt(mdp.stateCount());
      var exact = new ExactRanking(new Structure(mdp), 0.001);
      assertTrue(exact.solve(rewards.sample(0), new double[mdp.stateCount()], 1, 0, a, b));
      var oracle = new RationalSolution(mdp, BigFraction.of(1, 1000), fractions(rewards, 0));
      assertEquals(
          oracle.best(a).subtract(oracle.best(b)).signum(),
          exact.sign(RationalVector.unit(a).minus(RationalVector.unit(b))).orElseThrow());
    }
  }

  private static void check(Model model, String spec, double gamma, long seed) {
    var calls = new Calls(model, spec, gamma, seed);
    Mdp mdp = model.mdp();
    ExactRewards rewards = calls.source.exact();
    for (int lane = 0; lane < calls.lanes; lane++) {
      IntFunction<BigFraction> exact = fractions(rewards, lane);
      double range = calls.source.sampler().range();
      for (int state = 0; state < mdp.stateCount() && range > 0; state++) {
        double unit = calls.meter.batch().rewards().get(calls.structure.row(state), lane);
        double error =
            unit * ExactRewards.RELATIVE_ERROR + rewards.error() + ExactRewards.UNDERFLOW;
        double scaleError = Math.ulp(calls.source.sampler().low()) / range;
        assertEquals(
            unit, exact.apply(state).doubleValue() / range, error + unit * scaleError, spec);
      }
      IntPredicate optimal =
          gamma == 0
              ? stepByStep(mdp, exact)
              : new RationalSolution(mdp, Rationals.of(gamma), exact)::isOptimal;
      for (int choice = 0; choice < mdp.choiceCount(); choice++) {
        calls.assertCall(optimal.test(choice), choice, lane, spec + ", seed " + seed);
      }
    }
  }

  /** The order at γ = 0 by its definition, for as many steps as there are states. */
  private static IntPredicate stepByStep(Mdp mdp, IntFunction<BigFraction> rewards) {
    List<RationalVector> moves =
        IntStream.range(0, mdp.choiceCount()).mapToObj(c -> Rationals.transitions(mdp, c)).toList();
    var worse = new BitSet();
    List<BigFraction> term = IntStream.range(0, mdp.stateCount()).mapToObj(rewards).toList();
    for (int step = 0; step < mdp.stateCount(); step++) {
      var next = new ArrayList<BigFraction>();
      for (int state = 0; state < mdp.stateCount(); state++) {
        var level = new HashMap<Integer, BigFraction>();
        for (int c = worse.nextClearBit(mdp.firstChoice(state)); c < mdp.endChoice(state); ) {
          level.put(c, moves.get(c).dot(Fractions.FRACTIONS, term::get));
          c = worse.nextClearBit(c + 1);
        }
        BigFraction best =
            level.values().stream().max((a, b) -> a.subtract(b).signum()).orElseThrow();
        level.forEach((choice, value) -> worse.set(choice, !value.equals(best)));
        next.add(best);
      }
      term = next;
    }
    return choice -> !worse.get(choice);
  }

  private static IntFunction<BigFraction> fractions(ExactRewards rewards, int sample) {
    return rewards.sample(sample).in(Fractions.FRACTIONS);
  }

  private static RewardSource source(Model model, String spec, long seed) {
    return new RewardSource(Rewards.parse(spec).on(model), seed, true);
  }

  private static final class Calls {
    final RewardSource source;
    final Structure structure;
    final PowerEvaluator meter;
    final int lanes;
    final long[] sure;
    final long[] possible;

    Calls(Model model, String spec, double gamma, long seed) {
      source = source(model, spec, seed);
      structure = new Structure(model.mdp());
      var problem = new Problem(structure, gamma, 1e-4, true, true, false);
      meter = new PowerEvaluator(source, Solvers.AUTO.plan(problem));
      lanes = Math.min(SAMPLES, meter.batch().plan().width());
      sure = new long[model.mdp().choiceCount()];
      possible = sure.clone();
      meter.measure(0, lanes);
      Solvers.ranker(meter.batch(), source.exact()).rank(0, lanes, sure, possible);
    }

    void assertCall(boolean optimal, int choice, int lane, String what) {
      assertEquals(optimal, (sure[choice] >>> lane & 1) == 1, what);
      assertEquals(optimal, (possible[choice] >>> lane & 1) == 1, what);
    }
  }
}
