package org.potentia.internal.solver.graph;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongHeapPriorityQueue;
import java.util.Arrays;
import java.util.Optional;

/**
 * An order in which to eliminate states, and the moves that each has when its turn comes. Next is
 * always the one with the least product of moves in and out (Markowitz, 1957). Moves between
 * strongly connected components fill nothing, and are left out.
 */
public final class FillPattern {
  /** By state, those left that lead to it, and those that it leads to. */
  public final IntOpenHashSet[] sources;

  public final IntOpenHashSet[] targets;

  /** The multiply-adds of the elimination. */
  public long work;

  private long entries;

  private final int[] states;
  private final IntArrayList order = new IntArrayList();

  /** That of some states which no move leaves, unless it passes a limit. */
  public static Optional<FillPattern> of(
      Graph successors,
      StrongComponents components,
      int[] states,
      long mostWork,
      long mostEntries) {
    if (Arrays.stream(states).mapToLong(state -> 1 + successors.degree(state)).sum()
        > mostEntries) {
      return Optional.empty();
    }
    var fill = new FillPattern(successors, components, states);
    return fill.eliminate(mostWork, mostEntries) ? Optional.of(fill) : Optional.empty();
  }

  private FillPattern(Graph successors, StrongComponents components, int[] states) {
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
  public int[] postorder() {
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
    return Math.min(Integer.MAX_VALUE, product(state)) << Integer.SIZE | state;
  }
}
