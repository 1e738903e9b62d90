package org.potentia.internal.solver.limit.gain;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.potentia.internal.lanes.LaneType;
import org.potentia.internal.model.CountingSort;
import org.potentia.internal.solver.Batch;
import org.potentia.internal.solver.Structure;
import org.potentia.internal.solver.graph.RowTable;
import org.potentia.internal.solver.graph.StateOrder;
import org.potentia.internal.solver.iteration.UndiscountedOperator;
import org.potentia.internal.solver.limit.EndComponents;
import org.potentia.internal.solver.policy.Greedy;
import org.potentia.model.Mdp;

/**
 * Finds the optimal gain within each maximal end component, which is a communicating MDP and so has
 * one gain for all its states: by {@link GainIteration}; where that is slow by {@link
 * HowardIteration}; and failing that, one sample at a time, by {@link GainPolicyIteration}.
 */
final class EndComponentGain {
  /** Each step is taken with this probability, so that periodic models settle too. */
  private static final double DAMPING = 0.875;

  /** Policy iteration on one sample takes about as long as this many sweeps of a batch. */
  private static final int SWEEPS_PER_LANE = 1280;

  /** What a plan's batches share. */
  static final class Tools {
    final EndComponents components;
    final UndiscountedOperator operator;

    /** The components of several states. In any other the gain is the reward. */
    final List<UndiscountedOperator.Rows> nontrivial = new ArrayList<>();

    static Tools of(Structure structure, LaneType type) {
      return structure.once(
          List.of(Tools.class, type), Tools.class, () -> new Tools(structure, type));
    }

    int[][] rows() {
      return nontrivial.stream().map(component -> component.rows).toArray(int[][]::new);
    }

    private Tools(Structure structure, LaneType type) {
      int[] stateOfRow = structure.stateOfRow();
      StateOrder layout = structure.layout();
      components = EndComponents.of(structure);
      var table = new RowTable(components.innerModel(DAMPING), layout, true);
      operator = new UndiscountedOperator(table, structure.longestChoice() + 1, type);
      List<CountingSort> orders = new ArrayList<>();
      for (int[] rows : layout.wavefronts) {
        orders.add(
            new CountingSort(
                components.count(), rows.length, i -> components.of(stateOfRow[rows[i]])));
      }
      int[] first = orders.getFirst().first;
      for (int component = 0; component < components.count(); component++) {
        if (first[component + 1] - first[component] > 1) {
          int[][] own = new int[orders.size()][];
          for (int k = 0; k < own.length; k++) {
            int[] rows = layout.wavefronts.get(k ^ 1);
            own[k] =
                Arrays.stream(orders.get(k ^ 1).members, first[component], first[component + 1])
                    .map(i -> rows[i])
                    .toArray();
          }
          // The first order must ascend.
          Arrays.stream(own).skip(1).forEach(order -> SweepOrders.inRuns(order, table));
          nontrivial.add(operator.new Rows(own));
        }
      }
    }
  }

  private final Batch batch;
  private final Structure structure;
  private final Tools tools;
  private final GainIteration iteration;

  /** By component of several states. */
  private final GainBounds[] gains;

  private final Lazy<Optional<HowardIteration>> together;
  private final Lazy<GainPolicyIteration> singly;

  EndComponentGain(Batch batch, Tools tools) {
    this.batch = batch;
    this.structure = batch.problem().structure();
    this.tools = tools;
    iteration = new GainIteration(batch, tools.operator);
    gains = new GainBounds[tools.nontrivial.size()];
    Arrays.setAll(gains, _ -> new GainBounds(batch.plan().width()));

    together =
        new Lazy<>(
            () -> HowardIteration.of(structure, batch.problem().preciseType(), tools.rows()));
    singly = new Lazy<>(() -> new GainPolicyIteration(structure));
  }

  /** Sets the values of all states that are not transient, and by lane a bound on their error. */
  void findGains(int lanes, double tolerance, double[] bounds) {
    double roundoff = batch.plan().type().roundoff();
    batch.values().copyFrom(batch.rewards());
    long open = 0;
    for (int i = 0; i < gains.length; i++) {
      gains[i].reset(lanes);
      open |=
          iteration.narrow(
              tools.nontrivial.get(i), gains[i], tolerance - roundoff, this::sweepsFor);
    }
    if (open != 0 && together.get().isPresent()) {
      together.get().get().narrow(batch, open, iteration.lower, gains, tolerance - roundoff);
      open = 0;
      for (GainBounds gain : gains) {
        open |= gain.widerThan(tolerance - roundoff);
      }
    }
    for (; open != 0; open &= open - 1) {
      fallBack(Long.numberOfTrailingZeros(open), tolerance - roundoff);
    }
    Arrays.fill(bounds, 0);
    for (int i = 0; i < gains.length; i++) {
      iteration.fill(tools.nontrivial.get(i), gains[i]::estimate, batch.values());
      for (int lane = 0; lane < lanes; lane++) {
        bounds[lane] = Math.max(bounds[lane], gains[i].error(lane) + roundoff);
      }
    }
  }

  /** Guesses an optimal policy. In an end component it remains there. */
  void suggest(int lane, int[] policy) {
    Mdp mdp = structure.mdp();
    double[] potentials = structure.byState(iteration.lower, lane);
    double[] values = structure.byState(batch.values(), lane);
    for (int state = 0; state < policy.length; state++) {
      policy[state] =
          tools.components.isTransient(state)
              ? Greedy.choice(mdp, state, values)
              : Greedy.choice(mdp, state, potentials, tools.components::isInner);
    }
  }

  /** The sweeps that take about as long as policy iteration in some lanes. */
  private double sweepsFor(long lanes) {
    Optional<HowardIteration> howard = together.get();
    return howard.isPresent() ? howard.get().sweeps(lanes) : SWEEPS_PER_LANE * Long.bitCount(lanes);
  }

  private void fallBack(int lane, double tolerance) {

    GainPolicyIteration fallback = singly.get();
    fallback.solve(
        structure.byState(batch.rewards(), lane), structure.byState(iteration.lower, lane));
    for (int i = 0; i < gains.length; i++) {
      fallback.narrow(tools.nontrivial.get(i).rows, gains[i], lane, tolerance);
    }
  }
}
