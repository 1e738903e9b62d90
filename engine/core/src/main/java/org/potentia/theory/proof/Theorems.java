package org.potentia.theory.proof;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.potentia.internal.theory.option.DecisionProcess;
import org.potentia.theory.option.Menu;
import org.potentia.theory.option.Options;
import org.potentia.theory.option.Outcome;
import org.potentia.theory.proof.Premise.Named;
import org.potentia.theory.proof.Verdict.Status;

/**
 * Decides which theorems show that a first state, action or set beats a second.
 *
 * @param steps the search's budget for each theorem
 */
public record Theorems(long steps) {
  /** A search that uses all of these takes a few seconds. */
  public static final long DEFAULT_STEPS = 200_000_000;

  public Theorems() {
    this(DEFAULT_STEPS);
  }

  /** Propositions 6.6 and 6.12. */
  public List<Verdict> forStates(Options first, Options second) {
    return List.of(
        moreOptions(Theorem.MORE_OPTIONS, first, second, false),
        moreOptions(Theorem.MORE_RECURRENT, first, second, true));
  }

  /** Both parts of Proposition 6.9, and Theorem A.13 on the actions' visit distributions. */
  public List<Verdict> forActions(Options at, String action, String other) {
    DecisionProcess process = at.process();
    int first = process.choice(at.node(), action);
    int second = process.choice(at.node(), other);
    Menu all = at.visitDistributions();
    var x = new Named("F_" + action, all.after(action));
    var y = new Named("F_" + other, all.after(other));
    Premise premise = premise(at, x, y);
    int[] rest =
        process
            .choices(at.node())
            .filter(
                choice -> !process.equivalent(choice, first) && !process.equivalent(choice, second))
            .toArray();
    String returns =
        process.reachAfter(second).get(at.node())
            ? "'" + at.name() + "' can occur again after '" + other + "'"
            : null;
    return List.of(
        premise.verdict(Theorem.NEXT_POWER, returns, false, new Budget(steps)),
        premise.verdict(
            Theorem.OPTIMALITY,
            sideEntrance(process, first, second, rest),
            rest.length == 0,
            new Budget(steps)),
        retargeting(at, x, y));
  }

  /**
   * Theorem A.13 for two parts of F(s) or of RSD(s). For the latter also Theorem 6.13, and
   * Corollary 6.14 if the second is one unit vector and the first is all the rest.
   */
  public List<Verdict> forSets(Options at, Menu first, Menu second) {
    var x = new Named("the first set", first);
    var y = new Named("the second set", second);
    List<Verdict> verdicts = new ArrayList<>();
    if (first.recurrent()) {
      // Both proofs only pair each reward with its image, which works for any set of vectors.
      String overlap = sharedSupport(at, first, second);
      verdicts.add(
          premise(at, x, y).verdict(Theorem.AVERAGE_OPTIMALITY, overlap, true, new Budget(steps)));
      if (second.size() == 1
          && second.members().getFirst().isUnit()
          && first.equals(at.recurrent().without(second))) {
        var units = new Named("the set of other unit vectors", first.where(Outcome::isUnit));
        verdicts.add(
            premise(at, units, y).verdict(Theorem.AVOIDANCE, null, true, new Budget(steps)));
      }
    }
    verdicts.add(retargeting(at, x, y));
    return List.copyOf(verdicts);
  }

  private static Premise premise(Options at, Named x, Named y) {
    return new Premise(at.process(), at.process().reach(at.node()), x, y);
  }

  private Verdict moreOptions(Theorem theorem, Options first, Options second, boolean recurrent) {
    String set = recurrent ? "RSD" : "F";
    BitSet nodes = first.process().reach(first.node(), second.node());
    var x = new Named(set + "(" + first.name() + ")", first.menu(recurrent));
    Function<Menu, Verdict> copying =
        y ->
            new Premise(first.process(), nodes, x, new Named(set + "_nd(" + second.name() + ")", y))
                .verdict(theorem, null, true, new Budget(steps));
    Menu possible = second.menu(recurrent).contenders();
    Verdict verdict = copying.apply(possible);
    if (verdict.status() != Status.NO_INVOLUTION || possible.equals(possible.nonDominated())) {
      return verdict;
    }
    Verdict ofProven = copying.apply(possible.nonDominated());
    return ofProven.holds()
        ? Verdict.without(
            theorem, Status.UNPROVEN, "a copy exists only if some undecided options are dominated")
        : ofProven;
  }

  /** Why the second part of Proposition 6.9 fails, if a third action leads where either does. */
  private static @Nullable String sideEntrance(
      DecisionProcess process, int first, int second, int[] rest) {
    BitSet union = process.reachAfter(first);
    union.or(process.reachAfter(second));
    for (int choice : rest) {
      BitSet shared = process.reachAfter(choice);
      shared.and(union);
      if (!shared.isEmpty()) {
        return "action '%s' can also lead to '%s'"
            .formatted(
                process.graph().actionName(choice),
                process.graph().stateName(shared.nextSetBit(0)));
      }
    }
    return null;
  }

  /** Why the support premise of Theorem 6.13 fails, if it does. */
  private static @Nullable String sharedSupport(Options at, Menu first, Menu second) {
    Set<Integer> support =
        Stream.concat(first.members().stream(), second.members().stream())
            .flatMap(outcome -> outcome.entries().keySet().stream())
            .collect(Collectors.toSet());
    return at.recurrent().nonDominated().without(first).without(second).members().stream()
        .filter(outside -> !Collections.disjoint(support, outside.entries().keySet()))
        .map(
            outside ->
                "the sets share a state with %s = %s, which is non-dominated and in neither"
                    .formatted(outside.label(), outside.formula(at.process().stateNames())))
        .findFirst()
        .orElse(null);
  }

  private Verdict retargeting(Options at, Named larger, Named smaller) {
    Menu all = at.menu(larger.menu().recurrent());
    String whole = (all.recurrent() ? "RSD(" : "F(") + at.name() + ")";
    return new Retargeting(smaller, larger, new Named(whole, all), new Budget(steps)).verdict();
  }
}
