package org.potentia.internal.solver.evaluation;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Comparator;
import java.util.stream.IntStream;
import org.potentia.internal.lanes.LaneType;
import org.potentia.internal.solver.Structure;
import org.potentia.model.Mdp;

/**
 * The shape of the Markov chain that any policy leaves of an MDP. Each row has an <em>entry</em>
 * for itself, and then one for each other row that some action can lead to.
 */
final class ChainTable {
  /** Added to the address of a row's last entry. */
  static final int LAST = 1;

  /** By row, its first entry, and then the total. */
  final int[] firstEntry;

  /** By entry, the address of its row's value. */
  final int[] addresses;

  /** By row, its first transition in the next three arrays, and then the total. */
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
    int choices = 0;
    int longest = 0;
    for (int row = 0, at = 0; row < stateOfRow.length; row++) {
      int state = stateOfRow[row];
      int own = row;
      int[] others =
          IntStream.range(0, structure.successors().degree(state))
              .map(index -> structure.row(structure.successors().neighbour(state, index)))
              .boxed()
              // The nearest rows are the last to have been written, so they come last in a sum.
              .sorted(Comparator.comparingInt(other -> -Math.abs(other - own)))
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
      firstEntry[row + 1] = entries.size();
      firstTransition[row + 1] = at;
      longest = Math.max(longest, at - firstTransition[row]);
    }
    addresses = entries.toIntArray();
    // For a weight, for the sum that divides it, and for the backup.
    roundings = 4 * longest + 12;
  }

  int rows() {
    return firstEntry.length - 1;
  }
}
