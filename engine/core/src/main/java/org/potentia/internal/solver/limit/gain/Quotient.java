package org.potentia.internal.solver.limit.gain;

import it.unimi.dsi.fastutil.ints.Int2IntLinkedOpenHashMap;
import it.unimi.dsi.fastutil.ints.Int2IntMap;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.potentia.internal.lanes.LaneArray;
import org.potentia.internal.lanes.LaneType;
import org.potentia.internal.model.CountingSort;
import org.potentia.internal.model.RowSource;
import org.potentia.internal.solver.Structure;
import org.potentia.internal.solver.graph.RowTable;
import org.potentia.internal.solver.graph.StrongComponents;
import org.potentia.internal.solver.iteration.UndiscountedOperator;
import org.potentia.internal.solver.limit.Drifts;
import org.potentia.internal.solver.limit.EndComponents;
import org.potentia.model.Mdp;

/**
 * The quotient MDP, in which each maximal end component is one node (de Alfaro, 1997). There the
 * agent may take any of its states' exits, or stop at an absorbing <em>end</em> that pays the
 * component's gain. Every policy stops, and the best expected pay is the model's optimal gain.
 *
 * <p>Time does not count, so a choice is repeated until it leaves its node. Values are kept 1 less
 * than the pay, since the sweeps round down only below 0.
 */
final class Quotient {

  private final Structure model;
  final LaneType type;
  final int rows;

  /** By the model's row, that of its node. */
  final int[] nodeOfRow;

  /** The ends' rows, and for each a row of its component in the model. */
  final int[] ends;

  final int[] origins;

  /** The other rows, in the orders of the sweeps. Each follows the components that it leads to. */
  private final int[][] orders;

  final UndiscountedOperator operator;
  private final UndiscountedOperator.Rows moving;
  final QuotientKernel kernel;
  private final LaneArray least;

  /**
   * How far the rounding of its probabilities can move a value. That is a ratio of sums of products
   * of one probability from each node.
   */
  final double perturbation;

  /** A bound on what rounding does to a backup, and to a sweep's report of its rise. */
  final double noise;

  /** A bound on the error after one sweep, which is infinite if there is a cycle. */
  final double sweepError;

  static Quotient of(Structure model, LaneType type) {
    return model.once(
        List.of(Quotient.class, type), Quotient.class, () -> new Quotient(model, type));
  }

  private Quotient(Structure model, LaneType type) {
    this.model = model;
    this.type = type;
    EndComponents components = EndComponents.of(model);
    var originOfEnd = new Int2IntLinkedOpenHashMap();
    var structure = new Structure(collapse(model, originOfEnd));
    rows = structure.mdp().stateCount();
    nodeOfRow = Arrays.stream(model.stateOfRow()).map(components::of).map(structure::row).toArray();
    ends = originOfEnd.keySet().intStream().map(structure::row).toArray();
    origins = originOfEnd.values().intStream().map(model::row).toArray();

    int[] stateOfRow = structure.stateOfRow();
    IntPredicate moves = row -> !originOfEnd.containsKey(stateOfRow[row]);
    StrongComponents strong = structure.components();
    var table = new RowTable(structure.mdp(), structure.layout(), true);
    orders =
        structure.layout().wavefronts.stream()
            .map(order -> Arrays.stream(order).filter(moves).toArray())
            .map(order -> SweepOrders.inRuns(order, table))
            .map(order -> CountingSort.sorted(order, row -> strong.of(stateOfRow[row])))
            .toArray(int[][]::new);

    // Each probability was summed, divided by a sum, and rescaled by another.
    int roundings = 2 * model.longestChoice() + 2;
    perturbation = 2.0 * orders[0].length * roundings * 0x1p-53;

    operator = new UndiscountedOperator(table, roundings, type);
    int[] ascending = IntStream.range(0, rows).filter(moves).toArray();
    moving =
        operator
        .new Rows(Stream.concat(Stream.of(ascending), Stream.of(orders)).toArray(int[][]::new));
    noise = 64 * (roundings + 2) * type.roundoff();
    sweepError =
        strong.count() < rows
            ? Double.POSITIVE_INFINITY
            : noise * Arrays.stream(strong.heights()).max().orElseThrow();
    least = new LaneArray(type, 1, operator.width);
    IntStream.range(0, operator.width).forEach(lane -> least.set(0, lane, -1));
    double error = (Drifts.roundings(structure) + 2 * roundings) * type.roundoff();
    kernel = QuotientKernel.of(type, table, error + 2 * table.slack);
  }

  /** Sweeps do not need the model itself, which is large, so it is made again for what does. */
  Structure structure() {
    return model.once(
        Quotient.class,
        Structure.class,
        () -> new Structure(collapse(model, new Int2IntLinkedOpenHashMap())));
  }

  /** A component without exits is itself an end. The other ends are numbered after the nodes. */
  private static Mdp collapse(Structure model, Int2IntMap originOfEnd) {
    Mdp mdp = model.mdp();
    EndComponents components = EndComponents.of(model);
    var open = new BitSet();
    for (int state = 0; state < mdp.stateCount(); state++) {
      for (int choice = mdp.firstChoice(state); choice < mdp.endChoice(state); choice++) {
        if (!components.isInner(choice)) {
          open.set(components.of(state));
        }
      }
    }
    var endOfNode = new Int2IntOpenHashMap();
    int count = components.count();
    for (int state = 0; state < mdp.stateCount(); state++) {
      int node = components.of(state);
      if (!components.isTransient(state) && !endOfNode.containsKey(node)) {
        endOfNode.put(node, open.get(node) ? count++ : node);
        originOfEnd.put(endOfNode.get(node), state);
      }
    }
    var byNode = new CountingSort(count, mdp.stateCount(), components::of);
    return Mdp.derived(
        count,
        (node, sink) -> {
          int exits = 0;
          for (int i = byNode.first[node]; i < byNode.first[node + 1]; i++) {
            int state = byNode.members[i];
            for (int choice = mdp.firstChoice(state); choice < mdp.endChoice(state); choice++) {
              if (!components.isInner(choice)) {
                writeExit(sink, Integer.toString(exits++), mdp, choice, node, components);
              }
            }
          }
          if (endOfNode.containsKey(node)) {
            sink.add("stop", endOfNode.get(node), 1);
          }
        });
  }

  private static void writeExit(
      RowSource.Sink sink, String name, Mdp mdp, int choice, int node, EndComponents components) {
    double leaving = 0;
    for (int t = mdp.firstTransition(choice); t < mdp.endTransition(choice); t++) {
      leaving += components.of(mdp.target(t)) == node ? 0 : mdp.probability(t);
    }
    for (int t = mdp.firstTransition(choice); t < mdp.endTransition(choice); t++) {
      int target = components.of(mdp.target(t));
      if (target != node) {
        sink.add(name, target, mdp.probability(t) / leaving);
      }
    }
  }

  /** Gives all rows but the ends the least value. */
  void clear(LaneArray values) {
    BasinKernel.of(type).fill(orders[0], least, values);
  }

  /** Sweeps in the {@link #order} of this number. */
  void sweep(UndiscountedOperator.Sweeper sweeper, int turn, LaneArray values) {
    sweeper.sweep(moving, 1 + turn % orders.length, values);
  }

  /** The order for the sweep of this number. */
  int[] order(int turn) {
    return orders[turn % orders.length];
  }
}
