package org.potentia.internal.solver.limit.series;

import static org.potentia.internal.solver.limit.series.ActionStatus.DOUBTFUL;
import static org.potentia.internal.solver.limit.series.ActionStatus.LEVEL;
import static org.potentia.internal.solver.limit.series.ActionStatus.WORSE;

import java.util.Arrays;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;
import org.potentia.internal.exact.ExactVector;
import org.potentia.internal.solver.Structure;
import org.potentia.internal.solver.ranking.ExactRanking;
import org.potentia.internal.solver.ranking.TieTest;
import org.potentia.model.Mdp;

/**
 * The improvement step of Veinott's policy iteration. An action replaces the policy's if it is
 * ahead in the first term of the Laurent series in which they differ. Later terms are found only
 * while some action is level.
 *
 * <p>Doubles cannot tell level from very close, so a {@link TieTest} can check those that seem
 * level. Any that is not goes to a {@link RefinedSeries}. Failing that it is in doubt, and so is
 * all that later terms would decide.
 */
public final class PolicyImprovement {
  private static final int NO_DOUBT = Integer.MAX_VALUE;

  /** Biases that are level only within more than this are in doubt. */
  private static final double WIDEST_TIE = 1e-7;

  /** Changes are few if there are this many close rivals for each. */
  private static final int FEW = 8;

  /**
   * Until ties are tested, rivals pass as level once so many refinements in a row have called none.
   */
  private static final int PATIENCE = 2;

  public final int[] policy;
  public final LaurentSeries series;
  public final ActionStatus status;

  private final Mdp mdp;
  private final ImprovementSweeps sweeps;
  private final RefinedSeries refined;

  /** The choices that are level with the policy's, and their states. */
  private final int[] rivals;

  private final int[] owners;
  private int rivalCount;
  private final byte[] gainCalls;
  private @Nullable TieTest ties;

  /** The states that the term in hand has given another choice. */
  private int changes;

  private boolean passed;
  private boolean refinable;

  /** Whether the sample has had a call refined. What seems level is then likely not. */
  private boolean refining;

  private int firstDoubt;

  PolicyImprovement(Structure structure) {
    this.mdp = structure.mdp();
    policy = new int[mdp.stateCount()];
    series = new LaurentSeries(mdp);
    refined = new RefinedSeries(structure, series.classes);
    sweeps = new ImprovementSweeps(mdp);
    status = new ActionStatus(structure);
    rivals = new int[mdp.choiceCount()];
    owners = new int[mdp.choiceCount()];
    gainCalls = status.calls.clone();
  }

  /** Takes the policy of an exact ranking, and its calls by gain and bias. */
  public void adopt(ExactRanking exact, double[] rewards) {
    System.arraycopy(exact.policy, 0, policy, 0, policy.length);
    series.expand(policy, rewards);
    status.adopt(exact, LaurentSeries.GAIN);
    System.arraycopy(status.calls, 0, gainCalls, 0, gainCalls.length);
    status.adopt(exact, LaurentSeries.BIAS);
    firstDoubt = NO_DOUBT;
  }

  /** Turns to another sample. Without its exact rewards, nothing is refined. */
  void take(@Nullable ExactVector rewards) {
    refinable = rewards != null;
    refining = false;
    if (rewards != null) {
      refined.take(rewards);
    }
  }

  /** Evaluates the policy. */
  void expand(double[] rewards) {
    series.expand(policy, rewards);
    refined.expand(series.bestPin());
  }

  /** Whether calls that are too close for doubles can be refined under this policy. */
  boolean refines() {
    return refinable && refined.applies();
  }

  /** Whether the last step passed some rival as level. */
  boolean passedAny() {
    return passed;
  }

  /** The first term that left a rival in doubt; beyond all terms if none did. */
  public int firstDoubt() {
    return firstDoubt;
  }

  /** Whether the choice, which is no twin, is level with the policy's in gain. */
  public boolean keepsGain(int choice) {
    return gainCalls[choice] == LEVEL;
  }

  /**
   * Makes the calls, or else improves the policy and returns true. Without a test for ties it goes
   * no further than the bias.
   */
  boolean improve(int lastTerm, @Nullable TieTest tieTest) {
    ties = tieTest;
    openCalls();
    if (series.classes.count() > 1 && compare(LaurentSeries.GAIN)) {
      return true;
    }
    System.arraycopy(status.calls, 0, gainCalls, 0, gainCalls.length);
    // Only the bias can show a better recurrent class, so it is compared even after a doubt.
    int[] unsettled = firstDoubt == LaurentSeries.GAIN ? Arrays.copyOf(rivals, rivalCount) : null;
    if (compare(LaurentSeries.BIAS)) {
      return true;
    }
    unsettled = unsettled == null ? Arrays.copyOf(rivals, rivalCount) : unsettled;
    if (firstDoubt == NO_DOUBT && tieTest != null && compareLaterTerms(lastTerm, tieTest)) {
      return true;
    }
    for (int i = 0; firstDoubt != NO_DOUBT && i < unsettled.length; i++) {
      status.calls[unsettled[i]] = DOUBTFUL;
    }
    return false;
  }

