package org.potentia.internal.solver.limit;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.BitSet;
import java.util.List;
import org.potentia.internal.model.RowSource;
import org.potentia.internal.solver.Structure;
import org.potentia.internal.solver.graph.Graph;
import org.potentia.internal.solver.graph.StrongComponents;
import org.potentia.model.Mdp;

/**
 * A model's maximal end components (de Alfaro, 1997): the largest sets in which an agent can remain
 * for ever and go from any state to any other. Every run ends up in one. A state that lies in none
 * is <em>transient</em>, and counts here as a component of its own.
 */
public final class EndComponents {
  private final Mdp mdp;
  private final BitSet inner = new BitSet();
  private final Graph predecessors;
  private final BitSet stranded = new BitSet();
  private StrongComponents components;

  private EndComponents(Structure structure) {
    mdp = structure.mdp();
    predecessors = structure.predecessors();
    inner.set(0, mdp.choiceCount());
    components = structure.components();
    while (dropLeavingChoices()) {
      components = new StrongComponents(Graph.of(mdp.stateCount(), this::addInnerTargets));
    }
  }

  public static EndComponents of(Structure structure) {
    return structure.once(
        EndComponents.class, EndComponents.class, () -> new EndComponents(structure));
  }

  /** The structure of the undamped {@link #innerModel}. */
  public static Structure inner(Structure structure) {
    return structure.once(
        List.of(EndComponents.class, Structure.class),
        Structure.class,
        () -> of(structure).haveExits() ? new Structure(of(structure).innerModel(1)) : structure);
  }

  public int count() {
    return components.count();
  }

  public int of(int state) {
    return components.of(state);
  }

  /** Whether the choice surely keeps to its state's end component. */
  public boolean isInner(int choice) {
    return inner.get(choice);
  }

  /** Whether some choice is not inner. */
  public boolean haveExits() {
    return inner.cardinality() < mdp.choiceCount();
  }

  public boolean isTransient(int state) {
    for (int choice = mdp.firstChoice(state); choice < mdp.endChoice(state); choice++) {
      if (inner.get(choice)) {
        return false;
      }
    }
    return true;
  }

  /**
   * The model with its inner choices alone, in their order. Transient states are absorbing.
   *
   * @param damping the probability that a step is taken at all, which changes no gain
   */
  public Mdp innerModel(double damping) {
    return Mdp.derived(mdp.stateCount(), (state, sink) -> writeInner(state, damping, sink));
  }

  private void writeInner(int state, double damping, RowSource.Sink sink) {
    for (int choice = mdp.firstChoice(state); choice < mdp.endChoice(state); choice++) {
      if (inner.get(choice)) {
        // A state's own actions may share a name.
        String name = Integer.toString(choice - mdp.firstChoice(state));
        for (int t = mdp.firstTransition(choice); t < mdp.endTransition(choice); t++) {
          sink.add(name, mdp.target(t), damping * mdp.probability(t));
        }
        sink.add(name, state, 1 - damping);
      }
    }
  }

  private void addInnerTargets(IntArrayList list, int state) {
    for (int choice = mdp.firstChoice(state); choice < mdp.endChoice(state); choice++) {
      if (inner.get(choice)) {
        for (int t = mdp.firstTransition(choice); t < mdp.endTransition(choice); t++) {
          list.add(mdp.target(t));
        }
      }
    }
  }

  /**
   * Returns whether any was dropped. A state left with no way to another is stranded, and choices
   * that may lead to it are dropped at once. That saves a search for each step of the way back.
   */
  private boolean dropLeavingChoices() {
    int before = inner.cardinality();
    var due = new IntArrayList();
    for (int first = 0; first < mdp.stateCount(); first++) {
      due.push(first);
      while (!due.isEmpty()) {
        int state = due.popInt();
        if (!stranded.get(state) && !keepsAWayOut(state)) {
          stranded.set(state);
          predecessors.addNeighbours(due, state);
        }
      }
    }
    return inner.cardinality() < before;
  }

  /** Drops the state's leaving choices, and returns whether another may lead to another state. */
  private boolean keepsAWayOut(int state) {
    boolean wayOut = false;
    for (int choice = mdp.firstChoice(state); choice < mdp.endChoice(state); choice++) {
      boolean moves = false;
      for (int t = mdp.firstTransition(choice); t < mdp.endTransition(choice); t++) {
        int target = mdp.target(t);
        moves |= target != state;
        if (stranded.get(target) || of(target) != of(state)) {
          inner.clear(choice);
        }
      }
      wayOut |= moves && inner.get(choice);
    }
    return wayOut;
  }
}
