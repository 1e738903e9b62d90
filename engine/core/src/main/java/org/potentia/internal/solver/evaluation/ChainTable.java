package org.potentia.internal.solver.evaluation;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Comparator;
import java.util.stream.IntStream;
import org.potentia.internal.lanes.LaneType;
import org.potentia.internal.solver.Structure;
import org.potentia.internal.solver.graph.DirectedOrder;
import org.potentia.internal.solver.graph.Graph;
import org.potentia.internal.solver.graph.StateOrder;
import org.potentia.internal.solver.graph.StrongComponents;
import org.potentia.model.Mdp;

/**
 * The shape of the Markov chain that any policy leaves of an MDP. Each row has an <em>entry</em>
 * for itself, and then one for each other row that some action can lead to.
 */
final class ChainTable {
  /** Added to the address of a row's last entry. */
  static final int LAST = 1;

  /** Whether every sweep is to go forward. */
  final boolean oneWay;

  /** By turn in a forward sweep, its row's first entry, and then the total. */
  final int[] firstEntry;

  /** By entry, the address of its row's value. */
  final int[] addresses;

  /** By turn, its first transition in the next three arrays, and then the total. */
  final int[] firstTransition;

  /** The address of the entry to which a transition adds, and that of its choice in a policy. */
  final long[] transitions;

  final double[] probabilities;

  /** The address of the value that a transition leads to. */
  final int[] targets;

  /** The most roundings between the model's numbers and a backup. */
  final int roundings;

  ChainTable(Structure structure, LaneType type) {
    Mdp mdp = structure.mdp();
    int[] stateOfRow = structure.stateOfRow();
    firstEntry = new int[stateOfRow.length + 1];
    firstTransition = firstEntry.clone();
    transitions = new long[mdp.transitionCount()];
    probabilities = new double[transitions.length];
    targets = new int[transitions.length];
    var entries = new IntArrayList();
    int[] entryOfRow = new int[stateOfRow.length];
    oneWay = stateOfRow.length <= StateOrder.CACHED_STATES || !isReversible(structure);
    int[] order = oneWay ? directedOrder(structure) : structure.layout().lengthwise;
    int[] turnOfRow = new int[order.length];
    for (int turn = 0; turn < order.length; turn++) {
      turnOfRow[order[turn]] = turn;
    }
    int[] firstChoice = StochasticPolicy.firstChoices(structure);
    int longest = 0;
    for (int turn = 0, at = 0; turn < order.length; turn++) {
      int row = order[turn];
      int choices = firstChoice[row];
      int state = stateOfRow[row];
      int own = turn;
      int[] others =
          IntStream.range(0, structure.successors().degree(state))
              .map(index -> structure.row(structure.successors().neighbour(state, index)))
              .boxed()
              // The nearest rows are the last to have been written, so they come last in a sum.
              .sorted(Comparator.comparingInt(other -> -Math.abs(turnOfRow[other] - own)))
              .mapToInt(Integer::intValue)
              .toArray();
      entryOfRow[row] = entries.size();
      entries.add(type.address(row));
      for (int other : others) {
        entryOfRow[other] = entries.size();
        entries.add(type.address(other));
      }
      entries.add(entries.popInt() + LAST);
      for (int choice = mdp.firstChoice(state); choice < mdp.endChoice(state); choice++) {
        int chosen = type.address(StochasticPolicy.entry(choices++));
        for (int t = mdp.firstTransition(choice); t < mdp.endTransition(choice); t++, at++) {
          int entry = entryOfRow[structure.row(mdp.target(t))];
          transitions[at] = LaneType.pack(type.address(entry), chosen);
          targets[at] = type.address(structure.row(mdp.target(t)));
          probabilities[at] = mdp.probability(t);
        }
      }
      firstEntry[turn + 1] = entries.size();
      firstTransition[turn + 1] = at;
      longest = Math.max(longest, at - firstTransition[turn]);
    }
    addresses = entries.toIntArray();
    // For a weight, for the sum that divides it, and for the backup.
    roundings = 4 * longest + 12;
  }

  /** Sweeps back against it would undo more of the mixing's work than they add. */
  private static int[] directedOrder(Structure structure) {
    return new DirectedOrder(
            structure.successors(),
            structure.predecessors(),
            structure.components(),
            structure.layout())
        .sweeps()
        .getFirst();
  }

  /** Whether each move within a component can be undone. The layout's tiles then suit the cache. */
  private static boolean isReversible(Structure structure) {
    Graph graph = structure.successors();
    StrongComponents components = structure.components();
    for (int state = 0; state < graph.nodes(); state++) {
      for (int k = 0; k < graph.degree(state); k++) {
        int next = graph.neighbour(state, k);
        if (components.of(next) == components.of(state) && !graph.hasEdge(next, state)) {
          return false;
        }
      }
    }
    return true;
  }

  int rows() {
    return firstEntry.length - 1;
  }
}
