package org.potentia.theory.proof;

import java.util.List;

/**
 * What one theorem says about a comparison.
 *
 * @param theorem which one
 * @param status whether it applies
 * @param strict whether it also shows that the reverse claim is false
 * @param involutions the certificate: one, or n for n copies; none unless it holds
 * @param reason in words, the premise that holds or the one that fails
 */
public record Verdict(
    Theorem theorem, Status status, boolean strict, List<Involution> involutions, String reason) {

  /** Premises are sufficient and not necessary, so no status refutes the claim itself. */
  public enum Status {
    HOLDS,
    /** The search was complete, and no involution exists. */
    NO_INVOLUTION,
    /** A premise other than the copy is false. */
    PREMISE_FAILS,
    /** The search ran out of steps. An involution may exist. */
    GAVE_UP,
    /** The theorem, or a domination that it rests on, is not proven for these beliefs. */
    UNPROVEN,
    /** The options are too many to list. */
    PAST_LIMIT
  }

  /** The verdict on a theorem that is not shown to apply. */
  public static Verdict without(Theorem theorem, Status status, String reason) {
    return new Verdict(theorem, status, false, List.of(), reason);
  }

  static Verdict gaveUp(Theorem theorem, Budget budget) {
    return without(
        theorem,
        Status.GAVE_UP,
        "the search gave up after " + budget.steps() + " steps; an involution may exist");
  }

  public boolean holds() {
    return status == Status.HOLDS;
  }
}
