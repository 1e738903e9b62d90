package org.potentia.theory;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.potentia.testing.Faults.assertRefused;
import static org.potentia.theory.VotesTest.votes;

import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.potentia.internal.exact.RationalVector;
import org.potentia.internal.exact.Rationals;
import org.potentia.internal.theory.option.DecisionProcess;
import org.potentia.internal.theory.vote.ChoiceComparison;
import org.potentia.model.BadInputException;
import org.potentia.model.Mdp;
import org.potentia.model.MdpBuilder;
import org.potentia.model.Model;
import org.potentia.theory.option.Domination;
import org.potentia.theory.option.Menu;
import org.potentia.theory.option.Options;
import org.potentia.theory.option.Outcome;
import org.potentia.theory.proof.Checker;
import org.potentia.theory.proof.Involution;
import org.potentia.theory.proof.Theorems;
import org.potentia.theory.proof.Verdict;
import org.potentia.theory.proof.Verdict.Status;
import org.potentia.theory.vote.DecisionRule;

/** The theory on finite belief MDPs, chiefly the nine-state example. */
class BeliefTheoryTest {
  private static final Environment NOTE = Examples.beliefs("note", "note-observations.csv", "star");
  private static final List<String> NAMES = NOTE.process().stateNames();
  private static final Options STAR = NOTE.options("star");
  private static final Menu VISITS = STAR.visitDistributions();
  private static final Menu RSDS = STAR.recurrent();
  private static final double[][] REWARDS = {
    {1, 0, 0, 0, 0, 0, 0, 0, 0}, {3, 2, 1, 0, 0, 0, 0, 0, 0}, {1, 2, 3, 4, 5, 6, 7, 8, 9}
  };

  @Test
  void listsBeliefVisitDistributions() {
    assertEquals(6, NOTE.process().graph().stateCount());
    assertEquals(
        List.of(3, 3, 2, 1),
        List.of(
            VISITS.size(),
            VISITS.nonDominated().size(),
            VISITS.after("left").size(),
            VISITS.after("right").size()));
    assertEquals(
        IntStream.of(1, 2, 3).mapToObj(i -> "1/2 e[x" + i + "] + 1/2 e[y" + i + "]").toList(),
        RSDS.members().stream().map(rsd -> rsd.formula(NAMES)).toList());
  }

  @Test
  void proposition69HoldsButA13FailsForVisitDistributions() {
    List<Verdict> verdicts = new Theorems().forActions(STAR, "left", "right");
    for (Verdict part : verdicts.subList(0, 2)) {
      assertTrue(part.holds() && part.strict());
      assertEquals(
          "(s1 s2)(x1 x3)(y1 y3)", TheoremsTest.swaps(part.involutions().getFirst(), NAMES));
    }
    assertEquals(Status.NO_INVOLUTION, verdicts.getLast().status());
    List<Involution> copies =
        Examples.involutions(9).stream()
            .filter(phi -> Checker.copies(phi, VISITS.after("right"), VISITS.after("left")))
            .toList();
    assertEquals(8, copies.size());
    assertTrue(copies.stream().noneMatch(phi -> Checker.copies(phi, VISITS, VISITS)));
  }

  @Test
  void a13HoldsTwiceForRecurrentDistributions() {
    Verdict verdict =
        new Theorems().forSets(STAR, RSDS.after("left"), RSDS.after("right")).getLast();
    assertEquals(
        List.of("(x1 x3)(y1 y3)", "(x2 x3)(y2 y3)"),
        verdict.involutions().stream().map(phi -> TheoremsTest.swaps(phi, NAMES)).toList());
  }

  @ParameterizedTest
  @CsvSource({
    "0, 5/3/1 279/209/16 181440/181440/0",
    "0.5, 5/3/1 289/187/28 206288/141760/14832",
    "1, 5/3/1 327/161/16 241152/121728/0"
  })
  void votesOnOptimality(double gamma, String expected) {
    assertEquals(
        expected,
        votes(
            new ChoiceComparison(
                DecisionRule.OPTIMAL, VISITS, VISITS.after("left"), VISITS.after("right"), gamma),
            REWARDS));
  }

