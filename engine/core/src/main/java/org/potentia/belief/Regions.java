package org.potentia.belief;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectAVLTreeMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.potentia.model.Mdp;
import org.potentia.model.Pomdp;

/**
 * A POMDP's states in <em>regions</em>: two that can give the same observation after the same
 * action share one. So every belief after the first step lies within a region.
 *
 * <p>The tables nest as in a sparse matrix. A region has a <em>step</em> for each of its actions, a
 * step has an <em>arrival</em> for each next state, and an arrival has an <em>emission</em> for
 * each observation that it can give.
 */
final class Regions {
  /** By region, its states, ascending. */
  final int[][] members;

  /** By state: its region, and its place among that region's members. */
  final int[] regionOf;

  final int[] placeOf;
  final IntArrayList firstStep = IntArrayList.of(0);
  final IntArrayList firstArrival = IntArrayList.of(0);
  final IntArrayList firstEmission = IntArrayList.of(0);

  // By emission.
  final IntArrayList emissionArrival = new IntArrayList();
  final IntArrayList emissionState = new IntArrayList();
  final DoubleArrayList emissionProbability = new DoubleArrayList();

  /** For an arrival's last emission, the place of its step in the region; for the others, -1. */
  final DoubleArrayList closingStep = new DoubleArrayList();

  /** By step, its emissions in groups that share an observation. */
  final List<List<IntList>> branches = new ArrayList<>();

  /** By transition of the MDP. */
  final int[] transitionArrival;

  final Pomdp pomdp;
  private int longestSum;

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
    transitionArrival = new int[pomdp.mdp().transitionCount()];
    for (int region = 0; region < members.length; region++) {
      for (int action : pomdp.actions(members[region][0])) {
        addStep(region, action);
      }
      firstStep.add(branches.size());
    }
  }

  int firstArrivalOf(int region) {
    return firstArrival.getInt(firstStep.getInt(region));
  }

  int firstEmissionOf(int region) {
    return firstEmission.getInt(firstArrivalOf(region));
  }

  /** The multiply-adds of one backup of all of a region's states. */
  int terms(int region) {
    Mdp mdp = pomdp.mdp();
    int terms = firstEmissionOf(region + 1) - firstEmissionOf(region);
    for (int state : members[region]) {
      terms += mdp.firstTransition(mdp.endChoice(state));
      terms -= mdp.firstTransition(mdp.firstChoice(state));
    }
    return terms;
  }

  /** The region that holds all of a belief's possible states, or -1. */
  int holding(Point belief) {
    int region = regionOf[belief.states[0]];
    return Arrays.stream(belief.states).allMatch(state -> regionOf[state] == region) ? region : -1;
  }

  /** The most error in one backup of numbers in [0, 1], in units of a type's roundoff. */
  int roundings() {
    return longestSum + 8;
  }

  private void addStep(int region, int action) {
    Mdp mdp = pomdp.mdp();
    var arrivals = new Int2IntOpenHashMap();
    var byObservation = new Int2ObjectAVLTreeMap<IntList>();
    for (int state : members[region]) {
      int choice = pomdp.choice(state, action);
      int targets = mdp.endTransition(choice) - mdp.firstTransition(choice);
      for (int t = mdp.firstTransition(choice); t < mdp.endTransition(choice); t++) {
        int next = mdp.target(t);
        int arrival = arrivals.computeIfAbsent(next, _ -> addArrival(action, next, byObservation));
        transitionArrival[t] = arrival;
        int emissions = firstEmission.getInt(arrival + 1) - firstEmission.getInt(arrival);
        longestSum = Math.max(longestSum, targets + emissions);
      }
    }
    firstArrival.add(firstEmission.size() - 1);
    branches.add(List.copyOf(byObservation.values()));
  }

  private int addArrival(int action, int next, Int2ObjectAVLTreeMap<IntList> byObservation) {
    int arrival = firstEmission.size() - 1;
    int row = pomdp.observationRow(action, next);
    for (int e = pomdp.firstEmission(row); e < pomdp.endEmission(row); e++) {
      byObservation
          .computeIfAbsent(pomdp.observation(e), _ -> new IntArrayList())
          .add(emissionState.size());
      emissionArrival.add(arrival);
      closingStep.add(e + 1 < pomdp.endEmission(row) ? -1 : branches.size() - firstStep.topInt());
      emissionState.add(next);
      emissionProbability.add(pomdp.observationProbability(e));
    }
    firstEmission.add(emissionState.size());
    return arrival;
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
