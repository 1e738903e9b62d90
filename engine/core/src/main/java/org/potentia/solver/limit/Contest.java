package org.potentia.solver.limit;

import static org.potentia.solver.limit.Calls.DOUBTFUL;
import static org.potentia.solver.limit.Calls.LEVEL;
import static org.potentia.solver.limit.Calls.WORSE;

import java.util.Arrays;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;
import org.potentia.model.Mdp;
import org.potentia.solver.Structure;
import org.potentia.solver.ranking.ExactRanking;
import org.potentia.solver.ranking.TieTest;

/**
 * The improvement step of Veinott's policy iteration. An action replaces the policy's if it is
 * ahead in the first term of the Laurent series in which they differ. Later terms are found only
 * while some action is level.
 *
 * <p>Doubles cannot tell level from very close, so a {@link TieTest} can check those that seem
 * level. Any that is not is in doubt, and so is all that later terms would decide.
 */
final class Contest {
  private static final int NO_DOUBT = Integer.MAX_VALUE;

  /** Biases that are level only within more than this are in doubt. */
  private static final double WIDEST_TIE = 1e-7;

  final int[] policy;
  final Series series;
  final Calls calls;

  private final Mdp mdp;

  /** The choices that are level with the policy's, and their states. */
  private final int[] rivals;

  private final int[] owners;
  private int rivalCount;
  private final byte[] gainCalls;
  private @Nullable TieTest exact;
  private boolean passed;
  private int firstDoubt;

  Contest(Structure structure) {
    this.mdp = structure.mdp();
    policy = new int[mdp.stateCount()];
    series = new Series(mdp);
    calls = new Calls(structure);
    rivals = new int[mdp.choiceCount()];
    owners = new int[mdp.choiceCount()];
    gainCalls = calls.calls.clone();
  }

  /** Takes the policy of an exact ranking, and its calls by gain and bias. */
  void adopt(ExactRanking exact, double[] rewards) {
    System.arraycopy(exact.policy, 0, policy, 0, policy.length);
    series.expand(policy, rewards);
    calls.adopt(exact, Series.GAIN);
    System.arraycopy(calls.calls, 0, gainCalls, 0, gainCalls.length);
    calls.adopt(exact, Series.BIAS);
    firstDoubt = NO_DOUBT;
  }

  /** Whether the last contest passed some rival as level. */
  boolean passedAny() {
    return passed;
  }

  /** The first term that left a rival in doubt; beyond all terms if none did. */
  int firstDoubt() {
    return firstDoubt;
  }

  /** Whether the choice, which is no twin, is level with the policy's in gain. */
  boolean keepsGain(int choice) {
    return gainCalls[choice] == LEVEL;
  }

  /**
   * Makes the calls, or else improves the policy and returns true. Without an auditor it goes no
   * further than the bias.
   */
  boolean hold(int lastTerm, @Nullable TieTest auditor) {
    exact = auditor;
    openCalls();
    if (!series.isUnichain() && compare(Series.GAIN)) {
      return true;
    }
    System.arraycopy(calls.calls, 0, gainCalls, 0, gainCalls.length);
    // Only the bias can show a better recurrent class, so it is compared even after a doubt.
    int[] unsettled = firstDoubt == Series.GAIN ? Arrays.copyOf(rivals, rivalCount) : null;
    if (compare(Series.BIAS)) {
      return true;
    }
    unsettled = unsettled == null ? Arrays.copyOf(rivals, rivalCount) : unsettled;
    if (firstDoubt == NO_DOUBT && auditor != null && compareLaterTerms(lastTerm, auditor)) {
      return true;
    }
    for (int i = 0; firstDoubt != NO_DOUBT && i < unsettled.length; i++) {
      calls.calls[unsettled[i]] = DOUBTFUL;
    }
    return false;
  }

  private boolean compareLaterTerms(int lastTerm, TieTest auditor) {
    if (lastTerm == Series.BIAS) {
      return false;
    }
    keepRivals(i -> !auditor.areAlwaysLevel(rivals[i], policy[owners[i]]));
    for (int order = Series.BIAS + 1; order <= lastTerm && firstDoubt == NO_DOUBT; order++) {
      if (compare(order)) {
        return true;
      }
    }
    for (int i = 0; i < rivalCount; i++) {
      calls.calls[rivals[i]] = DOUBTFUL;
    }
    return false;
  }

  private void openCalls() {
    calls.open();
    passed = false;
    firstDoubt = NO_DOUBT;
    rivalCount = 0;
    for (int state = 0; state < policy.length; state++) {
      for (int choice = mdp.firstChoice(state); choice < mdp.endChoice(state); choice++) {
        rivals[rivalCount] = choice;
        owners[rivalCount] = state;
        rivalCount += choice != policy[state] && calls.calls[choice] == LEVEL ? 1 : 0;
      }
    }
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
          firstDoubt = calls.calls[rival] == WORSE ? firstDoubt : Math.min(firstDoubt, order);
        }
      }
      if (policy[state] != held) {
        changed = true;
        kept = keptBefore;
      }
    }
    rivalCount = kept;
    passed |= kept > 0;
    if (exact != null && !changed) {
      keepRivals(i -> audit(rivals[i], policy[owners[i]], order));
    }
    return changed;
  }

  private boolean audit(int rival, int held, int order) {
    if (exact != null && !exact.areLevel(rival, held, order)) {
      calls.calls[rival] = DOUBTFUL;
      firstDoubt = Math.min(firstDoubt, order);
    }
    return calls.calls[rival] == LEVEL;
  }

  private void keepRivals(IntPredicate byIndex) {
    int kept = 0;
    for (int i = 0; i < rivalCount; i++) {
      if (byIndex.test(i)) {
        rivals[kept] = rivals[i];
        owners[kept++] = owners[i];
      }
    }
    rivalCount = kept;
  }
}
