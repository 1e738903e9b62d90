package org.potentia.internal.belief.bounds;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.doubles.DoubleList;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.potentia.internal.belief.SparseBelief;

/**
 * Writes beliefs as averages of a growing list of nodes, which starts with the certain beliefs.
 *
 * <p>Of all such averages it seeks the one with the least variance (Delaunay's). Optimal value
 * averaged over random rewards is smooth, so that variance is what interpolating costs.
 */
final class Interpolator {
  /** A node that could make up only this share of a belief would just upset the arithmetic. */
  private static final double LEAST_SHARE = 1e-6;

  /** Smaller weights are left by rounding. They are dropped, and count as a defect. */
  private static final double NEGLIGIBLE = 0x1p-50;

  private final List<SparseBelief> nodes = new ArrayList<>();
  private final DoubleArrayList impurities = new DoubleArrayList();

  /** The uncertain nodes, by their first possible state. */
  private final Int2ObjectOpenHashMap<IntArrayList> startingAt = new Int2ObjectOpenHashMap<>();

  /** Each state's place in the belief at hand; otherwise -1. */
  private final int[] place;

  private long work;

  /**
   * An average of nodes.
   *
   * @param variance of the nodes about their average
   * @param defect the L1 distance from that average to the belief
   */
  record Blend(IntList nodes, DoubleList weights, double variance, double defect) {
    static Blend of(int node) {
      return new Blend(IntList.of(node), DoubleList.of(1), 0, 0);
    }
  }

  Interpolator(int states) {
    place = new int[states];
    Arrays.fill(place, -1);
    for (int state = 0; state < states; state++) {
      add(SparseBelief.even(state));
    }
  }

  int add(SparseBelief belief) {
    if (belief.size() > 1) {
      startingAt.computeIfAbsent(belief.states[0], _ -> new IntArrayList()).add(nodes.size());
    }
    nodes.add(belief);
    impurities.add(belief.impurity());
    return nodes.size() - 1;
  }

  List<SparseBelief> nodes() {
    return nodes;
  }

  /** The arithmetic done so far, in about the time of a multiply-add. */
  long work() {
    return work;
  }

  /** The best average, where one is known that used only the nodes before {@code firstNew}. */
  Blend improve(SparseBelief belief, @Nullable Blend known, int firstNew) {
    for (int k = 0; k < belief.size(); k++) {
      place[belief.states[k]] = k;
    }
    IntArrayList usable = usable(belief);
    Blend best = known;
    if (best == null || usable.intStream().anyMatch(node -> node >= firstNew)) {
      Blend found = blend(belief, usable, shares(belief, usable));
      best = best == null || found.variance < best.variance ? found : best;
    }
    for (int state : belief.states) {
      place[state] = -1;
    }
    return best;
  }

  private IntArrayList usable(SparseBelief belief) {
    var usable = new IntArrayList();
    for (int state : belief.states) {
      IntArrayList starting = startingAt.get(state);
      for (int i = 0; starting != null && i < starting.size(); i++) {
        if (fits(nodes.get(starting.getInt(i)), belief)) {
          usable.add(starting.getInt(i));
        }
      }
    }
    return usable;
  }

  private boolean fits(SparseBelief node, SparseBelief belief) {
    for (int k = 0; k < node.size(); k++) {
      work += 8;
      int at = place[node.states[k]];
      if (at < 0 || belief.weights[at] < LEAST_SHARE * node.weights[k]) {
        return false;
      }
    }
    return true;
  }

  /** As much impurity as fits under the belief. What is left of it goes to certain nodes. */
  private double[] shares(SparseBelief belief, IntList usable) {
    var packing = new PackingLp(belief.size(), usable.size());
    for (int column = 0; column < usable.size(); column++) {
      SparseBelief node = nodes.get(usable.getInt(column));
      packing.setGain(column, impurities.getDouble(usable.getInt(column)));
      for (int k = 0; k < node.size(); k++) {
        int row = place[node.states[k]];
        packing.set(row, column, node.weights[k] / belief.weights[row]);
      }
    }
    double[] shares = packing.solve();
    work += packing.work();
    return shares;
  }

  /** Trusts nothing about the shares: shrinks them until they fit, and measures what remains. */
  private Blend blend(SparseBelief belief, IntList usable, double[] shares) {
    var used = new IntArrayList();
    var weights = new DoubleArrayList();
    double[] covered = new double[belief.size()];
    for (int column = 0; column < shares.length; column++) {
      if (shares[column] > NEGLIGIBLE && shares[column] < 2) {
        SparseBelief node = nodes.get(usable.getInt(column));
        for (int k = 0; k < node.size(); k++) {
          covered[place[node.states[k]]] += shares[column] * node.weights[k];
        }
        used.add(usable.getInt(column));
        weights.add(shares[column]);
      }
    }
    double excess = 1;
    for (int k = 0; k < covered.length; k++) {
      excess = Math.max(excess, covered[k] / belief.weights[k]);
    }
    double variance = belief.impurity();
    for (int i = 0; i < used.size(); i++) {
      weights.set(i, weights.getDouble(i) / excess);
      variance -= weights.getDouble(i) * impurities.getDouble(used.getInt(i));
    }
    double defect = 0;
    for (int k = 0; k < covered.length; k++) {
      double rest = belief.weights[k] - covered[k] / excess;
      if (rest > NEGLIGIBLE) {
        used.add(belief.states[k]);
        weights.add(rest);
      } else {
        defect += Math.abs(rest);
      }
    }
    return new Blend(used, weights, variance, defect);
  }
}
