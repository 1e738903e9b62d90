package org.potentia.internal.solver.limit.series;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.SplittableRandom;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;
import org.potentia.internal.solver.policy.Chain;
import org.potentia.model.Mdp;

/**
 * One policy's recurrent classes, each with a <em>pin</em>: a state that it visits often. Sums up
 * to a pin give the classes' long-run means.
 */
public final class RecurrentClasses {
  /** If a pin takes longer than this to reach, a state that is visited more often is sought. */
  private static final double LONG_WAY = 1e6;

  /** The steps of the walk that finds a pin, for each state of its class. */
  private static final int WALK = 4;

  private final Mdp mdp;
  private final Chain chain;

  /** A state of each recurrent class. */
  private final IntArrayList pins = new IntArrayList();

  private final BitSet pinned = new BitSet();

  /** The expected number of steps to a pin. */
  private final double[] times;

  private final double[] right;
  private final double[] solution;
  private final double[] means;
  private double longestWay;
  private boolean allAbsorbing;
  private final Metastability metastability;
  private int[] policy = {};

  /** The {@linkplain Metastability metastable state} of this policy or the last; -1 if none. */
  private int reference = -1;

  private boolean metastable;

  RecurrentClasses(Mdp mdp) {
    this.mdp = mdp;
    chain = new Chain(mdp, 1);
    times = new double[mdp.stateCount()];
    right = times.clone();
    solution = times.clone();
    means = times.clone();
    metastability = new Metastability(chain, times.length);
  }

  /** Forgets the last policy, so that results do not depend on what a thread did before. */
  void forget() {
    reference = -1;
  }

  /** Turns to another policy. */
  void follow(int[] policy) {
    this.policy = policy.clone();
    // A policy mostly dwells near where the last one did, which saves factoring twice.
    reference = reference < 0 ? -1 : walk(reference, times.length);
    pin(-1);
    metastable = false;
    if (longestWay < LONG_WAY) {
      reference = -1;
    } else if (allAbsorbing) {
      if (reference < 0 || times[reference] < longestWay / 2) {
        reference = walk(farthest(_ -> true), WALK * times.length);
        pin(-1);
      }
      metastable = !isPin(reference) && !chain.iterates() && metastability.follow(pins, reference);
    } else {
      double firstWay = longestWay;
      var recurrent = new BitSet();
      pins.forEach(pin -> recurrent.set(chain.componentOf(pin)));
      pin(farthest(state -> recurrent.get(chain.componentOf(state))));
      if (longestWay > firstWay) {
        pin(-1);
      }
    }
  }

  public Chain chain() {
    return chain;
  }

  @Nullable Metastability metastability() {
    return metastable ? metastability : null;
  }

  /** By state, the expected number of steps to a pin. */
  public double[] times() {
    return times;
  }

  /** Whether each class is one state. */
  boolean areAbsorbing() {
    return allAbsorbing;
  }

  int choice(int state) {
    return policy[state];
  }

  int pinOf(int recurrentClass) {
    return pins.getInt(recurrentClass);
  }

  boolean isPin(int state) {
    return pinned.get(state);
  }

  int count() {
    return pins.size();
  }

  /** The greatest of the {@link #times}; NaN if they overflowed. */
  double longestWay() {
    return longestWay;
  }

  /** Pins a state of each class, looking for that of the given state's class from there. */
  private void pin(int hint) {
    chain.follow(policy);
    pins.clear();
    pinned.clear();
    allAbsorbing = true;
    for (int component = 0; component < chain.components(); component++) {
      if (chain.isClosed(component)) {
        boolean hinted = hint >= 0 && chain.componentOf(hint) == component;
        int state = hinted ? hint : chain.stateAt(chain.start(component));
        int size = chain.start(component + 1) - chain.start(component);
        if (size > 1) {
          state = walk(state, WALK * size);
          allAbsorbing = false;
        }
        pins.add(state);
        pinned.set(state);
        chain.pin(state);
      }
    }
    chain.putLast(allAbsorbing ? reference : -1);
    chain.factor();
    Arrays.fill(right, 1);
    sumUntilPinned(right, times);
    longestWay = 0;
    for (double time : times) {
      longestWay = time <= longestWay ? longestWay : time;
    }
  }

  /** Where a run of the policy ends, which is likely a state that it visits often. */
  private int walk(int start, int steps) {
    var random = new SplittableRandom(start);
    int state = start;
    for (int step = 0; step < steps; step++) {
      int t = mdp.firstTransition(policy[state]);
      double draw = random.nextDouble() - mdp.probability(t);
      while (draw > 0 && t + 1 < mdp.endTransition(policy[state])) {
        draw -= mdp.probability(++t);
      }
      state = mdp.target(t);
    }
    return state;
  }

  /** Of some states, the one that takes longest to reach a pin. */
  private int farthest(IntPredicate among) {
    int farthest = pins.getInt(0);
    for (int state = 0; state < times.length; state++) {
      farthest = times[state] > times[farthest] && among.test(state) ? state : farthest;
    }
    return farthest;
  }

  /** Adds or subtracts the long-run mean of x, which is 0 at the pins. */
  void addLongRunMean(double[] x, int sign) {
    if (allAbsorbing) {
      return;
    }
    findMeans(x, means);
    spread(means, solution);
    for (int state = 0; state < x.length; state++) {
      x[state] += sign * solution[state];
    }
  }

  /** Each class's long-run mean of x: its expected sum over a return to the pin, by the time. */
  void findMeans(double[] x, double[] byClass) {
    if (!allAbsorbing) {
      sumUntilPinned(x, solution);
    }
    for (int i = 0; i < pins.size(); i++) {
      int pin = pins.getInt(i);
      byClass[i] =
          (x[pin] + chain.moves.times(pin, solution)) / (1 + chain.moves.times(pin, times));
    }
  }

  /** Sets each state to the expectation of a number by class over where a run from it ends. */
  void spread(double[] byClass, double[] target) {
    boolean same = true;
    for (int i = 1; i < pins.size(); i++) {
      same &= byClass[i] == byClass[0];
    }
    if (same) {
      Arrays.fill(target, byClass[0]);
      return;
    }
    Arrays.fill(right, 0);
    for (int i = 0; i < pins.size(); i++) {
      right[pins.getInt(i)] = byClass[i];
    }
    chain.solve(right, target);
  }

  void sumUntilPinned(double[] x, double[] sums) {
    System.arraycopy(x, 0, right, 0, x.length);
    for (int i = 0; i < pins.size(); i++) {
      right[pins.getInt(i)] = 0;
    }
    chain.solve(right, sums);
  }
}
