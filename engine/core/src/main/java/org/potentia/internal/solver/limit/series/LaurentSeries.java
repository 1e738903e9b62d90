package org.potentia.internal.solver.limit.series;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;
import org.potentia.internal.solver.policy.Chain;
import org.potentia.model.Mdp;

/**
 * One policy's values as a Laurent series in (1-γ)/γ (Miller and Veinott, 1969): the gain, the bias
 * and as many later terms as are asked for.
 *
 * <p>Each term comes with its <em>size</em>: the same sums over absolute values. Its rounding error
 * is a small multiple of that.
 */
public final class LaurentSeries {
  public static final int GAIN = 0;
  public static final int BIAS = 1;

  /**
   * Numbers that differ by less, next to their sizes, cannot be told apart. It is 256 roundoffs:
   * elimination without subtraction adds a few for each of its levels, which nested dissection
   * keeps to tens.
   */
  public static final double NOISE = 0x1p-45;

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
  private final double[] byClass;
  private final List<double[]> terms = new ArrayList<>();
  private final List<double[]> sizes = new ArrayList<>();
  private double[] rewards = new double[0];
  private double bestGain;
  private double longestWay;
  private boolean allAbsorbing;
  private int known;
  private @Nullable Metastability metastability;
  private int[] policy = {};

  /** Whether the metastable state has been sought for this policy, and whether it was found. */
  private boolean sought;

  private boolean metastable;

  /** A term, up to a constant, with its sizes. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  record Shifted(double[] term, double[] size) {}

  LaurentSeries(Mdp mdp) {
    this.mdp = mdp;
    chain = new Chain(mdp, 1);
    times = new double[mdp.stateCount()];
    right = times.clone();
    solution = times.clone();
    byClass = times.clone();
  }

  /** Turns to another policy or other rewards. */
  void expand(int[] policy, double[] rewards) {
    this.rewards = rewards;
    this.policy = policy.clone();
    known = 0;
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

  /**
   * The term of this order, by state. The gain is given less that of the best recurrent class, so
   * that a tiny risk of missing that class keeps its digits.
   */
  public double[] term(int order) {
    while (known <= order) {
      if (known == terms.size()) {
        terms.add(new double[times.length]);
        sizes.add(new double[times.length]);
      }
      if (known == GAIN) {
        findGain();
      } else {
        findTerm(known);
      }
      known++;
    }
    return terms.get(order);
  }

  /** The size of a term that has been asked for. */
  double[] size(int order) {
    return sizes.get(order);
  }

  /**
   * The gain or bias, less its value at a {@linkplain Metastability metastable state}, if there is
   * one. Otherwise it is the term itself.
   */
  Shifted shifted(int order) {
    double[] term = term(order);
    Metastability relative = order > BIAS ? null : findMetastable();
    if (relative == null) {
      return new Shifted(term, size(order));
    }
    double[] b = new double[term.length];
    double[] size = new double[term.length];
    for (int state = 0; state < b.length; state++) {
      if (isPin(state)) {
        b[state] = term[state];
        size[state] = order == GAIN ? size(GAIN)[state] : 0;
      } else if (order == BIAS) {
        b[state] = rewards[state] - bestGain - term(GAIN)[state];
        size[state] = 1;
      }
    }
    return new Shifted(relative.solve(b, -1), relative.solve(size, 1));
  }

  private @Nullable Metastability findMetastable() {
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

  boolean isPin(int state) {
    return pinned.get(state);
  }

  /** Whether the gain is the same everywhere, for want of a second recurrent class. */
  boolean isUnichain() {
    return pins.size() == 1;
  }

  /** Whether the policy can dwell somewhere for so long that the bias has no correct digit. */
  boolean isIllConditioned() {
    return !(longestWay * NOISE < 1);
  }

  /** A lower bound on the policy's gain at the state; NaN if the numbers overflowed. */
  public double provenGain(int state) {
    return term(GAIN)[state] + bestGain - gainError();
  }

  /** A bound on the error of the policy's gain, unless the {@link #times} overflowed. */
  public double gainError() {
    double iterating = chain.iterates() ? NOISE * longestWay : 0;
    // The noise of two gains, and at worst eight roundoffs for each operation of the elimination.
    return 2 * NOISE + 0x1p-50 * chain.work() + iterating;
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

  private void findGain() {
    findClassMeans(rewards);
    bestGain = 0;
    for (int i = 0; i < pins.size(); i++) {
      bestGain = Math.max(bestGain, byClass[i]);
    }
    for (int i = 0; i < pins.size(); i++) {
      byClass[i] = bestGain - byClass[i] <= NOISE ? 0 : byClass[i] - bestGain;
    }
    spread(terms.get(GAIN));
    for (int i = 0; i < pins.size(); i++) {
      byClass[i] = byClass[i] == 0 ? 0 : 1;
    }
    spread(sizes.get(GAIN));
  }

  /** Solves (I - P)y = r - gain for the bias, and (I - P)y = -(the term before) for the rest. */
  private void findTerm(int order) {
    double[] before = terms.get(order - 1);
    for (int state = 0; state < right.length; state++) {
      right[state] = (order == BIAS ? rewards[state] - bestGain : 0) - before[state];
    }
    sumUntilPinned(right, terms.get(order));
    addLongRunMean(terms.get(order), -1);
    double[] size = sizes.get(order);
    if (order == BIAS) {
      Arrays.setAll(size, state -> times[state] + 1);
    } else {
      sumUntilPinned(sizes.get(order - 1), size);
    }
    addLongRunMean(size, 1);
  }

  private void addLongRunMean(double[] x, int sign) {
    if (allAbsorbing) {
      return; // The mean is the value at a pin, where a term is 0.
    }
    findClassMeans(x);
    spread(solution);
    for (int state = 0; state < x.length; state++) {
      x[state] += sign * solution[state];
    }
  }

  /** Each class's long-run mean of x: its expected sum over a return to the pin, by the time. */
  private void findClassMeans(double[] x) {
    if (!allAbsorbing) {
      sumUntilPinned(x, solution);
    }
    for (int i = 0; i < pins.size(); i++) {
      int pin = pins.getInt(i);
      byClass[i] =
          (x[pin] + chain.moves.times(pin, solution)) / (1 + chain.moves.times(pin, times));
    }
  }

  /** Sets each state to the expectation of {@link #byClass} over where a run from it ends. */
  private void spread(double[] target) {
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

  private void sumUntilPinned(double[] x, double[] sums) {
    System.arraycopy(x, 0, right, 0, x.length);
    for (int i = 0; i < pins.size(); i++) {
      right[pins.getInt(i)] = 0;
    }
    chain.solve(right, sums);
  }
}
