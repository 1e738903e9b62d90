package org.potentia.internal.solver.limit.series;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.potentia.internal.exact.ExactVector;
import org.potentia.internal.solver.Structure;
import org.potentia.internal.solver.policy.Greedy;
import org.potentia.internal.solver.policy.PolicyIteration;
import org.potentia.internal.solver.ranking.TieTest;
import org.potentia.model.Mdp;
import org.potentia.solver.SampleSolver;

/**
 * Policy iteration at γ = 1 (Veinott, 1969): a {@link PolicyImprovement} after each change of
 * policy.
 */
public final class VeinottIteration {
  /** What is optimal at this discount is nearly always optimal at all above it. */
  public static final double NEARLY_ONE = 1 - 0x1p-30;

  /** Actions that differ, but in no term up to this one, are left in doubt. */
  private static final int LAST_TERM = 23;

  /**
   * After this many {@linkplain LaurentSeries#isIllConditioned ill-conditioned} policies, rounding
   * is steering.
   */
  private static final int MAX_ILL_CONDITIONED = 16;

  /** The same where their calls can be refined. */
  private static final int MAX_REFINED = 64;

  /** A good guess takes fewer rounds than these. */
  private static final int MAX_TRUSTING = 8;

  /** Its policy is the caller's guess, and then the answer. */
  public final PolicyImprovement improvement;

  private final Mdp mdp;
  private final int[] policy;
  private final LaurentSeries series;
  private final int[] earlierPolicy;
  private final Structure structure;
  private @Nullable UndecidedBounds undecidedBounds;
  private @Nullable ExactVector exactRewards;
  private SampleSolver.@Nullable Worker discounted;

  public VeinottIteration(Structure structure) {
    this.structure = structure;
    this.mdp = structure.mdp();
    improvement = new PolicyImprovement(structure);
    policy = improvement.policy;
    series = improvement.series;
    earlierPolicy = policy.clone();
  }

  /** Improves by gain and bias, which makes the gain optimal. The calls are not to be relied on. */
  public void optimiseGain(double[] rewards) {
    improvement.take(null);
    optimise(rewards, LaurentSeries.BIAS);
  }

  /**
   * Makes the calls, with exact ties, by the terms up to the last. Returns false if rounding bars
   * it.
   */
  public boolean call(double[] rewards, ExactVector exact, int lastTerm) {
    UndecidedBounds bounds =
        undecidedBounds == null ? new UndecidedBounds(structure, improvement) : undecidedBounds;
    undecidedBounds = bounds;
    exactRewards = exact;
    improvement.take(exact);
    return optimise(rewards, Math.min(lastTerm, LAST_TERM)) && bounds.contain();
  }

  /**
   * A poor guess can lead through ill-conditioned policies. The second try starts from a discounted
   * optimum, which takes longer to find, but on the way to which no time exceeds 1/(1-γ).
   */
  private boolean optimise(double[] rewards, int lastTerm) {
    return improve(rewards, lastTerm) || improveDiscountedOptimum(rewards, lastTerm);
  }

  private boolean improveDiscountedOptimum(double[] rewards, int lastTerm) {
    if (discounted == null) {
      discounted = new PolicyIteration().newWorker(mdp, NEARLY_ONE);
    }
    double[] values = new double[policy.length];
    discounted.solve(rewards, 0, values);
    Greedy.policy(mdp, values, policy);
    return improve(rewards, lastTerm);
  }

  private boolean improve(double[] rewards, int lastTerm) {
    Arrays.setAll(policy, state -> improvement.status.original(policy[state]));
    series.classes.forget();
    int illConditioned = 0;
    boolean testing = false;
    for (int round = 1; ; round++) {
      improvement.expand(rewards);
      boolean inexact = series.isIllConditioned() && !improvement.refines();
      illConditioned += series.isIllConditioned() ? 1 : 0;
      // Only rounding, or a lead that was taken for a tie, can bring a policy back.
      boolean repeats = round > 1 && Arrays.equals(policy, earlierPolicy);
      if (illConditioned > (inexact ? MAX_ILL_CONDITIONED : MAX_REFINED) || (repeats && testing)) {
        return false;
      }
      if (Integer.bitCount(round) == 1) {
        System.arraycopy(policy, 0, earlierPolicy, 0, policy.length);
      }
      // Testing ties is dear, so it waits until the policy seems final or led astray.
      testing |= repeats || inexact || (round > MAX_TRUSTING && !improvement.refines());
      boolean changed = improvement.improve(lastTerm, testing ? tieTest() : null);
      if (!changed && !testing && improvement.passedAny() && undecidedBounds != null) {
        changed = improvement.improve(lastTerm, tieTest());
        testing = !improvement.refines();
      }
      if (!changed) {
        // Over such a time the bias has no correct digit, and cannot rule out a better class.
        boolean unsure = series.isIllConditioned() && improvement.status.hasDoubt();
        return !unsure || (undecidedBounds != null && undecidedBounds.needNoBias());
      }
    }
  }

  private @Nullable TieTest tieTest() {
    return undecidedBounds == null || exactRewards == null
        ? null
        : undecidedBounds.tieTest(exactRewards);
  }
}
