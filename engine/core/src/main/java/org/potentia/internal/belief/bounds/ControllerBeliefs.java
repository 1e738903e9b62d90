package org.potentia.internal.belief.bounds;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import org.potentia.internal.belief.SparseBelief;

/**
 * The <em>landmarks</em>: the beliefs for which a {@link Controller}'s nodes are meant, numbered as
 * those are. They start with each region's even belief. Each further one is the visited belief that
 * is worst served: by its visits, times its squared distance from the nearest so far.
 */
final class ControllerBeliefs {
  /** A landmark gives every state of its region this much belief, to plan for surprises. */
  private static final double SMOOTHING = 1e-6;

  /** Beliefs within this squared distance differ by little more than {@link #SMOOTHING}. */
  private static final double SAME = 10 * SMOOTHING * SMOOTHING;

  private final Regions regions;
  private final List<SparseBelief> beliefs = new ArrayList<>();
  private final DoubleArrayList squaredLengths = new DoubleArrayList();
  private final IntArrayList[] byRegion;
  private long terms;
  private long work;

  /** A belief within one region, and how often play arrives at it. */
  record Visited(SparseBelief belief, double visits) {}

  /** A belief's squared distance from the nearest of its region's first landmarks. */
  private record Offer(Visited visited, int landmarks, double distance) {}

  /** Adds to the even beliefs until it reaches a count of others, or a sum of {@link #terms}. */
  ControllerBeliefs(Regions regions, List<Visited> visited, int most, double mostTerms) {
    this.regions = regions;
    byRegion = new IntArrayList[regions.members.length];
    Arrays.setAll(byRegion, _ -> new IntArrayList());
    Arrays.stream(regions.members).map(SparseBelief::even).forEach(this::add);
    var offers =
        new PriorityQueue<Offer>(
            Comparator.comparingDouble(offer -> -offer.visited.visits * offer.distance));
    visited.forEach(each -> offers.add(renewed(new Offer(each, 0, Double.MAX_VALUE))));
    while (!offers.isEmpty() && count() < byRegion.length + most && (double) terms < mostTerms) {
      Offer offer = offers.remove();
      if (offer.landmarks < near(offer.visited.belief).size()) {
        offers.add(renewed(offer));
      } else if (offer.distance > SAME) {
        add(offer.visited.belief);
      }
    }
  }

  int count() {
    return beliefs.size();
  }

  /** It has a probability for every state of its region. */
  SparseBelief belief(int landmark) {
    return beliefs.get(landmark);
  }

  /** Their sum of {@link Regions#terms}. */
  long terms() {
    return terms;
  }

  /** The arithmetic that finding distances has taken so far. */
  long work() {
    return work;
  }

  /** So many landmarks that are nearest to a belief within one region, in order. */
  IntList nearest(SparseBelief belief, int count) {
    var nearest = new IntArrayList();
    var distances = new DoubleArrayList();
    IntList near = near(belief);
    for (int i = 0; i < near.size(); i++) {
      double distance = remoteness(near.getInt(i), belief);
      int at = nearest.size();
      while (at > 0 && distance < distances.getDouble(at - 1)) {
        at--;
      }
      if (at < count) {
        nearest.add(at, near.getInt(i));
        distances.add(at, distance);
        nearest.size(Math.min(count, nearest.size()));
        distances.size(nearest.size());
      }
    }
    return nearest;
  }

  private Offer renewed(Offer offer) {
    SparseBelief belief = offer.visited.belief;
    IntList near = near(belief);
    double own = 1 - belief.impurity();
    double distance = offer.distance;
    for (int i = offer.landmarks; i < near.size(); i++) {
      distance = Math.min(distance, own + remoteness(near.getInt(i), belief));
    }
    return new Offer(offer.visited, near.size(), distance);
  }

  private IntList near(SparseBelief belief) {
    return byRegion[regions.regionOf[belief.states[0]]];
  }

  /** The squared distance, less the belief's own squared length. */
  private double remoteness(int landmark, SparseBelief belief) {
    double[] weights = beliefs.get(landmark).weights;
    double product = 0;
    for (int k = 0; k < belief.size(); k++) {
      product += belief.weights[k] * weights[regions.placeOf[belief.states[k]]];
    }
    work += 4L * (belief.size() + 2);
    return squaredLengths.getDouble(landmark) - 2 * product;
  }

  private void add(SparseBelief belief) {
    int region = regions.regionOf[belief.states[0]];
    int[] states = regions.members[region];
    double[] weights = new double[states.length];
    Arrays.setAll(weights, k -> belief.weight(states[k]) + SMOOTHING / states.length);
    byRegion[region].add(count());
    beliefs.add(new SparseBelief(states, weights));
    squaredLengths.add(Arrays.stream(weights).map(weight -> weight * weight).sum());
    terms += regions.terms(region);
  }
}
