package org.potentia.internal.solver.limit.ranking;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import org.potentia.internal.model.CountingSort;
import org.potentia.internal.solver.Ranker;
import org.potentia.internal.solver.Structure;
import org.potentia.internal.solver.ranking.RewardLevels;
import org.potentia.model.Mdp;

/**
 * Sorts a deterministic model's states by the best sequence of rewards from each, as a dictionary
 * would, in O(m log n) steps however long the sequences agree. This is Paige and Tarjan's partition
 * refinement (1987), with the blocks kept in order (Becker et al., 2023).
 *
 * <p>A <em>block</em> is a range of states not yet told apart, and a <em>compound</em> a range of
 * blocks. The best moves of all states in a block lead to one compound. The smaller end block of a
 * compound is cut off, which may split its predecessors' blocks, until each compound is one block.
 */
final class PartitionRefinement {
  private final Mdp mdp;
  private final Predecessors predecessors;

  /** The states, worst first, and each one's place there. */
  private final int[] order;

  private final int[] place;
  private final Ranges blocks;
  private final Ranges compounds;
  private final int[] blockOfState;
  private final int[] compoundOfBlock;

  /** Those of several blocks. */
  private final IntArrayList dueCompounds = new IntArrayList();

  /** By state, the best compound that it can move to, and how many of its targets lie there. */
  private final int[] best;

  private final int[] bestTargets;

  /** The states that can move to the block being cut off, and by state to how many of its own. */
  private final int[] touched;

  private final int[] hits;

  /** The blocks with states that are to leave them, and by block how many. */
  private final int[] splitting;

  private final int[] leaving;

  /** By target, the state of each move but the twins; and by state, how many such moves it has. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Predecessors(int[] first, int[] states, int[] degrees) {
    static Predecessors of(Structure structure) {
      Mdp mdp = structure.mdp();
      int[] original = structure.twins().originals();
      var moves = new IntArrayList();
      var sources = new IntArrayList();
      int[] degrees = new int[mdp.stateCount()];
      for (int state = 0; state < degrees.length; state++) {
        for (int move = mdp.firstChoice(state); move < mdp.endChoice(state); move++) {
          if (original[move] == move) {
            moves.add(move);
            sources.add(state);
            degrees[state]++;
          }
        }
      }
      var byTarget =
          new CountingSort(degrees.length, moves.size(), k -> mdp.target(moves.getInt(k)));
      return new Predecessors(byTarget.first, byTarget.pick(sources.elements()), degrees);
    }
  }

  /** Numbered ranges of places. */
  private static final class Ranges {
    final int[] from;
    final int[] to;
    int count;

    Ranges(int most) {
      from = new int[most];
      to = new int[most];
    }

    int add(int start, int end) {
      from[count] = start;
      to[count] = end;
      return count++;
    }

    int size(int range) {
      return to[range] - from[range];
    }

    /** Makes a new range of so many places at one end of another. */
    int cut(int range, int size, boolean top) {
      if (top) {
        to[range] -= size;
        return add(to[range], to[range] + size);
      }
      from[range] += size;
      return add(from[range] - size, from[range]);
    }
  }

  PartitionRefinement(Structure structure) {
    mdp = structure.mdp();
    int states = mdp.stateCount();
    predecessors =
        structure.once(Predecessors.class, Predecessors.class, () -> Predecessors.of(structure));
    order = new int[states];
    place = new int[states];
    blocks = new Ranges(states);
    compounds = new Ranges(states);
    blockOfState = new int[states];
    compoundOfBlock = new int[states];
    best = new int[states];
    bestTargets = new int[states];
    touched = new int[states + 1];
    hits = new int[states];
    splitting = new int[states];
    leaving = new int[states];
  }

