package org.potentia.solver.limit;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.potentia.exact.ExactVector;
import org.potentia.model.Mdp;
import org.potentia.solver.SampleSolver;
import org.potentia.solver.Structure;
import org.potentia.solver.policy.Greedy;
import org.potentia.solver.policy.PolicyIteration;
import org.potentia.solver.ranking.TieTest;

/** Policy iteration at γ = 1 (Veinott, 1969): a {@link Contest} after each change of policy. */
final class SeriesIteration {
  /** What is optimal at this discount is nearly always optimal at all above it. */
  static final double NEARLY_ONE = 1 - 0x1p-30;

  /** Actions that differ, but in no term up to this one, are left in doubt. */
  private static final int LAST_TERM = 23;

  /** After this many policies that {@linkplain Series#dawdles dawdle}, rounding is steering. */
  private static final int MOST_DAWDLING = 16;

  /** A good guess takes fewer rounds than these. */
  private static final int MOST_TRUSTING = 8;

  /** Its policy is the caller's guess, and then the answer. */
  final Contest contest;

  private final Mdp mdp;
  private final int[] policy;
  private final Series series;
  private final int[] earlierPolicy;
  private final Structure structure;
  private @Nullable Doubts doubts;
  private @Nullable ExactVector exactRewards;
  private SampleSolver.@Nullable Worker discounted;

  SeriesIteration(Structure structure) {
    this.structure = structure;
    this.mdp = structure.mdp();
    contest = new Contest(structure);
    policy = contest.policy;
    series = contest.series;
    earlierPolicy = policy.clone();
  }

  /** Improves by gain and bias, which makes the gain optimal. The calls are not to be relied on. */
  void optimiseGain(double[] rewards) {
    optimise(rewards, Series.BIAS);
  }

  /** Makes audited calls by the terms up to the last. Returns false if rounding bars it. */
  boolean call(double[] rewards, ExactVector exact, int lastTerm) {
    Doubts bounds = doubts == null ? new Doubts(structure, contest) : doubts;
    doubts = bounds;
    exactRewards = exact;
    return optimise(rewards, Math.min(lastTerm, LAST_TERM)) && bounds.contain();
  }

  /**
   * A poor guess can lead through policies that dawdle. The second try starts from a discounted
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
    Arrays.setAll(policy, state -> contest.calls.original(policy[state]));
    int dawdling = 0;
    boolean auditing = false;
    for (int round = 1; ; round++) {
      series.expand(policy, rewards);
      dawdling += series.dawdles() ? 1 : 0;
      // Only rounding can bring a policy back.
      if (dawdling > MOST_DAWDLING || (round > 1 && Arrays.equals(policy, earlierPolicy))) {
        return false;
      }
      if (Integer.bitCount(round) == 1) {
        System.arraycopy(policy, 0, earlierPolicy, 0, policy.length);
      }
      // Audits are dear, so they wait until the policy seems final or seems to be led astray.
      auditing |= series.dawdles() || round > MOST_TRUSTING;
      boolean changed = contest.hold(lastTerm, auditing ? auditor() : null);
      if (!changed && !auditing && contest.passedAny() && doubts != null) {
        auditing = true;
        changed = contest.hold(lastTerm, auditor());
      }
      if (!changed) {
        // Over such a time the bias has no correct digit, and cannot rule out a better class.
        boolean blind = series.dawdles() && contest.calls.hasDoubt();
        return !blind || (doubts != null && doubts.needNoBias());
      }
    }
  }

  private @Nullable TieTest auditor() {
    return doubts == null || exactRewards == null ? null : doubts.auditor(exactRewards);
  }
}
