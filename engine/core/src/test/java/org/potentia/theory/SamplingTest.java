package org.potentia.theory;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.potentia.testing.Faults.assertRefused;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.potentia.estimate.Interval;
import org.potentia.estimate.Monitor;
import org.potentia.estimate.Settings;
import org.potentia.format.Models;
import org.potentia.internal.estimate.Planning;
import org.potentia.internal.exact.RationalVector;
import org.potentia.internal.theory.sample.PairedComparison;
import org.potentia.internal.theory.sample.Pushforward;
import org.potentia.internal.theory.vote.ChoiceComparison;
import org.potentia.internal.theory.vote.ExactComparison;
import org.potentia.internal.theory.vote.PowerComparison;
import org.potentia.reward.Rewards;
import org.potentia.theory.option.Menu;
import org.potentia.theory.option.Options;
import org.potentia.theory.proof.Theorems;
import org.potentia.theory.proof.Verdict;
import org.potentia.theory.sample.Difference;
import org.potentia.theory.sample.Poll;
import org.potentia.theory.sample.Sampling;
import org.potentia.theory.vote.DecisionRule;
import org.potentia.theory.vote.Vote;

class SamplingTest {
  private static final Environment FIG1 = Environment.of(Examples.model("fig1"));
  private static final Settings SETTINGS = Settings.DEFAULT.withGamma(0.5).withSamples(20_000);
  private static final double[] RAMP = {1, 2, 3, 4, 5, 6, 7, 8};

  private static Measure power(Environment environment, String first, String second) {
    return Comparison.ofStates(environment, first, second).measures().getFirst();
  }

  private static void assertCovers(double truth, Interval interval) {
    assertEquals(truth, interval.mean(), 2 * interval.halfWidth(), interval.toString());
    assertTrue(interval.halfWidth() < 0.02, interval.toString());
  }

  @Test
  void pairsTheDifferenceInPower() {
    // The better of two uniform rewards averages 2/3.
    Difference means = power(FIG1, "r_right", "empty").difference(new Sampling(SETTINGS));
    assertCovers(2.0 / 3, means.first());
    assertCovers(0.5, means.second());
    assertCovers(1.0 / 6, means.difference());
    // These two have the same POWER under every reward, which only pairing can show.
    Difference twins = power(FIG1, "r_up", "r_down").difference(new Sampling(SETTINGS));
    assertEquals(0, twins.difference().mean(), twins.errorBound());
    assertEquals(0, twins.difference().standardError(), twins.errorBound());
  }

  @Test
  void theConclusionOfTheorem613FailsWithItsPremise() {
    Options star = FIG1.options("star");
    Menu first = Examples.recurrent(star, List.of("at:l_down"));
    Menu second = Examples.recurrent(star, List.of("at:r_up"));
    Difference means =
        Comparison.ofSets(FIG1, "star", first, second, DecisionRule.OPTIMAL)
            .measures()
            .getFirst()
            .difference(new Sampling(SETTINGS.withSamples(100_000)));
    assertCovers(1.0 / 5, means.first());
    assertCovers(113.0 / 480, means.second());
    assertTrue(means.difference().high() < 0);
  }

  @ParameterizedTest
  @ValueSource(doubles = {0, 0.5, 0.9, 1})
  void theSolverAgreesWithTheListedOptionsOnBeliefs(double gamma) {
    Environment roar = Examples.beliefs("tiger", "tiger-roar-observations.csv", "start");
    Options start = roar.options("start");
    Menu all = start.visitDistributions();
    var sampling = new Sampling(SETTINGS.withGamma(gamma).withSamples(2000));
    int listen = roar.process().choice(0, "listen");
    List<ExactComparison> contests =
        List.of(
            new ChoiceComparison(
                DecisionRule.OPTIMAL, all, all.after("listen"), all.after("open_left"), gamma),
            PowerComparison.ofChoices(
                roar.process(), listen, roar.process().choice(0, "open_left"), gamma));
    List<Measure> measures =
        Comparison.ofActions(roar, "start", "listen", "open_left", DecisionRule.OPTIMAL, false)
            .measures();
    for (int i = 0; i < 2; i++) {
      PairedComparison paired = PairedComparison.of(contests.get(i), 5);
      Difference listed =
          sampling.difference((_, _) -> paired, Planning.source(sampling.settings(), roar.model()));
      Difference solved = measures.get(i).difference(sampling);
      assertEquals(
          listed.difference().mean(), solved.difference().mean(), solved.errorBound() + 1e-12);
    }
  }

  private static Sampling.Planner solverOfPower(String first, String second) {
    return FIG1.solving(
        Settings.Rows.STATES,
        plan ->
            PairedComparison.ofPower(
                plan,
                RationalVector.unit(FIG1.node(first)),
                RationalVector.unit(FIG1.node(second))));
  }

