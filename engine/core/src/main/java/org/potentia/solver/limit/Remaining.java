package org.potentia.solver.limit;

import static org.potentia.solver.limit.DriftKernel.GAIN;
import static org.potentia.solver.limit.DriftKernel.HIGH;
import static org.potentia.solver.limit.DriftKernel.LOW;
import static org.potentia.solver.limit.DriftKernel.SEED;
import static org.potentia.solver.limit.DriftKernel.SIZE;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.potentia.lanes.LaneArray;
import org.potentia.lanes.LaneType;
import org.potentia.model.Mdp;
import org.potentia.solver.Batch;
import org.potentia.solver.Problem;
import org.potentia.solver.Structure;
import org.potentia.solver.graph.Graph;
import org.potentia.solver.graph.Layout;
import org.potentia.solver.policy.Greedy;

/**
 * Finds the gain of remaining in each end component, between two separate certificates.
 *
 * <p>Value iteration's greatest step is an upper bound, and settles as soon as the best basin has.
 * Its least step is a lower bound, but that waits until the best basin has overtaken all others,
 * which takes the longer the closer they are. So the lower bound comes from an <em>ascent</em>: one
 * seed in the best basin starts high, all other states low, and values only rise. Once each has
 * risen, the gain that was charged for every step is proven.
 */
final class Remaining {
  /** The upper bound has settled once this many steps barely move it. */
  private static final int WINDOW = 6;

  private static final int SHORTEST_ASCENT = 48;

  /** How far below the seed an ascent starts, for each state. */
  private static final double DEPTH = 64;

  /** A potential that rises by less in a sweep points to nearly the best policy. */
  private static final double GUIDING_RISE = 1e-3;

  /** What a plan's batches share. */
  static final class Tools {
    final EndComponents components;
    final DriftKernel kernel;
    final double error;

    /** The components of several states. In any other the gain is the reward. */
    final List<Tour> tours = new ArrayList<>();

    Tools(Structure structure, LaneType type) {
      Mdp mdp = structure.mdp();
      int[] stateOfRow = structure.stateOfRow();
      components = EndComponents.of(structure);
      error = DriftTable.roundings(structure) * type.roundoff();
      Graph.Neighbours innerChoices =
          (list, row) -> {
            int state = stateOfRow[row];
            for (int choice = mdp.firstChoice(state); choice < mdp.endChoice(state); choice++) {
              if (components.isInner(choice)) {
                list.add(choice);
              }
            }
          };
      Layout layout = structure.layout();
      var table = new DriftTable(mdp, layout.rowOfState, innerChoices);
      kernel = type.kernel(DriftKernel.class, table, error);
      int[] along = Layout.sorted(layout.lengthwise, row -> components.of(stateOfRow[row]));
      int[] across =
          Layout.sorted(layout.wavefronts.getLast(), row -> components.of(stateOfRow[row]));
      for (int from = 0, to = 0; from < along.length; from = to) {
        int component = components.of(stateOfRow[along[from]]);
        while (to < along.length && components.of(stateOfRow[along[to]]) == component) {
          to++;
        }
        if (to - from > 1) {
          int[] rows = Arrays.copyOfRange(along, from, to);
          tours.add(new Tour(rows, Arrays.copyOfRange(across, from, to), order -> order));
        }
      }
    }
  }

  private final Batch batch;
  private final Structure structure;
  private final Tools tools;
  private final LaneArray gauge;

  /** Value iteration's newest values, and room for the next. */
  private LaneArray current;

  private LaneArray spare;

  /** The ascent's values. */
  private final LaneArray potential;

  /** By tour and lane. */
  private final Bracket[][] brackets;

  private final int[] seeds;
  private final double[] earlierHighs;
  private @Nullable GainRescue rescue;
  private int lanes;
  private double tolerance;

  Remaining(Batch batch, Tools tools) {
    this.batch = batch;
    this.structure = batch.problem().structure();
    this.tools = tools;
    int width = batch.plan().width();
    gauge = new LaneArray(batch.plan().type(), DriftKernel.GAUGE_ROWS, width);
    current = batch.values().blank();
    spare = batch.values().blank();
    potential = batch.values().blank();
    brackets = new Bracket[tools.tours.size()][width];
    for (Bracket[] byLane : brackets) {
      Arrays.setAll(byLane, _ -> new Bracket());
    }
    seeds = new int[width];
    earlierHighs = new double[width];
  }

  /** Sets the values of all states that are not transient, and returns a bound on their error. */
  double findGains(int lanes, double tolerance) {
    this.lanes = lanes;
    this.tolerance = tolerance - batch.plan().type().roundoff();
    batch.values().copyFrom(batch.rewards());
    current.clear();
    spare.clear();
    long open = 0;
    for (int i = 0; i < brackets.length; i++) {
      open |= sweep(tools.tours.get(i), brackets[i]);
    }
    for (; open != 0; open &= open - 1) {
      rescue(Long.numberOfTrailingZeros(open));
    }
    double bound = 0;
    for (int i = 0; i < brackets.length; i++) {
      for (int lane = 0; lane < lanes; lane++) {
        gauge.set(GAIN, lane, brackets[i][lane].estimate());
        bound = Math.max(bound, brackets[i][lane].error() + batch.plan().type().roundoff());
      }
      tools.kernel.fill(tools.tours.get(i).rows(), gauge, GAIN, batch.values());
    }
    return bound;
  }

