package org.potentia.theory.proof;

import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.potentia.internal.exact.RationalVector;
import org.potentia.internal.theory.option.DecisionProcess;
import org.potentia.theory.option.Menu;
import org.potentia.theory.option.Outcome;
import org.potentia.theory.proof.Verdict.Status;

/**
 * The shape that all the theorems but A.13 share: X contains a copy of Y, a side condition holds,
 * and the claim is strict if the copy leaves out a non-dominated member of X.
 *
 * @param process where the sets come from
 * @param nodes those that the sets' policies can visit
 * @param x the larger set
 * @param y the set to copy
 */
record Premise(DecisionProcess process, BitSet nodes, Named x, Named y) {
  /** A set, and what messages call it. */
  record Named(String name, Menu menu) {
    @Override
    public String toString() {
      return name + " (" + menu.size() + (menu.size() == 1 ? " member)" : " members)");
    }
  }

  /**
   * Decides the theorem.
   *
   * @param objection the side condition, if it fails
   * @param forAnyBeliefs whether the proof uses only sets of vectors, and so holds for beliefs
   */
  Verdict verdict(
      Theorem theorem, @Nullable String objection, boolean forAnyBeliefs, Budget budget) {
    Optional<Involution> found;
    try {
      found = copyInto(x.menu, budget);
    } catch (Budget.Exhausted e) {
      return objection == null
          ? Verdict.gaveUp(theorem, budget)
          : Verdict.without(theorem, Status.PREMISE_FAILS, objection);
    }
    if (found.isEmpty()) {
      String reason = "no involution copies " + y + " into " + x;
      return Verdict.without(
          theorem,
          Status.NO_INVOLUTION,
          objection == null ? reason : reason + ", and " + objection);
    }
    if (objection != null) {
      String copy = found.get().text(process.stateNames());
      return Verdict.without(
          theorem, Status.PREMISE_FAILS, "a copy exists, by " + copy + ", but " + objection);
    }
    return certified(theorem, strictest(found.get(), budget), forAnyBeliefs);
  }

  private Optional<Involution> copyInto(Menu target, Budget budget) throws Budget.Exhausted {
    return InvolutionSearch.find(List.of(new Copy(y.menu, target)), budget);
  }

  /** One copy may take up all the non-dominated members of X where another leaves one out. */
  private Involution strictest(Involution first, Budget budget) {
    if (isStrict(first) || x.menu.size() == y.menu.size()) {
      return first;
    }
    try {
      for (Outcome spared : x.menu.nonDominated().members()) {
        Optional<Involution> other =
            copyInto(x.menu.where(member -> !member.equals(spared)), budget);
        if (other.isPresent()) {
          return other.get();
        }
      }
      return first;
    } catch (Budget.Exhausted e) {
      return first;
    }
  }

  private boolean isStrict(Involution phi) {
    return Checker.leavesOut(phi, y.menu, x.menu.nonDominated());
  }

  private Verdict certified(Theorem theorem, Involution phi, boolean forAnyBeliefs) {
    Checker.require(Checker.copies(phi, y.menu, x.menu));
    String reason = x + " contains a copy of " + y;
    if (actsAsInAnMdp(phi)) {
      return new Verdict(theorem, Status.HOLDS, isStrict(phi), List.of(phi), reason);
    }
    return forAnyBeliefs
        ? new Verdict(
            theorem,
            Status.HOLDS,
            false,
            List.of(phi),
            reason + "; strictness is not proven for these beliefs")
        : Verdict.without(
            theorem, Status.UNPROVEN, reason + ", but this part is not proven for these beliefs");
  }

  /**
   * If beliefs share no state and φ only swaps whole beliefs, they are an ordinary MDP's states.
   */
  private boolean actsAsInAnMdp(Involution phi) {
    Set<RationalVector> beliefs =
        nodes.stream().mapToObj(process::belief).collect(Collectors.toSet());
    return process.areDisjoint(nodes)
        && beliefs.stream().allMatch(belief -> beliefs.contains(belief.moved(phi::apply)));
  }
}