  /** Leaves the lane's bit on just the optimal moves under these rewards. */
  void rank(RewardLevels rewards, int lane, long[] possible) {
    start(rewards);
    while (!dueCompounds.isEmpty()) {
      int compound = dueCompounds.topInt();
      int lowest = blockOfState[order[compounds.from[compound]]];
      int highest = blockOfState[order[compounds.to[compound] - 1]];
      boolean top = blocks.size(highest) <= blocks.size(lowest);
      if (blocks.to[lowest] == blocks.from[highest]) {
        dueCompounds.popInt();
      }
      split(cutOff(compound, top ? highest : lowest, top), top);
    }
    for (int state = 0; state < best.length; state++) {
      for (int move = mdp.firstChoice(state); move < mdp.endChoice(state); move++) {
        int reached = compoundOfBlock[blockOfState[mdp.target(move)]];
        possible[move] = Ranker.withLane(possible[move], lane, reached == best[state]);
      }
    }
  }

  /** One compound, with a block for each reward. */
  private void start(RewardLevels rewards) {
    var byLevel = new CountingSort(rewards.count(), order.length, state -> rewards.levels[state]);
    System.arraycopy(byLevel.members, 0, order, 0, order.length);
    for (int at = 0; at < order.length; at++) {
      place[order[at]] = at;
    }
    blocks.count = 0;
    for (int level = 0; level < rewards.count(); level++) {
      compoundOfBlock[blocks.add(byLevel.first[level], byLevel.first[level + 1])] = 0;
    }
    System.arraycopy(rewards.levels, 0, blockOfState, 0, order.length);
    compounds.count = 0;
    compounds.add(0, order.length);
    Arrays.fill(best, 0);
    System.arraycopy(predecessors.degrees, 0, bestTargets, 0, order.length);
    if (blocks.count > 1) {
      dueCompounds.push(0);
    }
  }

  /**
   * Makes an end block a compound of its own. Lists the states whose best compound that is in
   * {@link #touched}, and returns their number.
   */
  private int cutOff(int compound, int block, boolean top) {
    int cut = compounds.cut(compound, blocks.size(block), top);
    compoundOfBlock[block] = cut;
    int[] first = predecessors.first;
    int count = 0;
    for (int at = blocks.from[block]; at < blocks.to[block]; at++) {
      for (int k = first[order[at]], end = first[order[at] + 1]; k < end; k++) {
        // Arithmetic, since branches here would be mispredicted.
        int state = predecessors.states[k];
        int hit = ((best[state] ^ compound) - 1) >>> 31;
        touched[count] = state;
        count += hit & ((hits[state] - 1) >>> 31);
        hits[state] += hit;
      }
    }
    int moved = 0;
    for (int i = 0; i < count; i++) {
      int state = touched[i];
      if (top || hits[state] == bestTargets[state]) {
        best[state] = cut;
        bestTargets[state] = hits[state];
        touched[moved++] = state;
      } else {
        bestTargets[state] -= hits[state];
      }
      hits[state] = 0;
    }
    return moved;
  }

  /** Moves the first so many touched states to new blocks, at one end of their old ones. */
  private void split(int count, boolean top) {
    int splits = 0;
    for (int i = 0; i < count; i++) {
      int state = touched[i];
      int block = blockOfState[state];
      int gone = leaving[block]++;
      if (gone == 0) {
        splitting[splits++] = block;
      }
      int at = top ? blocks.to[block] - 1 - gone : blocks.from[block] + gone;
      order[place[state]] = order[at];
      place[order[at]] = place[state];
      order[at] = state;
      place[state] = at;
    }
    for (int i = 0; i < splits; i++) {
      int block = splitting[i];
      int compound = compoundOfBlock[block];
      if (leaving[block] < blocks.size(block)) {
        if (blocks.size(block) == compounds.size(compound)) {
          dueCompounds.push(compound);
        }
        int cut = blocks.cut(block, leaving[block], top);
        compoundOfBlock[cut] = compound;
        for (int at = blocks.from[cut]; at < blocks.to[cut]; at++) {
          blockOfState[order[at]] = cut;
        }
      }
      leaving[block] = 0;
    }
  }
}
