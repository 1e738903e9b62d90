package org.potentia.internal.solver.limit.gain;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.potentia.internal.lanes.LaneType;
import org.potentia.internal.model.CountingSort;
import org.potentia.internal.solver.Batch;
import org.potentia.internal.solver.Structure;
import org.potentia.internal.solver.graph.Graph;
import org.potentia.internal.solver.graph.StateOrder;
import org.potentia.internal.solver.limit.DriftKernel;
import org.potentia.internal.solver.limit.DriftTable;
import org.potentia.internal.solver.limit.EndComponents;
import org.potentia.internal.solver.limit.SweepOrders;
import org.potentia.internal.solver.policy.Greedy;
import org.potentia.model.Mdp;

/**
 * Finds the optimal gain within each maximal end component, which is a communicating MDP and so has
 * one gain for all its states. It lies between a {@link GainUpperBound} and a {@link
 * GainLowerBound}, whose values then suggest a policy for the ranking of actions.
 */
public final class EndComponentGain {
  /** The lower bound's sweeps: at least so many at first, and then so many after each round. */
  private static final int FIRST_ASCENT = 24;

  private static final int LATER_ASCENT = 8;

  /** A potential that rises by less in a sweep points to nearly the best policy. */
  private static final double GUIDING_RISE = 1e-3;

  /** What a plan's batches share. */
  public static final class Tools {
    final EndComponents components;
    public final DriftKernel kernel;
    public final double error;

    /** The components of several states. In any other the gain is the reward. */
    public final List<SweepOrders> tours = new ArrayList<>();

    public static Tools of(Structure structure, LaneType type) {
      return structure.once(
          List.of(Tools.class, type), Tools.class, () -> new Tools(structure, type));
    }

    private Tools(Structure structure, LaneType type) {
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
      StateOrder layout = structure.layout();
      var table = new DriftTable(mdp, layout.rowOfState, innerChoices);
      kernel = DriftKernel.of(type, table, error);
      int[] along = CountingSort.sorted(layout.lengthwise, row -> components.of(stateOfRow[row]));
      int[] across =
          CountingSort.sorted(layout.wavefronts.getLast(), row -> components.of(stateOfRow[row]));
      for (int from = 0, to = 0; from < along.length; from = to) {
        int component = components.of(stateOfRow[along[from]]);
        while (to < along.length && components.of(stateOfRow[along[to]]) == component) {
          to++;
        }
        if (to - from > 1) {
          int[] rows = Arrays.copyOfRange(along, from, to);
          tours.add(new SweepOrders(rows, Arrays.copyOfRange(across, from, to), order -> order));
        }
      }
    }
  }

  private final Batch batch;
  private final Structure structure;
  private final Tools tools;
  private final Drifts drifts;
  private final GainUpperBound upperBound;
  private final GainLowerBound lowerBound;

  /** By component of several states. */
  private final GainBounds[] gains;

  private @Nullable GainPolicyIteration fallback;
  private int lanes;
  private double tolerance;

  /**
   * Whether the last component needed the lower bound, as one does whose best basins are far apart.
   */
  private boolean basins;

  EndComponentGain(Batch batch, Tools tools) {
    this.batch = batch;
    this.structure = batch.problem().structure();
    this.tools = tools;
    drifts = new Drifts(batch, tools.kernel, tools.error);
    upperBound = new GainUpperBound(structure, drifts, batch.values());
    lowerBound = new GainLowerBound(drifts, batch.values());
    gains = new GainBounds[tools.tours.size()];
    Arrays.setAll(gains, _ -> new GainBounds(batch.plan().width()));
  }

  /** Sets the values of all states that are not transient, and by lane a bound on their error. */
  void findGains(int lanes, double tolerance, double[] bounds) {
    double roundoff = batch.plan().type().roundoff();
    this.lanes = lanes;
    this.tolerance = tolerance - roundoff;
    batch.values().copyFrom(batch.rewards());
    long open = 0;
    for (int i = 0; i < gains.length; i++) {
      open |= sweep(tools.tours.get(i), gains[i]);
    }
    for (; open != 0; open &= open - 1) {
      fallBack(Long.numberOfTrailingZeros(open));
    }
    Arrays.fill(bounds, 0);
    for (int i = 0; i < gains.length; i++) {
      drifts.charge(gains[i]::estimate);
      drifts.fillWithCharge(tools.tours.get(i).rows(), batch.values());
      for (int lane = 0; lane < lanes; lane++) {
        bounds[lane] = Math.max(bounds[lane], gains[i].error(lane) + roundoff);
      }
    }
  }

