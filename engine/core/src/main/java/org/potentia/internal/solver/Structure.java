package org.potentia.internal.solver;

import java.util.function.IntFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.potentia.internal.exact.RationalVector;
import org.potentia.internal.exact.Rationals;
import org.potentia.internal.lanes.LaneArray;
import org.potentia.internal.solver.graph.Graph;
import org.potentia.internal.solver.graph.NestedDissection;
import org.potentia.internal.solver.graph.RowTable;
import org.potentia.internal.solver.graph.StateOrder;
import org.potentia.internal.solver.graph.StrongComponents;
import org.potentia.model.Mdp;

/**
 * The one cache of what is worked out about a model, whatever the discount and rewards: by solvers,
 * and through {@link #once} by the layers above them. Nothing is worked out until it is asked for.
 */
public final class Structure {
  /**
   * How far an expectation of numbers in [0, 1] can be from that by {@link #exactTransitions}. A
   * probability is within 2^-49 of its fraction, relatively, and so is the sum that rescales it.
   */
  public static final double FRACTION_ERROR = 0x1p-48;

  private final Mdp mdp;
  private final IntFunction<RationalVector> fractions;
  private final Memo memo = new Memo();

  /** Kept outside the memo too, as it is asked for in loops. */
  private volatile @Nullable StateOrder layout;

  /** Each probability stands for its {@linkplain Rationals#of fraction}. */
  public Structure(Mdp mdp) {
    this(mdp, choice -> Rationals.transitions(mdp, choice));
  }

  /** For a model whose probabilities were rounded from these fractions, by choice. */
  public Structure(Mdp mdp, IntFunction<RationalVector> fractions) {
    this.mdp = mdp;
    this.fractions = fractions;
  }

  public Mdp mdp() {
    return mdp;
  }

  /** The state that each row of a {@link Batch}'s arrays holds. Callers must not change it. */
  public int[] stateOfRow() {
    return layout().stateOfRow;
  }

  /** The row of a {@link Batch}'s arrays that holds the state. */
  public int row(int state) {
    return layout().rowOfState[state];
  }

  /** One lane of a {@link Batch}'s array, by state. */
  public double[] byState(LaneArray array, int lane) {
    double[] numbers = new double[array.rows()];
    int[] stateOfRow = stateOfRow();
    for (int row = 0; row < numbers.length; row++) {
      numbers[stateOfRow[row]] = array.get(row, lane);
    }
    return numbers;
  }

  /** That of the {@link Mdp#episodic} model. */
  public Structure episodic() {
    return once("episodic", Structure.class, () -> new Structure(mdp.episodic()));
  }

  public Graph successors() {
    return once("successors", Graph.class, () -> Graph.successors(mdp));
  }

  public Graph predecessors() {
    return once("predecessors", Graph.class, () -> successors().reversed());
  }

  /** Exactly where a choice leads. */
  public RationalVector exactTransitions(int choice) {
    return fractions.apply(choice);
  }

  /** The {@link #FRACTION_ERROR}, or 0 where every probability is 1. */
  public double fractionError() {
    return mdp.isDeterministic() ? 0 : FRACTION_ERROR;
  }

  public Twins twins() {
    return once(Twins.class, Twins.class, () -> new Twins(mdp, fractions));
  }

  /** The order of the states in memory, and in sweeps. */
  public StateOrder layout() {
    StateOrder known = layout;
    if (known == null) {
      known = once(StateOrder.class, StateOrder.class, () -> new StateOrder(successors()));
      layout = known;
    }
    return known;
  }

  public RowTable rowTable() {
    return once(RowTable.class, RowTable.class, () -> new RowTable(mdp, layout()));
  }

  public StrongComponents components() {
    return once(
        StrongComponents.class, StrongComponents.class, () -> new StrongComponents(successors()));
  }

  public NestedDissection dissection() {
    return once(NestedDissection.class, NestedDissection.class, () -> new NestedDissection(mdp));
  }

  /** The most targets that one choice has. */
  public int longestChoice() {
    return once(
        "longest choice",
        Integer.class,
        () -> {
          int longest = 0;
          for (int choice = 0; choice < mdp.choiceCount(); choice++) {
            longest = Math.max(longest, mdp.endTransition(choice) - mdp.firstTransition(choice));
          }
          return longest;
        });
  }

  public <T> T once(Object key, Class<T> type, Supplier<T> maker) {
    return memo.once(key, type, maker);
  }
}
