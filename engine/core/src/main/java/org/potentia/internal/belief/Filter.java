package org.potentia.internal.belief;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.ints.Int2ObjectAVLTreeMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.potentia.model.Mdp;
import org.potentia.model.Pomdp;

/** Bayes' rule in doubles. Not for use by several threads. */
public final class Filter {
  private final Pomdp pomdp;
  private final Mdp mdp;

  /** By state; all zeros between calls. */
  private final double[] arriving;

  /** An observation that can follow an action, and the belief that it leads to. */
  public record Outcome(int observation, double probability, SparseBelief belief) {}

  public Filter(Pomdp pomdp) {
    this.pomdp = pomdp;
    this.mdp = pomdp.mdp();
    this.arriving = new double[mdp.stateCount()];
  }

  /** The belief one step on, before anything is observed. */
  public SparseBelief predict(SparseBelief belief, int action) {
    var reached = new IntArrayList();
    for (int k = 0; k < belief.size(); k++) {
      int choice = pomdp.choice(belief.states[k], action);
      for (int t = mdp.firstTransition(choice); t < mdp.endTransition(choice); t++) {
        double mass = belief.weights[k] * mdp.probability(t);
        if (arriving[mdp.target(t)] == 0 && mass > 0) {
          reached.add(mdp.target(t));
        }
        arriving[mdp.target(t)] += mass;
      }
    }
    int[] states = reached.toIntArray();
    Arrays.sort(states);
    double[] weights = new double[states.length];
    for (int k = 0; k < states.length; k++) {
      weights[k] = arriving[states[k]];
      arriving[states[k]] = 0;
    }
    return new SparseBelief(states, weights);
  }

  /** By ascending observation. */
  public List<Outcome> outcomes(SparseBelief belief, int action) {
    SparseBelief next = predict(belief, action);
    var byObservation = new Int2ObjectAVLTreeMap<Joint>();
    for (int k = 0; k < next.size(); k++) {
      int row = pomdp.observationRow(action, next.states[k]);
      for (int e = pomdp.firstEmission(row); e < pomdp.endEmission(row); e++) {
        double mass = next.weights[k] * pomdp.observationProbability(e);
        if (mass > 0) {
          byObservation.computeIfAbsent(pomdp.observation(e), Joint::new).add(next.states[k], mass);
        }
      }
    }
    var outcomes = new ArrayList<Outcome>(byObservation.size());
    byObservation.values().forEach(joint -> outcomes.add(joint.outcome()));
    return outcomes;
  }

  /** The chance of one observation together with each next state. */
  private static final class Joint {
    private final int observation;
    private final IntArrayList states = new IntArrayList();
    private final DoubleArrayList masses = new DoubleArrayList();
    private double total;

    Joint(int observation) {
      this.observation = observation;
    }

    void add(int state, double mass) {
      states.add(state);
      masses.add(mass);
      total += mass;
    }

    Outcome outcome() {
      double[] weights = new double[masses.size()];
      Arrays.setAll(weights, k -> masses.getDouble(k) / total);
      return new Outcome(observation, total, new SparseBelief(states.toIntArray(), weights));
    }
  }
}
