package org.potentia.internal.solver.policy;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.potentia.internal.solver.graph.NestedDissection;
import org.potentia.internal.solver.graph.Tarjan;
import org.potentia.model.Mdp;

/**
 * The Markov chain of one policy after another, and the solutions of x = b + γPx in it. The chain's
 * strongly connected components are solved in turn, each after those that it leads to.
 *
 * <p>At γ = 1 each closed component needs a {@linkplain #pin pinned} state, at which x = b.
 */
public final class Chain implements ChainRows {
  /** {@link Gmres} takes about this many passes over the entries. */
  private static final int ITERATIVE_COST = 1000;

  /** Without a discount it can take far more, and cuts this wide are eliminated all the same. */
  private static final int WIDEST_UNDISCOUNTED = 256;

  /** By state: γ times the probability of going to each other state. */
  public final SparseRows moves;

  private final Mdp mdp;
  private final double gamma;
  private final Tarjan tarjan;
  private final boolean[] pinned;
  private final boolean[] iterative;
  private final Elimination elimination;
  private int components;
  private int last;
  private boolean mayIterate;
  private @Nullable NestedDissection dissection;
  private @Nullable Gmres gmres;

  public Chain(Mdp mdp, double gamma) {
    this.mdp = mdp;
    this.gamma = gamma;
    moves = new SparseRows(mdp.stateCount());
    tarjan = new Tarjan(mdp.stateCount());
    pinned = new boolean[mdp.stateCount()];
    iterative = new boolean[mdp.stateCount()];
    elimination = new Elimination(this, mdp.stateCount());
  }

  /** Takes a choice for each state. Pin what must be pinned, and then call {@link #factor}. */
  public void follow(int[] policy) {
    moves.clear();
    for (int state = 0; state < policy.length; state++) {
      for (int t = mdp.firstTransition(policy[state]); t < mdp.endTransition(policy[state]); t++) {
        if (mdp.target(t) != state) {
          moves.add(mdp.target(t), gamma * mdp.probability(t));
        }
      }
      moves.endRow(state);
    }
    components = tarjan.search(moves.first, moves.columns);
    Arrays.fill(pinned, false);
    last = -1;
    mayIterate = true;
  }

  public int components() {
    return components;
  }

  public int componentOf(int state) {
    return tarjan.component[state];
  }

  /** The component's first position. It ends where the next starts. */
  public int start(int component) {
    return tarjan.firstMember[component];
  }

  @Override
  public SparseRows moves() {
    return moves;
  }

  @Override
  public int stateAt(int position) {
    return tarjan.members[position];
  }

  /** Whether no move leaves the component: whether it is a recurrent class. */
  public boolean isClosed(int component) {
    for (int position = start(component); position < start(component + 1); position++) {
      int state = stateAt(position);
      for (int i = moves.first[state]; i < moves.first[state + 1]; i++) {
        if (componentOf(moves.columns[i]) != component) {
          return false;
        }
      }
    }
    return true;
  }

  public void pin(int state) {
    pinned[state] = true;
  }

  /** Has {@link #factor} put one state last in its component, for {@link #solvePinningLast}. */
  public void putLast(int state) {
    last = state;
  }

  /** A pinned state has none. */
  @Override
  public int endMove(int state) {
    return moves.first[pinned[state] ? state : state + 1];
  }

  @Override
  public double leak(int state) {
    return pinned[state] ? 1 : 1 - gamma;
  }

  public void factor() {
    elimination.clear();
    for (int component = 0; component < components; component++) {
      int from = start(component);
      int to = start(component + 1);
      iterative[component] = to - from > EliminationOrder.SMALL && arrange(from, to);
      if (iterative[component]) {
        elimination.skip(from, to);
      } else {
        if (last >= 0 && componentOf(last) == component) {
          EliminationOrder.putLast(tarjan.members, from, to, last);
        }
        elimination.factor(from, to);
      }
    }
  }

  /** Overwrites x, whose old content is not read. */
  public void solve(double[] b, double[] x) {
    for (int component = 0; component < components; component++) {
      int from = start(component);
      int to = start(component + 1);
      if (!iterative[component]) {
        elimination.solve(from, to, false, b, x);
      } else if (!gmres().solve(from, to, b, x)) {
        mayIterate = false;
        factor();
        solve(b, x);
        return;
      }
    }
  }

  /** Solves as if the state that was put last were pinned too. The chain must not iterate. */
  public void solvePinningLast(double[] b, double[] x) {
    for (int component = 0; component < components; component++) {
      elimination.solve(
          start(component), start(component + 1), component == componentOf(last), b, x);
    }
  }

  /** About how many multiply-adds it takes to factor and solve. */
  public long work() {
    return elimination.work() + (iterates() ? (long) ITERATIVE_COST * moves.size() : 0);
  }

  /** Whether some component is solved by iteration. */
  public boolean iterates() {
    return elimination.skipped();
  }

  /** Orders a component for elimination, unless it should be iterated on. Returns which. */
  private boolean arrange(int from, int to) {
    long entries = 0;
    for (int position = from; position < to; position++) {
      entries += moves.length(stateAt(position));
    }
    if (!EliminationOrder.matters(to - from, (double) entries)) {
      return false;
    }
    if (dissection == null) {
      dissection = new NestedDissection(mdp);
    }
    double dense = Math.min(dissection.widestCut, to - from);
    boolean affordable = gamma == 1 && dense <= WIDEST_UNDISCOUNTED;
    if (mayIterate && !affordable && dense * dense * dense > ITERATIVE_COST * (double) entries) {
      return true;
    }
    int[] place = dissection.place;
    EliminationOrder.sort(tarjan.members, from, to, state -> place[state]);
    return false;
  }

  private Gmres gmres() {
    if (gmres == null) {
      gmres = new Gmres(this, mdp.stateCount());
    }
    return gmres;
  }
}
