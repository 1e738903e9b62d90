package org.potentia.internal.solver.agent;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.function.IntPredicate;
import java.util.function.IntToLongFunction;
import org.apache.commons.rng.UniformRandomProvider;
import org.jspecify.annotations.Nullable;
import org.potentia.internal.solver.Structure;
import org.potentia.internal.solver.policy.Distribution;
import org.potentia.internal.solver.policy.Policy;
import org.potentia.internal.solver.policy.StateDistributions;

/**
 * One thread's means to follow one sample's policy from a start, by the cheapest way that applies:
 * as a {@link Lasso}, by solving for its {@link StateDistributions}, or by a {@link Walk}. The way
 * never depends on the walk's own draws, so it adds no bias.
 */
public final class Trajectories {
  /** As a last step, that there is none. */
  public static final int EVER = Integer.MAX_VALUE;

  /** Play that reaches no more states than this is solved for as fast as it is simulated. */
  private static final int FEW_STATES = 16;

  /** A walk of this many steps for each state costs about as much as solving. */
  private static final double STEPS_PER_STATE = 8;

  private final int states;
  private final Distribution start;
  private final Distribution drawnStart = new Distribution();

  /** By entry of the start, the mass up to and with it. */
  private final double[] cumulative;

  private final Lasso lasso;
  private final Walk walk;
  private final @Nullable NoisyLongRuns noisy;
  private final StateDistributions solver;
  private final Distribution arrivals = new Distribution();

  private @Nullable Policy policy;
  private @Nullable UniformRandomProvider random;
  private Distribution from;
  private boolean isLasso;

  /**
   * Makes a workspace.
   *
   * @param start no state comes twice in it
   * @param tolerance what stopping an iteration may add to the error of a probability
   */
  public Trajectories(
      Structure structure, Distribution start, double tolerance, @Nullable NoisyLongRuns noisy) {
    this.noisy = noisy;
    this.states = structure.mdp().stateCount();
    this.start = start;
    this.from = start;
    cumulative = new double[start.size()];
    Arrays.setAll(cumulative, start::mass);
    for (int entry = 1; entry < cumulative.length; entry++) {
      cumulative[entry] += cumulative[entry - 1];
    }
    lasso = new Lasso(structure.mdp());
    walk = new Walk(structure.mdp());
    solver = new StateDistributions(structure, tolerance);
  }

  /**
   * Takes up a policy.
   *
   * @param random with it, results may be simulated, and are then only right on average
   */
  public void follow(Policy policy, @Nullable UniformRandomProvider random) {
    this.policy = policy;
    this.random = random;
    from = start;
    if (random != null && start.size() > FEW_STATES) {
      int state = drawStart();
      drawnStart.clear();
      drawnStart.add(state, 1);
      from = drawnStart;
    }
    isLasso = from.size() == 1 && lasso.follow(policy, from.state(0));
  }

  /**
   * Finds (1-γ) Σ γ^t P(s_t), or at γ = 1 the long-run share of time.
   *
   * @param kinds by state; one state may be given the share of another of its kind
   */
  public void occupancy(double gamma, IntToLongFunction kinds, Distribution out) {
    out.clear();
    if (isLasso) {
      lasso.occupancy(gamma, out);
    } else if (gamma == 1) {
      longRun(NoisyLongRuns.UNSTOPPED, 1, _ -> false, kinds, out);
    } else if (!solver.occupancy(policy(), from, gamma, limit(1 / (1 - gamma)), out)) {
      walk.occupancy(policy(), drawStart(), gamma, requireNonNull(random), out);
    }
  }

  /**
   * Brackets the chance of being in each event by some step, and returns a bound on the error of
   * both ends.
   *
   * @param eventsOfState a bit for each event
   */
  public double reach(long[] eventsOfState, int lastStep, double[] least, double[] most) {
    if (isLasso) {
      long met = lasso.events(eventsOfState, lastStep);
      Arrays.setAll(least, event -> (double) (met >>> event & 1));
      System.arraycopy(least, 0, most, 0, least.length);
      return 0;
    }
    double error = 0;
    for (int event = 0; event < least.length; event++) {
      long bit = 1L << event;
      IntPredicate inside = state -> (eventsOfState[state] & bit) != 0;
      arrivals.clear();
      if (lastStep == EVER) {
        longRun(event, least.length, inside, state -> eventsOfState[state] & bit, arrivals);
      } else if (!solver.arrivals(policy(), from, inside, lastStep, limit(0), arrivals)) {
        return walk.reach(
            policy(), drawStart(), eventsOfState, lastStep, requireNonNull(random), least, most);
      }
      least[event] = 0;
      for (int entry = 0; entry < arrivals.size(); entry++) {
        least[event] += inside.test(arrivals.state(entry)) ? arrivals.mass(entry) : 0;
      }
      most[event] = Math.min(1, least[event] + arrivals.remainder());
      error = Math.max(error, arrivals.error());
    }
    return error;
  }

  private void longRun(
      int question, int events, IntPredicate stops, IntToLongFunction kinds, Distribution out) {
    if (noisy == null || !noisy.find(question, events, stops, kinds, out)) {
      solver.longRun(policy(), from, stops, kinds, random, out);
    }
  }

  /** The most states for which solving is to be preferred to a walk of so many steps. */
  private int limit(double steps) {
    return random == null || steps > STEPS_PER_STATE * Math.max(states, FEW_STATES)
        ? Integer.MAX_VALUE
        : FEW_STATES;
  }

  private int drawStart() {
    if (from.size() == 1) {
      return from.state(0);
    }
    int found = Arrays.binarySearch(cumulative, requireNonNull(random).nextDouble());
    return start.state(Math.min(found < 0 ? -found - 1 : found, start.size() - 1));
  }

  private Policy policy() {
    return requireNonNull(policy);
  }
}
