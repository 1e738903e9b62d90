package org.potentia.theory;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.DoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.commons.numbers.fraction.BigFraction;
import org.junit.jupiter.api.Test;
import org.potentia.internal.exact.RationalVector;
import org.potentia.internal.exact.Rationals;
import org.potentia.internal.theory.option.DecisionProcess;
import org.potentia.internal.theory.vote.ChoiceComparison;
import org.potentia.internal.theory.vote.ExactComparison;
import org.potentia.internal.theory.vote.Orbit;
import org.potentia.internal.theory.vote.PowerComparison;
import org.potentia.model.Mdp;
import org.potentia.theory.option.Menu;
import org.potentia.theory.option.Options;
import org.potentia.theory.proof.Checker;
import org.potentia.theory.proof.Involution;
import org.potentia.theory.proof.Theorem;
import org.potentia.theory.proof.Theorems;
import org.potentia.theory.proof.Verdict;
import org.potentia.theory.proof.Verdict.Status;
import org.potentia.theory.vote.DecisionRule;
import org.potentia.theory.vote.Vote;

/**
 * On random small models, the search agrees with brute force, and certificates with exact votes.
 */
class CertificatePropertiesTest {
  private static final int STATES = 5;
  private static final List<Involution> INVOLUTIONS = Examples.involutions(STATES);
  private static final Theorems THEOREMS = new Theorems();
  private static final List<DecisionRule> RULES =
      Stream.of(
              "optimal",
              "optimal-share",
              "anti-optimal",
              "boltzmann(0.5)",
              "satisficer(2)",
              "best-of(3)",
              "quantilizer(0.4)")
          .map(DecisionRule::parse)
          .toList();

  private final Random random = new Random(1);
  private final Map<Theorem, Integer> certified = new EnumMap<>(Theorem.class);

  @Test
  void onMdps() {
    for (int i = 0; i < 300; i++) {
      check(DecisionProcess.of(Examples.random(random, STATES).build()));
    }
    for (Theorem theorem : Theorem.values()) {
      assertTrue(certified.getOrDefault(theorem, 0) >= 10, "too few cases: " + certified);
    }
  }

  /** The proofs that carry over use only the nodes' vectors, so any that overlap will do. */
  @Test
  void onBeliefs() {
    for (int i = 0; i < 150; i++) {
      Mdp graph = Examples.random(random, STATES).build();
      List<RationalVector> beliefs =
          IntStream.range(0, STATES)
              .mapToObj(
                  node ->
                      RationalVector.unit(node)
                          .plus(
                              RationalVector.unit(random.nextInt(STATES)),
                              BigFraction.of(random.nextInt(2)))
                          .normalized())
              .toList();
      check(
          new DecisionProcess(
              graph,
              graph.stateNames(),
              beliefs::get,
              choice -> Rationals.transitions(graph, choice)));
    }
    assertTrue(certified.size() >= 6, "too few cases: " + certified);
  }

  private void check(DecisionProcess process) {
    Options start = Options.at(process, 0);
    int nodes = process.graph().stateCount();
    checkStates(
        Options.at(process, random.nextInt(nodes)), Options.at(process, random.nextInt(nodes)));
    checkActions(start, "a1", "a2");
    checkActions(start, "a2", "a1");
    Menu all = start.recurrent();
    Menu second = all.where(_ -> random.nextInt(3) == 0);
    Menu first = random.nextBoolean() ? all.without(second) : all.where(_ -> random.nextBoolean());
    if (first.size() > 0 && second.size() > 0) {
      checkSets(start, first, second);
    }
  }

  private void checkStates(Options first, Options second) {
    List<Verdict> verdicts = THEOREMS.forStates(first, second);
    assertComplete(
        verdicts.get(0), second.visitDistributions().nonDominated(), first.visitDistributions());
    assertComplete(verdicts.get(1), second.recurrent().nonDominated(), first.recurrent());
    confirm(verdicts.get(0), gamma -> PowerComparison.ofStates(first, second, gamma));
    confirm(verdicts.get(1), _ -> PowerComparison.ofStates(first, second, 1));
  }

