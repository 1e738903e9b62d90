package org.potentia.internal.solver.limit.gain;

import java.util.Arrays;
import java.util.Optional;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.potentia.internal.lanes.LaneArray;
import org.potentia.internal.lanes.LaneType;
import org.potentia.internal.solver.Batch;
import org.potentia.internal.solver.Structure;
import org.potentia.internal.solver.evaluation.PolicyElimination;
import org.potentia.internal.solver.evaluation.StochasticPolicy;
import org.potentia.internal.solver.graph.Graph;
import org.potentia.internal.solver.limit.Drifts;
import org.potentia.internal.solver.limit.EndComponents;

/**
 * Bounds the gains of all end components by policy iteration, in the lanes of a vector of doubles.
 * Whatever potential it ends with, a gain lies between the least and the greatest drift.
 *
 * <p>A slight discount rate ε makes every policy's potential h finite, with drifts of ε × h above
 * the charge. A basin that earns less than the best is then sunk very far, and plain improvement
 * would win it over a few states at a time. So whenever the best gain has risen, such states are
 * pointed toward the best basin at once, as in Howard's iteration for cycle means.
 */
final class HowardIteration {

  private static final int FEWEST_POLICIES = 2;

  private static final int MAX_POLICIES = 64;

  /** The span of an optimal potential that there is room for, if the tolerance allows. */
  private static final double MAX_DEPTH = 0x1p22;

  private final Structure inner;
  private final PolicyElimination elimination;
  private final StochasticPolicy policy;

  /** By component, its rows in the model, and in the model of its inner choices. */
  private final int[][] modelRows;

  private final int[][] rows;
  private final Graph predecessors;

  // By inner row. The income is the reward less the charge, over the rate.
  private final LaneArray rewards;
  private final LaneArray income;
  private final LaneArray potential;
  private final LaneArray next;

  private final BasinKernel kernel;

  /** What the kernel finds. */
  private final LaneArray found;

  /** By component and lane, the best gain that a policy has shown. */
  private final double[][] charges;

  private final int[] distance;
  private final int[] queue;
  private final double error;
  private double rate;

  /** A potential that is this far under its peak is off by a quarter of the tolerance in drift. */
  private double depth;

  /** A workspace for these components, unless elimination would fill too much. */
  static Optional<HowardIteration> of(Structure model, LaneType type, int[][] components) {
    if (model.mdp().stateCount() > PolicyElimination.MOST_STATES) {
      return Optional.empty();
    }
    return PolicyElimination.of(EndComponents.inner(model), type)
        .map(elimination -> new HowardIteration(model, type, components, elimination));
  }

  private HowardIteration(
      Structure model, LaneType type, int[][] components, PolicyElimination elimination) {

    this.elimination = elimination;
    inner = EndComponents.inner(model);
    policy = StochasticPolicy.blank(inner, type);
    modelRows = components;
    rows = new int[components.length][];
    Arrays.setAll(
        rows,
        i -> Arrays.stream(components[i]).map(row -> inner.row(model.stateOfRow()[row])).toArray());
    int count = model.mdp().stateCount();
    predecessors =
        Graph.of(
            count,
            (list, row) -> {
              inner.predecessors().addNeighbours(list, inner.stateOfRow()[row]);
              list.replaceAll((IntUnaryOperator) inner::row);
            });
    rewards = new LaneArray(type, count, type.lanes());
    income = rewards.blank();
    potential = rewards.blank();
    next = rewards.blank();
    kernel = BasinKernel.of(type);
    found = new LaneArray(type, 3, type.lanes());
    charges = new double[rows.length][type.lanes()];
    distance = new int[count];
    queue = new int[count];
    error = 2 * Drifts.roundings(model) * type.roundoff();
  }

  /** The sweeps of a batch that take about as long as solving these lanes of it, at best. */
  double sweeps(long lanes) {
    int vectors = Math.ceilDiv(Long.bitCount(lanes), rewards.width());
    return vectors * FEWEST_POLICIES * elimination.sweeps;
  }

