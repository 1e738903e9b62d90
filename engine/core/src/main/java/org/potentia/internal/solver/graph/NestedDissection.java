package org.potentia.internal.solver.graph;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import org.potentia.model.Mdp;

/**
 * An order for Gaussian elimination in policy evaluation that keeps fill-in low, whatever the
 * policy: nested dissection by levels of a breadth-first search (George and Liu, 1978). A level
 * that cuts a part in two comes last.
 */
public final class NestedDissection {
  /** Each state's place in the order. */
  public final int[] place;

  /** The most states in one cut. They end up joined to each other, as a dense matrix. */
  public final int widestCut;

  private final Graph graph;
  private final int[] reached;
  private final int[] seenIn;
  private final IntArrayList levelStarts = new IntArrayList();
  private int searches;

  public NestedDissection(Mdp mdp) {
    graph = Graph.successors(mdp).undirected();
    place = new int[graph.nodes()];
    reached = new int[graph.nodes()];
    seenIn = new int[graph.nodes()];
    int unplaced = graph.nodes();
    int widest = 0;
    for (int root = 0; root < graph.nodes(); root++) {
      while (seenIn[root] != Integer.MAX_VALUE) {
        search(reached[search(root) - 1]);
        int level = narrowestMiddleLevel();
        widest = Math.max(widest, width(level));
        for (int i = levelStarts.getInt(level); i < levelStarts.getInt(level + 1); i++) {
          place[reached[i]] = --unplaced;
          seenIn[reached[i]] = Integer.MAX_VALUE;
        }
      }
    }
    widestCut = widest;
  }

  /** Lists by level what the root reaches among the unplaced states, and returns their number. */
  private int search(int root) {
    seenIn[root] = ++searches;
    reached[0] = root;
    int count = 1;
    levelStarts.clear();
    for (int i = 0; i < count; ) {
      levelStarts.add(i);
      for (int end = count; i < end; i++) {
        for (int k = 0; k < graph.degree(reached[i]); k++) {
          int next = graph.neighbour(reached[i], k);
          if (seenIn[next] < searches) {
            seenIn[next] = searches;
            reached[count++] = next;
          }
        }
      }
    }
    levelStarts.add(count);
    return count;
  }

  /** The level that is narrowest for the number of states that it parts from the larger side. */
  private int narrowestMiddleLevel() {
    int count = levelStarts.topInt();
    int best = levelStarts.size() - 2;
    double bestScore = 0;
    for (int level = 1; level < levelStarts.size() - 2; level++) {
      int parted = Math.min(levelStarts.getInt(level), count - levelStarts.getInt(level + 1));
      double score = (double) parted / width(level);
      if (score > bestScore) {
        best = level;
        bestScore = score;
      }
    }
    return best;
  }

  private int width(int level) {
    return levelStarts.getInt(level + 1) - levelStarts.getInt(level);
  }
}