  @Test
  void theSolverCountsASmallOrbitWhole() {
    Poll poll =
        new Sampling(SETTINGS.withSamples(50_000)).poll(solverOfPower("r_down", "l_down"), RAMP, 1);
    assertEquals(new Vote(22272, 16992, 1056), poll.vote());
    assertFalse(poll.exact() || poll.isSampled());
    assertEquals(poll.low(), poll.high());
  }

  @Test
  void sampledVotesCoverTheExactLead() {
    double lead = (22272 - 2 * 16992) / 40320.0;
    List<Poll> polls =
        IntStream.range(0, 1000)
            .mapToObj(seed -> new Sampling(SETTINGS.withSamples(500).withSeed(seed)))
            .map(sampling -> sampling.poll(solverOfPower("r_down", "l_down"), RAMP, 2))
            .toList();
    long covered = polls.stream().filter(poll -> poll.low() <= lead && lead <= poll.high()).count();
    assertTrue(polls.stream().mapToDouble(poll -> poll.high() - poll.low()).sum() < 0.3 * 1000);
    assertTrue(covered >= 930, covered + " of 1000");
  }

  @Test
  void sampledTiesSurviveRewardsThatAreFarFromZero() {
    PairedComparison paired =
        PairedComparison.of(
            PowerComparison.ofStates(FIG1.options("r_down"), FIG1.options("l_down"), 0.5), 8);
    double[] reward = {-100.1, 0.1, 0.2, 0.3, 0.4, 0.5, 0.5, 0.5};
    assertEquals(
        power(FIG1, "r_down", "l_down").vote(reward, 1, new Sampling(SETTINGS)).vote(),
        new Sampling(SETTINGS).poll((_, _) -> paired, reward, 1).vote());
  }

  @Test
  void aLargeModelStillGetsADifferenceAndAVote() {
    Environment grid = Environment.of(Models.read("grid:8x8"));
    Comparison comparison = Comparison.ofStates(grid, "(3, 3)", "(0, 0)");
    assertEquals(
        List.of(Verdict.Status.PAST_LIMIT, Verdict.Status.PAST_LIMIT),
        comparison.verdicts(new Theorems()).stream().map(Verdict::status).toList());
    Measure power = comparison.measures().getFirst();
    double[] reward = IntStream.range(0, 64).asDoubleStream().toArray();
    Poll poll = power.vote(reward, 1, new Sampling(SETTINGS, 1, Monitor.NONE));
    assertTrue(poll.isSampled());
    assertEquals(Optional.of(true), poll.wins());
    assertEquals(poll, power.vote(reward, 1, new Sampling(SETTINGS, 3, Monitor.NONE)));
    assertTrue(power.difference(new Sampling(SETTINGS)).difference().low() > 0);
  }

  @Test
  void aCertificateTurnsADistributionAround() {
    Comparison comparison = Comparison.ofStates(FIG1, "r_right", "l_left");
    Rewards rewards = Rewards.parse("uniform;l_down=uniform(2,3)");
    List<List<String>> swaps =
        comparison
            .verdicts(new Theorems())
            .getFirst()
            .involutions()
            .getFirst()
            .pairs(comparison.stateNames());
    Measure power = comparison.measures().getFirst();
    assertTrue(
        power.difference(new Sampling(SETTINGS.withRewards(rewards))).difference().high() < -1);
    assertTrue(
        power
                .difference(new Sampling(SETTINGS.withRewards(new Pushforward(rewards, swaps))))
                .difference()
                .low()
            > 1);
  }

  @Test
  void swapsApplyInTheOrderGiven() {
    var moved =
        new Pushforward(
            Rewards.parse("constant(0);star=constant(1)"),
            List.of(List.of("star", "l_up"), List.of("l_up", "empty")));
    assertEquals(Rewards.constant(1), moved.on(FIG1.model()).marginals().get(FIG1.node("empty")));
  }

  private static Poll voteOf(String rewards, String first, String second) {
    return power(FIG1, first, second)
        .voteOfRewards(null, 1, new Sampling(SETTINGS.withRewards(Rewards.parse(rewards))));
  }

  @Test
  void votesOnTheOrbitOfADistribution() {
    // The prize decides where it falls on one side. Elsewhere the extra option does.
    assertEquals(
        new Vote(6, 2, 0), voteOf("uniform;star=uniform(2,3)", "r_right", "l_left").vote());
    assertEquals(
        new Vote(2, 2, 4), voteOf("constant(0);star=constant(1)", "r_right", "l_left").vote());
    assertEquals(new Vote(1, 0, 0), voteOf("uniform", "r_right", "l_left").vote());
    assertRefused(() -> voteOf("dirichlet(1)", "r_right", "l_left"), "independently");
  }

  @Test
  void meansThatAgreeOnlyOnAverageStayUndecided() {
    Environment cycle = Environment.of(Examples.model("cycle"));
    Poll poll = power(cycle, "c0", "c2").voteOfRewards(null, 1, new Sampling(SETTINGS));
    assertEquals(1, poll.undecided());
    assertEquals(Optional.empty(), poll.wins());
  }
}
