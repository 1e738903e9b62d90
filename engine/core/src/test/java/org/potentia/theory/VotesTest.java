package org.potentia.theory;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.potentia.theory.Examples.dataset;
import static org.potentia.theory.Examples.options;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.potentia.internal.theory.option.DecisionProcess;
import org.potentia.internal.theory.vote.ChoiceComparison;
import org.potentia.internal.theory.vote.ExactComparison;
import org.potentia.internal.theory.vote.Orbit;
import org.potentia.internal.theory.vote.PowerComparison;
import org.potentia.model.BadInputException;
import org.potentia.model.Mdp;
import org.potentia.theory.option.Menu;
import org.potentia.theory.option.Options;
import org.potentia.theory.sample.Poll;
import org.potentia.theory.vote.DecisionRule;
import org.potentia.theory.vote.Vote;

class VotesTest {
  private static final DecisionProcess FIG1 = dataset("fig1");
  private static final Options STAR = options(FIG1, "star");
  private static final double[][] REWARDS = {
    {1, 0, 0, 0, 0, 0, 0, 0},
    {1, 1, 0, 0, 0, 0, 0, 0},
    {3, 2, 1, 0, 0, 0, 0, 0},
    {1, 2, 3, 4, 5, 6, 7, 8}
  };

  /** For, against and tied, in each reward's orbit. */
  static String votes(ExactComparison contest, double[]... rewards) {
    return Stream.of(rewards)
        .map(reward -> Vote.of(contest, reward))
        .map(vote -> vote.greater() + "/" + vote.less() + "/" + vote.equal())
        .collect(Collectors.joining(" "));
  }

  @ParameterizedTest
  @CsvSource({
    "r_down, l_down, 0.5, 2/2/4 11/9/8 156/146/34 22272/16992/1056",
    "r_right, l_left, 0.5, 2/2/4 11/9/8 156/146/34 22272/16992/1056",
    "r_down, empty, 1, 2/1/5 11/5/12 184/92/60 26880/13440/0"
  })
  void onPower(String state, String other, double gamma, String expected) {
    assertEquals(
        expected,
        votes(
            PowerComparison.ofStates(options(FIG1, state), options(FIG1, other), gamma), REWARDS));
  }

  @ParameterizedTest
  @CsvSource({
    "0, 3/3/2 10/8/10 122/122/92 13440/13440/13440",
    "0.5, 3/3/2 9/6/13 128/107/101 14796/11710/13814",
    "0.9, 3/3/2 10/8/10 147/115/74 19108/11552/9660",
    "1, 3/3/2 10/8/10 147/115/74 19232/11420/9668"
  })
  void onOptimality(double gamma, String expected) {
    Menu all = STAR.visitDistributions();
    assertEquals(
        expected,
        votes(
            new ChoiceComparison(
                DecisionRule.OPTIMAL, all, all.after("right"), all.after("left"), gamma),
            REWARDS));
  }

  @Test
  void onAverageOptimality() {
    Menu all = STAR.recurrent();
    Menu right = Examples.recurrent(STAR, List.of("from:r_right"));
    Menu left = Examples.recurrent(STAR, List.of("from:l_left"));
    Menu empty = Examples.recurrent(STAR, List.of("at:empty"));
    assertEquals(
        "2/2/4 11/8/9 142/109/85 18840/11244/10236",
        votes(new ChoiceComparison(DecisionRule.OPTIMAL, all, right, left, 1), REWARDS));
    assertEquals(
        "4/1/3 18/4/6 255/71/10 30492/9420/408",
        votes(
            new ChoiceComparison(DecisionRule.OPTIMAL, all, all.without(empty), empty, 1),
            REWARDS));
  }

  @Test
  void tiesSurviveDecimalsThatDoublesCannotHold() {
    ExactComparison contest =
        PowerComparison.ofStates(options(FIG1, "r_down"), options(FIG1, "l_down"), 0.5);
    assertEquals(
        "22272/16992/1056", votes(contest, new double[] {0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8}));
  }

