package org.potentia.belief;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.potentia.model.Mdp;

/**
 * The frame of a finite-state controller, which {@link ControllerSearch} fills in for each reward
 * sample. Whatever such an agent earns is a lower bound.
 *
 * <p>Each of its <em>nodes</em> is meant for one belief in one of the {@link Regions}, and has a
 * row of values for each state there. After an action and an observation it moves to the node
 * nearest to the belief that would follow. What is left to choose is each node's action.
 */
final class Controller {
  /** After its first step, an agent starts the controller at the best of this many near nodes. */
  private static final int ENTRANCES = 8;

  /** A node gives every state of its region this much belief, so that it plans for surprises. */
  private static final double DOUBT = 1e-6;

  final Regions regions;

  // By node.
  final IntArrayList regionOf = new IntArrayList();
  final IntArrayList firstRow = IntArrayList.of(0);

  /** By node: what to add to an emission's number for its place in the next two lists. */
  final IntArrayList emissionOffset = new IntArrayList();

  // Node by node and emission by emission: its chance under the node's belief, and its next row.
  final DoubleArrayList chances = new DoubleArrayList();
  final IntArrayList nextRows = new IntArrayList();

  /** From the rows to the expected next value of each of the roots' choices. */
  final FirstStep entrance;

  /** By node, a probability for each place in its region. */
  private final List<double[]> beliefs = new ArrayList<>();

  private final DoubleArrayList squaredLengths = new DoubleArrayList();
  private final IntArrayList[] nodesIn;
  private long terms;
  private long work;

  /**
   * Makes a node for each region's even belief, and for as many of the others as fit.
   *
   * @param wanted beliefs, the most useful first
   * @param mostTerms about how many multiply-adds a sweep may take
   */
  Controller(Regions regions, Roots roots, List<Point> wanted, long mostTerms) {
    this.regions = regions;
    nodesIn = new IntArrayList[regions.members.length];
    Arrays.setAll(nodesIn, _ -> new IntArrayList());
    for (int region = 0; region < nodesIn.length; region++) {
      addNode(region, Point.even(regions.members[region]));
    }
    for (Point belief : wanted) {
      int region = regions.holding(belief);
      if (terms < mostTerms && region >= 0 && regions.members[region].length > 1) {
        addNode(region, belief);
      }
    }
    for (int node = 0; node < nodeCount(); node++) {
      link(node);
    }
    entrance = enterFrom(roots);
  }

  int nodeCount() {
    return regionOf.size();
  }

  /** The arithmetic that finding the nearest nodes took. */
  long work() {
    return work;
  }

  /** About how many multiply-adds a sweep takes. */
  long terms() {
    return terms;
  }

  /** The most error in a root's bound, in units of a type's roundoff. */
  double roundings(double gamma) {
    return regions.roundings() / (1 - gamma) + entrance.roundings() + 4;
  }

  private void addNode(int region, Point belief) {
    double[] dense = new double[regions.members[region].length];
    Arrays.fill(dense, DOUBT / dense.length);
    double squares = 0;
    for (int k = 0; k < belief.size(); k++) {
      dense[regions.placeOf[belief.states[k]]] += belief.weights[k];
      squares += belief.weights[k] * belief.weights[k];
    }
    nodesIn[region].add(nodeCount());
    regionOf.add(region);
    firstRow.add(firstRow.topInt() + dense.length);
    beliefs.add(dense);
    squaredLengths.add(squares);
    terms += regions.terms(region);
  }

  private void link(int node) {
    int region = regionOf.getInt(node);
    double[] arriving = arrivals(node);
    int offset = chances.size() - regions.firstEmissionOf(region);
    emissionOffset.add(offset);
    for (int e = regions.firstEmissionOf(region); e < regions.firstEmissionOf(region + 1); e++) {
      int arrival = regions.emissionArrival.getInt(e) - regions.firstArrivalOf(region);
      chances.add(arriving[arrival] * regions.emissionProbability.getDouble(e));
    }
    nextRows.size(chances.size());
    int endStep = regions.firstStep.getInt(region + 1);
    for (int step = regions.firstStep.getInt(region); step < endStep; step++) {
      for (IntList branch : regions.branches.get(step)) {
        int[] states = new int[branch.size()];
        double[] masses = new double[states.length];
        Arrays.setAll(states, k -> regions.emissionState.getInt(branch.getInt(k)));
        Arrays.setAll(masses, k -> chances.getDouble(offset + branch.getInt(k)));
        int row = nearest(states, masses, 1).getInt(0);
        for (int k = 0; k < states.length; k++) {
          nextRows.set(offset + branch.getInt(k), row + regions.placeOf[states[k]]);
        }
      }
    }
  }

  /** The chance of each arrival, were its action taken at the node's belief. */
  private double[] arrivals(int node) {
    Mdp mdp = regions.pomdp.mdp();
    int region = regionOf.getInt(node);
    int first = regions.firstArrivalOf(region);
    double[] arriving = new double[regions.firstArrivalOf(region + 1) - first];
    for (int state : regions.members[region]) {
      double weight = beliefs.get(node)[regions.placeOf[state]];
      int end = mdp.firstTransition(mdp.endChoice(state));
      for (int t = mdp.firstTransition(mdp.firstChoice(state)); t < end; t++) {
        arriving[regions.transitionArrival[t] - first] += weight * mdp.probability(t);
      }
    }
    return arriving;
  }

  private FirstStep enterFrom(Roots roots) {
    return new FirstStep(
        roots,
        (next, options) -> {
          for (int row : nearest(next.states, next.weights, ENTRANCES)) {
            options.option(next, state -> row + regions.placeOf[state]);
          }
        });
  }

  /** The first rows of the nodes nearest to a multiple of a belief within one region, in order. */
  private IntList nearest(int[] states, double[] masses, int count) {
    int region = regions.regionOf[states[0]];
    double total = Arrays.stream(masses).sum();
    var rows = new IntArrayList();
    var distances = new DoubleArrayList();
    for (int i = 0; i < nodesIn[region].size(); i++) {
      int node = nodesIn[region].getInt(i);
      double[] belief = beliefs.get(node);
      double distance = total * squaredLengths.getDouble(node);
      for (int k = 0; k < states.length; k++) {
        distance -= 2 * masses[k] * belief[regions.placeOf[states[k]]];
      }
      int at = rows.size();
      while (at > 0 && distance < distances.getDouble(at - 1)) {
        at--;
      }
      if (at < count) {
        rows.add(at, firstRow.getInt(node));
        distances.add(at, distance);
        rows.size(Math.min(count, rows.size()));
        distances.size(rows.size());
      }
    }
    work += 4L * nodesIn[region].size() * (states.length + 2);
    return rows;
  }
}
