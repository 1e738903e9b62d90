package org.potentia.internal.solver.limit.series;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.SplittableRandom;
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
  private @Nullable Metastability metastability;
  private int[] policy = {};

  /** Whether the metastable state has been sought for this policy, and whether it was found. */
  private boolean sought;

  private boolean metastable;

  RecurrentClasses(Mdp mdp) {
    this.mdp = mdp;
    chain = new Chain(mdp, 1);
    times = new double[mdp.stateCount()];
    right = times.clone();
    solution = times.clone();
    means = times.clone();
  }

  /** Turns to another policy. */
  void follow(int[] policy) {
    this.policy = policy.clone();
    sought = false;
    pin(policy, -1);
    if (!(longestWay < LONG_WAY) && !allAbsorbing) {
      double firstWay = longestWay;
      pin(policy, farthestRecurrentState());
      if (longestWay > firstWay) {
        pin(policy, -1);
      }
    }
  }

  public Chain chain() {
    return chain;
  }

  @Nullable Metastability findMetastable() {
    if (!sought && allAbsorbing && longestWay >= LONG_WAY) {
      int farthest = 0;
      for (int state = 0; state < times.length; state++) {
        farthest = times[state] > times[farthest] ? state : farthest;
      }
      int reference = walk(policy, farthest, WALK * times.length);
      metastability = metastability == null ? new Metastability(mdp) : metastability;
      metastable = !isPin(reference) && metastability.follow(policy, pins, reference);
      sought = true;
    }
    return sought && metastable ? metastability : null;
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

  int pin(int recurrentClass) {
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
  private void pin(int[] policy, int hint) {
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
          state = walk(policy, state, WALK * size);
          allAbsorbing = false;
        }
        pins.add(state);
        pinned.set(state);
        chain.pin(state);
      }
    }
    chain.factor();
    Arrays.fill(right, 1);
    sumUntilPinned(right, times);
    longestWay = 0;
    for (double time : times) {
      longestWay = time <= longestWay ? longestWay : time;
    }
  }

  /** Where a run of the policy ends, which is likely a state that it visits often. */
  private int walk(int[] policy, int start, int steps) {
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

  private int farthestRecurrentState() {
    int farthest = pins.getInt(0);
    for (int i = 0; i < pins.size(); i++) {
      int component = chain.componentOf(pins.getInt(i));
      for (int k = chain.start(component); k < chain.start(component + 1); k++) {
        farthest = times[chain.stateAt(k)] > times[farthest] ? chain.stateAt(k) : farthest;
      }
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