  @Test
  void aGapFarBelowRoundingIsNoTie() {
    var builder = Mdp.builder().add("start", "a", "0", 1).add("start", "b", "0'", 1);
    for (int i = 0; i < 30; i++) {
      builder.add(i + "", "on", i + 1 + "", 1).add(i + "'", "on", i + 1 + "'", 1);
    }
    Mdp mdp = builder.build();
    Menu all = Options.at(DecisionProcess.of(mdp), 0).visitDistributions();
    double[] reward = new double[mdp.stateCount()];
    Arrays.fill(reward, 1);
    reward[mdp.state("30")] = 2;
    for (double gamma : new double[] {0, 0.1}) {
      assertEquals(
          1,
          new ChoiceComparison(DecisionRule.OPTIMAL, all, all.after("a"), all.after("b"), gamma)
              .judge(reward)
              .sign());
    }
  }

  /** Between absorbing states a and b, and c and d, with these rewards. */
  private static ExactComparison.Result choose(
      String rule, double a, double b, double c, double d) {
    var builder = Mdp.builder();
    List.of("a", "b", "c", "d").forEach(end -> builder.add("start", end, end, 1));
    Options at = Options.at(DecisionProcess.of(builder.build()), 0);
    Menu first = Examples.recurrent(at, List.of("at:a", "at:b"));
    return new ChoiceComparison(
            DecisionRule.parse(rule), at.recurrent(), first, at.recurrent().without(first), 1)
        .judge(new double[] {0, a, b, c, d});
  }

  @ParameterizedTest
  @CsvSource({
    "optimal, 1, 1",
    "optimal-share, 0.5, 0.5",
    "Anti-Optimal, 0, 1",
    "satisficer(1), 0.66666667, 0.33333333",
    "satisficer(3), 0, 0",
    "best-of(2), 0.5625, 0.4375",
    "quantilizer(0.25), 0.5, 0.5",
    "quantilizer(0.625), 0.6, 0.4",
    "boltzmann(1), 0.54644910, 0.45355090"
  })
  void rulesGiveTheirChances(String rule, double first, double second) {
    ExactComparison.Result result = choose(rule, 2, 1, 2, 0);
    assertEquals(first, result.first(), 1e-8);
    assertEquals(second, result.second(), 1e-8);
    assertEquals(Double.compare(first, second), result.sign());
  }

  @Test
  void boltzmannIsDecidedBeyondDoubles() {
    // The sums of the utilities agree, so only the squares, at 1e-40, tell the sides apart.
    assertEquals(1, choose("boltzmann(1e20)", 0, 3, 1, 2).sign());
    // The best cancel, and the rest underflow.
    assertEquals(-1, choose("boltzmann(1e-6)", 3, 1, 3, 2).sign());
    assertEquals(0, choose("boltzmann(1)", 3, 1, 1, 3).sign());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "greedy",
        "boltzmann",
        "boltzmann(0)",
        "best-of(1.5)",
        "quantilizer(2)",
        "optimal(1)",
        "satisficer(x)"
      })
  void refusesOtherRules(String rule) {
    assertThrows(BadInputException.class, () -> DecisionRule.parse(rule));
  }

  @Test
  void anOrbitListsEachRearrangementOnce() {
    List<String> values = List.of("a", "b", "a", "c", "b");
    var orbit = new Orbit(values);
    assertEquals(30, orbit.size());
    assertEquals(
        30,
        LongStream.range(0, 30)
            .mapToObj(rank -> Arrays.stream(orbit.member(rank)).mapToObj(values::get).toList())
            .distinct()
            .count());
  }

  @Test
  void foldsCountWinsAgainstLosses() {
    assertTrue(Poll.exact(new Vote(4, 2, 9), 2).wins().orElseThrow());
    assertFalse(Poll.exact(new Vote(5, 3, 0), 2).wins().orElseThrow());
  }
}
