package org.potentia.internal.solver.policy;

import java.util.function.IntPredicate;
import java.util.function.IntToLongFunction;
import org.apache.commons.rng.UniformRandomProvider;
import org.potentia.internal.solver.Structure;
import org.potentia.internal.solver.graph.Tarjan;
import org.potentia.model.Mdp;

/**
 * The part of a {@link Policy}'s Markov chain that play can reach from a start. Its states, or
 * <em>nodes</em>, are numbered as they are found, so the work grows with that part alone. Play
 * stops at a state whose call is undecided.
 */
final class ReachedChain implements ChainRows {
  /** As the {@link #fate} of a component, that play can end in classes which must be told apart. */
  static final int MIXED = -1;

  /** What one operation on the chain can add to the error of a probability. */
  static final double ROUNDING = 0x1p-51;

  final SparseRows moves;
  final int[] stateOf;
  final boolean[] undecided;

  /** By node, the sum of its moves and its leak. It is 0 where play stays for ever. */
  final double[] outflow;

  final Tarjan tarjan;
  int size;
  int components;

  private final Mdp mdp;
  private final int[] nodeOf;

  /** By node, where it last stood among the moves. */
  private final int[] lastMove;

  private final double[] probabilities;
  private final int[] fates;

  /** By closed component, whether all its states are of one kind. */
  private final boolean[] uniform;

  private double gamma;
  private int longestRow;

  ReachedChain(Mdp mdp) {
    int states = mdp.stateCount();
    this.mdp = mdp;
    moves = new SparseRows(states);
    stateOf = new int[states];
    undecided = new boolean[states];
    outflow = new double[states];
    tarjan = new Tarjan(states);
    nodeOf = new int[states];
    lastMove = new int[states];
    probabilities = new double[mdp.mostChoices()];
    fates = new int[states];
    uniform = new boolean[states];
  }

  /**
   * Finds the chain, whose first nodes are the start's states.
   *
   * @param stops the states that are to be absorbing
   * @return false if it has more nodes than the limit
   */
  boolean explore(Policy policy, Distribution start, double gamma, IntPredicate stops, int limit) {
    this.gamma = gamma;
    size = 0;
    longestRow = 0;
    moves.clear();
    if (start.size() > limit) {
      return false;
    }
    for (int entry = 0; entry < start.size(); entry++) {
      node(start.state(entry));
    }
    for (int node = 0; node < size; node++) {
      boolean stopped = stops.test(stateOf[node]);
      undecided[node] = !stopped && !policy.read(stateOf[node], probabilities);
      outflow[node] = 1 - gamma + (stopped || undecided[node] ? 0 : addMoves(node));
      moves.endRow(node);
      if (size > limit) {
        return false;
      }
    }
    components = tarjan.search(size, moves.first, moves.columns);
    return true;
  }

  /** Returns their sum. */
  private double addMoves(int node) {
    int state = stateOf[node];
    int first = mdp.firstChoice(state);
    int rowStart = moves.size();
    int terms = 0;
    double sum = 0;
    for (int choice = first, end = mdp.endChoice(state); choice < end; choice++) {
      double share = gamma * probabilities[choice - first];
      if (share == 0) {
        continue;
      }
      for (int t = mdp.firstTransition(choice), last = mdp.endTransition(choice); t < last; t++) {
        if (mdp.target(t) != state) {
          int target = node(mdp.target(t));
          double weight = share * mdp.probability(t);
          if (lastMove[target] >= rowStart) {
            moves.weights[lastMove[target]] += weight;
          } else {
            lastMove[target] = moves.size();
            moves.add(target, weight);
          }
          sum += weight;
          terms++;
        }
      }
    }
    longestRow = Math.max(longestRow, terms);
    return sum;
  }

  private int node(int state) {
    int node = nodeOf[state];
    if (node < size && stateOf[node] == state) {
      return node;
    }
    stateOf[size] = state;
    lastMove[size] = -1;
    nodeOf[state] = size;
    return size++;
  }

  /** A bound on the error of each move and outflow, as a share of itself, given the policy's. */
  double relativeError(Policy policy) {
    return policy.relativeError() + Structure.FRACTION_ERROR + (longestRow + 3) * 0x1p-53;
  }

  /** Errors in the moves count once for each step of the horizon, or twice for each node. */
  double inputError(Policy policy, double horizon) {
    return Math.expm1(2 * Math.min(horizon, size) * relativeError(policy))
        + ROUNDING * (moves.size() + size);
  }

  /** Whether the node is left so seldom that its moves cannot be trusted to say whereto. */
  boolean isTrap(int node) {
    return outflow[node] * StateDistributions.LONGEST_STAY < 1;
  }

  /** Draws the next other node, at γ = 1. */
  int leave(int node, UniformRandomProvider random) {
    double left = random.nextDouble() * outflow[node];
    int move = moves.first[node];
    for (int last = moves.first[node + 1] - 1; move < last && left >= moves.weights[move]; move++) {
      left -= moves.weights[move];
    }
    return moves.columns[move];
  }

  double sum(int component, double[] byNode) {
    double sum = 0;
    for (int at = start(component); at < start(component + 1); at++) {
      sum += byNode[stateAt(at)];
    }
    return sum;
  }

  /** The component's first position. It ends where the next starts. */
  int start(int component) {
    return tarjan.firstMember[component];
  }

  /** At γ = 1, finds each component's {@link #fate}, given the kind of each state. */
  void findFates(IntToLongFunction kinds) {
    for (int component = 0; component < components; component++) {
      int fate = component;
      long kind = kinds.applyAsLong(stateOf[stateAt(start(component))]);
      boolean alike = true;
      for (int at = start(component); at < start(component + 1) && fate != MIXED; at++) {
        int node = stateAt(at);
        alike &= !undecided[node] && kinds.applyAsLong(stateOf[node]) == kind;
        for (int i = moves.first[node]; i < moves.first[node + 1] && fate != MIXED; i++) {
          int next = tarjan.component[moves.columns[i]];
          if (next != component) {
            fate = fate == component ? fates[next] : common(fate, fates[next], kinds);
          }
        }
      }
      fates[component] = fate;
      uniform[component] = alike;
    }
  }

  private int common(int fate, int other, IntToLongFunction kinds) {
    boolean same =
        fate == other
            || (other != MIXED
                && uniform[fate]
                && uniform[other]
                && kinds.applyAsLong(stateOf[stateAt(start(fate))])
                    == kinds.applyAsLong(stateOf[stateAt(start(other))]));
    return same ? fate : MIXED;
  }

  /**
   * The closed component in which play from this one surely ends, or {@link #MIXED}. Closed
   * components whose states are all of one and the same kind count as one.
   */
  int fate(int component) {
    return fates[component];
  }

  /** Whether a closed component's states are all of one kind. */
  boolean isUniform(int component) {
    return uniform[component];
  }

  @Override
  public SparseRows moves() {
    return moves;
  }

  @Override
  public int stateAt(int position) {
    return tarjan.members[position];
  }

  @Override
  public int endMove(int node) {
    return moves.first[node + 1];
  }

  @Override
  public double leak(int node) {
    return 1 - gamma;
  }
}