  private boolean compareLaterTerms(int lastTerm, TieTest tieTest) {
    if (lastTerm == LaurentSeries.BIAS) {
      return false;
    }
    keepRivals(i -> !tieTest.areAlwaysLevel(rivals[i], policy[owners[i]]));
    for (int order = LaurentSeries.BIAS + 1; order <= lastTerm && firstDoubt == NO_DOUBT; order++) {
      if (compare(order)) {
        return true;
      }
    }
    markAll(DOUBTFUL);
    return false;
  }

  private void openCalls() {
    status.open();
    passed = false;
    firstDoubt = NO_DOUBT;
    rivalCount = 0;
    for (int state = 0; state < policy.length; state++) {
      status.calls[policy[state]] = LEVEL;
      for (int choice = mdp.firstChoice(state); choice < mdp.endChoice(state); choice++) {
        rivals[rivalCount] = choice;
        owners[rivalCount] = state;
        rivalCount += choice != policy[state] && status.calls[choice] == LEVEL ? 1 : 0;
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
    markAll(DOUBTFUL);
    sweeps.open(policy);
    double widestTie = order > LaurentSeries.BIAS ? Double.POSITIVE_INFINITY : WIDEST_TIE;
    changes = 0;
    call(series.leads(order), widestTie);
    if (changes == 0) {
      testTies(order);
    }
    // Once few states change in doubles, the closer calls can catch up in the same rounds.
    if (changes == 0 || (ties == null && FEW * changes < rivalCount)) {
      refine(order);
    }
    if (changes > 0) {
      sweeps.improve(policy);
    }
    passed |= rivalCount > 0;
    firstDoubt = hasDoubt() ? Math.min(firstDoubt, order) : firstDoubt;
    keepRivals(i -> status.calls[rivals[i]] == LEVEL);
    return changes > 0;
  }

  /** Calls the doubtful rivals. It drops the worse, and all those of a state that changes. */
  private void call(Leads leads, double widestTie) {
    int kept = 0;
    for (int i = 0; i < rivalCount; ) {
      int state = owners[i];
      double bestLead = 0;
      int keptBefore = kept;
      for (; i < rivalCount && owners[i] == state; i++) {
        int rival = rivals[i];
        if (status.calls[rival] == DOUBTFUL) {
          double lead = leads.lead(state, rival);
          double noise = leads.noise();
          sweeps.admit(rival, lead - noise);
          if (lead > noise && lead > bestLead) {
            bestLead = lead;
            policy[state] = rival;
          } else if (lead < -ActionStatus.CLEAR * noise) {
            status.calls[rival] = WORSE;
          } else if (Math.abs(lead) <= noise && noise < widestTie) {
            status.calls[rival] = LEVEL;
          }
        }
        rivals[kept] = rival;
        owners[kept] = state;
        kept += status.calls[rival] == WORSE ? 0 : 1;
      }
      if (bestLead > 0) {
        changes++;
        kept = keptBefore;
      }
    }
    rivalCount = kept;
  }

  /** Leaves level just the rivals that are. Refinement must not be left to seek a tie's sign. */
  private void testTies(int order) {
    for (int i = 0; ties != null && i < rivalCount; i++) {
      if (status.calls[rivals[i]] == LEVEL || refines()) {
        boolean level = ties.areLevel(rivals[i], policy[owners[i]], order);
        status.calls[rivals[i]] = level ? LEVEL : DOUBTFUL;
      }
    }
  }

  /** Calls the close rivals with more digits. */
  private void refine(int order) {
    if (!(hasDoubt() || (ties == null && refining)) || !refines()) {
      return;
    }
    refining = true;
    if (ties == null) {
      markAll(DOUBTFUL);
    }
    RefinedSeries.Term term = refined.term(order);
    if (term.isBounded()) {
      call(term, 0);
    }
    int idle = 0;
    while (hasDoubt() && (ties != null || idle < PATIENCE) && term.refine()) {
      int before = rivalCount;
      call(term, 0);
      idle = rivalCount < before ? 0 : idle + 1;
    }
    if (ties == null && idle == PATIENCE) {
      markAll(LEVEL);
    }
  }

  private void markAll(byte call) {
    for (int i = 0; i < rivalCount; i++) {
      status.calls[rivals[i]] = call;
    }
  }

  private boolean hasDoubt() {
    boolean doubt = false;
    for (int i = 0; i < rivalCount && !doubt; i++) {
      doubt = status.calls[rivals[i]] == DOUBTFUL;
    }
    return doubt;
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
