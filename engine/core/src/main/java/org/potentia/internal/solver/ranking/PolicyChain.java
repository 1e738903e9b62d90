package org.potentia.internal.solver.ranking;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.function.IntPredicate;
import org.potentia.internal.solver.policy.Chain;
import org.potentia.model.Mdp;

/** The part of a policy's Markov chain that is to be evaluated exactly, and what that costs. */
public final class PolicyChain {
  /** Where doubles iterate, elimination on more states than this would fill in too far. */
  private static final int LARGEST_DENSE = 200;

  private static final int NONE = -1;
  private static final int SEVERAL = -2;

  final int[] policy;
  final Chain chain;

  /** At γ = 1, true of one state in each recurrent class. */
  final IntPredicate pinned;

  /** The components to evaluate, each after those that it leads to, and their states. */
  final int[] components;

  final int[] states;

  /** The transitions out of those states. */
  final long transitions;

  /** By component, the recurrent class in which its runs end; empty until asked for. */
  private int[] endings = {};

  /**
   * Takes a factored chain.
   *
   * @param wanted the states to evaluate, which the policy must not leave
   */
  public PolicyChain(Mdp mdp, int[] policy, Chain chain, IntPredicate pinned, IntPredicate wanted) {
    this.policy = policy;
    this.chain = chain;
    this.pinned = pinned;
    var components = new IntArrayList(chain.components());
    var states = new IntArrayList(policy.length);
    long transitions = 0;
    for (int component = 0; component < chain.components(); component++) {
      if (wanted.test(chain.stateAt(chain.start(component)))) {
        components.add(component);
        for (int k = chain.start(component); k < chain.start(component + 1); k++) {
          int choice = policy[chain.stateAt(k)];
          states.add(chain.stateAt(k));
          transitions += mdp.endTransition(choice) - mdp.firstTransition(choice);
        }
      }
    }
    this.components = components.toIntArray();
    this.states = states.toIntArray();
    this.transitions = transitions;
  }

  /**
   * Whether runs from all targets of both choices surely end in one and the same recurrent class.
   */
  boolean endTogether(Mdp mdp, int choice, int other) {
    if (endings.length == 0) {
      findEndings(mdp);
    }
    int ending = ending(mdp, choice, -1);
    return ending >= 0 && ending == ending(mdp, other, -1);
  }

  private void findEndings(Mdp mdp) {
    endings = new int[chain.components()];
    for (int component : components) {
      int ending = NONE;
      for (int k = chain.start(component); k < chain.start(component + 1); k++) {
        ending = joined(ending, ending(mdp, policy[chain.stateAt(k)], component));
      }
      endings[component] = ending == NONE ? component : ending;
    }
  }

  /** Where the choice's targets end, those in one component apart. */
  private int ending(Mdp mdp, int choice, int apart) {
    int ending = NONE;
    for (int t = mdp.firstTransition(choice); t < mdp.endTransition(choice); t++) {
      int component = chain.componentOf(mdp.target(t));
      ending = joined(ending, component == apart ? NONE : endings[component]);
    }
    return ending;
  }

  private static int joined(int a, int b) {
    return a == NONE || a == b ? b : b == NONE ? a : SEVERAL;
  }

  int size(int component) {
    return chain.start(component + 1) - chain.start(component);
  }

  /** Whether the component is too large and tangled for elimination. */
  boolean isDense(int component) {
    return size(component) > LARGEST_DENSE && chain.iterates();
  }

  /** About how many multiply-adds elimination takes; infinite if some component is dense. */
  double work() {
    double cubes = 0;
    for (int component : components) {
      cubes += isDense(component) ? Double.POSITIVE_INFINITY : Math.pow(size(component), 3) / 3;
    }
    return transitions + (chain.iterates() ? cubes : Math.min(cubes, (double) chain.work()));
  }
}
