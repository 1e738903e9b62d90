package org.potentia.internal.solver.evaluation;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongHeapPriorityQueue;
import java.util.Arrays;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.potentia.internal.solver.Structure;
import org.potentia.internal.solver.graph.Graph;
import org.potentia.internal.solver.graph.StrongComponents;

/**
 * An order in which to eliminate states, and the moves that each has when its turn comes. Moves
 * between strongly connected components fill nothing, and are left out.
 */
final class FillPattern {
  /** With no more multiply-adds than this for each move, a better order would gain little. */
  private static final long LITTLE_WORK = 8;

  /** By state, those left that lead to it, and those that it leads to. */
  final IntOpenHashSet[] sources;

  final IntOpenHashSet[] targets;

  /** The multiply-adds of the elimination. */
  long work;

  private long entries;

  private final int[] states;
  private final IntArrayList order = new IntArrayList();

  /** By state, its turn. Without it, next is the one with the least product of moves in and out. */
  private final int @Nullable [] place;

  /**
   * The cheaper of Markowitz's order (1957) and nested dissection, unless both pass a limit.
   *
   * @param states no move may leave them
   */
  static Optional<FillPattern> of(
      Structure structure, Graph successors, StrongComponents components, int[] states, long mostWork, long mostEntries) {
    long moves = Arrays.stream(states).mapToLong(successors::degree).sum();
    if (moves > mostEntries) {
      return Optional.empty();
    }
    var greedy = new FillPattern(successors, components, states, null);
    boolean fits = greedy.eliminate(mostWork, mostEntries);
    if (fits && greedy.work <= LITTLE_WORK * moves) {
      return Optional.of(greedy);
    }
    var dissected = new FillPattern(successors, components, states, structure.dissection().place);
    if (dissected.eliminate(fits ? greedy.work : mostWork, mostEntries)) {
      System.err.print(" [ND "+dissected.work+" vs "+(fits?greedy.work:-1)+"]");
      return Optional.of(dissected);
    }
    return fits ? Optional.of(greedy) : Optional.empty();
  }

  private FillPattern(Graph successors, StrongComponents components, int[] states, int @Nullable [] place) {
    this.place = place;
    this.states = states;
    sources = new IntOpenHashSet[successors.nodes()];
    targets = sources.clone();
    for (int state : states) {
      sources[state] = new IntOpenHashSet(4);
      targets[state] = new IntOpenHashSet(4);
    }
    for (int state : states) {
      for (int k = 0; k < successors.degree(state); k++) {
        int next = successors.neighbour(state, k);
        if (components.of(next) == components.of(state)) {
          link(state, next);
        }
      }
    }
  }

  /** Returns false as soon as a limit is passed. */
  private boolean eliminate(long mostWork, long mostEntries) {
    var queue = new LongHeapPriorityQueue(Arrays.stream(states).mapToLong(this::key).toArray());
    boolean[] gone = new boolean[sources.length];
    while (order.size() < states.length) {
      long key = queue.dequeueLong();
      int state = (int) key;
      if (gone[state] || key != key(state)) {
        continue;
      }
      work += product(state);
      if (work > mostWork || entries > mostEntries) {
        return false;
      }
      gone[state] = true;
      order.add(state);
      int[] onward = targets[state].toIntArray();
      for (int source : sources[state].toIntArray()) {
        targets[source].remove(state);
        for (int target : onward) {
          link(source, target);
        }
      }
      for (int target : onward) {
        sources[target].remove(state);
        queue.enqueue(key(target));
      }
      sources[state].forEach(source -> queue.enqueue(key(source)));
    }
    return true;
  }

  /** An order with the same fill, in which a state follows closely on those that it draws on. */
  int[] postorder() {
    var earlier = new IntArrayList[sources.length];
    for (int state : states) {
      earlier[state] = new IntArrayList();
    }
    for (int state : order.toIntArray()) {
      sources[state].forEach(later -> earlier[later].add(state));
      targets[state].forEach(later -> earlier[later].add(state));
    }
    var result = new IntArrayList();
    boolean[] seen = new boolean[sources.length];
    var stack = new IntArrayList();
    for (int at = order.size() - 1; at >= 0; at--) {
      if (!seen[order.getInt(at)]) {
        stack.push(order.getInt(at));
      }
      while (!stack.isEmpty()) {
        IntArrayList waiting = earlier[stack.topInt()];
        if (waiting.isEmpty()) {
          seen[stack.topInt()] = true;
          result.add(stack.popInt());
        } else if (seen[waiting.topInt()]) {
          waiting.popInt();
        } else {
          stack.push(waiting.popInt());
        }
      }
    }
    return result.toIntArray();
  }

  private void link(int source, int target) {
    if (source != target && targets[source].add(target)) {
      sources[target].add(source);
      entries++;
    }
  }

  private long product(int state) {
    return (long) sources[state].size() * targets[state].size();
  }

  private long key(int state) {
    long rank = place == null ? Math.min(Integer.MAX_VALUE, product(state)) : place[state];
    return rank << Integer.SIZE | state;
  }
}