  /** Guesses an optimal policy. In an end component it remains there. */
  void suggest(int lane, int[] policy) {
    Mdp mdp = structure.mdp();
    double[] potentials = structure.byState(potential, lane);
    double[] gains = structure.byState(batch.values(), lane);
    for (int state = 0; state < policy.length; state++) {
      policy[state] =
          tools.components.isTransient(state)
              ? Greedy.choice(mdp, state, gains)
              : Greedy.choice(mdp, state, potentials, tools.components::isInner);
    }
  }

  /** Narrows one component's brackets, and returns a bit for each lane that is still open. */
  private long sweep(Tour tour, Bracket[] byLane) {
    for (Bracket bracket : byLane) {
      bracket.reset();
    }
    Arrays.fill(earlierHighs, Double.POSITIVE_INFINITY);
    int patience = LongRun.patience(batch.problem(), tour.rows().length);
    int nextAscent = 0;
    int spent = 0;
    for (int steps = 1; open(byLane) != 0 && spent++ < patience; steps++) {
      step(tour.rows(), byLane);
      if (steps % WINDOW == 0 && hasSettled(byLane) && steps >= nextAscent && open(byLane) != 0) {
        spent += ascend(tour, byLane, Math.max(SHORTEST_ASCENT, steps));
        nextAscent = steps + steps / 2;
      }
    }
    if (open(byLane) != 0 || batch.problem().ranking() != Problem.Ranking.NONE) {
      prepareGuide(tour, byLane, nextAscent > 0, patience / 8);
    }
    return open(byLane);
  }

  private long open(Bracket[] byLane) {
    long open = 0;
    for (int lane = 0; lane < lanes; lane++) {
      open |= byLane[lane].width() <= tolerance ? 0 : 1L << lane;
    }
    return open;
  }

  private void step(int[] rows, Bracket[] byLane) {
    charge(byLane, 0);
    tools.kernel.step(rows, batch.rewards(), current, spare, tolerance / 2, gauge);
    count(rows);
    LaneArray newest = spare;
    spare = current;
    current = newest;
    for (int lane = 0; lane < lanes; lane++) {
      double gain = gauge.get(GAIN, lane);
      double lean = 4 * tools.error * gauge.get(SIZE, lane);
      byLane[lane].narrow(
          gain + gauge.get(LOW, lane) - lean - tools.error,
          gain + gauge.get(HIGH, lane) + tools.error);
      seeds[lane] = rows[(int) Math.min(rows.length - 1, gauge.get(SEED, lane))];
    }
  }

  private boolean hasSettled(Bracket[] byLane) {
    boolean settled = true;
    for (int lane = 0; lane < lanes; lane++) {
      double fall = earlierHighs[lane] - byLane[lane].high();
      settled &= fall <= tolerance / 4 || byLane[lane].width() <= tolerance;
      earlierHighs[lane] = byLane[lane].high();
    }
    return settled;
  }

  /** Tries to prove gains just within the tolerance of the upper bounds. Returns the sweeps. */
  private int ascend(Tour tour, Bracket[] byLane, int most) {
    double floor = plantSeeds(tour.rows());
    charge(byLane, tolerance - 1.25 * tools.error);
    int turn = 0;
    for (; turn < most && open(byLane) != 0; turn++) {
      tools.kernel.ascend(tour.order(turn), batch.rewards(), 1, potential, gauge);
      count(tour.rows());
      for (int lane = 0; lane < lanes; lane++) {
        if (gauge.get(LOW, lane) > floor && potential.get(seeds[lane], lane) > 0) {
          byLane[lane].confirmHigh(gauge.get(GAIN, lane) - tools.error);
        }
      }
    }
    return turn;
  }

  /** Leaves a potential whose greedy policy is a good start for policy iteration. */
  private void prepareGuide(Tour tour, Bracket[] byLane, boolean basins, int most) {
    if (!basins) {
      tools.kernel.copy(tour.rows(), structure.layout().lengthwise, current, potential);
      return;
    }
    plantSeeds(tour.rows());
    charge(byLane, 0);
    double rise = Double.POSITIVE_INFINITY;
    for (int turn = 0; turn < most && rise > GUIDING_RISE; turn++) {
      tools.kernel.ascend(tour.order(turn), batch.rewards(), 1, potential, gauge);
      count(tour.rows());
      rise = 0;
      for (int lane = 0; lane < lanes; lane++) {
        rise = Math.max(rise, gauge.get(HIGH, lane));
      }
    }
  }

  /** Returns the value at which all other states start. */
  private double plantSeeds(int[] rows) {
    for (int lane = 0; lane < gauge.width(); lane++) {
      gauge.set(LOW, lane, -DEPTH * rows.length);
    }
    tools.kernel.fill(rows, gauge, LOW, potential);
    for (int lane = 0; lane < lanes; lane++) {
      potential.set(seeds[lane], lane, 0);
    }
    return gauge.get(LOW, 0);
  }

  private void charge(Bracket[] byLane, double discount) {
    for (int lane = 0; lane < gauge.width(); lane++) {
      gauge.set(GAIN, lane, byLane[lane].high() - discount);
    }
  }

  private void count(int[] rows) {
    batch.addSweeps((double) rows.length / batch.values().rows());
  }

  private void rescue(int lane) {
    if (rescue == null) {
      rescue = new GainRescue(structure);
    }
    rescue.solve(structure.byState(batch.rewards(), lane), structure.byState(potential, lane));
    for (int i = 0; i < brackets.length; i++) {
      rescue.narrow(tools.tours.get(i).rows(), brackets[i][lane]);
    }
  }
}