  /**
   * Narrows the bounds in some lanes of a batch.
   *
   * @param guess the potential to start from, which is replaced by the last where the bounds were
   *     wide
   */
  void narrow(Batch batch, long open, LaneArray guess, GainBounds[] bounds, double tolerance) {
    depth = Math.clamp(tolerance / 8 / error, 1, MAX_DEPTH);
    rate = tolerance / 4 / depth;
    long[] wide = Arrays.stream(bounds).mapToLong(each -> each.widerThan(tolerance)).toArray();
    int[] all = IntStream.range(0, Long.SIZE).filter(lane -> (open >>> lane & 1) != 0).toArray();
    for (int from = 0; from < all.length; from += rewards.width()) {
      int[] lanes = Arrays.copyOfRange(all, from, Math.min(all.length, from + rewards.width()));
      for (int i = 0; i < rows.length; i++) {
        for (int lane = 0; lane < lanes.length; lane++) {
          for (int k = 0; k < rows[i].length; k++) {
            rewards.set(rows[i][k], lane, batch.rewards().get(modelRows[i][k], lanes[lane]));
            potential.set(rows[i][k], lane, guess.get(modelRows[i][k], lanes[lane]));
          }
          charge(i, lane, 0);
        }
      }
      batch.addSweeps(elimination.sweeps * iterate(lanes, bounds, tolerance));
      for (int i = 0; i < rows.length; i++) {
        for (int lane = 0; lane < lanes.length; lane++) {
          for (int k = 0; (wide[i] >>> lanes[lane] & 1) != 0 && k < rows[i].length; k++) {
            guess.set(modelRows[i][k], lanes[lane], potential.get(rows[i][k], lane));
          }
        }
      }
    }
  }

  /** Returns the number of policies. */
  private int iterate(int[] lanes, GainBounds[] bounds, double tolerance) {
    policy.clear();
    policy.improve(inner, potential, next);
    int round = 0;
    for (boolean open = true; open && round < MAX_POLICIES; round++) {
      elimination.evaluate(policy, rate, income, potential);
      for (int i = 0; i < rows.length; i++) {
        followPeaks(i, lanes.length);
      }
      policy.improve(inner, potential, next);
      open = false;
      for (int i = 0; i < rows.length; i++) {
        kernel.findDrifts(rows[i], rewards, next, potential, found);
        for (int lane = 0; lane < lanes.length; lane++) {
          double rounding = error * (1 + found.get(2, lane));
          bounds[i].narrow(
              lanes[lane], found.get(0, lane) - rounding, found.get(1, lane) + rounding);
          open |= bounds[i].width(lanes[lane]) > tolerance;
        }
      }
    }
    return round;
  }

  /** If the best gain has risen, charges it, so that the peak is at 0 and has the most digits. */
  private void followPeaks(int component, int lanes) {
    kernel.findPeak(rows[component], potential, found);
    for (int lane = 0; lane < lanes; lane++) {
      double peak = found.get(0, lane);
      if (peak > depth) {
        charge(component, lane, charges[component][lane] + rate * peak);
        pointToPeak(rows[component], lane, peak);
      }
    }
  }

  private void charge(int component, int lane, double charge) {
    charges[component][lane] = charge;
    double scale = 1 / rate;
    for (int row : rows[component]) {
      income.set(row, lane, (rewards.get(row, lane) - charge) * scale);
    }
  }

  /** Makes the sunk states' potential fall with their distance from the others. */
  private void pointToPeak(int[] component, int lane, double peak) {
    int reached = 0;
    for (int row : component) {
      double height = potential.get(row, lane) - peak;
      potential.set(row, lane, height);
      distance[row] = height < -depth ? -1 : 0;
      if (distance[row] == 0) {
        queue[reached++] = row;
      }
    }
    for (int i = 0; i < reached; i++) {
      for (int k = 0; k < predecessors.degree(queue[i]); k++) {
        int row = predecessors.neighbour(queue[i], k);
        if (distance[row] < 0) {
          distance[row] = distance[queue[i]] + 1;
          potential.set(row, lane, -depth - distance[row]);
          queue[reached++] = row;
        }
      }
    }
  }
}
