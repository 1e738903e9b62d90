package org.potentia.internal.solver.limit.series;

import static org.potentia.internal.solver.limit.series.ActionStatus.DOUBTFUL;
import static org.potentia.internal.solver.limit.series.ActionStatus.WORSE;

import it.unimi.dsi.fastutil.ints.IntArrayFIFOQueue;
import java.util.Arrays;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;
import org.potentia.internal.exact.ExactVector;
import org.potentia.internal.lanes.LaneType;
import org.potentia.internal.solver.Structure;
import org.potentia.internal.solver.graph.Graph;
import org.potentia.internal.solver.limit.Drifts;
import org.potentia.internal.solver.limit.EndComponents;
import org.potentia.internal.solver.ranking.PolicyChain;
import org.potentia.internal.solver.ranking.TieTest;
import org.potentia.model.Mdp;

/**
 * Bounds the optimal gain or bias from above when some actions are too close to call, and keeps the
 * other calls that hold against that bound. Such an action may be ahead by too little to see, and a
 * policy that takes it again and again may then be ahead by a lot.
 */
final class UndecidedBounds {
  /** How often each state may be raised, on average, before the search for a bound gives up. */
  private static final int PATIENCE = 1024;

  private final Structure structure;
  private final PolicyImprovement improvement;
  private final Mdp mdp;
  private final EndComponents components;
  private final Graph predecessors;
  private final LaurentSeries series;
  private final ActionStatus status;
  private final int[] policy;
  private final double error;

  /** An upper bound on the optimal policy's term. */
  private final double[] upper;

  private final IntArrayFIFOQueue due = new IntArrayFIFOQueue();
  private final boolean[] isDue;

  UndecidedBounds(Structure structure, PolicyImprovement improvement) {
    this.structure = structure;
    this.improvement = improvement;
    this.mdp = structure.mdp();
    this.predecessors = structure.predecessors();
    this.components = EndComponents.of(structure);
    this.series = improvement.series;
    this.status = improvement.status;
    this.policy = improvement.policy;
    error = Drifts.roundings(structure) * LaneType.SCALAR.roundoff();
    upper = new double[policy.length];
    isDue = new boolean[policy.length];
  }

  /** Tells exact ties from calls in doubt, until the policy changes. Most models need none. */
  TieTest tieTest(ExactVector rewards) {
    var chain =
        new PolicyChain(
            mdp, policy.clone(), series.classes.chain(), series.classes::isPin, _ -> true);
    return new TieTest(structure, chain, BigFraction.ONE, rewards);
  }

  /**
   * Keeps those of the last improvement step's calls that its doubts cannot overturn, or else
   * returns false. A doubt in one term can change the term before it too, by leading to another
   * class.
   */
  boolean contain() {
    return improvement.firstDoubt() > LaurentSeries.BIAS + 1
        || (improvement.firstDoubt() == LaurentSeries.GAIN ? containInGain() : containInBias());
  }

  /** Whether the gains make all the calls, and a run can end only at the policy's pins. */
  boolean needNoBias() {
    return improvement.firstDoubt() == LaurentSeries.GAIN
        && IntStream.range(0, policy.length)
            .allMatch(state -> series.classes.isPin(state) || components.isTransient(state));
  }

  /**
   * Raises the policy's gains until no action has a positive drift, which bounds the optimal gains.
   * Keeps the calls that hold against that bound, or returns false if it finds none.
   */
  private boolean containInGain() {
    System.arraycopy(series.term(LaurentSeries.GAIN), 0, upper, 0, upper.length);
    Arrays.fill(isDue, true);
    due.clear();
    for (int position = 0; position < upper.length; position++) {
      due.enqueue(series.classes.chain().stateAt(position));
    }
    for (long raises = 0; !due.isEmpty() && raises < (long) PATIENCE * upper.length; ) {
      int state = due.dequeueInt();
      isDue[state] = false;
      double rise = neededRise(state);
      if (rise > 0) {
        // Rising by one ulp at least, but by no more, lets a plateau become exactly level.
        upper[state] = Math.max(upper[state] + rise, Math.nextUp(upper[state]));
        raises++;
        makeDue(state);
        for (int k = 0; k < predecessors.degree(state); k++) {
          makeDue(predecessors.neighbour(state, k));
        }
      }
    }
    recall(LaurentSeries.GAIN, _ -> true);
    return due.isEmpty();
  }

  /**
   * If every doubtful action brings a pin nearer, no policy takes those more than twice as often as
   * the way there is long. Keeps the calls that so many hidden leads cannot overturn, or else
   * returns false.
   */
  private boolean containInBias() {
    double[] times = series.classes.times();
    for (int state = 0; state < policy.length; state++) {
      for (int choice = mdp.firstChoice(state); choice < mdp.endChoice(state); choice++) {
        if (status.calls[choice] == DOUBTFUL
            && !series.classes.isPin(state)
            && !(mdp.expectation(choice, times) <= times[state] - 0.5)) {
          return false;
        }
      }
    }
    double[] bias = series.term(LaurentSeries.BIAS);
    double size = Arrays.stream(series.size(LaurentSeries.BIAS)).max().orElseThrow();
    // The size is at least the longest way, and each step hides at most a few times the noise.
    Arrays.setAll(upper, state -> bias[state] + 16 * size * size * LaurentSeries.NOISE);
    recall(LaurentSeries.BIAS, improvement::keepsGain);
    return true;
  }

  private void makeDue(int state) {
    if (!isDue[state]) {
      isDue[state] = true;
      due.enqueue(state);
    }
  }

  private double neededRise(int state) {
    double most = 0;
    for (int choice = mdp.firstChoice(state); choice < mdp.endChoice(state); choice++) {
      most = Math.max(most, Drifts.drift(mdp, state, choice, upper, error));
    }
    return most;
  }

  /** Puts in doubt the choices that are not clearly behind even at the upper bound. */
  private void recall(int order, IntPredicate called) {
    double[] size = series.size(order);
    for (int state = 0; state < policy.length; state++) {
      double own = mdp.expectation(policy[state], series.term(order));
      for (int choice = mdp.firstChoice(state); choice < mdp.endChoice(state); choice++) {
        if (status.calls[choice] == WORSE
            && status.original(choice) == choice
            && called.test(choice)) {
          double noise =
              LaurentSeries.NOISE
                  * (mdp.expectation(choice, size) + mdp.expectation(policy[state], size));
          status.calls[choice] = mdp.expectation(choice, upper) < own - noise ? WORSE : DOUBTFUL;
        }
      }
    }
  }
}