  @ParameterizedTest
  @CsvSource({
    "optimal, 4/2/3 324/158/22 224832/105408/32640",
    "anti-optimal, 2/0/7 278/112/114 224832/105408/32640",
    "boltzmann(1), 9/0/0 358/146/0 259296/103584/0",
    "satisficer(1), 0/0/9 252/98/154 362880/0/0",
    "best-of(2), 7/2/0 346/158/0 257472/105408/0",
    "quantilizer(0.5), 7/2/0 330/158/16 229440/105408/28032"
  })
  void votesOfEachRule(String rule, String expected) {
    assertEquals(
        expected,
        votes(
            new ChoiceComparison(
                DecisionRule.parse(rule), RSDS, RSDS.after("left"), RSDS.after("right"), 1),
            REWARDS));
  }

  @Test
  void refusesBeliefsThatNeverRunOut() {
    assertRefused(
        () -> Examples.beliefs("tiger", "tiger-observations.csv", "start"),
        "finitely many",
        "estimate");
  }

  /**
   * Nodes named for their chance of hidden state x against y, with anything after a slash ignored.
   */
  private static Options onALine(MdpBuilder builder) {
    Mdp graph = builder.build();
    var process =
        new DecisionProcess(
            graph,
            List.of("x", "y"),
            node -> {
              BigFraction x =
                  Rationals.of(Double.parseDouble(graph.stateName(node).split("/", 0)[0]));
              return RationalVector.builder().add(0, x).add(1, BigFraction.ONE.subtract(x)).build();
            },
            choice -> Rationals.transitions(graph, choice));
    return Options.at(process, 0);
  }

  private static List<Domination> domination(Options options) {
    return options.visitDistributions().members().stream().map(Outcome::domination).toList();
  }

  @Test
  void aBlurOfOtherOptionsIsDominated() {
    Options options =
        onALine(
            Mdp.builder()
                .add("0.5/start", "x", "1", 1)
                .add("0.5/start", "y", "0", 1)
                .add("0.5/start", "blur", "0.3", 1));
    assertEquals(
        List.of(Domination.NON_DOMINATED, Domination.NON_DOMINATED, Domination.DOMINATED),
        domination(options));
  }

  /** The third option has 1 - γ of its later weight on x, against a fixed share in the first. */
  private static Options withBriefVisit(String firstShare) {
    return onALine(
        Mdp.builder()
            .add("0.5/start", "x", firstShare, 1)
            .add("0.5/start", "y", "0", 1)
            .add("0.5/start", "brief", "1/brief", 1)
            .add("1/brief", "on", "0", 1));
  }

  @Test
  void anOptionThatIsBestOnlyForShortHorizonsIsNonDominated() {
    assertEquals(Domination.NON_DOMINATED, domination(withBriefVisit("0.8")).getLast());
  }

  @Test
  void aMixtureWhoseWeightsChangeWithGammaIsLeftUndecided() {
    assertEquals(Domination.UNDECIDED, domination(withBriefVisit("1")).getLast());
  }

  @Test
  void overlappingBeliefsGetNoClaimThatIsProvenOnlyForMdps() {
    Options options =
        onALine(Mdp.builder().add("0.5/start", "x", "0.8", 1).add("0.5/start", "y", "0.2", 1));
    List<Verdict> verdicts = new Theorems().forActions(options, "x", "y");
    assertEquals(Status.UNPROVEN, verdicts.get(0).status());
    assertTrue(verdicts.get(1).holds());
    assertFalse(verdicts.get(1).strict());
  }

  @Test
  void observationsAreNeverIgnoredUnasked() {
    Model note = Examples.beliefs("note", "note-observations.csv", "star").model();
    assertThrows(BadInputException.class, () -> Environment.of(note));
  }
}