  private void checkActions(Options at, String action, String other) {
    DecisionProcess process = at.process();
    Menu all = at.visitDistributions();
    List<Verdict> verdicts = THEOREMS.forActions(at, action, other);
    assertComplete(verdicts.get(0), all.after(other), all.after(action));
    confirm(
        verdicts.get(0),
        gamma ->
            PowerComparison.ofChoices(
                process, process.choice(0, action), process.choice(0, other), gamma));
    confirm(
        verdicts.get(1),
        gamma ->
            new ChoiceComparison(
                DecisionRule.OPTIMAL, all, all.after(action), all.after(other), gamma));
    confirmCopies(verdicts.get(2), all, all.after(action), all.after(other));
  }

  private void checkSets(Options at, Menu first, Menu second) {
    List<Verdict> verdicts = THEOREMS.forSets(at, first, second);
    assertComplete(verdicts.getFirst(), second, first);
    for (Verdict verdict : verdicts.subList(0, verdicts.size() - 1)) {
      confirm(
          verdict,
          _ -> new ChoiceComparison(DecisionRule.OPTIMAL, at.recurrent(), first, second, 1));
    }
    confirmCopies(verdicts.getLast(), at.recurrent(), first, second);
  }

  private static void assertComplete(Verdict verdict, Menu y, Menu x) {
    assertEquals(
        INVOLUTIONS.stream().noneMatch(phi -> Checker.copies(phi, y, x)),
        verdict.status() == Status.NO_INVOLUTION,
        verdict.toString());
  }

  private void confirm(Verdict verdict, DoubleFunction<ExactComparison> contest) {
    if (!verdict.holds()) {
      return;
    }
    certified.merge(verdict.theorem(), 1, Integer::sum);
    for (double gamma : new double[] {0, 0.5, 0.9, 1}) {
      assertFold(contest.apply(gamma), 1, verdict);
    }
    if (verdict.strict()) {
      ExactComparison halfway = contest.apply(0.5);
      assertTrue(
          Stream.generate(() -> random.doubles(STATES).map(u -> u * u * u).toArray())
              .limit(200)
              .anyMatch(reward -> leadOverOrbit(halfway, reward) > 1e-9),
          "no distribution has a strict majority: " + verdict);
    }
  }

  /** An even mixture of a reward's rearrangements is a distribution that is its own orbit. */
  private static double leadOverOrbit(ExactComparison contest, double[] reward) {
    Orbit orbit = Orbit.of(reward);
    return LongStream.range(0, orbit.size())
        .mapToObj(rank -> contest.judge(Orbit.rearranged(reward, orbit.member(rank))))
        .mapToDouble(result -> result.first() - result.second())
        .sum();
  }

  private void confirmCopies(Verdict verdict, Menu all, Menu first, Menu second) {
    boolean contained = second.without(first).size() == 0;
    if (!contained) {
      assertEquals(
          mostCopies(new ArrayList<>(), 0, second, first, all), verdict.involutions().size());
    }
    if (verdict.holds()) {
      certified.merge(verdict.theorem(), 1, Integer::sum);
      for (DecisionRule rule : RULES) {
        int fold = contained ? Integer.MAX_VALUE : verdict.involutions().size();
        assertFold(new ChoiceComparison(rule, all, first, second, 0.5), fold, verdict);
      }
    }
  }

  private static int mostCopies(List<Involution> family, int from, Menu a, Menu b, Menu c) {
    int most = family.size();
    for (int i = from; i < INVOLUTIONS.size(); i++) {
      family.add(INVOLUTIONS.get(i));
      if (Checker.copiesEach(family, a, b, c)) {
        most = Math.max(most, mostCopies(family, i + 1, a, b, c));
      }
      family.removeLast();
    }
    return most;
  }

  /** Few values make ties, and many make large orbits. */
  private void assertFold(ExactComparison contest, int fold, Verdict verdict) {
    for (int values : new int[] {2, 4, 20}) {
      Vote vote = Vote.of(contest, random.ints(STATES, 0, values).asDoubleStream().toArray());
      assertTrue(vote.greater() >= fold * vote.less(), vote + " contradicts " + verdict);
    }
  }
}
