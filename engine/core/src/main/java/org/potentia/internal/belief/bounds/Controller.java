package org.potentia.internal.belief.bounds;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.ints.Int2DoubleArrayMap;
import it.unimi.dsi.fastutil.ints.Int2IntMap;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import org.potentia.internal.belief.Filter;
import org.potentia.internal.belief.FirstStep;
import org.potentia.internal.belief.Mixtures;
import org.potentia.internal.belief.SparseBelief;
import org.potentia.internal.belief.StartBeliefs;
import org.potentia.model.Pomdp;

/**
 * The frame of a finite-state controller, which {@link ControllerSearch} fills in for each reward
 * sample. Whatever such an agent earns is a lower bound.
 *
 * <p>Each of its <em>nodes</em> is meant for one of the {@link ControllerBeliefs}, and has a row of
 * values for each state of that one's region. After an action and an observation it moves to the
 * node nearest to the belief that would follow. What is left to choose is each node's action.
 */
public final class Controller {
  /** After its first step, an agent starts the controller at the best of this many near nodes. */
  private static final int ENTRANCES = 8;

  final Regions regions;

  // By node.
  final IntArrayList regionOf = new IntArrayList();
  final IntArrayList firstRow = IntArrayList.of(0);

  final IntArrayList firstLink = new IntArrayList();
  final IntArrayList firstChance = new IntArrayList();

  /**
   * Node by node, a group for each step, of a sum for each arrival: the rows to which its
   * observations lead, with their probabilities.
   */
  final ControllerTable links = new ControllerTable();

  /**
   * For each of those sums, the chance of its arrival, were the step taken at the node's belief.
   */
  final DoubleArrayList chances = new DoubleArrayList();

  /** From the rows to the expected next value of each of the roots' choices. */
  final FirstStep entrance;

  private final ControllerBeliefs landmarks;

  Controller(Regions regions, StartBeliefs roots, ControllerBeliefs landmarks) {
    this.regions = regions;
    this.landmarks = landmarks;
    for (int node = 0; node < landmarks.count(); node++) {
      SparseBelief belief = landmarks.belief(node);
      regionOf.add(regions.regionOf[belief.states[0]]);
      firstRow.add(firstRow.topInt() + belief.size());
    }
    var filter = new Filter(regions.pomdp);
    for (int node = 0; node < nodeCount(); node++) {
      link(node, filter);
    }
    entrance = new FirstStep(roots, this::enter);
  }

  public int nodeCount() {
    return regionOf.size();
  }

  /** The multiply-adds of a sweep. */
  long terms() {
    return links.size() + regionOf.intStream().mapToLong(regions::moveCount).sum();
  }

  /** The most error in a root's bound, in units of a type's roundoff. */
  double roundings(double gamma) {
    return regions.roundings() / (1 - gamma) + entrance.roundings() + 4;
  }

  private void link(int node, Filter filter) {
    SparseBelief belief = landmarks.belief(node);
    firstLink.add(links.size());
    firstChance.add(chances.size());
    for (Regions.Step step : regions.steps.get(regionOf.getInt(node))) {
      var nextNodes = new Int2IntOpenHashMap();
      for (Filter.Outcome outcome : filter.outcomes(belief, step.action())) {
        nextNodes.put(outcome.observation(), landmarks.nearest(outcome.belief(), 1).getInt(0));
      }
      SparseBelief next = filter.predict(belief, step.action());
      for (int state : step.arrivals()) {
        addArrival(step.action(), state, nextNodes);
        chances.add(next.weight(state));
      }
      links.mark(ControllerTable.ENDS_GROUP);
    }
    links.mark(ControllerTable.ENDS_ALL);
  }

  /** Observations that lead to one node make one term. */
  private void addArrival(int action, int state, Int2IntMap nextNodes) {
    Pomdp pomdp = regions.pomdp;
    var shares = new Int2DoubleArrayMap();
    int seen = pomdp.observationRow(action, state);
    for (int e = pomdp.firstEmission(seen); e < pomdp.endEmission(seen); e++) {
      // An observation whose chance underflows is not listed. It leads to the region's even node.
      int node = nextNodes.getOrDefault(pomdp.observation(e), regions.regionOf[state]);
      int next = row(node, state);
      shares.put(next, shares.get(next) + pomdp.observationProbability(e));
    }
    shares.int2DoubleEntrySet().forEach(term -> links.add(term.getIntKey(), term.getDoubleValue()));
    links.mark(ControllerTable.ENDS_SUM);
  }

  private void enter(SparseBelief belief, Mixtures options) {
    for (int node : landmarks.nearest(belief, ENTRANCES)) {
      options.option(belief, state -> row(node, state));
    }
  }

  private int row(int node, int state) {
    return firstRow.getInt(node) + regions.placeOf[state];
  }
}
