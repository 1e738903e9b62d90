package org.potentia.solver.limit;

import static org.potentia.solver.limit.Calls.DOUBTFUL;
import static org.potentia.solver.limit.Calls.LEVEL;
import static org.potentia.solver.limit.Calls.WORSE;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.potentia.model.Mdp;
import org.potentia.solver.SampleSolver;
import org.potentia.solver.policy.Greedy;
import org.potentia.solver.policy.PolicyIteration;

/**
 * Policy iteration at γ = 1 (Veinott, 1969). An action replaces the policy's if it is ahead in the
 * first term of the policy's {@link Series} in which they differ. Later terms are found only while
 * some action is level.
 */
final class SeriesIteration {
  /** What is optimal at this discount is nearly always optimal at all above it. */
  static final double NEARLY_ONE = 1 - 0x1p-30;

  /** Actions that differ, but in none of these terms, are left in doubt. */
  private static final int MOST_TERMS = 24;

  /** Biases that are level only within more than this are in doubt. */
  private static final double WIDEST_TIE = 1e-7;

  /** After this many policies that {@linkplain Series#dawdles dawdle}, rounding is steering. */
  private static final int MOST_DAWDLING = 16;

  /** The caller's guess, and then the answer. */
  final int[] policy;

  final Series series;

  /** How each choice compares with the answer's. */
  final Calls calls;

  private final Mdp mdp;

  /** The choices that are level with the policy's, and their states. */
  private final int[] rivals;

  private final int[] owners;
  private int rivalCount;
  private final byte[] gainCalls;
  private final int[] earlierPolicy;
  private final Repeats repeats;
  private SampleSolver.@Nullable Worker discounted;
  private double[] expected;
  private double[] spare;

  SeriesIteration(Mdp mdp) {
    this.mdp = mdp;
    policy = new int[mdp.stateCount()];
    series = new Series(mdp);
    calls = new Calls(mdp);
    rivals = new int[mdp.choiceCount()];
    owners = new int[mdp.choiceCount()];
    gainCalls = calls.calls.clone();
    earlierPolicy = policy.clone();
    repeats = new Repeats(policy.length);
    expected = new double[policy.length];
    spare = new double[policy.length];
  }

  /** Improves by gain and bias, which makes the gain optimal. Returns false if rounding bars it. */
  boolean optimiseGain(double[] rewards) {
    return optimise(rewards, false);
  }

  /** Finds a Blackwell-optimal policy. Returns false if rounding bars it. */
  boolean optimiseAllTerms(double[] rewards) {
    return optimise(rewards, true);
  }

  /** Whether the choice, which is no twin, is level with the answer's in gain. */
  boolean keepsGain(int choice) {
    return gainCalls[choice] == LEVEL;
  }

  /**
   * A poor guess can lead through policies that dawdle. The second try starts from a discounted
   * optimum, which takes longer to find, but on the way to which no time exceeds 1/(1-γ).
   */
  private boolean optimise(double[] rewards, boolean allTerms) {
    if (improve(rewards, allTerms)) {
      return true;
    }
    if (discounted == null) {
      discounted = new PolicyIteration().newWorker(mdp, NEARLY_ONE);
    }
    discounted.solve(rewards, 0, expected);
    Greedy.policy(mdp, expected, policy);
    return improve(rewards, allTerms);
  }

  private boolean improve(double[] rewards, boolean allTerms) {
    Arrays.setAll(policy, state -> calls.original(policy[state]));
    int dawdling = 0;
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
      openCalls();
      boolean changed = !series.isUnichain() && compare(Series.GAIN);
      System.arraycopy(calls.calls, 0, gainCalls, 0, gainCalls.length);
      changed |= compare(Series.BIAS);
      if (!changed && !(allTerms && compareLaterTerms(rewards))) {
        // Over such a time, one doubtful action can change every other call.
        return !(series.dawdles() && calls.hasDoubt());
      }
    }
  }

  private void openCalls() {
    calls.open();
    rivalCount = 0;
    for (int state = 0; state < policy.length; state++) {
      for (int choice = mdp.firstChoice(state); choice < mdp.endChoice(state); choice++) {
        rivals[rivalCount] = choice;
        owners[rivalCount] = state;
        rivalCount += choice != policy[state] && calls.calls[choice] == LEVEL ? 1 : 0;
      }
    }
  }

  private boolean compareLaterTerms(double[] rewards) {
    for (int order = Series.BIAS + 1; order < MOST_TERMS && rivalCount > 0; order++) {
      if (compare(order)) {
        return true;
      }
      if (order == Series.BIAS + 1) {
        dismissTrueTies(rewards);
      }
    }
    for (int i = 0; i < rivalCount; i++) {
      calls.calls[rivals[i]] = DOUBTFUL;
    }
    return false;
  }

  /**
   * Calls the rivals by one term, and keeps those that are level. Where some are ahead, the policy
   * takes the best and the state's calls end. Returns whether that happened.
   */
  private boolean compare(int order) {
    if (rivalCount == 0) {
      return false;
    }
    double[] term = series.term(order);
    double[] size = series.size(order);
    boolean changed = false;
    int kept = 0;
    for (int i = 0; i < rivalCount; ) {
      int state = owners[i];
      int held = policy[state];
      double own = mdp.expectation(held, term);
      double ownSize = mdp.expectation(held, size);
      double bestLead = 0;
      int keptBefore = kept;
      for (; i < rivalCount && owners[i] == state; i++) {
        int rival = rivals[i];
        double lead = mdp.expectation(rival, term) - own;
        double noise = Series.NOISE * (ownSize + mdp.expectation(rival, size));
        if (lead > noise && lead > bestLead) {
          bestLead = lead;
          policy[state] = rival;
        } else if (Math.abs(lead) <= noise && (order > Series.BIAS || noise < WIDEST_TIE)) {
          rivals[kept] = rival;
          owners[kept++] = state;
        } else {
          calls.calls[rival] = lead < -Calls.CLEAR * noise ? WORSE : DOUBTFUL;
        }
      }
      if (policy[state] != held) {
        changed = true;
        kept = keptBefore;
      }
    }
    rivalCount = kept;
    return changed;
  }

  /**
   * Leaves level for good the rivals whose expected reward equals the policy's at every later step.
   * Unlike the terms of the series, those rewards do not grow, so all can be compared.
   */
  private void dismissTrueTies(double[] rewards) {
    System.arraycopy(rewards, 0, expected, 0, rewards.length);
    int tied = rivalCount;
    for (int step = 0; tied > 0 && !repeats.isSpent(expected, step); step++) {
      for (int state = 0; state < policy.length; state++) {
        spare[state] = mdp.expectation(policy[state], expected);
      }
      for (int i = 0; i < rivalCount; i++) {
        if (calls.calls[rivals[i]] == LEVEL
            && Math.abs(mdp.expectation(rivals[i], expected) - spare[owners[i]]) > Series.NOISE) {
          calls.calls[rivals[i]] = DOUBTFUL;
          tied--;
        }
      }
      double[] next = spare;
      spare = expected;
      expected = next;
    }
    int kept = 0;
    for (int i = 0; i < rivalCount; i++) {
      if (calls.calls[rivals[i]] == DOUBTFUL) {
        rivals[kept] = rivals[i];
        owners[kept++] = owners[i];
      }
    }
    rivalCount = kept;
  }
}
