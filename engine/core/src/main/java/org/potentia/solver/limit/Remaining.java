package org.potentia.solver.limit;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.potentia.lanes.LaneType;
import org.potentia.model.Groups;
import org.potentia.model.Mdp;
import org.potentia.solver.Batch;
import org.potentia.solver.Structure;
import org.potentia.solver.graph.Graph;
import org.potentia.solver.graph.Layout;
import org.potentia.solver.policy.Greedy;

/**
 * Finds the optimal gain within each maximal end component, which is a communicating MDP and so has
 * one gain for all its states. It lies between a {@link Ceiling} and an {@link Ascent}, whose
 * values then suggest a policy for the ranking of actions.
 */
final class Remaining {
  /** The sweeps of a first ascent, at least, and of those that follow each later round. */
  private static final int FIRST_ASCENT = 24;

  private static final int LATER_ASCENT = 8;

  /** A potential that rises by less in a sweep points to nearly the best policy. */
  private static final double GUIDING_RISE = 1e-3;

  /** What a plan's batches share. */
  static final class Tools {
    final EndComponents components;
    final DriftKernel kernel;
    final double error;

    /** The components of several states. In any other the gain is the reward. */
    final List<Tour> tours = new ArrayList<>();

    static Tools of(Structure structure, LaneType type) {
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
      Layout layout = structure.layout();
      var table = new DriftTable(mdp, layout.rowOfState, innerChoices);
      kernel = DriftKernel.of(type, table, error);
      int[] along = Groups.sorted(layout.lengthwise, row -> components.of(stateOfRow[row]));
      int[] across =
          Groups.sorted(layout.wavefronts.getLast(), row -> components.of(stateOfRow[row]));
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
  private final Drifts drifts;
  private final Ceiling ceiling;
  private final Ascent ascent;

  /** By tour. */
  private final Brackets[] gains;

  private @Nullable GainRescue rescue;
  private int lanes;
  private double tolerance;

  /** Whether the last component needed an ascent, as one does whose best basins are far apart. */
  private boolean basins;

  Remaining(Batch batch, Tools tools) {
    this.batch = batch;
    this.structure = batch.problem().structure();
    this.tools = tools;
    drifts = new Drifts(batch, tools.kernel, tools.error);
    ceiling = new Ceiling(structure, drifts, batch.values());
    ascent = new Ascent(drifts, batch.values());
    gains = new Brackets[tools.tours.size()];
    Arrays.setAll(gains, _ -> new Brackets(batch.plan().width()));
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
      rescue(Long.numberOfTrailingZeros(open));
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
    double[] potentials = structure.byState(ascent.values, lane);
    double[] values = structure.byState(batch.values(), lane);
    for (int state = 0; state < policy.length; state++) {
      policy[state] =
          tools.components.isTransient(state)
              ? Greedy.choice(mdp, state, values)
              : Greedy.choice(mdp, state, potentials, tools.components::isInner);
    }
  }

  /** Narrows one component's brackets, and returns the lanes that are still open. */
  private long sweep(Tour tour, Brackets brackets) {
    brackets.reset(lanes);
    ceiling.start(tour);
    basins = false;
    int patience = LongRun.patience(batch.problem(), tour.rows().length);
    long open = brackets.widerThan(tolerance);
    for (int spent = 0; open != 0 && spent < patience; open = brackets.widerThan(tolerance)) {
      spent += ceiling.round(tour, brackets, tolerance / 2);
      open = brackets.widerThan(tolerance);
      if (open != 0 && basins) {
        spent += ascend(tour, brackets, LATER_ASCENT);
      } else if (open != 0 && (open & ceiling.fellMoreThan(tolerance / 4)) == 0) {
        basins = true;
        ascent.plant(tour, ceiling::seed);
        spent += ascend(tour, brackets, Math.max(FIRST_ASCENT, spent / 2));
      }
    }
    if (open != 0 || batch.problem().ranked()) {
      approachBias(tour, brackets, patience / 8);
    }
    return open;
  }

  /** Tries to prove gains just within the tolerance of the upper bounds. Returns the sweeps. */
  private int ascend(Tour tour, Brackets brackets, int most) {
    for (long open = brackets.widerThan(tolerance); open != 0; open &= open - 1) {
      int lane = Long.numberOfTrailingZeros(open);
      ascent.replant(tour, lane, ceiling.seed(lane));
    }
    drifts.charge(lane -> brackets.high(lane) - tolerance + 1.25 * tools.error);
    int sweeps = 0;
    for (; sweeps < most && brackets.widerThan(tolerance) != 0; sweeps++) {
      ascent.sweep(tour);
      for (int lane = 0; lane < lanes; lane++) {
        if (ascent.hasProvenCharge(lane)) {
          brackets.confirmHigh(lane, drifts.charged(lane) - tools.error);
        }
      }
    }
    return sweeps;
  }

  /** Leaves values in the ascent whose greedy policy is a good start for policy iteration. */
  private void approachBias(Tour tour, Brackets brackets, int most) {
    if (!basins) {
      tools.kernel.copy(
          tour.rows(), structure.layout().lengthwise, ceiling.values(), ascent.values);
      return;
    }
    ascent.plant(tour, ceiling::seed);
    drifts.charge(brackets::high);
    long rising = -1;
    for (int sweeps = 0; sweeps < most && rising != 0; sweeps++) {
      ascent.sweep(tour);
      rising = Brackets.lanesWhere(lanes, lane -> drifts.greatestRise(lane) > GUIDING_RISE);
    }
  }

  private void rescue(int lane) {
    if (rescue == null) {
      rescue = new GainRescue(structure);
    }
    rescue.solve(structure.byState(batch.rewards(), lane), structure.byState(ascent.values, lane));
    for (int i = 0; i < gains.length; i++) {
      rescue.narrow(tools.tours.get(i).rows(), gains[i], lane, tolerance);
    }
  }
}
