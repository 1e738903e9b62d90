package org.potentia.internal.belief.bounds;

import it.unimi.dsi.fastutil.ints.Int2ObjectAVLTreeMap;
import it.unimi.dsi.fastutil.ints.IntAVLTreeSet;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.potentia.model.Mdp;
import org.potentia.model.Pomdp;

/**
 * A POMDP's states in <em>regions</em>: two that can give the same observation after the same
 * action share one. So every belief after the first step lies within a region.
 *
 * <p>A region has a <em>step</em> for each of its actions, and a step has an <em>arrival</em> for
 * each next state.
 */
final class Regions {
  /** By region, its states, ascending. */
  final int[][] members;

  /** By state: its region, and its place among that region's members. */
  final int[] regionOf;

  final int[] placeOf;

  /** By region. */
  final List<List<Step>> steps = new ArrayList<>();

  /**
   * Region by region, a group for each state, of a sum for each step. Its rows are the region's
   * arrivals, numbered through its steps, and its weights their probabilities.
   */
  final ControllerTable moves = new ControllerTable();

  /** By region, where its moves start. */
  final IntArrayList firstMove = IntArrayList.of(0);

  final Pomdp pomdp;
  private int longestSum;
  private int mostArrivals;

  /** An action, and the states at which it can arrive from a region, ascending. */
  record Step(int action, IntList arrivals) {
    int place(int state) {
      return Collections.binarySearch(arrivals, state);
    }
  }

  Regions(Pomdp pomdp) {
    this.pomdp = pomdp;
    members = lookAlikes(pomdp);
    regionOf = new int[pomdp.mdp().stateCount()];
    placeOf = new int[regionOf.length];
    for (int region = 0; region < members.length; region++) {
      for (int place = 0; place < members[region].length; place++) {
        regionOf[members[region][place]] = region;
        placeOf[members[region][place]] = place;
      }
    }
    for (int[] states : members) {
      var own = new ArrayList<Step>();
      for (int action : pomdp.actions(states[0])) {
        own.add(new Step(action, arrivals(states, action)));
      }
      steps.add(own);
      addMoves(states, own);
    }
  }

  /** The most that any region has. */
  int mostArrivals() {
    return mostArrivals;
  }

  int moveCount(int region) {
    return firstMove.getInt(region + 1) - firstMove.getInt(region);
  }

  /** The most multiply-adds of one backup of all of a region's states. */
  int terms(int region) {
    int terms = moveCount(region);
    for (Step step : steps.get(region)) {
      terms += step.arrivals.intStream().map(next -> emissions(step.action, next)).sum();
    }
    return terms;
  }

  /** The most error in one backup of numbers in [0, 1], in units of a type's roundoff. */
  int roundings() {
    return longestSum + 8;
  }

  private IntList arrivals(int[] states, int action) {
    Mdp mdp = pomdp.mdp();
    var reached = new IntAVLTreeSet();
    for (int state : states) {
      int choice = pomdp.choice(state, action);
      for (int t = mdp.firstTransition(choice); t < mdp.endTransition(choice); t++) {
        reached.add(mdp.target(t));
      }
    }
    return new IntArrayList(reached);
  }

  private void addMoves(int[] states, List<Step> own) {
    Mdp mdp = pomdp.mdp();
    for (int state : states) {
      int earlier = 0;
      for (Step step : own) {
        int choice = pomdp.choice(state, step.action);
        int targets = mdp.endTransition(choice) - mdp.firstTransition(choice);
        for (int t = mdp.firstTransition(choice); t < mdp.endTransition(choice); t++) {
          moves.add(earlier + step.place(mdp.target(t)), mdp.probability(t));
          longestSum = Math.max(longestSum, targets + emissions(step.action, mdp.target(t)));
        }
        moves.mark(ControllerTable.ENDS_SUM);
        earlier += step.arrivals.size();
      }
      moves.mark(ControllerTable.ENDS_GROUP);
      mostArrivals = Math.max(mostArrivals, earlier);
    }
    moves.mark(ControllerTable.ENDS_ALL);
    firstMove.add(moves.size());
  }

  private int emissions(int action, int next) {
    int row = pomdp.observationRow(action, next);
    return pomdp.endEmission(row) - pomdp.firstEmission(row);
  }

  /** By union and find. */
  private static int[][] lookAlikes(Pomdp pomdp) {
    int[] parent = IntStream.range(0, pomdp.mdp().stateCount()).toArray();
    var firstToGive = new Long2IntOpenHashMap();
    pomdp.forEachArrival(
        (action, next) -> {
          int row = pomdp.observationRow(action, next);
          for (int e = pomdp.firstEmission(row); e < pomdp.endEmission(row); e++) {
            long sight = (long) action << Integer.SIZE | pomdp.observation(e);
            int other = leader(parent, firstToGive.computeIfAbsent(sight, _ -> next));
            parent[leader(parent, next)] = other;
          }
        });
    var groups = new Int2ObjectAVLTreeMap<IntArrayList>();
    for (int state = 0; state < parent.length; state++) {
      groups.computeIfAbsent(leader(parent, state), _ -> new IntArrayList()).add(state);
    }
    return groups.values().stream().map(IntArrayList::toIntArray).toArray(int[][]::new);
  }

  private static int leader(int[] parent, int state) {
    int at = state;
    while (parent[at] != at) {
      parent[at] = parent[parent[at]];
      at = parent[at];
    }
    return at;
  }
}
