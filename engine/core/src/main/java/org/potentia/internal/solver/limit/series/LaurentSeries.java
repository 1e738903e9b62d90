package org.potentia.internal.solver.limit.series;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.potentia.model.Mdp;

/**
 * One policy's values as a Laurent series in (1-γ)/γ (Miller and Veinott, 1969): the gain, the bias
 * and as many later terms as are asked for.
 *
 * <p>Each term comes with its <em>size</em>: the same sums over absolute values. Its rounding error
 * is a small multiple of that. A {@code TieTest} finds the same series in residues, at several
 * times the cost.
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

  public final RecurrentClasses classes;

  private final Mdp mdp;
  private final double[] right;
  private final double[] byClass;
  private final List<double[]> terms = new ArrayList<>();
  private final List<double[]> sizes = new ArrayList<>();
  private double[] rewards = new double[0];
  private double bestGain;
  private int known;

  LaurentSeries(Mdp mdp) {
    this.mdp = mdp;
    classes = new RecurrentClasses(mdp);
    right = new double[mdp.stateCount()];
    byClass = right.clone();
  }

  /** Turns to another policy or other rewards. */
  void expand(int[] policy, double[] rewards) {
    this.rewards = rewards;
    known = 0;
    classes.follow(policy);
  }

  /**
   * The term of this order, by state. The gain is given less that of the best recurrent class, so
   * that a tiny risk of missing that class keeps its digits.
   */
  public double[] term(int order) {
    while (known <= order) {
      if (known == terms.size()) {
        terms.add(new double[right.length]);
        sizes.add(new double[right.length]);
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

  /** The leads in one term, also as they are relative to any metastable state. */
  Leads leads(int order) {
    var plain = new RoundedLeads.Form(term(order), size(order));
    Metastability relative = order > BIAS ? null : classes.metastability();
    if (relative == null) {
      return new RoundedLeads(mdp, classes, plain, plain);
    }
    double[] b = new double[right.length];
    double[] bSize = new double[right.length];
    for (int state = 0; state < b.length; state++) {
      if (classes.isPin(state)) {
        b[state] = term(order)[state];
        bSize[state] = order == GAIN ? size(GAIN)[state] : 0;
      } else if (order == BIAS) {
        b[state] = rewards[state] - bestGain - term(GAIN)[state];
        bSize[state] = 1;
      }
    }
    var shifted = new RoundedLeads.Form(new double[b.length], new double[b.length]);
    relative.solve(b, -1, shifted.term());
    relative.solve(bSize, 1, shifted.size());
    return new RoundedLeads(mdp, classes, plain, shifted);
  }

  /** The pin of a class with the best gain. */
  int bestPin() {
    double[] gains = term(GAIN);
    int best = 0;
    for (int i = 1; i < classes.count(); i++) {
      best = gains[classes.pinOf(i)] > gains[classes.pinOf(best)] ? i : best;
    }
    return classes.pinOf(best);
  }

  /** Whether the policy can dwell somewhere for so long that the bias has no correct digit. */
  boolean isIllConditioned() {
    return !(classes.longestWay() * NOISE < 1);
  }

  /** A lower bound on the policy's gain at the state; NaN if the numbers overflowed. */
  public double provenGain(int state) {
    return term(GAIN)[state] + bestGain - gainError();
  }

  /** A bound on the error of the policy's gain, unless the times overflowed. */
  public double gainError() {
    double iterating = classes.chain().iterates() ? NOISE * classes.longestWay() : 0;
    // The noise of two gains, and at worst eight roundoffs for each operation of the elimination.
    return 2 * NOISE + 0x1p-50 * classes.chain().work() + iterating;
  }

  private void findGain() {
    classes.findMeans(rewards, byClass);
    bestGain = 0;
    for (int i = 0; i < classes.count(); i++) {
      bestGain = Math.max(bestGain, byClass[i]);
    }
    for (int i = 0; i < classes.count(); i++) {
      byClass[i] = bestGain - byClass[i] <= NOISE ? 0 : byClass[i] - bestGain;
    }
    classes.spread(byClass, terms.get(GAIN));
    for (int i = 0; i < classes.count(); i++) {
      byClass[i] = byClass[i] == 0 ? 0 : 1;
    }
    classes.spread(byClass, sizes.get(GAIN));
  }

  /** Solves (I - P)y = r - gain for the bias, and (I - P)y = -(the term before) for the rest. */
  private void findTerm(int order) {
    double[] before = terms.get(order - 1);
    for (int state = 0; state < right.length; state++) {
      right[state] = (order == BIAS ? rewards[state] - bestGain : 0) - before[state];
    }
    classes.sumUntilPinned(right, terms.get(order));
    classes.addLongRunMean(terms.get(order), -1);
    double[] size = sizes.get(order);
    if (order == BIAS) {
      Arrays.setAll(size, state -> classes.times()[state] + 1);
    } else {
      classes.sumUntilPinned(sizes.get(order - 1), size);
    }
    classes.addLongRunMean(size, 1);
  }
}