  /** Guesses an optimal policy. In an end component it remains there. */
  void suggest(int lane, int[] policy) {
    Mdp mdp = structure.mdp();
    double[] potentials = structure.byState(lowerBound.values, lane);
    double[] values = structure.byState(batch.values(), lane);
    for (int state = 0; state < policy.length; state++) {
      policy[state] =
          tools.components.isTransient(state)
              ? Greedy.choice(mdp, state, values)
              : Greedy.choice(mdp, state, potentials, tools.components::isInner);
    }
  }

  /** Narrows one component's bounds, and returns the lanes that are still open. */
  private long sweep(SweepOrders component, GainBounds gainBounds) {
    gainBounds.reset(lanes);
    upperBound.start(component);
    basins = false;
    int maxSweeps = LongRun.maxSweeps(batch.problem(), component.rows().length);
    long open = gainBounds.widerThan(tolerance);
    for (int spent = 0; open != 0 && spent < maxSweeps; open = gainBounds.widerThan(tolerance)) {
      spent += upperBound.round(component, gainBounds, tolerance / 2);
      open = gainBounds.widerThan(tolerance);
      if (open != 0 && basins) {
        spent += ascend(component, gainBounds, LATER_ASCENT);
      } else if (open != 0 && (open & upperBound.fellMoreThan(tolerance / 4)) == 0) {
        basins = true;
        lowerBound.plant(component, upperBound::seed);
        spent += ascend(component, gainBounds, Math.max(FIRST_ASCENT, spent / 2));
      }
    }
    if (open != 0 || batch.problem().ranked()) {
      approachBias(component, gainBounds, maxSweeps / 8);
    }
    return open;
  }

  /** Tries to prove gains just within the tolerance of the upper bounds. Returns the sweeps. */
  private int ascend(SweepOrders component, GainBounds gainBounds, int most) {
    for (long open = gainBounds.widerThan(tolerance); open != 0; open &= open - 1) {
      int lane = Long.numberOfTrailingZeros(open);
      lowerBound.replant(component, lane, upperBound.seed(lane));
    }
    drifts.charge(lane -> gainBounds.high(lane) - tolerance + 1.25 * tools.error);
    int sweeps = 0;
    for (; sweeps < most && gainBounds.widerThan(tolerance) != 0; sweeps++) {
      lowerBound.sweep(component);
      for (int lane = 0; lane < lanes; lane++) {
        if (lowerBound.hasProvenCharge(lane)) {
          gainBounds.confirmHigh(lane, drifts.charged(lane) - tools.error);
        }
      }
    }
    return sweeps;
  }

  /** Leaves values in the lower bound whose greedy policy is a good start for policy iteration. */
  private void approachBias(SweepOrders component, GainBounds gainBounds, int most) {
    if (!basins) {
      tools.kernel.copy(
          component.rows(), structure.layout().lengthwise, upperBound.values(), lowerBound.values);
      return;
    }
    lowerBound.plant(component, upperBound::seed);
    drifts.charge(gainBounds::high);
    long rising = -1;
    for (int sweeps = 0; sweeps < most && rising != 0; sweeps++) {
      lowerBound.sweep(component);
      rising = GainBounds.lanesWhere(lanes, lane -> drifts.greatestRise(lane) > GUIDING_RISE);
    }
  }

  private void fallBack(int lane) {
    if (fallback == null) {
      fallback = new GainPolicyIteration(structure);
    }
    fallback.solve(
        structure.byState(batch.rewards(), lane), structure.byState(lowerBound.values, lane));
    for (int i = 0; i < gains.length; i++) {
      fallback.narrow(tools.tours.get(i).rows(), gains[i], lane, tolerance);
    }
  }
}
