package org.potentia.theory.proof;

import java.util.List;
import org.potentia.theory.proof.Premise.Named;
import org.potentia.theory.proof.Verdict.Status;

/** The premise of Theorem A.13: B contains n copies of A, by involutions that keep C. */
record Retargeting(Named a, Named b, Named c, Budget budget) {
  Verdict verdict() {
    if (a.menu().without(b.menu()).size() == 0) {
      return certified(
          List.of(Involution.IDENTITY), b + " contains " + a + " itself, so every n serves");
    }
    var families = new CopyFamilies(a.menu(), b.menu(), c.menu(), budget);
    try {
      families.search();
      return families.best().isEmpty()
          ? refusal()
          : certified(families.best(), copies(families.best()));
    } catch (Budget.Exhausted e) {
      return families.best().isEmpty()
          ? Verdict.gaveUp(Theorem.RETARGETING, budget)
          : certified(families.best(), copies(families.best()) + "; the search for more gave up");
    }
  }

  private String copies(List<Involution> family) {
    return b
        + " contains "
        + family.size()
        + (family.size() == 1 ? " copy of " : " copies of ")
        + a;
  }

  private Verdict refusal() {
    boolean copied;
    try {
      copied = InvolutionSearch.find(List.of(new Copy(a.menu(), b.menu())), budget).isPresent();
    } catch (Budget.Exhausted e) {
      copied = true;
    }
    String reason = "no involution copies " + a + " into " + b;
    return Verdict.without(
        Theorem.RETARGETING,
        Status.NO_INVOLUTION,
        copied ? reason + " and also maps " + c.name() + " to itself" : reason);
  }

  private Verdict certified(List<Involution> family, String reason) {
    Checker.require(Checker.copiesEach(family, a.menu(), b.menu(), c.menu()));
    return new Verdict(Theorem.RETARGETING, Status.HOLDS, false, family, reason);
  }
}
